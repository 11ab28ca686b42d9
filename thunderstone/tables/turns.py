"""Who plays the turn that has come, by when, and who is told. Each step runs in its caller's transaction."""

from dataclasses import replace

from thunderstone.engine.game import Seat
from thunderstone.storage import games, history, notices, plans
from thunderstone.storage.database import Connection
from thunderstone.storage.records import MISSES_UNTIL_GONE, Mover, NoticeKind, Status, Table
from thunderstone.storage.rhythm import DAY, HOUR, Rhythm
from thunderstone.tables.venue import Venue

PACES = {"12h": 12 * HOUR, "1d": DAY, "3d": 3 * DAY, "none": 0}
DEFAULT_PACE = PACES["1d"]
REMINDER_WITHOUT_A_LIMIT = DAY
PICKS_WITHOUT_A_LIMIT = 3 * DAY
# Someone who hands over in their own turn may have meant to play it first.
GRACE_ON_LEAVING = HOUR // 2


def _calls(pace: int) -> dict[NoticeKind, int]:
    """Each with the waking time that is left when it is made."""
    return {NoticeKind.REMINDER: pace // 2, NoticeKind.WARNING: pace // 8}


async def open_turn(venue: Venue, db: Connection, table: Table, *, watched: bool = False) -> Table:
    """The table as the turn begins, for the caller to store.

    `watched` means that a lone person will be shown it anyway: a post would only push their panel away.
    """
    now, was_asleep = venue.now(), table.asleep
    table = replace(table, waiting_since=now, deadline=None, stand_in=None, asleep=False)
    if not table.is_private:
        await notices.remove_for_turn(db, table.id)
    if table.to_act is None or table.actor is None:
        return table
    if not table.has_company:
        if not watched:
            await venue.announce(db, table, NoticeKind.TURN)
        return table
    plan = await plans.of(db, table.id, table.to_act)
    if plan and plan.turn == table.turn and not plan.halted:
        return replace(table, stand_in=Mover.PLAN)
    if table.sitters[table.to_act].is_awaited(now):
        await venue.announce(db, table, NoticeKind.TURN)
        return await start_clock(db, table, now)
    if any(each.is_awaited(now) for each in table.sitters):
        return replace(table, stand_in=Mover.CARETAKER)
    if not was_asleep:
        await venue.announce(db, table, NoticeKind.ASLEEP)
    returns = [each.rhythm.away_until for each in table.sitters if each.person and not each.is_gone]
    return replace(table, asleep=True, deadline=min(returns, default=None))


async def hand_turn_over(venue: Venue, db: Connection, table: Table, left: int) -> Table:
    """The newcomer gets only the time that was left, or two friends could pass a seat to and fro for ever."""
    table, left = await open_turn(venue, db, table), max(left, GRACE_ON_LEAVING)
    if table.asleep or table.deadline is None:
        return table
    if past := [kind for kind, left_then in _calls(table.pace).items() if left_then >= left]:
        await notices.remove_kinds(db, table.id, *past)
    return await give_time(db, table, left, venue.now())


async def start_clock(db: Connection, table: Table, now: int) -> Table:
    assert table.actor is not None
    rhythm = _rhythm(table)
    waits = {kind: table.pace - left for kind, left in _calls(table.pace).items()}
    for kind, wait in (waits if table.pace else {NoticeKind.REMINDER: REMINDER_WITHOUT_A_LIMIT}).items():
        due_at = rhythm.after(now, wait)
        await notices.add(db, table.id, kind, table.turn, now, user_id=table.actor.user_id, due_at=due_at)
    return replace(table, deadline=rhythm.after(now, table.pace) if table.pace else None)


def time_left(table: Table, moment: int) -> int:
    """The waking time that the player on turn still had at that moment."""
    assert table.deadline is not None
    return _rhythm(table).between(max(moment, table.waiting_since), table.deadline)


async def give_time(db: Connection, table: Table, left: int, now: int) -> Table:
    """Lay out what is left of a turn from now. Calls already made are not made again."""
    deadline, calls = laid_out(table, left, now)
    await notices.reschedule(db, calls)
    return replace(table, deadline=deadline)


def laid_out(table: Table, left: int, now: int) -> tuple[int, list[notices.Due]]:
    """The deadline and the calls before it, for that much waking time from now."""
    rhythm, calls = _rhythm(table), _calls(table.pace) if table.pace else {}
    return rhythm.after(now, left), [
        (table.id, kind, rhythm.after(now, max(0, left - left_then))) for kind, left_then in calls.items()
    ]


async def follow_rhythm(venue: Venue, db: Connection, before: Table, user_id: int) -> None:
    """A player's hours have changed since `before` was read. They keep the waking time that they had."""
    now, table = venue.now(), await venue.table(db, before.id)
    if table.status is not Status.RUNNING or not table.has_company:
        return
    if table.asleep:
        await games.update(db, await open_turn(venue, db, table))
    elif (seat := table.to_act) is not None and table.waits_for(user_id):
        if not table.sitters[seat].is_awaited(now):
            table = replace(table, deadline=now + GRACE_ON_LEAVING)
        elif not table.pace:
            left = max(0, REMINDER_WITHOUT_A_LIMIT - _rhythm(before).between(table.waiting_since, now))
            await notices.reschedule(db, [(table.id, NoticeKind.REMINDER, _rhythm(table).after(now, left))])
            table = replace(table, deadline=None)
        elif before.sitters[seat].is_awaited(now):
            table = await give_time(db, table, time_left(before, now), now)
        else:
            table = await give_time(db, table, table.pace, now)
        await games.update(db, table)


async def welcome_back(venue: Venue, db: Connection, table: Table, seat: Seat) -> Table:
    """Any sign of life is enough to be waited for once more. It takes a move to clear the misses."""
    if not table.sitters[seat].is_gone:
        return table
    table = table.with_sitter(seat, table.sitters[seat].seen(missed=MISSES_UNTIL_GONE - 1))
    return await venue.save(db, await open_turn(venue, db, table) if table.asleep else table)


async def close(db: Connection, table: Table, status: Status) -> Table:
    """Clear what only an open table needs."""
    await history.clear_undo_points(db, table.id)
    await plans.remove_all(db, table.id)
    await notices.remove_for_turn(db, table.id)
    return replace(table, status=status, to_act=None, stand_in=None, deadline=None, asleep=False)


def _rhythm(table: Table) -> Rhythm:
    assert table.to_act is not None
    return table.sitters[table.to_act].rhythm
