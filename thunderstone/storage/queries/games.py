"""Tables, their seats, their snapshots and their catalogues."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TypeAlias

import msgspec

from thunderstone.model.table import NO_GUESTS, Departure, Guests, Secrets, Snapshot, Status, Table
from thunderstone.storage.database import Connection
from thunderstone.storage.errors import Damaged
from thunderstone.storage.queries.rows import person_columns, read_row, reading_part
from thunderstone.storage.queries.table_rows import SELECT_TABLES, read_table

# A list holds the error in a damaged game's place, so that the others can still be used.
Found: TypeAlias = list[Table | Damaged]

_OPEN = "status IN ('lobby', 'running')"
_ENDED = "status IN ('finished', 'cancelled') AND fingerprint IS NOT NULL"
_SEATED = "id IN (SELECT game_id FROM seats WHERE user_id = ?)"
# Its channel, or the thread on its lobby's message.
_AT = "(channel_id = ?1 OR (message_id = ?1 AND games.guild_id IS NOT NULL))"
_PARTS = (
    "seats", "departures", "plans", "results", "moves", "events", "undo_points", "notices", "turn_posts",
    "rating_changes", "seat_ratings",
)  # fmt: skip


async def _select(db: Connection, condition: str, *values: object) -> Found:
    found: Found = []
    rows = await db.execute_fetchall(SELECT_TABLES.format(condition), values)
    for _, group in groupby(rows, key=lambda row: row["id"]):
        try:
            found.append(read_table(tuple(group)))
        except Damaged as error:
            found.append(error)
    return found


async def _ids(db: Connection, query: str, *values: object) -> list[int]:
    return [game_id for (game_id,) in await db.execute_fetchall(query, values)]


async def by_id(db: Connection, game_id: int) -> Table | None:
    """The table of that id, if there is one. Raises `Damaged`."""
    table = next(iter(await _select(db, "id = ?", game_id)), None)
    if isinstance(table, Damaged):
        raise table
    return table


async def by_ids(db: Connection, game_ids: Sequence[int]) -> Found:
    return await _select(db, "id IN (SELECT value FROM json_each(?))", json.dumps(game_ids))


async def open_in(db: Connection, channel_id: int) -> Found:
    return await _select(db, f"{_AT} AND {_OPEN}", channel_id)


async def open_for(db: Connection, user_id: int) -> Found:
    return await _select(db, f"{_SEATED} AND {_OPEN}", user_id)


async def open_on_server(db: Connection, guild_id: int) -> Found:
    return await _select(db, f"games.guild_id = ? AND {_OPEN} AND run IS NOT 1", guild_id)


async def lobbies_on_server(db: Connection, guild_id: int) -> Found:
    """Those in which joining has not closed."""
    return await _select(
        db, "games.guild_id = ? AND status = 'lobby' AND picking IS 0 AND run IS 0", guild_id
    )


async def ids_in_thread(db: Connection, thread_id: int) -> list[int]:
    return await _ids(
        db, "SELECT id FROM games WHERE message_id = ? AND guild_id IS NOT NULL AND in_thread", thread_id
    )


async def count_active_on_server(db: Connection, guild_id: int) -> int:
    """Open games, less those that sleep with nobody due back."""
    query = f"""
        SELECT count(*) FROM games
        WHERE guild_id = ? AND {_OPEN} AND NOT run AND NOT (asleep AND deadline IS NULL)
    """
    [(count,)] = await db.execute_fetchall(query, (guild_id,))
    return int(count)


async def ids_with(db: Connection, user_id: int, limit: int) -> list[int]:
    """Games in which that user holds a seat, the newest first."""
    query = "SELECT DISTINCT game_id FROM seats WHERE user_id = ? ORDER BY game_id DESC LIMIT ?"
    return await _ids(db, query, user_id, limit)


async def last_ended_by(db: Connection, user_id: int, game: str) -> Found:
    newest = f"""
        SELECT max(id) FROM seats JOIN games ON id = game_id WHERE user_id = ? AND {_ENDED} AND game = ?
    """
    return await _select(db, f"id = ({newest})", user_id, game)


async def last_ended_in(db: Connection, channel_id: int, game: str, user_id: int) -> Found:
    """Other people's runs are passed over."""
    newest = f"""
        SELECT id FROM games WHERE {_AT} AND {_ENDED} AND game = ?2 AND (run IS NOT 1 OR host_id = ?3)
        ORDER BY updated_at DESC, id DESC LIMIT 1
    """
    return await _select(db, f"id = ({newest})", channel_id, game, user_id)


