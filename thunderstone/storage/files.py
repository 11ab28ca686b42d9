"""The data folder and SQLite's files: claiming, opening and copying them."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Literal

from filelock import BaseFileLock, FileLock, Timeout

from thunderstone.storage.errors import StorageError

LOCK_NAME = "thunderstone.lock"
BACKUPS = "backups"
# The database holds every game's key, so it and its copies are their owner's alone.
PRIVATE_FOLDER, PRIVATE_FILE = 0o700, 0o600
COMMAND_PATIENCE_SECONDS = 10


def claim(folder: Path) -> BaseFileLock:
    """Take the folder until `release()`. The system drops the lock if the process dies."""
    lock = FileLock(folder / LOCK_NAME, thread_local=False)
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=PRIVATE_FOLDER)
        lock.acquire(blocking=False)
    except Timeout:
        raise StorageError(f"A bot is already running on {folder}. Stop it first.") from None
    return lock


def address(path: Path, mode: Literal["ro", "rw"]) -> str:
    return f"{path.resolve().as_uri()}?mode={mode}"


def connect(path: Path, mode: Literal["ro", "rw"]) -> closing[sqlite3.Connection]:
    return closing(
        sqlite3.connect(address(path, mode), timeout=COMMAND_PATIENCE_SECONDS, uri=True, isolation_level=None)
    )


def beside(path: Path, kind: str) -> Path:
    """One of the files that SQLite keeps with a database: its "wal", "shm" or "journal"."""
    return path.with_name(f"{path.name}-{kind}")


@contextmanager
def staged_copy(source: sqlite3.Connection, target: Path) -> Iterator[Path]:
    """A copy of one moment of `source`. It takes the place of `target` if the block ends well."""
    descriptor, name = tempfile.mkstemp(".partial", f"{target.name}.", target.parent)  # private
    os.close(descriptor)
    staged = Path(name).absolute()
    try:
        source.execute("VACUUM INTO ?", (str(staged),))
        yield staged
        flush(staged)  # VACUUM INTO does not, in older SQLites
        staged.replace(target)
        flush(target.parent)
    finally:
        staged.unlink(missing_ok=True)
        beside(staged, "journal").unlink(missing_ok=True)


def flush(path: Path) -> None:
    """Put a file, or a folder's list of names, on the disk. Never a database that this process has open."""
    is_folder = path.is_dir()
    if is_folder and os.name == "nt":  # Windows cannot open one
        return
    descriptor = os.open(path, os.O_RDONLY if is_folder else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def explained(failure: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"{failure}: {error}") from error
