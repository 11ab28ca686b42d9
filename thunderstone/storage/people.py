"""What each person prefers, and how their games ended."""

import json

from thunderstone.engine.game import Outcome
from thunderstone.storage.database import Connection
from thunderstone.storage.records import Preferences, Standing, Tally

# Games with a seed are practice.
_COUNTED = (
    "FROM seats JOIN results USING (game_id, seat) JOIN games ON id = game_id WHERE seed IS NULL AND game = ?"
)


async def preferences(db: Connection, user_id: int) -> Preferences:
    for row in await db.execute_fetchall("SELECT * FROM preferences WHERE user_id = ?", (user_id,)):
        return Preferences(row["client_language"], row["chosen_language"], bool(row["pictures"]))
    return Preferences()


async def save_preferences(db: Connection, user_id: int, wanted: Preferences) -> None:
    await db.execute(
        "REPLACE INTO preferences (user_id, client_language, chosen_language, pictures) VALUES (?, ?, ?, ?)",
        (user_id, wanted.client_language, wanted.chosen_language, wanted.pictures),
    )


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
        {_COUNTED} AND guild_id = ? AND status = 'finished' AND user_id IS NOT NULL
        GROUP BY user_id ORDER BY wins DESC, played, user_id LIMIT ?
    """
    rows = await db.execute_fetchall(query, (game, guild_id, limit))
    return [Standing(row["name"], row["played"], row["wins"]) for row in rows]
