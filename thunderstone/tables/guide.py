"""Which lessons a guided game has given, so that each comes once and alone."""

from collections.abc import Sequence
from dataclasses import replace

from thunderstone.storage import games
from thunderstone.tables.denials import require_seat
from thunderstone.tables.venue import Venue


class Guide:
    def __init__(self, venue: Venue) -> None:
        self._venue = venue

    async def lesson_for(self, game_id: int, moment: str, that_matter: Sequence[str]) -> str | None:
        """The lesson already given at this moment, or else the first that matters and is new."""
        async with self._venue.database.transaction() as db:
            table = await self._venue.table(db, game_id)
            if table.lessons is None:
                return None
            if moment in table.lessons:
                return table.lessons[moment]
            lesson = next((each for each in that_matter if each not in table.lessons.values()), None)
            if lesson:
                await games.update(db, replace(table, lessons=table.lessons | {moment: lesson}))
            return lesson

    async def stop(self, game_id: int, user_id: int) -> None:
        async with self._venue.database.transaction() as db:
            table = await self._venue.table(db, game_id)
            require_seat(table, user_id)
            await games.update(db, replace(table, lessons=None))
