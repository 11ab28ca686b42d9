"""A person's settings and record, apart from any one table."""

from collections.abc import Callable
from dataclasses import replace

from thunderstone.storage import games, notices, people
from thunderstone.storage.records import Preferences, Sitter, Standing, Status, Tally
from thunderstone.tables import turns
from thunderstone.tables.lobbies import leave_lobby
from thunderstone.tables.seats import vacate
from thunderstone.tables.venue import Venue

STANDINGS_SHOWN = 10


class People:
    def __init__(self, venue: Venue) -> None:
        self._venue = venue
        self._database = venue.database

    async def preferences(self, user_id: int) -> Preferences:
        async with self._database.reading() as db:
            return await people.preferences(db, user_id)

    async def greet(self, user_id: int, client_language: str | None) -> Preferences:
        """Their client's language comes only with an interaction, so it is kept for messages without one."""
        known = await self.preferences(user_id)
        if known.client_language == client_language:
            return known
        return await self.change(user_id, lambda known: replace(known, client_language=client_language))

    async def change(self, user_id: int, change: Callable[[Preferences], Preferences]) -> Preferences:
        """New hours take effect at once, in every game."""
        async with self._database.transaction() as db:
            known = await people.preferences(db, user_id)
            wanted = change(known)
            affected = await games.open_for(db, user_id) if wanted.rhythm != known.rhythm else []
            await people.save_preferences(db, user_id, wanted)
            for table in affected:
                await turns.follow_rhythm(self._venue, db, table, user_id)
            if wanted.rhythm != known.rhythm:
                await notices.recheck_mentions(db, user_id, self._venue.now())
            return wanted

    async def profile(self, game: str, user_id: int) -> bytes:
        async with self._database.reading() as db:
            return await people.profile(db, game, user_id)

    async def change_profile(self, game: str, user_id: int, change: Callable[[bytes], bytes]) -> bytes:
        async with self._database.transaction() as db:
            profile = change(await people.profile(db, game, user_id))
            await people.save_profile(db, game, user_id, profile)
            return profile

    async def record(self, game: str, user_id: int) -> list[Tally]:
        async with self._database.reading() as db:
            return await people.tallies(db, game, user_id)

    async def standings(self, game: str, guild_id: int) -> list[Standing]:
        async with self._database.reading() as db:
            return await people.standings(db, game, guild_id, STANDINGS_SHOWN)

    async def forget(self, user_id: int) -> int:
        """Games that were theirs alone are deleted; the others go on without them. Returns their number."""
        venue = self._venue
        async with self._database.transaction() as db:
            tables = await games.every_one_of(db, user_id)
            for table in tables:
                seat = table.seat_of(user_id)
                assert seat is not None
                if not table.has_company:
                    await games.delete(db, table.id)
                elif table.status is Status.LOBBY:
                    await leave_lobby(venue, db, table, seat)
                elif table.status is Status.RUNNING:
                    await vacate(venue, db, table, seat)
                else:
                    table = table.with_sitter(seat, Sitter(None, table.sitters[seat].picks))
                    await venue.save(db, table.with_a_host())
            await people.erase(db, user_id)
        return len(tables)
