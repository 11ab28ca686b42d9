"""The queue of messages that are owed: posts to a table's channel, and calls to one person."""

import sqlite3
from collections.abc import Iterable
from typing import TypeAlias

from thunderstone.storage.database import Connection
from thunderstone.storage.records import Notice, NoticeKind

Due: TypeAlias = tuple[int, NoticeKind, int]  # a game, a kind of call, and its time


def _notice(row: sqlite3.Row) -> Notice:
    return Notice(**{**row, "kind": NoticeKind(row["kind"])})


async def add(
    db: Connection,
    game_id: int,
    kind: NoticeKind,
    turn: int,
    now: int,
    *,
    user_id: int | None = None,
    due_at: int = 0,
) -> None:
    query = "INSERT INTO notices (game_id, kind, turn, user_id, created_at, due_at) VALUES (?, ?, ?, ?, ?, ?)"
    await db.execute(query, (game_id, kind.value, turn, user_id, now, due_at or now))


async def due(db: Connection, now: int, limit: int) -> list[int]:
    """Posts first: a call is about a post, and waits while its table owes one."""
    query = """
        SELECT id FROM notices AS this WHERE due_at <= ? AND (user_id IS NULL OR NOT EXISTS (
            SELECT 1 FROM notices WHERE game_id = this.game_id AND user_id IS NULL
        )) ORDER BY user_id IS NOT NULL, due_at, id LIMIT ?
    """
    return [row["id"] for row in await db.execute_fetchall(query, (now, limit))]


async def posts_due(db: Connection, now: int, game_id: int) -> list[int]:
    query = "SELECT id FROM notices WHERE game_id = ? AND user_id IS NULL AND +due_at <= ? ORDER BY id"
    return [row["id"] for row in await db.execute_fetchall(query, (game_id, now))]


async def calls_to(db: Connection, user_id: int) -> list[Notice]:
    query = "SELECT * FROM notices WHERE user_id = ? ORDER BY due_at, id"
    return list(map(_notice, await db.execute_fetchall(query, (user_id,))))


async def if_due(db: Connection, notice_id: int, now: int) -> Notice | None:
    """None if it has been sent or put off in the meantime."""
    rows = await db.execute_fetchall("SELECT * FROM notices WHERE id = ? AND due_at <= ?", (notice_id, now))
    return next(map(_notice, rows), None)


async def count_attempt(db: Connection, notice_id: int, now: int) -> None:
    query = "UPDATE notices SET attempts = attempts + 1, tried_at = coalesce(tried_at, ?) WHERE id = ?"
    await db.execute(query, (now, notice_id))


async def postpone(db: Connection, notice_id: int, due_at: int) -> None:
    await db.execute("UPDATE notices SET due_at = ? WHERE id = ?", (due_at, notice_id))


async def reschedule(db: Connection, calls: Iterable[Due]) -> None:
    query = "UPDATE notices SET due_at = ? WHERE game_id = ? AND kind = ?"
    await db.executemany(query, [(due_at, game_id, kind.value) for game_id, kind, due_at in calls])


async def recheck_mentions(db: Connection, user_id: int, now: int) -> None:
    """They were put off until a morning that may since have moved."""
    query = "UPDATE notices SET due_at = ? WHERE user_id = ? AND kind NOT IN ('reminder', 'warning')"
    await db.execute(query, (now, user_id))


async def remove(db: Connection, *notice_ids: int) -> None:
    await db.executemany("DELETE FROM notices WHERE id = ?", [(each,) for each in notice_ids])


async def remove_kinds(db: Connection, game_id: int, *kinds: NoticeKind) -> None:
    query = f"DELETE FROM notices WHERE game_id = ? AND kind IN ({', '.join('?' * len(kinds))})"
    await db.execute(query, (game_id, *kinds))


async def remove_for_turn(db: Connection, game_id: int) -> None:
    await remove_kinds(db, game_id, NoticeKind.PICK, NoticeKind.TURN, NoticeKind.REMINDER, NoticeKind.WARNING)


async def remove_calls_due(db: Connection, game_id: int, user_id: int, now: int) -> None:
    query = "DELETE FROM notices WHERE game_id = ? AND user_id = ? AND +due_at <= ?"
    await db.execute(query, (game_id, user_id, now))
