"""The connection, its transactions and its migrations."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TypeAlias

import aiosqlite

FILE_NAME = "thunderstone.sqlite3"
MIGRATIONS = Path(__file__).with_name("migrations")

Connection: TypeAlias = aiosqlite.Connection


class StorageError(Exception):
    """The database cannot be used. The message is for the operator."""


class Database:
    """One connection. Its lock keeps tasks out of each other's transactions."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._lock = asyncio.Lock()

    @classmethod
    async def open(cls, folder: Path, *, read_only: bool = False) -> "Database":
        """Create or upgrade the database in `folder`; or, if `read_only`, leave it just as it is."""
        path = folder / FILE_NAME
        try:
            connection = await aiosqlite.connect(_address(path, read_only), uri=True, isolation_level=None)
            try:
                connection.row_factory = sqlite3.Row
                await _prepare(connection, path, read_only)
            except BaseException:
                await connection.close()
                raise
        except (OSError, sqlite3.Error) as error:
            raise StorageError(f"Cannot open the database {path}: {error}") from error
        return cls(connection)

    async def close(self) -> None:
        async with self._lock:
            await self._connection.close()

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Connection]:
        async with self._lock:
            yield self._connection

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        """All or nothing. Await nothing but SQL inside: every other game is waiting."""
        async with self._lock:
            try:
                await self._connection.execute("BEGIN IMMEDIATE")
                yield self._connection
                await self._connection.commit()
            except BaseException:
                await self._connection.rollback()
                raise


def _address(path: Path, read_only: bool) -> str:
    if not read_only:
        # The file holds every game's key, so the folder is its owner's alone.
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    return f"{path.resolve().as_uri()}?mode={'ro' if read_only else 'rwc'}"


async def _prepare(connection: Connection, path: Path, read_only: bool) -> None:
    scripts = _migration_scripts()
    [(version,)] = await connection.execute_fetchall("PRAGMA user_version")
    if version > len(scripts):
        raise StorageError(f"The database {path} is from a newer release. Upgrade Thunderstone to open it.")
    if read_only:
        if version < len(scripts):
            raise StorageError(f"The database {path} is from an older release. Start the bot to upgrade it.")
        return
    await connection.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON")
    for number, script in enumerate(scripts[version:], start=version + 1):
        await connection.executescript(f"BEGIN IMMEDIATE;\n{script}\nPRAGMA user_version={number}; COMMIT")


def _migration_scripts() -> list[str]:
    return [file.read_text(encoding="utf-8") for file in sorted(MIGRATIONS.glob("[0-9][0-9][0-9]_*.sql"))]
