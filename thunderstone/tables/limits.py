"""Where and how many games may be open, and how often one person may have another mentioned."""

from collections.abc import Iterable

from thunderstone.engine.game import Refusal
from thunderstone.model.availability import DAY
from thunderstone.model.people import Place
from thunderstone.model.table import Table
from thunderstone.storage.database import Connection
from thunderstone.storage.queries import games, people, servers
from thunderstone.tables.refusals import Refused
from thunderstone.tables.store import TableStore

MAX_OPEN_GAMES = 25  # for one user: what autocomplete can list
MAX_OPEN_ON_A_SERVER = 1000
MAX_PINGS_A_DAY = 3


async def games_of(store: TableStore, db: Connection, user_id: int) -> list[Table]:
    """A user's open games, less those on servers that they are known to have left."""
    return [
        table
        for table in store.readable(await games.open_for(db, user_id))
        if (seat := table.seat_of(user_id)) is not None and not table.occupants[seat].unreachable
    ]


async def require_room_for(store: TableStore, db: Connection, user_id: int) -> None:
    """Refuse a user one game too many. A game that sleeps with nobody due back does not count."""
    active = [each for each in await games_of(store, db, user_id) if each.deadline or not each.asleep]
    if len(active) >= MAX_OPEN_GAMES:
        raise Refusal(Refused.TOO_MANY_GAMES, most=MAX_OPEN_GAMES)


async def require_room_in(db: Connection, place: Place, *, arriving: bool = True) -> None:
    """Refuse a channel that its server does not allow and, for a game `arriving` there, a full server."""
    if place.guild_id is None:
        return
    allowed = (await servers.by_id(db, place.guild_id)).channels
    if allowed and place.channel_id not in allowed and place.parent_id not in allowed:
        raise Refusal(Refused.CHANNEL_NOT_ALLOWED, channels=allowed)
    if arriving and await games.count_active_on_server(db, place.guild_id) >= MAX_OPEN_ON_A_SERVER:
        raise Refusal(Refused.SERVER_FULL, most=MAX_OPEN_ON_A_SERVER)


async def count_pings(db: Connection, sender_id: int, receiver_ids: Iterable[int], now: int) -> None:
    """Note that one person has had these others mentioned, or refuse if that is once too often."""
    for receiver_id in set(receiver_ids) - {sender_id}:
        if await people.pings_since(db, sender_id, receiver_id, now - DAY) >= MAX_PINGS_A_DAY:
            raise Refusal(Refused.TOO_MANY_PINGS, most=MAX_PINGS_A_DAY)
        await people.add_ping(db, sender_id, receiver_id, now, keep_from=now - DAY)
