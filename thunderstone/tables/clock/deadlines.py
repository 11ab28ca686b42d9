"""What the passing of time does to tables."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from thunderstone.model.availability import DAY
from thunderstone.model.daily import day_at, last_closed_day
from thunderstone.model.notices import NoticeKind
from thunderstone.model.table import Mover, Status, Table
from thunderstone.storage.database import Connection
from thunderstone.storage.queries import daily, games, installation, notices
from thunderstone.tables.clock import turn_clock
from thunderstone.tables.daily import tries
from thunderstone.tables.lobby.dealing import deal
from thunderstone.tables.lobby.lobbies import LOBBY_DAYS
from thunderstone.tables.store import TableStore
from thunderstone.tables.table_edit import TableEdit, editing

# After less downtime than this, editing every current post would cost more than the minutes are worth.
REDRAW_AFTER_DOWNTIME = 600
TABLES_AT_A_TIME = 50  # whose deadlines are moved: about 10 ms of work


class Deadlines:
    def __init__(self, store: TableStore) -> None:
        self._store = store

    async def tick(self, longest_gap: float) -> list[int]:
        """The tables whose time has run out.

        A longer gap since the last tick is downtime, and is given back.
        """
        store, now = self._store, self._store.now()
        stopped_at = await store.database.read(installation.last_tick)
        if stopped_at is not None and now - stopped_at > longest_gap:
            await self._give_back(stopped_at)

        async def find_due(db: Connection) -> list[int]:
            await installation.note_tick(db, store.now())
            idle = await games.lobbies_idle_since(db, now - LOBBY_DAYS * DAY)
            closed = await daily.open_run_ids(db, last_closed_day(now))
            await daily.erase_spent_tries(db, day_at(now))
            return [*await games.past_deadline(db, now), *idle, *closed]

        due = store.quarantine.others(await store.database.write(find_due))
        if store.database.log_holds_secrets:
            await store.database.empty_log()
        return due

    async def enforce(self, game_id: int) -> None:
        """Act on a table whose time has run out.

        A tap is a transaction too: it has either passed the turn by now, or will find it taken.
        """
        with self._store.quarantine.guarding(game_id):
            async with editing(self._store, game_id) as edit:
                table = edit.table
                if table.is_open and tries.has_closed(table, edit.now):
                    await edit.cancel()
                elif table.deadline is None:
                    if table.status is Status.LOBBY and table.active_at < edit.now - LOBBY_DAYS * DAY:
                        await edit.cancel(NoticeKind.EXPIRED)
                elif table.deadline <= edit.now:
                    await (deal(edit) if table.status is Status.LOBBY else _end_turn_time(edit))

    async def _give_back(self, stopped_at: int) -> None:
        """Move every deadline, a few tables at a time, so that taps are answered meanwhile.

        A turn's clock notes when it was restarted, so a stop part-way gives no table the same time twice.
        """
        database = self._store.database
        game_ids = await database.read(games.ids_on_the_clock)
        for start in range(0, len(game_ids), TABLES_AT_A_TIME):
            batch = game_ids[start : start + TABLES_AT_A_TIME]
            await database.write(partial(self._restart_turn_clocks, batch, stopped_at))

        async def finish(db: Connection) -> None:
            now = self._store.now()
            await installation.excuse_silence(db, now - stopped_at, now)
            await self._put_off_picks(db, stopped_at, now)
            await installation.note_tick(db, now)

        await database.write(finish)

    async def _restart_turn_clocks(self, game_ids: Sequence[int], stopped_at: int, db: Connection) -> None:
        now, tables, timings = self._store.now(), list[Table](), list[notices.Timing]()
        for table in self._store.readable(await games.on_the_clock(db, game_ids)):
            left = max(turn_clock.time_left(table, stopped_at), turn_clock.GRACE)
            if table.pace:
                table = replace(table, waiting_since=now)
                timings += turn_clock.reminder_times(table, left, now)
            tables.append(turn_clock.with_time(table, left, now))
        await games.save_clocks(db, tables)
        await notices.reschedule(db, timings)
        if now - stopped_at > REDRAW_AFTER_DOWNTIME:
            await notices.add_redraws(db, (each.id for each in tables), NoticeKind.REDRAW_POSTS, now)

    async def _put_off_picks(self, db: Connection, stopped_at: int, now: int) -> None:
        lobbies = []
        for lobby in self._store.readable(await games.lobbies_on_the_clock(db)):
            assert lobby.deadline is not None
            lost = now - max(stopped_at, lobby.waiting_since)
            deadline = max(lobby.deadline + lost, now + turn_clock.GRACE)
            lobbies.append(replace(lobby, deadline=deadline, waiting_since=lobby.waiting_since + lost))
        await games.save_clocks(db, lobbies)
        if now - stopped_at > REDRAW_AFTER_DOWNTIME:
            await notices.add_redraws(db, (each.id for each in lobbies), NoticeKind.REDRAW_LOBBY, now)


async def _end_turn_time(edit: TableEdit) -> None:
    table, now = edit.table, edit.now
    assert table.to_act is not None
    # Nobody misses a turn that could not have been played.
    await edit.store.rules(edit.db, table), await edit.store.stored_state(edit.db, table)
    occupant = table.occupants[table.to_act]
    if table.asleep or not occupant.is_awaited(now):
        await turn_clock.open_turn(edit)
    elif not table.pace or (table.own_deadline or 0) > now:
        # This was a hand-over's grace, but their time away has ended since.
        edit.table = replace(table, deadline=table.own_deadline, own_deadline=None)
    elif any(
        each.kind is NoticeKind.WARNING and each.due_at <= now
        for each in await notices.of_game(edit.db, table.id)
    ):
        await turn_clock.pause_clock(edit, at_least=turn_clock.reminders(table.pace)[NoticeKind.WARNING])
    else:
        await notices.remove_kinds(edit.db, table.id, *notices.TURN_NOTICES)
        table = table.with_occupant(table.to_act, replace(occupant, missed=occupant.missed + 1))
        edit.table = replace(table.without_clock(), stand_in=Mover.CARETAKER)
