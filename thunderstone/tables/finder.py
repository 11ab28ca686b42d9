"""Which table a command means."""

import math
import unicodedata
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial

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
    PLAN = auto()
    LOOK = auto()  # onlookers may, and so may anyone after the end
    MEND = auto()  # as LOOK, and also the caller's games elsewhere, which they may want to move here


class Finder:
    def __init__(self, venue: Venue) -> None:
        self._venue = venue

    async def open_for(self, game: str, user_id: int) -> list[Table]:
        """Those that wait for this user come first, the most pressing at the top."""
        async with self._venue.database.reading() as db:
            tables = [table for table in await games.open_for(db, user_id) if table.game == game]
        return sorted(tables, key=lambda table: (not table.waits_for(user_id), table.deadline or math.inf))

    async def named(self, game: str, text: str, place: Place, user_id: int) -> Table:
        """The table with this number, if it is the user's own or in this channel."""
        digits = unicodedata.normalize("NFKC", text).strip().lstrip("#")
        if digits.isdecimal() and len(digits) <= _MAX_ID_DIGITS:
            async with self._venue.database.reading() as db:
                table = await games.by_id(db, int(digits))
            if table and table.game == game and may_see(table, place, user_id):
                return table
        raise Refusal(Denied.NO_SUCH_GAME, text=text)

    async def here(self, game: str, place: Place, user_id: int, purpose: Purpose) -> Sequence[Table]:
        """The tables in this channel that fit best: at least one. With more, the user has to say."""

        def mine(table: Table) -> bool:
            return table.seat_of(user_id) is not None

        async with self._venue.database.reading() as db:
            if self._venue.editions[game].game.career:
                found, last = games.open_for(db, user_id), partial(games.last_finished_by, db, user_id)
            else:
                found, last = (
                    games.open_in(db, place.channel_id),
                    partial(games.last_finished_in, db, place.channel_id),
                )
            tables = [table for table in await found if table.game == game]
            if not tables and purpose in (Purpose.LOOK, Purpose.MEND):
                tables = await last(game)
            if purpose is Purpose.MEND and not any(mine(table) and table.is_open for table in tables):
                tables += [table for table in await games.open_for(db, user_id) if table.game == game]

        def my_turn(table: Table) -> bool:
            return table.actor is not None and table.actor.user_id == user_id

        def lobby(table: Table) -> bool:
            return table.status is Status.LOBBY

        if purpose is Purpose.JOIN:
            tables = _narrow(tables, lobby, lambda table: not table.picking, lambda table: not mine(table))
        elif purpose is Purpose.LOBBY:
            tables = _narrow(tables, mine, lobby)
        elif purpose is Purpose.PLAN:
            tables = _narrow(tables, mine, lambda table: not lobby(table), lambda table: not my_turn(table))
        elif purpose is Purpose.MEND:
            tables = _narrow(tables, mine)
        else:
            tables = _narrow(tables, mine, my_turn, lambda table: not lobby(table))
        if not tables:
            raise Refusal(Denied.NO_LOBBY_HERE if purpose is Purpose.JOIN else Denied.NO_GAME_HERE)
        if len(tables) > 1 and purpose in (Purpose.LOBBY, Purpose.MOVE, Purpose.PLAN) and not mine(tables[0]):
            raise Refusal(Denied.NOT_SEATED)
        return tables


def may_see(table: Table, place: Place, user_id: int) -> bool:
    return table.seat_of(user_id) is not None or (table.place == place and not table.is_private)


def _narrow(tables: list[Table], *preferences: Callable[[Table], bool]) -> list[Table]:
    """Apply each preference in turn, skipping any that would leave nothing."""
    for preference in preferences:
        tables = list(filter(preference, tables)) or tables
    return tables
