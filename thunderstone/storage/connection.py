"""Running statements in aiosqlite's thread, in as few trips to it as they allow."""

import sqlite3
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager, closing
from contextvars import copy_context
from typing import Any, TypeAlias, TypeVar

import aiosqlite

Values: TypeAlias = Sequence[Any] | Mapping[str, Any]
T = TypeVar("T")
Work: TypeAlias = Callable[["Connection"], Coroutine[Any, Any, T]]

_ROWS_AT_A_TIME = 64  # aiosqlite's default, for cursors that this never hands out


class _Thread(aiosqlite.Connection):
    """Runs any function in aiosqlite's thread. Its public methods each take a trip for one statement."""

    async def run(self, job: Callable[[sqlite3.Connection], T]) -> T:
        done: T = await self._execute(job, self._conn)  # type: ignore[no-untyped-call]
        return done


class _AlreadyThere:
    """Stands in for the thread, to code that is running in it."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    async def run(self, job: Callable[[sqlite3.Connection], T]) -> T:
        return job(self._db)

    async def close(self) -> None:
        self._db.close()


class Connection:
    """A trip to the thread costs more than most statements do.

    So in a transaction a write waits, and goes with the next query or with the commit. It runs in its own
    order all the same, but an error in it is raised there.
    """

    def __init__(self, thread: _Thread | _AlreadyThere) -> None:
        self._thread = thread
        self._waiting: list[tuple[str, list[Values]]] = []
        self._in_transaction = False

    @classmethod
    async def open(cls, connect: Callable[[], sqlite3.Connection]) -> "Connection":
        """`connect` is called in the thread."""
        thread = _Thread(connect, _ROWS_AT_A_TIME)
        await thread
        return cls(thread)

    async def close(self) -> None:
        await self._thread.close()

    async def execute(self, statement: str, values: Values = ()) -> None:
        """Run a statement that returns no rows."""
        await self.executemany(statement, [values])

    async def executemany(self, statement: str, rows: Iterable[Values]) -> None:
        if rows := list(rows):
            self._waiting.append((statement, rows))
            if not self._in_transaction:
                await self._trip(lambda db: None)

    async def execute_fetchall(self, query: str, values: Values = ()) -> list[sqlite3.Row]:
        return await self._trip(lambda db: db.execute(query, values).fetchall())

    async def insert(self, statement: str, values: Values) -> int | None:
        """Insert one row now, and return its rowid; or None, if `OR IGNORE` has left it out."""

        def insert_one(db: sqlite3.Connection) -> int | None:
            with closing(db.execute(statement, values)) as cursor:
                return cursor.lastrowid if cursor.rowcount else None

        return await self._trip(insert_one)

    @asynccontextmanager
    async def transaction(self, *, writing: bool = True) -> AsyncIterator[None]:
        """All or nothing. One that only reads sees the database at one moment."""
        self._waiting, self._in_transaction = [("BEGIN IMMEDIATE" if writing else "BEGIN", [()])], True
        try:
            yield
            await self._trip(sqlite3.Connection.commit if writing else sqlite3.Connection.rollback)
        except BaseException:
            self._waiting = []
            await self._trip(sqlite3.Connection.rollback)
            raise
        finally:
            self._in_transaction = False

    async def in_one_trip(self, work: Work[T]) -> T:
        """Run all of `work` in the thread. It may await only the connection that it is given."""
        context = copy_context()
        return await self._trip(lambda db: context.run(_finish, work(Connection(_AlreadyThere(db)))))

    async def _trip(self, last: Callable[[sqlite3.Connection], T]) -> T:
        waiting, self._waiting = self._waiting, []

        def job(db: sqlite3.Connection) -> T:
            for statement, rows in waiting:
                for values in rows:
                    db.execute(statement, values).close()
            return last(db)

        return await self._thread.run(job)


def _finish(coroutine: Coroutine[Any, Any, T]) -> T:
    """The result of a coroutine that never has to wait."""
    try:
        coroutine.send(None)
    except StopIteration as finished:
        result: T = finished.value
        return result
    coroutine.close()
    raise RuntimeError("Work in the database's thread awaited something other than SQL")
