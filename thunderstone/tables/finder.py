"""Which table a command means."""

import math
import re
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import Enum, auto

from thunderstone.engine.game import Refusal
from thunderstone.model.people import Visitor
from thunderstone.model.table import Status, Table
from thunderstone.storage.queries import games
from thunderstone.tables.access import may_see
from thunderstone.tables.limits import games_of
from thunderstone.tables.refusals import Refused
from thunderstone.tables.store import TableStore

# One number among words, as in "#7", "game 7" or "第 7 局"; or the start of a suggestion, which a client may
# send.
_NUMBER = re.compile(r"[^\d-]*(\d{1,15})[^\d:]{0,3}(?::.*)?", re.DOTALL)


class Purpose(Enum):
    JOIN = auto()
    LOBBY = auto()  # start or leave
    MOVE = auto()
    PLAN = auto()
    LOOK = auto()  # onlookers may, and so may anyone after the end
    MANAGE = auto()  # as LOOK, and also the caller's games elsewhere, which they may want to move here


def number_in(text: str) -> int | None:
    """The game's number in what was typed."""
    found = _NUMBER.fullmatch(unicodedata.normalize("NFKC", text))
    return int(found[1]) if found else None


class Finder:
    def __init__(self, store: TableStore) -> None:
        self._store = store

    async def open_for(self, user_id: int) -> list[Table]:
        """A user's open games. Those that wait for them come first, the most pressing at the top."""
        async with self._store.database.reading() as db:
            tables = await games_of(self._store, db, user_id)
        return sorted(
            tables, key=lambda table: (table.asleep, not table.waits_for(user_id), table.deadline or math.inf)
        )

    async def named(self, game: str, text: str, visitor: Visitor) -> Table:
        """The table whose number was typed, if the visitor may see it."""
        if number := number_in(text):
            with suppress(Refusal):
                async with self._store.database.reading() as db:
                    table = await self._store.table(db, number)
                if table.game == game and may_see(table, visitor):
                    return table
        raise Refusal(Refused.NO_SUCH_GAME, text=text)

    async def here(self, game: str, visitor: Visitor, purpose: Purpose) -> Sequence[Table]:
        """The tables in this channel that fit best: at least one. With more, the user has to say."""
        store, user_id, channel_id = self._store, visitor.user_id, visitor.place.channel_id
        in_runs = store.loaded_games[game].game.career is not None

        def mine(table: Table) -> bool:
            return table.seat_of(user_id) is not None

        def fitting(tables: list[Table]) -> list[Table]:
            return [table for table in tables if table.game == game and may_see(table, visitor)]

        async with store.database.reading() as db:
            found = await (games.open_for(db, user_id) if in_runs else games.open_in(db, channel_id))
            tables = fitting(store.readable(found))
            if not tables and purpose in (Purpose.LOOK, Purpose.MANAGE):
                last = (
                    games.last_ended_by(db, user_id, game)
                    if in_runs
                    else games.last_ended_in(db, channel_id, game, user_id)
                )
                tables = fitting(store.readable(await last))
            if purpose is Purpose.MANAGE and not any(mine(table) and table.is_open for table in tables):
                tables += fitting(await games_of(store, db, user_id))

        def my_turn(table: Table) -> bool:
            return table.actor is not None and table.actor.user_id == user_id

        def lobby(table: Table) -> bool:
            return table.status is Status.LOBBY

        if visitor.place.is_dm and purpose is not Purpose.MANAGE:
            # A DM may hold a daily run beside another game. The one meant is the one on screen.
            tables = sorted(tables, key=lambda table: table.message_id or 0)[-1:]
        if purpose is Purpose.JOIN:
            tables = [table for table in tables if table.daily_day is None]
            tables = _narrow(tables, lobby, lambda table: not table.picking, lambda table: not mine(table))
        elif purpose is Purpose.LOBBY:
            tables = _narrow(tables, mine, lobby)
        elif purpose is Purpose.PLAN:
            tables = _narrow(tables, mine, lambda table: not lobby(table), lambda table: not my_turn(table))
        elif purpose is Purpose.MANAGE:
            tables = _narrow(tables, mine)
        else:
            tables = _narrow(tables, mine, my_turn, lambda table: not lobby(table))
        if not tables:
            if purpose is Purpose.JOIN:
                raise Refusal(Refused.NO_LOBBY_HERE)
            if not in_runs:
                for each in found:
                    store.checked(each)  # raises `Damaged` where "no game here" would be untrue
            raise Refusal(Refused.NO_GAME_HERE)
        if len(tables) > 1 and purpose in (Purpose.LOBBY, Purpose.MOVE, Purpose.PLAN) and not mine(tables[0]):
            raise Refusal(Refused.NOT_SEATED)
        return tables


def _narrow(tables: list[Table], *preferences: Callable[[Table], bool]) -> list[Table]:
    """Apply each preference in turn, skipping any that would leave nothing."""
    for preference in preferences:
        tables = list(filter(preference, tables)) or tables
    return tables
