"""Each seat's plan for its next turn. A plan is a secret, so it is kept apart from the table."""

from thunderstone.engine.game import Seat
from thunderstone.storage.database import Connection
from thunderstone.storage.records import Plan


async def of(db: Connection, game_id: int, seat: Seat) -> Plan | None:
    query = "SELECT turn, body, halted FROM plans WHERE game_id = ? AND seat = ?"
    return next((Plan(*row) for row in await db.execute_fetchall(query, (game_id, seat))), None)


async def save(db: Connection, game_id: int, seat: Seat, plan: Plan) -> None:
    query = "REPLACE INTO plans (game_id, seat, turn, body, halted) VALUES (?, ?, ?, ?, ?)"
    await db.execute(query, (game_id, seat, plan.turn, plan.body, plan.halted))


async def remove(db: Connection, game_id: int, seat: Seat) -> None:
    await db.execute("DELETE FROM plans WHERE game_id = ? AND seat = ?", (game_id, seat))


async def remove_all(db: Connection, game_id: int) -> None:
    await db.execute("DELETE FROM plans WHERE game_id = ?", (game_id,))
