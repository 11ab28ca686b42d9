"""Tables, their seats, their snapshots and their catalogues."""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import astuple, replace
from itertools import groupby

from thunderstone.storage.database import Connection
from thunderstone.storage.people import rhythm_in
from thunderstone.storage.records import (
    Mover,
    Person,
    Place,
    Secrets,
    Sitter,
    Snapshot,
    Status,
    Table,
    Trouble,
)

# One statement, so that a reader in another process sees a game and its seats at one moment.
_TABLES = """
    SELECT id, game, status, guild_id, channel_id, message_id, host_id, run, language, options, pace, perks,
           seed, catalogue, fingerprint, rematch_of, lessons, picking, version, turn, to_act, stand_in,
           waiting_since, deadline, asleep, told, trouble, sealed, created_at, updated_at,
           user_id, name, username, computer, picks, missed, would_end, offered_to, offered_by,
           zone, quiet_from, quiet_hours, away_until, delegates
    FROM games JOIN seats ON game_id = id LEFT JOIN preferences USING (user_id) WHERE {} ORDER BY id, seat
"""
_OPEN = "status IN ('lobby', 'running')"


async def _select(db: Connection, condition: str, *values: object) -> list[Table]:
    rows = await db.execute_fetchall(_TABLES.format(condition), values)
    return [_table(list(group)) for _, group in groupby(rows, key=lambda row: row["id"])]


def _table(rows: list[sqlite3.Row]) -> Table:
    game = rows[0]
    return Table(
        id=game["id"],
        game=game["game"],
        place=Place(game["guild_id"], game["channel_id"]),
        host_id=game["host_id"],
        language=game["language"],
        options=json.loads(game["options"]),
        seed=game["seed"],
        catalogue=game["catalogue"],
        sitters=tuple(map(_sitter, rows)),
        created_at=game["created_at"],
        updated_at=game["updated_at"],
        run=bool(game["run"]),
        pace=game["pace"],
        perks=tuple(json.loads(game["perks"])),
        fingerprint=game["fingerprint"],
        rematch_of=game["rematch_of"],
        message_id=game["message_id"],
        lessons=json.loads(game["lessons"] or "null"),
        status=Status(game["status"]),
        picking=bool(game["picking"]),
        version=game["version"],
        turn=game["turn"],
        to_act=game["to_act"],
        sealed=bool(game["sealed"]),
        stand_in=game["stand_in"] and Mover(game["stand_in"]),
        waiting_since=game["waiting_since"],
        deadline=game["deadline"],
        asleep=bool(game["asleep"]),
        told=game["told"],
        trouble=game["trouble"] and Trouble(game["trouble"]),
    )


def _sitter(row: sqlite3.Row) -> Sitter:
    return Sitter(
        person=None if row["user_id"] is None else Person(row["user_id"], row["name"], row["username"]),
        picks=tuple(json.loads(row["picks"])),
        computer=row["computer"],
        missed=row["missed"],
        would_end=bool(row["would_end"]),
        offered_to=row["offered_to"],
        offered_by=row["offered_by"],
        rhythm=rhythm_in(row),
    )


async def by_id(db: Connection, game_id: int) -> Table | None:
    return next(iter(await _select(db, "id = ?", game_id)), None)


async def every(db: Connection) -> list[Table]:
    return await _select(db, "1")


async def open_in(db: Connection, channel_id: int) -> list[Table]:
    return await _select(db, f"channel_id = ? AND {_OPEN}", channel_id)


async def open_for(db: Connection, user_id: int) -> list[Table]:
    return await _select(db, f"id IN (SELECT game_id FROM seats WHERE user_id = ?) AND {_OPEN}", user_id)


async def open_on_server(db: Connection, guild_id: int) -> list[Table]:
    return await _select(db, f"guild_id = ? AND {_OPEN} AND NOT run", guild_id)


async def count_open_on_server(db: Connection, guild_id: int) -> int:
    query = f"SELECT count(*) FROM games WHERE guild_id = ? AND {_OPEN} AND NOT run"
    [(count,)] = await db.execute_fetchall(query, (guild_id,))
    return int(count)


async def every_one_of(db: Connection, user_id: int) -> list[Table]:
    return await _select(db, "id IN (SELECT game_id FROM seats WHERE user_id = ?)", user_id)


async def last_finished_by(db: Connection, user_id: int, game: str) -> list[Table]:
    newest = """
        SELECT max(id) FROM seats JOIN games ON id = game_id
        WHERE user_id = ? AND status = 'finished' AND game = ?
    """
    return await _select(db, f"id = ({newest})", user_id, game)


async def last_finished_in(db: Connection, channel_id: int, game: str) -> list[Table]:
    newest = "SELECT max(id) FROM games WHERE channel_id = ? AND status = 'finished' AND game = ?"
    return await _select(db, f"id = ({newest})", channel_id, game)


async def open_rematch(db: Connection, game_id: int) -> Table | None:
    return next(iter(await _select(db, f"rematch_of = ? AND {_OPEN}", game_id)), None)


