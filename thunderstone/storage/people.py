"""What each person prefers, and how their games ended."""

import json
import sqlite3
from dataclasses import asdict

from thunderstone.engine.game import Outcome
from thunderstone.storage.database import Connection
from thunderstone.storage.records import Preferences, Standing, Tally
from thunderstone.storage.rhythm import Rhythm

# Games with a seed are practice.
_COUNTED = (
    "FROM seats JOIN results USING (game_id, seat) JOIN games ON id = game_id WHERE seed IS NULL AND game = ?"
)
_NO_RHYTHM = Rhythm()


def rhythm_in(row: sqlite3.Row) -> Rhythm:
    if row["quiet_from"] is None:
        return _NO_RHYTHM
    return Rhythm(
        row["zone"], row["quiet_from"], row["quiet_hours"], row["away_until"], bool(row["delegates"])
    )


async def preferences(db: Connection, user_id: int) -> Preferences:
    for row in await db.execute_fetchall("SELECT * FROM preferences WHERE user_id = ?", (user_id,)):
        return Preferences(
            client_language=row["client_language"],
            chosen_language=row["chosen_language"],
            pictures=bool(row["pictures"]),
            dm_reminders=bool(row["dm_reminders"]),
            dms_refused=bool(row["dms_refused"]),
            asked_the_time=bool(row["asked_the_time"]),
            rhythm=rhythm_in(row),
        )
    return Preferences()


async def save_preferences(db: Connection, user_id: int, wanted: Preferences) -> None:
    row = asdict(wanted)
    row |= row.pop("rhythm") | {"user_id": user_id}
    await db.execute(f"REPLACE INTO preferences ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)


async def profile(db: Connection, game: str, user_id: int) -> bytes:
    query = "SELECT body FROM profiles WHERE user_id = ? AND game = ?"
    return next((bytes(body) for (body,) in await db.execute_fetchall(query, (user_id, game))), b"")


async def save_profile(db: Connection, game: str, user_id: int, body: bytes) -> None:
    await db.execute("REPLACE INTO profiles (user_id, game, body) VALUES (?, ?, ?)", (user_id, game, body))


async def erase(db: Connection, user_id: int) -> None:
    """All that names them, apart from their seats."""
    for part in ("preferences", "profiles", "notices"):
        await db.execute(f"DELETE FROM {part} WHERE user_id = ?", (user_id,))
    withdraw = "UPDATE seats SET offered_to = NULL, offered_by = NULL WHERE ? IN (offered_to, offered_by)"
    await db.execute(withdraw, (user_id,))


async def add_results(db: Connection, game_id: int, outcome: Outcome) -> None:
    await db.executemany(
        "INSERT INTO results (game_id, seat, won, score) VALUES (?, ?, ?, ?)",
        [(game_id, seat, seat in outcome.winners, score) for seat, score in enumerate(outcome.scores)],
    )


async def has_played_in(db: Connection, channel_id: int, game: str) -> bool:
    query = "SELECT 1 FROM games WHERE channel_id = ? AND game = ? AND version > 0 LIMIT 1"
    return bool(await db.execute_fetchall(query, (channel_id, game)))


async def tallies(db: Connection, game: str, user_id: int) -> list[Tally]:
    query = f"""
        SELECT options, (SELECT count(*) FROM seats AS others WHERE others.game_id = id) AS players,
               count(*), sum(won), max(CASE WHEN won THEN score END), min(CASE WHEN won THEN turn END)
        {_COUNTED} AND user_id = ? GROUP BY options, players
    """
    return [
        Tally(json.loads(options), *rest)
        for options, *rest in await db.execute_fetchall(query, (game, user_id))
    ]


async def standings(db: Connection, game: str, guild_id: int, limit: int) -> list[Standing]:
    # With max(), SQLite takes the bare column from that row: the name in the newest game.
    query = f"""
        SELECT name, count(*) AS played, sum(won) AS wins, max(id)
        {_COUNTED} AND guild_id = ? AND NOT run AND status = 'finished' AND user_id IS NOT NULL
        GROUP BY user_id ORDER BY wins DESC, played, user_id LIMIT ?
    """
    rows = await db.execute_fetchall(query, (game, guild_id, limit))
    return [Standing(row["name"], row["played"], row["wins"]) for row in rows]
