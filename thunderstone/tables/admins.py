"""What a server's admins may do, on that server only."""

from collections.abc import Callable

from thunderstone.engine.game import Refusal
from thunderstone.storage import games, servers
from thunderstone.storage.records import Server, Status, Table
from thunderstone.tables.denials import Denied, require_status
from thunderstone.tables.seats import cancel
from thunderstone.tables.venue import Venue


class Admins:
    def __init__(self, venue: Venue) -> None:
        self._venue = venue

    async def server(self, guild_id: int) -> Server:
        async with self._venue.database.reading() as db:
            return await servers.by_id(db, guild_id)

    async def change(self, guild_id: int, change: Callable[[Server], Server]) -> Server:
        async with self._venue.database.transaction() as db:
            server = change(await servers.by_id(db, guild_id))
            await servers.save(db, guild_id, server)
            return server

    async def open_tables(self, guild_id: int) -> list[Table]:
        """Runs are their players' own affair."""
        async with self._venue.database.reading() as db:
            return await games.open_on_server(db, guild_id)

    async def close(self, guild_id: int, game_id: int) -> None:
        async with self._venue.database.transaction() as db:
            table = await games.by_id(db, game_id)
            if table is None or table.run or table.place.guild_id != guild_id:
                raise Refusal(Denied.NOT_ON_THIS_SERVER, number=game_id)
            require_status(table, Status.LOBBY, Status.RUNNING)
            await cancel(self._venue, db, table, announce=True)
