import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from thunderstone.storage import database as storage
from thunderstone.storage import games
from thunderstone.storage.database import FILE_NAME, Database, StorageError


def ask(folder, query):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        return db.execute(query).fetchall()


@pytest.fixture
def add_migration(tmp_path, monkeypatch):
    folder = shutil.copytree(storage.MIGRATIONS, tmp_path / "migrations")
    monkeypatch.setattr(storage, "MIGRATIONS", folder)
    return (folder / "999_next.sql").write_text


async def test_the_first_start_makes_the_folder_and_a_durable_database(tmp_path):
    folder = tmp_path / "odd ?#% name" / "雷霆"
    database = await Database.open(folder)
    async with database.reading() as db:
        pragmas = [
            (await db.execute_fetchall(f"PRAGMA {name}"))[0][0]
            for name in ("journal_mode", "synchronous", "foreign_keys")
        ]
    await database.close()
    assert pragmas == ["wal", 2, 1]
    assert ask(folder, "SELECT count(*) FROM games") == [(0,)]


def test_migrations_are_numbered_without_gaps():
    numbers = sorted(int(file.name[:3]) for file in storage.MIGRATIONS.iterdir())
    assert numbers == list(range(1, len(numbers) + 1))


async def test_a_new_migration_runs_once_and_keeps_the_data(tmp_path, add_migration):
    database = await Database.open(tmp_path)
    async with database.transaction() as db:
        await games.keep_catalogue(db, "hash", b"body")
    await database.close()
    add_migration("ALTER TABLE catalogues ADD COLUMN note TEXT DEFAULT 'new';")
    with pytest.raises(StorageError, match="older release"):
        await Database.open(tmp_path, read_only=True)
    for _ in range(2):
        await (await Database.open(tmp_path)).close()
    assert ask(tmp_path, "SELECT * FROM catalogues") == [("hash", b"body", "new")]


async def test_a_migration_that_fails_leaves_nothing_half_done(tmp_path, add_migration):
    await (await Database.open(tmp_path)).close()
    before = ask(tmp_path, "SELECT * FROM sqlite_master"), ask(tmp_path, "PRAGMA user_version")
    add_migration("DROP TABLE notices; DROP TABLE no_such_table;")
    with pytest.raises(StorageError, match="no_such_table"):
        await Database.open(tmp_path)
    assert (ask(tmp_path, "SELECT * FROM sqlite_master"), ask(tmp_path, "PRAGMA user_version")) == before


async def test_a_database_from_a_newer_release_is_left_alone(tmp_path):
    ask(tmp_path, "PRAGMA user_version = 999")
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(StorageError, match="newer release"):
        await Database.open(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


@pytest.mark.parametrize("file", ["data", f"data/{FILE_NAME}"])
async def test_something_else_in_its_place_is_named(tmp_path, file):
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_text("not a database, but long enough to be looked at" * 9)
    with pytest.raises(StorageError, match=f"Cannot open the database .*{FILE_NAME}"):
        await Database.open(tmp_path / "data")


async def test_a_task_cancelled_at_any_step_leaves_all_or_nothing(tmp_path):
    database = await Database.open(tmp_path)

    async def write_pair(number):
        async with database.transaction() as db:
            await games.keep_catalogue(db, f"{number}a", b"")
            await games.keep_catalogue(db, f"{number}b", b"")

    for steps in range(60):
        task = asyncio.create_task(write_pair(steps))
        for _ in range(steps):
            await asyncio.sleep(0)
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
    await write_pair(99)
    await database.close()
    counts = dict(ask(tmp_path, "SELECT rtrim(hash, 'ab'), count(*) FROM catalogues GROUP BY 1"))
    assert set(counts.values()) == {2}
    assert "99" in counts
    assert "1" not in counts