async def open_rematch(db: Connection, game_id: int) -> Found:
    return await _select(db, f"rematch_of = ? AND {_OPEN}", game_id)


async def awaiting_computers(db: Connection) -> list[int]:
    return await _ids(db, "SELECT id FROM games WHERE awaits_computer ORDER BY updated_at")


async def past_deadline(db: Connection, now: int) -> list[int]:
    return await _ids(db, "SELECT id FROM games WHERE deadline <= ? ORDER BY deadline", now)


async def lobbies_idle_since(db: Connection, moment: int) -> list[int]:
    """Lobbies with no activity after `moment`, except those whose hero picks have a deadline."""
    query = "SELECT id FROM games WHERE status = 'lobby' AND active_at < ? AND +deadline IS NULL"
    return await _ids(db, query, moment)


async def ids_on_the_clock(db: Connection) -> list[int]:
    """Games with a deadline, the most urgent first. The index has all that this needs."""
    return await _ids(db, "SELECT id FROM games WHERE deadline IS NOT NULL ORDER BY deadline")


async def on_the_clock(db: Connection, game_ids: Sequence[int]) -> Found:
    """Those of these games in which somebody's time for a turn is running."""
    among = "id IN (SELECT value FROM json_each(?))"
    is_timed = "+status = 'running' AND +deadline IS NOT NULL AND NOT asleep"
    return await _select(db, f"{among} AND {is_timed}", json.dumps(game_ids))


async def lobbies_on_the_clock(db: Connection) -> Found:
    """Lobbies whose hero picks have a deadline."""
    lobbies = "SELECT id FROM games WHERE status = 'lobby' AND +deadline IS NOT NULL"
    return await _select(db, f"id IN ({lobbies})")


async def save_clocks(db: Connection, tables: Iterable[Table]) -> None:
    query = "UPDATE games SET deadline = ?, own_deadline = ?, waiting_since = ? WHERE id = ?"
    await db.executemany(
        query, [(each.deadline, each.own_deadline, each.waiting_since, each.id) for each in tables]
    )


async def insert(db: Connection, table: Table, key: bytes) -> Table:
    """Store a new lobby, and return it with its id."""
    row = {
        **_changing(table),
        "game": table.game,
        "kind": table.kind,
        "daily_day": table.daily_day,
        "run": table.is_solo_run,
        "seed": table.seed,
        "key": key,
        "catalogue": table.catalogue,
        "house_rules": table.house_rules and msgspec.json.encode(table.house_rules).decode(),
        "rematch_of": table.rematch_of,
        "seats_wanted": table.seats_wanted,
        "snapshot_format": 0,
        "created_at": table.created_at,
    }
    game_id = await db.insert(f"INSERT INTO games ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)
    assert game_id is not None
    table = replace(table, id=game_id)
    await save_seats(db, table)
    return table


async def update(db: Connection, before: Table, table: Table, snapshot: Snapshot | None = None) -> None:
    """Store what has changed about a table, but for its seats. Setting a column rewrites its indexes."""
    stored = _changing(before) | {"awaits_computer": None}  # that one is worked out, and never read back
    row = {column: value for column, value in _changing(table).items() if value != stored[column]}
    if snapshot:
        row |= {"snapshot": snapshot.body, "snapshot_format": snapshot.format}
    settings = ", ".join(f"{column} = ?" for column in row)
    await db.execute(f"UPDATE games SET {settings} WHERE id = ?", (*row.values(), table.id))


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
        "awaits_computer": table.plays_itself,
        "waiting_since": table.waiting_since,
        "deadline": table.deadline,
        "paused_with": table.paused_with,
        "own_deadline": table.own_deadline,
        "postponements": table.postponements,
        "active_at": table.active_at,
        "asleep": table.asleep,
        "told": table.last_posted_turn,
        "trouble": table.trouble,
        "sealed": table.undo_blocked,
        "updated_at": table.updated_at,
        "in_thread": table.in_thread,
        "guests": _stored_guests(table.guests if table.status is Status.LOBBY else NO_GUESTS),
        "joins_told_at": table.joins_told_at,
    }


def _stored_guests(guests: Guests) -> str | None:
    return None if guests == NO_GUESTS else msgspec.json.encode(guests).decode()


