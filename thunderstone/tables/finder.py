"""Which table a command means."""

import unicodedata
from collections.abc import Callable, Sequence
from enum import Enum, auto

from thunderstone.engine.game import Refusal
from thunderstone.storage import games
from thunderstone.storage.records import Place, Status, Table
from thunderstone.tables.denials import Denied
from thunderstone.tables.venue import Venue

_MAX_ID_DIGITS = 15


class Purpose(Enum):
    JOIN = auto()
    LOBBY = auto()  # start or leave
    MOVE = auto()
    LOOK = auto()  # onlookers may, and so may anyone after the end


class Finder:
    def __init__(self, venue: Venue) -> None:
        self._venue = venue

    async def open_for(self, game: str, user_id: int) -> list[Table]:
        async with self._venue.database.reading() as db:
            return [table for table in await games.open_for(db, user_id) if table.game == game]

    async def named(self, game: str, text: str, place: Place, user_id: int) -> Table:
        """The table with this number, if it is the user's own or in this channel."""
        digits = unicodedata.normalize("NFKC", text).strip().lstrip("#")
        if digits.isdecimal() and len(digits) <= _MAX_ID_DIGITS:
            async with self._venue.database.reading() as db:
                table = await games.by_id(db, int(digits))
            if table and table.game == game and (table.place == place or table.seat_of(user_id) is not None):
                return table
        raise Refusal(Denied.NO_SUCH_GAME, text=text)

    async def here(self, game: str, place: Place, user_id: int, purpose: Purpose) -> Sequence[Table]:
        """The tables in this channel that fit best: at least one. With more, the user has to say."""
        async with self._venue.database.reading() as db:
            tables = [table for table in await games.open_in(db, place.channel_id) if table.game == game]
            if not tables and purpose is Purpose.LOOK:
                tables = await games.last_finished_in(db, place.channel_id, game)

        def mine(table: Table) -> bool:
            return table.seat_of(user_id) is not None

        def my_turn(table: Table) -> bool:
            return table.actor is not None and table.actor.user_id == user_id

        def lobby(table: Table) -> bool:
            return table.status is Status.LOBBY

        if purpose is Purpose.JOIN:
            tables = _narrow(tables, lobby, lambda table: not table.picking, lambda table: not mine(table))
        elif purpose is Purpose.LOBBY:
            tables = _narrow(tables, mine, lobby)
        else:
            tables = _narrow(tables, mine, my_turn, lambda table: not lobby(table))
        if not tables:
            raise Refusal(Denied.NO_LOBBY_HERE if purpose is Purpose.JOIN else Denied.NO_GAME_HERE)
        if len(tables) > 1 and purpose in (Purpose.LOBBY, Purpose.MOVE) and not mine(tables[0]):
            raise Refusal(Denied.NOT_SEATED)
        return tables


def _narrow(tables: list[Table], *preferences: Callable[[Table], bool]) -> list[Table]:
    """Apply each preference in turn, skipping any that would leave nothing."""
    for preference in preferences:
        tables = list(filter(preference, tables)) or tables
    return tables
