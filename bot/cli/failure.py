"""An operator's mistake ends a command with one sentence, not a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer

from bot.settings import SettingsError
from thunderstone.content import ContentError
from thunderstone.storage.database import StorageError


def fail(message: str) -> NoReturn:
    typer.echo(f"Error: {message}", err=True)
    raise typer.Exit(1)


@contextmanager
def plain_failures() -> Iterator[None]:
    try:
        yield
    except (SettingsError, ContentError, StorageError) as error:
        fail(str(error))
