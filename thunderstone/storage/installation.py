"""What is true of the whole database."""

from thunderstone.storage.database import Connection


async def epoch(db: Connection) -> str:
    [(value,)] = await db.execute_fetchall("SELECT epoch FROM installation")
    return str(value)


async def note_tick(db: Connection, now: int) -> int:
    """Returns the time of the tick before."""
    [(before,)] = await db.execute_fetchall("SELECT ticked_at FROM installation")
    await db.execute("UPDATE installation SET ticked_at = ?", (now,))
    return now if before is None else int(before)


async def excuse_silence(db: Connection, seconds: int, now: int) -> None:
    """For tables with no deadline: nobody could have played in that time."""
    query = """
        UPDATE games SET waiting_since = min(waiting_since + ?, ?) WHERE +deadline IS NULL AND id IN (
            SELECT id FROM games WHERE guild_id IS NOT NULL AND status IN ('lobby', 'running')
        )
    """
    await db.execute(query, (seconds, now))
