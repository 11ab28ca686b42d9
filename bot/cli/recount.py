"""`thunderstone recount`."""

import asyncio
import time
from pathlib import Path

import typer

from bot.cli.failure import plain_failures
from bot.games import GAMES
from bot.settings import load_settings
from thunderstone.storage.database import Database, existing
from thunderstone.tables.results.counting import rebuild
from thunderstone.tables.store import TableStore


def recount() -> None:
    """Rebuild every record and rating from the stored results. Stop the bot first."""
    with plain_failures():
        games = asyncio.run(_recount(load_settings().data_dir))
    typer.echo(f"Rebuilt the records and ratings. Games counted: {games}.")


async def _recount(folder: Path) -> int:
    existing(folder)
    loaded_games = [installed.load() for installed in GAMES]
    database = await Database.open(folder)
    try:
        return await rebuild(TableStore(database, loaded_games, time.time))
    finally:
        await database.close()
