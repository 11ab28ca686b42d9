"""What each server's admins have set."""

import json

from thunderstone.storage.database import Connection
from thunderstone.storage.records import Server


async def by_id(db: Connection, guild_id: int) -> Server:
    query = "SELECT language, channels FROM servers WHERE guild_id = ?"
    for language, channels in await db.execute_fetchall(query, (guild_id,)):
        return Server(language, tuple(json.loads(channels)))
    return Server()


async def save(db: Connection, guild_id: int, server: Server) -> None:
    query = "REPLACE INTO servers (guild_id, language, channels) VALUES (?, ?, ?)"
    await db.execute(query, (guild_id, server.language, json.dumps(server.channels)))
