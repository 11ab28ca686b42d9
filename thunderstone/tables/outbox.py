"""Which queued messages are due, whom each may mention, and what follows from sending it or failing to."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import assert_never

from thunderstone.storage import games, notices, people
from thunderstone.storage.database import Connection
from thunderstone.storage.records import Notice, NoticeKind, Place, Preferences, Status, Table, Trouble
from thunderstone.storage.rhythm import HOUR
from thunderstone.tables import seats, turns
from thunderstone.tables.venue import Venue

NOTICES_PER_PASS = 100
FIRST_RETRY_SECONDS = 5
LONGEST_RETRY_SECONDS = 900
LATE_AFTER_SECONDS = 600
WARNINGS_JOINED_WITHIN = 3 * HOUR


@dataclass(frozen=True, slots=True)
class Post:
    """For a table's channel."""

    notice: Notice
    table: Table
    called: tuple[int, ...]
    mentioned: tuple[int, ...]  # the others get a nudge of their own later


@dataclass(frozen=True, slots=True)
class Nudge:
    """For one person: all that they should hear now, as one message."""

    notice: Notice
    table: Table
    user_id: int
    preferences: Preferences
    covers: tuple[tuple[Notice, Table], ...]  # `notice` first


class Outbox:
    def __init__(self, venue: Venue) -> None:
        self._venue = venue

    async def due(self, game_id: int | None = None) -> list[int]:
        """One table's posts, or else anything at all."""
        async with self._venue.database.reading() as db:
            if game_id is None:
                return await notices.due(db, self._venue.now(), NOTICES_PER_PASS)
            return await notices.posts_due(db, self._venue.now(), game_id)

    async def claim(self, notice_id: int) -> Post | Nudge | None:
        """What to send, if anything. The attempt is recorded first, so that a crash leaves a trace."""
        venue, now = self._venue, self._venue.now()
        async with venue.database.transaction() as db:
            notice = await notices.if_due(db, notice_id, now)
            if notice is None:
                return None
            table = await venue.table(db, notice.game_id)
            if not _is_current(notice, table, now):
                await notices.remove(db, notice_id)
                return None
            if notice.user_id is None:
                await notices.count_attempt(db, notice_id, now)
                called = _called(notice.kind, table, now)
                mentioned = [user for user in called if await _may_mention(db, notice, user, now)]
                return Post(notice, table, called, tuple(mentioned))
            wanted = await people.preferences(db, notice.user_id)
            if wanted.rhythm.is_quiet(now):
                await notices.postpone(db, notice_id, wanted.rhythm.after(now, 0))
                return None
            await notices.count_attempt(db, notice_id, now)
            joining = await self._joining(db, notice, notice.user_id, table.place, by_dm=wanted.dm_reminders)
            return Nudge(notice, table, notice.user_id, wanted, ((notice, table), *joining))

    async def _joining(
        self, db: Connection, lead: Notice, user_id: int, place: Place, *, by_dm: bool
    ) -> list[tuple[Notice, Table]]:
        now = self._venue.now()
        reach = {
            NoticeKind.REMINDER: now + max(turns.PACES.values()),
            NoticeKind.WARNING: now + WARNINGS_JOINED_WITHIN,
        }
        joining = []
        for other in await notices.calls_to(db, user_id):
            until = reach.get(lead.kind, now) if other.kind is lead.kind else now
            if other.id != lead.id and other.due_at <= until:
                table = await self._venue.table(db, other.game_id)
                # They may not be reading this server, so a last warning is never left to a count on it.
                seen_here = by_dm or table.place.guild_id == place.guild_id
                if _is_current(other, table, now) and (seen_here or other.kind is not NoticeKind.WARNING):
                    joining.append((other, table))
        return joining

    async def posted(self, post: Post, mentioned: Collection[int]) -> None:
        notice, now = post.notice, self._venue.now()
        async with self._venue.database.transaction() as db:
            await notices.remove(db, notice.id)
            table = await games.by_id(db, notice.game_id)
            if table is None:
                return
            for user in post.called:
                await notices.remove_calls_due(db, table.id, user, now)
                if user not in mentioned:
                    await notices.add(db, table.id, notice.kind, notice.turn, now, user_id=user)
            heard = replace(
                table, trouble=None, told=notice.turn if notice.kind is NoticeKind.TURN else table.told
            )
            held_up = notice.kind is NoticeKind.TURN and notice.turn == table.turn and _is_late(notice, now)
            awaited = table.to_act is not None and table.sitters[table.to_act].is_awaited(now)
            if held_up and awaited and table.pace and table.deadline and table.told != table.turn:
                # A player's time runs from when they could know of their turn.
                heard = await turns.give_time(db, heard, table.pace, now)
            if heard != table:
                await games.update(db, heard)

    async def nudged(self, nudge: Nudge) -> None:
        async with self._venue.database.transaction() as db:
            await notices.remove(db, *(notice.id for notice, _ in nudge.covers))

    async def drop(self, errand: Post | Nudge, trouble: Trouble) -> None:
        """It can never be sent. The players are told why at their next tap."""
        async with self._venue.database.transaction() as db:
            await notices.remove(db, errand.notice.id)
            table = await games.by_id(db, errand.table.id)
            if table and table.place == errand.table.place:
                await games.update(db, replace(table, trouble=trouble))

    async def stop_dms(self, user_id: int) -> None:
        """Their DMs are closed. The nudge stays due, and goes to a channel."""
        async with self._venue.database.transaction() as db:
            known = await people.preferences(db, user_id)
            if known.dm_reminders:
                await people.save_preferences(
                    db, user_id, replace(known, dm_reminders=False, dms_refused=True)
                )

    async def retry_later(self, notice: Notice) -> None:
        wait = min(FIRST_RETRY_SECONDS << min(notice.attempts, 16), LONGEST_RETRY_SECONDS)
        async with self._venue.database.transaction() as db:
            await notices.postpone(db, notice.id, self._venue.now() + wait)


