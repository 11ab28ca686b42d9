"""Telling our database from others, and bringing it up to date."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from thunderstone.storage import files
from thunderstone.storage.errors import StorageError, WrongDatabase

MIGRATIONS = Path(__file__).with_name("migrations")
APPLICATION_ID = int.from_bytes(b"Thst")

_COLUMNS = """
    SELECT tables.name, columns.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
    WHERE tables.type = 'table' AND tables.name NOT LIKE 'sqlite_%'
"""

log = logging.getLogger(__name__)


def latest() -> int:
    return len(_scripts())


def version_of(path: Path) -> int:
    """0 if nothing has been stored yet. Raises `WrongDatabase`, leaving the file as it is."""
    # A connection that can write folds the log into the file as it closes. But only such a one
    # can undo a switch to WAL mode that a crash cut short.
    with files.connect(path, "rw" if files.beside(path, "journal").exists() else "ro") as db:
        [(application, version, tables)] = db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        )
    if application != APPLICATION_ID and (application or version or tables):
        raise WrongDatabase(f"{path} is another program's database, not Thunderstone's.")
    if version > latest():
        raise WrongDatabase(f"The database {path} is from a newer release. Upgrade Thunderstone to open it.")
    return int(version)


def upgrade(path: Path) -> None:
    """Create or migrate the database. The caller has claimed its folder."""
    if not path.exists():
        path.touch(files.PRIVATE_FILE)  # SQLite gives its other files the same mode
    version = version_of(path)
    for each in private_paths(path):
        files.make_private(each)
    with files.connect(path, "rw") as db:
        if part := missing_part(db, version):
            raise WrongDatabase(f"The database {path} is damaged: {part}. Restore a backup.")
        # Where it cannot change the mode, SQLite answers with the old one rather than an error.
        if db.execute("PRAGMA journal_mode=WAL").fetchall() != [("wal",)]:
            raise StorageError(f"The disk of {path} cannot hold a write-ahead log. Use a local disk.")
        # A table can be rebuilt only with foreign keys off, so they are checked afterwards instead.
        db.executescript("PRAGMA synchronous=FULL; PRAGMA foreign_keys=OFF")
        if 0 < version < latest():
            _back_up(db, path.parent / files.BACKUPS / f"before-migration-{version + 1:03}.sqlite3")
        for number, script in enumerate(_scripts()[version:], start=version + 1):
            _migrate(db, number, script.read_text(encoding="utf-8"))


def migrate_copy(path: Path, target: int) -> None:
    """Bring a scratch copy up to that version."""
    version = version_of(path)
    with files.connect(path, "rw") as db:
        for number, script in enumerate(_scripts()[version:target], start=version + 1):
            _migrate(db, number, script.read_text(encoding="utf-8"))


def private_paths(path: Path) -> list[Path]:
    """All that holds this database's keys."""
    return [*files.with_logs(path), path.parent / files.BACKUPS]


def missing_part(db: sqlite3.Connection, version: int) -> str | None:
    """Name a table, column or row that every database of that version has, and this one lacks."""
    with closing(sqlite3.connect(":memory:")) as model:
        for script in _scripts()[:version]:
            model.executescript(script.read_text(encoding="utf-8"))
        wanted = model.execute(_COLUMNS).fetchall()
    found = set(db.execute(_COLUMNS))
    tables = {table for table, _ in found}
    for table, column in wanted:
        if table not in tables:
            return f"its table {table} is missing"
        if (table, column) not in found:
            return f"its table {table} has no column {column}"
    if version and db.execute("SELECT count(*) FROM installation").fetchall() != [(1,)]:
        return "its table installation does not have exactly one row"
    return None


def orphans(db: sqlite3.Connection) -> dict[str, int]:
    """How many rows of each table point at a row that is not there."""
    return dict(db.execute('SELECT "table", count(*) FROM pragma_foreign_key_check GROUP BY 1'))


def _back_up(db: sqlite3.Connection, target: Path) -> None:
    target.parent.mkdir(exist_ok=True, mode=files.PRIVATE_FOLDER)
    with files.staged_copy(db, target):
        log.info("Upgrading the database. A copy of it as it was is kept in %s", target)


def _migrate(db: sqlite3.Connection, number: int, script: str) -> None:
    before = sum(orphans(db).values())
    with db:
        db.executescript(
            f"BEGIN IMMEDIATE;\n{script}\n"
            f"PRAGMA application_id={APPLICATION_ID}; PRAGMA user_version={number}"
        )
        if sum(orphans(db).values()) > before:
            raise sqlite3.IntegrityError(f"migration {number} would break a foreign key")


def _scripts() -> list[Path]:
    return sorted(MIGRATIONS.glob("[0-9][0-9][0-9]_*.sql"))
