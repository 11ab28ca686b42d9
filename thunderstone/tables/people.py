"""A person's settings and record, apart from any one table."""

from dataclasses import replace

from thunderstone.storage import people
from thunderstone.storage.records import Preferences, Standing, Tally
from thunderstone.tables.venue import Venue

STANDINGS_SHOWN = 10


class People:
    def __init__(self, venue: Venue) -> None:
        self._database = venue.database

    async def preferences(self, user_id: int) -> Preferences:
        async with self._database.reading() as db:
            return await people.preferences(db, user_id)

    async def greet(self, user_id: int, client_language: str | None) -> Preferences:
        """Their client's language comes only with an interaction, so it is kept for messages without one."""
        known = await self.preferences(user_id)
        if known.client_language == client_language:
            return known
        async with self._database.transaction() as db:
            wanted = replace(await people.preferences(db, user_id), client_language=client_language)
            await people.save_preferences(db, user_id, wanted)
        return wanted

    async def choose_language(self, user_id: int, language: str | None) -> None:
        """None follows their client."""
        async with self._database.transaction() as db:
            known = await people.preferences(db, user_id)
            await people.save_preferences(db, user_id, replace(known, chosen_language=language))

    async def choose_pictures(self, user_id: int, wanted: bool) -> None:
        async with self._database.transaction() as db:
            known = await people.preferences(db, user_id)
            await people.save_preferences(db, user_id, replace(known, pictures=wanted))

    async def record(self, game: str, user_id: int) -> list[Tally]:
        async with self._database.reading() as db:
            return await people.tallies(db, game, user_id)

    async def standings(self, game: str, guild_id: int) -> list[Standing]:
        async with self._database.reading() as db:
            return await people.standings(db, game, guild_id, STANDINGS_SHOWN)
