"""Where, and how many, games may be open."""

from thunderstone.engine.game import Refusal
from thunderstone.storage import games, servers
from thunderstone.storage.database import Connection
from thunderstone.storage.records import Person, Place
from thunderstone.tables.denials import Denied

MAX_OPEN_GAMES = 25  # for one user: what one menu can list
MAX_OPEN_ON_A_SERVER = 1000


async def require_room_for(db: Connection, person: Person) -> None:
    if len(await games.open_for(db, person.user_id)) >= MAX_OPEN_GAMES:
        raise Refusal(Denied.TOO_MANY_GAMES, most=MAX_OPEN_GAMES)


async def require_room_in(db: Connection, place: Place, *, arriving: bool = True) -> None:
    """`arriving` means one more game on that server."""
    if place.guild_id is None:
        return
    allowed = (await servers.by_id(db, place.guild_id)).channels
    if allowed and place.channel_id not in allowed and place.parent_id not in allowed:
        raise Refusal(Denied.CHANNEL_NOT_ALLOWED, channels=allowed)
    if arriving and await games.count_open_on_server(db, place.guild_id) >= MAX_OPEN_ON_A_SERVER:
        raise Refusal(Denied.SERVER_FULL, most=MAX_OPEN_ON_A_SERVER)