async def erase_guest(db: Connection, user_id: int) -> list[int]:
    """Take a user off every guest list, and return the games that had them. A damaged list is emptied."""
    query = "SELECT id, CAST(guests AS TEXT) FROM games WHERE guests IS NOT NULL AND instr(guests, ?)"
    changed = []
    for game_id, stored in await db.execute_fetchall(query, (str(user_id),)):
        try:
            guests = msgspec.json.decode(stored, type=Guests).without(user_id)
        except msgspec.DecodeError:
            guests = NO_GUESTS
        await db.execute("UPDATE games SET guests = ? WHERE id = ?", (_stored_guests(guests), game_id))
        changed.append(game_id)
    return changed


def seat_rows(table: Table) -> list[tuple[object, ...]]:
    """What `save_seats` stores."""
    return [
        (
            table.id,
            seat,
            *person_columns(each.person),
            each.computer,
            json.dumps(each.picks),
            each.missed,
            each.would_end,
            each.offered_to,
            each.offered_by,
        )
        for seat, each in enumerate(table.occupants)
    ]


async def save_seats(db: Connection, table: Table) -> None:
    await db.execute("DELETE FROM seats WHERE game_id = ?", (table.id,))
    await db.executemany(
        """
        INSERT INTO seats (game_id, seat, user_id, name, username, computer, picks,
                           missed, would_end, offered_to, offered_by) VALUES (?,?,?,?,?,?,?,?,?,?,?)
        """,
        seat_rows(table),
    )
    if not table.is_private:
        await db.executemany(
            "INSERT OR IGNORE INTO members (guild_id, user_id, name, username) VALUES (?, ?, ?, ?)",
            [(table.place.guild_id, *person_columns(person)) for person in table.people],
        )


async def add_departure(db: Connection, game_id: int, departure: Departure, now: int) -> None:
    await db.execute(
        """
        INSERT INTO departures (game_id, seat, turn, reason, user_id, name, username, left_at)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?)
        """,
        (game_id, departure.seat, departure.turn, departure.reason, *person_columns(departure.person), now),
    )


async def names_at_the_end(db: Connection, game_id: int) -> list[str | None]:
    """Each seat's name as the game ended, whatever its holder has been called since."""
    query = "SELECT CAST(name AS TEXT) FROM seats WHERE game_id = ? ORDER BY seat"
    return [name for (name,) in await db.execute_fetchall(query, (game_id,))]


async def secrets(db: Connection, game_id: int) -> Secrets:
    query = "SELECT key, snapshot AS body, snapshot_format AS format FROM games WHERE id = ?"
    [row] = await db.execute_fetchall(query, (game_id,))
    with reading_part(game_id, "key or position"):
        return Secrets(
            bytes(memoryview(row["key"])), None if row["body"] is None else read_row(row, Snapshot)
        )


async def cancel_damaged(db: Connection, game_id: int, now: int) -> None:
    """Close a game without reading it, unless it has ended. Its status may be the damaged part."""
    query = """
        UPDATE games SET status = 'cancelled', to_act = NULL, stand_in = NULL, awaits_computer = 0,
                         deadline = NULL, paused_with = NULL, own_deadline = NULL, asleep = 0, updated_at = ?
        WHERE id = ? AND status NOT IN ('finished', 'cancelled')
    """
    await db.execute(query, (now, game_id))
    for part in ("plans", "undo_points", "notices"):
        await db.execute(f"DELETE FROM {part} WHERE game_id = ?", (game_id,))


async def is_at(db: Connection, game_id: int, guild_id: int, channel_id: int) -> bool:
    """Whether it is a table of that server, or else of that channel: either column may be the damaged one."""
    query = "SELECT id FROM games WHERE id = ? AND run IS NOT 1 AND (guild_id = ? OR channel_id = ?)"
    return bool(await _ids(db, query, game_id, guild_id, channel_id))


async def delete(db: Connection, game_id: int) -> None:
    for part in _PARTS:
        await db.execute(f"DELETE FROM {part} WHERE game_id = ?", (game_id,))
    await db.execute("DELETE FROM games WHERE id = ?", (game_id,))


async def keep_catalogue(db: Connection, digest: str, body: bytes) -> None:
    """Store a catalogue under its hash, or mend the stored copy if that differs."""
    query = """
        INSERT INTO catalogues (hash, body) VALUES (?, ?)
        ON CONFLICT (hash) DO UPDATE SET body = excluded.body WHERE body IS NOT excluded.body
    """
    await db.execute(query, (digest, body))


async def catalogue(db: Connection, digest: str) -> bytes:
    """Empty if there is none."""
    rows = await db.execute_fetchall("SELECT CAST(body AS BLOB) FROM catalogues WHERE hash = ?", (digest,))
    return next((bytes(body) for (body,) in rows), b"")
