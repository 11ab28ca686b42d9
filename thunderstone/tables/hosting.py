"""Who may change a lobby, or start it. Each check returns the table with its host marked as present."""

from dataclasses import replace

from thunderstone.engine.game import Refusal
from thunderstone.storage.database import Connection
from thunderstone.storage.records import Person, Status, Table
from thunderstone.storage.rhythm import DAY
from thunderstone.tables.denials import Denied, require_status
from thunderstone.tables.venue import Venue

HOST_SILENT_AFTER = DAY


async def startable(venue: Venue, db: Connection, game_id: int, person: Person) -> Table:
    """A player who starts the lobby of a silent host becomes its host."""
    table, now = await venue.table(db, game_id), venue.now()
    require_status(table, Status.LOBBY)
    from_when = table.waiting_since + HOST_SILENT_AFTER
    if person.user_id != table.host_id and (table.seat_of(person.user_id) is None or now < from_when):
        assert table.host is not None
        raise Refusal(Denied.HOST_STARTS, player=table.host.name, moment=from_when)
    return replace(table, host_id=person.user_id, waiting_since=now)


async def hosted(venue: Venue, db: Connection, game_id: int, person: Person) -> Table:
    table = await venue.table(db, game_id)
    require_status(table, Status.LOBBY)
    if person.user_id != table.host_id:
        assert table.host is not None
        raise Refusal(Denied.HOST_ONLY, player=table.host.name)
    return replace(table, waiting_since=venue.now())


async def adjustable(venue: Venue, db: Connection, game_id: int, person: Person) -> Table:
    table = await hosted(venue, db, game_id, person)
    if table.picking and not table.is_private:
        raise Refusal(Denied.SETTINGS_FIXED)
    return table
