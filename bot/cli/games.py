"""`thunderstone games`."""

import asyncio
import json
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import rich.table
import typer
from rich.console import Console
from rich.text import Text

from bot.cli.failure import plain_failures
from bot.settings import load_settings
from renderers.kit.players import nameplates
from renderers.kit.words import one_line, words_for
from thunderstone.storage import games as stored
from thunderstone.storage.database import Database, has_database
from thunderstone.storage.records import Table


def games(as_json: Annotated[bool, typer.Option("--json", help="Print a JSON list.")] = False) -> None:
    """List the stored games. Safe while the bot runs."""
    with plain_failures():
        folder = load_settings().data_dir
        tables = asyncio.run(_read(folder)) if has_database(folder) else []
    if as_json:
        typer.echo(json.dumps([_as_json(table) for table in tables], indent=2))
    elif tables:
        Console().print(_as_grid(tables))
    else:
        typer.echo(f"No games in {folder}")


async def _read(folder: Path) -> list[Table]:
    database = await Database.visit(folder)
    try:
        async with database.reading() as db:
            return await stored.every(db)
    finally:
        await database.close()


def _as_json(table: Table) -> dict[str, object]:
    """Ids are strings, because Discord's overflow the numbers of many JSON readers."""
    return {
        "id": str(table.id),
        "game": table.game,
        "status": table.status.value,
        "turn": table.turn,
        "version": table.version,
        "to_act": str(table.actor.user_id) if table.actor else None,
        "players": [str(person.user_id) for person in table.people],
        "computers": [each.computer for each in table.sitters if each.computer],
        "channel": str(table.place.channel_id),
        "options": table.options,
        "updated": datetime.fromtimestamp(table.updated_at, UTC).isoformat(),
    }


def _as_grid(tables: list[Table]) -> rich.table.Table:
    grid = rich.table.Table("Id", "Game", "Status", "Turns", "To act", "Players", "Updated (UTC)", box=None)
    for table in tables:
        names = [plate.display for plate in nameplates(words_for(), table)]
        cells = [
            table.id,
            table.game,
            table.status,
            table.turn,
            "" if table.to_act is None else names[table.to_act],
            ", ".join(names),
            f"{datetime.fromtimestamp(table.updated_at, UTC):%Y-%m-%d %H:%M}",
        ]
        # Text, so that a name is never read as markup.
        grid.add_row(*(Text(one_line(str(cell))) for cell in cells))
    return grid
