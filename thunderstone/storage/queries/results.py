"""How each finished game ended, seat by seat."""

import json
from collections.abc import Sequence
from itertools import groupby

from thunderstone.engine.game import Outcome
from thunderstone.storage.database import Connection

_IN_FINISHING_ORDER = "ORDER BY updated_at, finish_order, id"
_NEWEST_FIRST = "ORDER BY updated_at DESC, finish_order DESC, id DESC"


async def add(db: Connection, game_id: int, outcome: Outcome) -> None:
    await db.executemany(
        "INSERT INTO results (game_id, seat, won, score) VALUES (?, ?, ?, ?)",
        [(game_id, seat, seat in outcome.winners, score) for seat, score in enumerate(outcome.scores)],
    )
    await note_order(db, game_id)


async def note_order(db: Connection, game_id: int) -> None:
    """Give a game its place in the order in which games are counted."""
    await db.execute("UPDATE installation SET games_finished = games_finished + 1")
    query = "UPDATE games SET finish_order = (SELECT games_finished FROM installation) WHERE id = ?"
    await db.execute(query, (game_id,))


async def of(db: Connection, game_id: int) -> list[tuple[object, object]]:
    """Each seat's `won` and `score`, as they are stored."""
    query = "SELECT won, score FROM results WHERE game_id = ? ORDER BY seat"
    return [(won, score) for won, score in await db.execute_fetchall(query, (game_id,))]


async def outcomes(db: Connection, game_ids: Sequence[int]) -> dict[int, Outcome]:
    """By game, for those that have a result."""
    query = """
        SELECT game_id, won IS 1, CAST(score AS INTEGER) FROM results
        WHERE game_id IN (SELECT value FROM json_each(?)) ORDER BY game_id, seat
    """
    found = {}
    for game_id, rows in groupby(
        await db.execute_fetchall(query, (json.dumps(game_ids),)), lambda row: row[0]
    ):
        seats = list(rows)
        winners = tuple(seat for seat, (_, won, _) in enumerate(seats) if won)
        found[game_id] = Outcome(winners, tuple(score for _, _, score in seats))
    return found


async def every_game(db: Connection) -> list[int]:
    """The ids of all finished games, and of cancelled ones that were rated, in the order of their ends."""
    query = f"SELECT id FROM games WHERE status = 'finished' OR finish_order NOTNULL {_IN_FINISHING_ORDER}"
    return [game_id for (game_id,) in await db.execute_fetchall(query)]


async def games_on_server(db: Connection, guild_id: int) -> list[int]:
    """The ids of a server's finished games, newest first. Runs are their players' own affair."""
    query = (
        f"SELECT id FROM games WHERE guild_id = ? AND status = 'finished' AND run IS NOT 1 {_NEWEST_FIRST}"
    )
    return [game_id for (game_id,) in await db.execute_fetchall(query, (guild_id,))]


async def games_played_by(db: Connection, user_id: int) -> list[int]:
    """The ids of the finished games in which that user ever sat, newest first, without runs."""
    query = f"""
        SELECT id FROM games WHERE status = 'finished' AND run IS NOT 1 AND id IN (
            SELECT game_id FROM seats WHERE user_id = :user
            UNION SELECT game_id FROM departures WHERE user_id = :user
        ) {_NEWEST_FIRST}
    """
    return [game_id for (game_id,) in await db.execute_fetchall(query, {"user": user_id})]