async def awaiting_computers(db: Connection, limit: int) -> list[int]:
    query = "SELECT id FROM games WHERE awaits_computer ORDER BY updated_at LIMIT ?"
    return [row["id"] for row in await db.execute_fetchall(query, (limit,))]


async def past_deadline(db: Connection, now: int, limit: int) -> list[int]:
    query = "SELECT id FROM games WHERE deadline <= ? ORDER BY deadline LIMIT ?"
    return [row["id"] for row in await db.execute_fetchall(query, (now, limit))]


async def on_the_clock(db: Connection) -> list[Table]:
    return await _select(db, "id IN (SELECT id FROM games WHERE deadline IS NOT NULL AND NOT asleep)")


async def set_deadlines(db: Connection, by_game: Mapping[int, int]) -> None:
    query = "UPDATE games SET deadline = ? WHERE id = ?"
    await db.executemany(query, [(deadline, game_id) for game_id, deadline in by_game.items()])


async def insert(db: Connection, table: Table, key: bytes) -> Table:
    """Store a new lobby, and return it with its id."""
    row = {
        **_changing(table),
        "game": table.game,
        "run": table.run,
        "seed": table.seed,
        "key": key,
        "catalogue": table.catalogue,
        "rematch_of": table.rematch_of,
        "snapshot_format": 0,
        "created_at": table.created_at,
    }
    cursor = await db.execute(f"INSERT INTO games ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)
    assert cursor.lastrowid is not None
    table = replace(table, id=cursor.lastrowid)
    await save_seats(db, table)
    return table


async def update(db: Connection, table: Table, snapshot: Snapshot | None = None) -> None:
    """Store all that can change about a table but its seats."""
    row = _changing(table)
    if snapshot:
        row |= {"snapshot": snapshot.body, "snapshot_format": snapshot.format}
    settings = ", ".join(f"{column} = :{column}" for column in row)
    await db.execute(f"UPDATE games SET {settings} WHERE id = :id", {**row, "id": table.id})


def _changing(table: Table) -> dict[str, object]:
    return {
        "status": table.status.value,
        "guild_id": table.place.guild_id,
        "channel_id": table.place.channel_id,
        "message_id": table.message_id,
        "host_id": table.host_id,
        "options": json.dumps(table.options),
        "pace": table.pace,
        "perks": json.dumps(table.perks),
        "fingerprint": table.fingerprint,
        "language": table.language,
        "lessons": None if table.lessons is None else json.dumps(table.lessons),
        "picking": table.picking,
        "version": table.version,
        "turn": table.turn,
        "to_act": table.to_act,
        "stand_in": table.stand_in,
        "awaits_computer": table.plays_itself and table.trouble is not Trouble.UNREADABLE,
        "waiting_since": table.waiting_since,
        "deadline": table.deadline,
        "asleep": table.asleep,
        "told": table.told,
        "trouble": table.trouble,
        "sealed": table.sealed,
        "updated_at": table.updated_at,
    }


async def save_seats(db: Connection, table: Table) -> None:
    await db.execute("DELETE FROM seats WHERE game_id = ?", (table.id,))
    await db.executemany(
        """
        INSERT INTO seats (game_id, seat, user_id, name, username, computer, picks,
                           missed, would_end, offered_to, offered_by) VALUES (?,?,?,?,?,?,?,?,?,?,?)
        """,
        [
            (
                table.id,
                seat,
                *(astuple(each.person) if each.person else [None] * 3),
                each.computer,
                json.dumps(each.picks),
                each.missed,
                each.would_end,
                each.offered_to,
                each.offered_by,
            )
            for seat, each in enumerate(table.sitters)
        ],
    )


async def secrets(db: Connection, game_id: int) -> Secrets:
    query = "SELECT key, snapshot, snapshot_format FROM games WHERE id = ?"
    [(key, body, snapshot_format)] = await db.execute_fetchall(query, (game_id,))
    return Secrets(key, None if body is None else Snapshot(body, snapshot_format))


async def cancel_lobbies_made_before(db: Connection, moment: int, now: int) -> None:
    """But for those about to begin by themselves."""
    query = """
        UPDATE games SET status = 'cancelled', updated_at = ?
        WHERE status = 'lobby' AND created_at < ? AND +deadline IS NULL
    """
    await db.execute(query, (now, moment))


async def delete(db: Connection, game_id: int) -> None:
    for part in ("seats", "plans", "results", "moves", "events", "undo_points", "notices"):
        await db.execute(f"DELETE FROM {part} WHERE game_id = ?", (game_id,))
    await db.execute("DELETE FROM games WHERE id = ?", (game_id,))


async def keep_catalogue(db: Connection, digest: str, body: bytes) -> None:
    await db.execute("INSERT OR IGNORE INTO catalogues (hash, body) VALUES (?, ?)", (digest, body))


async def catalogue(db: Connection, digest: str) -> bytes:
    [(body,)] = await db.execute_fetchall("SELECT body FROM catalogues WHERE hash = ?", (digest,))
    return bytes(body)
