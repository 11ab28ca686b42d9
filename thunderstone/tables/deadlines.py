"""What the passing of time does to tables."""

from dataclasses import replace

from thunderstone.storage import games, installation, notices
from thunderstone.storage.database import Connection
from thunderstone.storage.records import Mover, Status, Table
from thunderstone.storage.rhythm import DAY
from thunderstone.tables import turns
from thunderstone.tables.dealing import deal
from thunderstone.tables.venue import Venue

LOBBY_DAYS = 14
DEADLINES_PER_TICK = 200


class Deadlines:
    def __init__(self, venue: Venue) -> None:
        self._venue = venue

    async def tick(self, longest_gap: float) -> list[int]:
        """The tables whose deadline has passed. A longer gap since the last tick is downtime."""
        now = self._venue.now()
        async with self._venue.database.transaction() as db:
            stopped_at = await installation.note_tick(db, now)
            if now - stopped_at > longest_gap:
                await _give_back(db, stopped_at, now)
                # Or the time that this took would count as downtime too.
                await installation.note_tick(db, self._venue.now())
            await games.cancel_lobbies_made_before(db, now - LOBBY_DAYS * DAY, now)
            return await games.past_deadline(db, now, DEADLINES_PER_TICK)

    async def enforce(self, game_id: int) -> None:
        """A tap is a transaction too: it has either passed the turn by now, or will find it taken."""
        venue, now = self._venue, self._venue.now()
        async with venue.database.transaction() as db:
            table = await games.by_id(db, game_id)
            if table is None or table.deadline is None or table.deadline > now:
                return
            if table.to_act is None:
                await deal(venue, db, table)
                return
            sitter = table.sitters[table.to_act]
            if table.asleep or not sitter.is_awaited(now):
                await games.update(db, await turns.open_turn(venue, db, table))
                return
            await notices.remove_for_turn(db, game_id)
            table = table.with_sitter(table.to_act, replace(sitter, missed=sitter.missed + 1))
            await venue.save(db, replace(table, deadline=None, stand_in=Mover.CARETAKER))

    async def welcome_back(self, game_id: int, user_id: int) -> None:
        async with self._venue.database.transaction() as db:
            table = await self._venue.table(db, game_id)
            if is_back(table, user_id) and (seat := table.seat_of(user_id)) is not None:
                await turns.welcome_back(self._venue, db, table, seat)


def is_back(table: Table, user_id: int) -> bool:
    """Whether this visitor is a player whom the table had stopped waiting for."""
    seat = table.seat_of(user_id)
    return table.status is Status.RUNNING and seat is not None and table.sitters[seat].is_gone


async def _give_back(db: Connection, stopped_at: int, now: int) -> None:
    await installation.excuse_silence(db, now - stopped_at, now)
    deadlines, calls = {}, []
    for table in await games.on_the_clock(db):
        assert table.deadline is not None
        if table.to_act is None:
            deadlines[table.id] = table.deadline + now - max(stopped_at, table.waiting_since)
        elif table.sitters[table.to_act].is_awaited(stopped_at):
            deadlines[table.id], its_calls = turns.laid_out(table, turns.time_left(table, stopped_at), now)
            calls += its_calls
    await games.set_deadlines(db, deadlines)
    await notices.reschedule(db, calls)
