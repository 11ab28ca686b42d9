"""The one way to change a stored table.

Saving does what must follow any change: it counts the votes again, and queues a redraw of each message
that the change has outdated.
"""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from hashlib import sha256
from typing import TypeVar

from thunderstone.model.notices import NoticeKind
from thunderstone.model.people import Person
from thunderstone.model.table import Occupant, Snapshot, Status, Table, TableKind
from thunderstone.storage.database import Connection
from thunderstone.storage.errors import Damaged
from thunderstone.storage.queries import daily_boards, games, history, notices, plans, preferences
from thunderstone.tables import profiles, tables_to_advance
from thunderstone.tables.results import counting
from thunderstone.tables.store import TableStore

T = TypeVar("T")


class TableEdit:
    """One table within a transaction. Assign to `table` and `snapshot`; `save` stores what differs."""

    def __init__(self, store: TableStore, db: Connection, table: Table) -> None:
        self.store = store
        self.db = db
        self.now = store.now()
        self.before = table
        self.table = table
        self.snapshot: Snapshot | None = None

    async def new_occupant(self, person: Person) -> Occupant:
        return Occupant(person, availability=(await preferences.of(self.db, person.user_id)).availability)

    async def queue_post(self, kind: NoticeKind) -> None:
        """Queue a post, in the transaction that makes it true."""
        await notices.add(self.db, self.table.id, kind, self.table.turn, self.now)
        tables_to_advance.add(self.table.id)

    async def queue_redraw(self, kind: NoticeKind) -> None:
        await notices.add_redraws(self.db, [self.table.id], kind, self.now)
        tables_to_advance.add(self.table.id)

    async def close(self, status: Status) -> None:
        """End the table, and clear what only an open one needs."""
        await history.clear_undo_points(self.db, self.table.id)
        await plans.remove_all(self.db, self.table.id)
        await notices.remove_kinds(self.db, self.table.id, *notices.TURN_NOTICES)
        self.table = replace(self.table.without_clock(), status=status, to_act=None)
        if self.table.kind is TableKind.DAILY:
            await daily_boards.outdate(self.db, self.table.host_id, self.now)
            tables_to_advance.add(self.table.id)

    async def cancel(self, post: NoticeKind | None = None) -> None:
        """Close the table with no result. An abandoned run pays what it has earned."""
        was_running = self.table.status is Status.RUNNING
        await self.close(Status.CANCELLED)
        if post:
            await self.queue_post(post)
        if was_running:
            await counting.count_cancelled(self.store, self.db, self.table)
        if self.table.is_solo_run and was_running:
            try:
                state = await self.store.stored_state(self.db, self.table)
            except Damaged as error:
                self.store.quarantine.add(self.table.id, error)
            else:
                await profiles.update(self.store, self.db, self.table, state)

    async def save(self) -> None:
        if self.table.status is Status.RUNNING and self.table.votes >= self.table.votes_needed:
            await self.cancel(NoticeKind.CANCELLED)
        before, table = self.before, self.table
        if table == before and self.snapshot is None:
            return
        seats_differ = table.occupants != before.occupants and games.seat_rows(table) != games.seat_rows(
            before
        )
        if seats_differ or _progress(table) != _progress(before):
            table = replace(table, updated_at=self.now)
        await games.update(self.db, before, table, self.snapshot)
        # An ended game keeps the names that its players had then.
        renews_names = (table.status, table.place) != (before.status, before.place)
        if renews_names or seats_differ:
            await games.save_seats(self.db, table)
        if table.plays_itself:
            tables_to_advance.add(table.id)
        await self._queue_redraws()
        self.before, self.table, self.snapshot = table, table, None

    async def _queue_redraws(self) -> None:
        before, table = self.before, self.table
        if table.is_private:
            return
        if table.message_id is not None and _lobby_facts(table) != _lobby_facts(before):
            await self.queue_redraw(NoticeKind.REDRAW_LOBBY)
        if before.last_posted_turn is not None and _post_facts(table, self.now) != _post_facts(
            before, self.now
        ):
            await self.queue_redraw(NoticeKind.REDRAW_POSTS)


@asynccontextmanager
async def editing(store: TableStore, game_id: int) -> AsyncIterator[TableEdit]:
    """Change a table in a transaction of its own. An exception leaves it as it was."""
    async with store.database.transaction() as db:
        edit = TableEdit(store, db, await store.table(db, game_id))
        yield edit
        await edit.save()


async def change(store: TableStore, game_id: int, work: Callable[[TableEdit], Awaitable[T]]) -> T:
    """As `editing`, but in one trip: see `Database.write`."""

    async def edit_and_save(db: Connection) -> T:
        edit = TableEdit(store, db, await store.table(db, game_id))
        result = await work(edit)
        await edit.save()
        return result

    return await store.database.write(edit_and_save)


def post_digest(table: Table, now: int) -> str:
    """A digest of all that a turn's post says about the players and the clock."""
    return sha256(repr(_post_facts(table, now)).encode()).hexdigest()[:16]


def _post_facts(table: Table, now: int) -> object:
    seats = [
        (
            each.person,
            each.computer,
            each.is_gone,
            each.availability.is_away(now) and (each.availability.away_until, each.availability.delegates),
        )
        for each in table.occupants
    ]
    # A lone player gets no post for each turn, so theirs stands until the game ends.
    turn = (table.turn, table.stand_in, table.asleep, table.deadline) if table.has_several_people else ()
    return table.status, table.post_place.channel_id, seats, turn, table.votes


def _progress(table: Table) -> object:
    return table.status, table.version, table.place, table.options, table.picking


def _lobby_facts(table: Table) -> object:
    """All that a channel's lobby message shows, before the game or during it."""
    if table.status is Status.LOBBY:
        return replace(table, waiting_since=0, active_at=0, updated_at=0, joins_told_at=0, trouble=None)
    return table.status, table.in_thread, [(each.person, each.computer) for each in table.occupants]
