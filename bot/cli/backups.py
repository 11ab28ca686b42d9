"""`thunderstone backup` and `thunderstone restore`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.failure import plain_failures
from bot.settings import load_settings
from thunderstone.storage import backups


def backup(file: Annotated[Path, typer.Argument(help="A file that does not exist yet.")]) -> None:
    """Copy the database to FILE. Safe while the bot runs."""
    with plain_failures():
        folder = load_settings().data_dir
        backups.back_up(folder, file)
    typer.echo(f"Backed up {folder} to {file}. It holds names and the order of every deck: keep it private.")


def restore(file: Annotated[Path, typer.Argument(help="A file made by `thunderstone backup`.")]) -> None:
    """Put FILE in the database's place, and keep what it replaces. Stop the bot first."""
    with plain_failures():
        folder = load_settings().data_dir
        kept = backups.restore(folder, file)
    typer.echo(f"Restored {file} into {folder}. Buttons from before now are out of date.")
    if kept:
        typer.echo(f"The database that it replaced is in {kept}")
