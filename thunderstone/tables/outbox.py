"""Which queued posts are due, and when a failed one is tried again."""

from thunderstone.storage import notices
from thunderstone.storage.records import Notice, NoticeKind, Status, Table
from thunderstone.tables.venue import Venue

NOTICES_PER_PASS = 100
FIRST_RETRY_SECONDS = 5
LONGEST_RETRY_SECONDS = 900


class Outbox:
    def __init__(self, venue: Venue) -> None:
        self._venue = venue

    async def due(self, game_id: int | None = None) -> list[int]:
        async with self._venue.database.reading() as db:
            return await notices.due(db, self._venue.now(), game_id, NOTICES_PER_PASS)

    async def claim(self, notice_id: int) -> Notice | None:
        """Record the attempt first, so that a crash during the send leaves a trace."""
        async with self._venue.database.transaction() as db:
            return await notices.count_attempt(db, notice_id, self._venue.now())

    async def settle(self, notice: Notice) -> None:
        async with self._venue.database.transaction() as db:
            await notices.remove(db, notice.id)

    async def retry_later(self, notice: Notice) -> None:
        wait = min(FIRST_RETRY_SECONDS << min(notice.attempts - 1, 16), LONGEST_RETRY_SECONDS)
        async with self._venue.database.transaction() as db:
            await notices.postpone(db, notice.id, self._venue.now() + wait)


def is_current(notice: Notice, table: Table) -> bool:
    """Whether a notice is still true. The table may have moved on while it waited."""
    match notice.kind:
        case NoticeKind.PICK:
            return table.takes_picks
        case NoticeKind.REOPENED:
            return table.status is Status.LOBBY and not table.picking
        case NoticeKind.TURN:
            return table.status is Status.RUNNING and table.turn == notice.turn
        case NoticeKind.RESULT:
            return True
