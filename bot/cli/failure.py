"""An operator's mistake ends a command with one sentence, not a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer

from bot.settings import SettingsError
from thunderstone.content import ContentError
from thunderstone.storage.errors import StorageError, WrongDatabase

# EX_CONFIG of sysexits.h. It tells a supervisor that starting again will not help.
MISCONFIGURED = 78


def fail(message: str, code: int = 1) -> NoReturn:
    typer.echo(f"Error: {message}", err=True)
    raise typer.Exit(code)


@contextmanager
def plain_failures() -> Iterator[None]:
    try:
        yield
    except (SettingsError, ContentError, WrongDatabase) as error:
        fail(str(error), MISCONFIGURED)
    except StorageError as error:
        fail(str(error))
