"""The queue of posts that are owed to channels."""

from thunderstone.storage.database import Connection
from thunderstone.storage.records import Notice, NoticeKind


async def add(db: Connection, game_id: int, kind: NoticeKind, turn: int, now: int) -> None:
    query = "INSERT INTO notices (game_id, kind, turn, created_at, due_at) VALUES (?, ?, ?, ?, ?)"
    await db.execute(query, (game_id, kind.value, turn, now, now))


async def due(db: Connection, now: int, game_id: int | None, limit: int) -> list[int]:
    of_game = "" if game_id is None else "AND game_id = :game_id"
    query = f"SELECT id FROM notices WHERE due_at <= :now {of_game} ORDER BY due_at, id LIMIT :limit"
    rows = await db.execute_fetchall(query, {"now": now, "game_id": game_id, "limit": limit})
    return [row["id"] for row in rows]


async def count_attempt(db: Connection, notice_id: int, now: int) -> Notice | None:
    """None if it has been sent or put off in the meantime."""
    still_due = "WHERE id = ? AND due_at <= ?"
    await db.execute(f"UPDATE notices SET attempts = attempts + 1 {still_due}", (notice_id, now))
    for row in await db.execute_fetchall(f"SELECT * FROM notices {still_due}", (notice_id, now)):
        kind = NoticeKind(row["kind"])
        return Notice(row["id"], row["game_id"], kind, row["turn"], row["attempts"], row["created_at"])
    return None


async def postpone(db: Connection, notice_id: int, due_at: int) -> None:
    await db.execute("UPDATE notices SET due_at = ? WHERE id = ?", (due_at, notice_id))


async def remove(db: Connection, notice_id: int) -> None:
    await db.execute("DELETE FROM notices WHERE id = ?", (notice_id,))