def _is_late(notice: Notice, now: int) -> bool:
    return now - notice.created_at > LATE_AFTER_SECONDS


async def _may_mention(db: Connection, notice: Notice, user_id: int, now: int) -> bool:
    """Posts that were held up go out together, so someone in several games gets one nudge for them all."""
    if (await people.preferences(db, user_id)).rhythm.is_quiet(now):
        return False
    return (
        not _is_late(notice, now)
        or sum(each.waits_for(user_id) for each in await games.open_for(db, user_id)) < 2
    )


def _called(kind: NoticeKind, table: Table, now: int) -> tuple[int, ...]:
    """Those whom the table is waiting for; at the end, those who would otherwise wait for ever."""
    everyone = [person.user_id for person in table.people]
    match kind:
        case NoticeKind.PICK:
            return tuple(user for user in everyone if user != table.host_id and table.waits_for(user))
        case NoticeKind.REOPENED | NoticeKind.TURN | NoticeKind.REMINDER | NoticeKind.WARNING:
            return tuple(filter(table.waits_for, everyone))
        case NoticeKind.OFFER:
            return tuple(set(seats.open_offers(table, now).values()))
        case NoticeKind.RESULT:
            return tuple(everyone) if len(table.sitters) > 1 and not table.is_private else ()
        case NoticeKind.ASLEEP | NoticeKind.SEATS | NoticeKind.VOTE | NoticeKind.CANCELLED:
            return ()
        case _:
            assert_never(kind)


def _is_current(notice: Notice, table: Table, now: int) -> bool:
    """Whether a notice is still true. The table may have moved on while it waited."""
    if notice.user_id is not None and notice.user_id not in _called(notice.kind, table, now):
        return False
    running = table.status is Status.RUNNING
    match notice.kind:
        case NoticeKind.PICK:
            return table.takes_picks and bool(_called(notice.kind, table, now))
        case NoticeKind.REOPENED:
            return table.status is Status.LOBBY and not table.picking
        case NoticeKind.TURN | NoticeKind.REMINDER | NoticeKind.WARNING:
            return running and table.turn == notice.turn and not (table.plays_itself or table.asleep)
        case NoticeKind.ASLEEP:
            return table.asleep
        case NoticeKind.OFFER:
            return bool(seats.open_offers(table, now))
        case NoticeKind.SEATS:
            return running
        case NoticeKind.VOTE:
            return running and seats.votes(table) > 0
        case NoticeKind.CANCELLED | NoticeKind.RESULT:
            return True
        case _:
            assert_never(notice.kind)
