"""`thunderstone report`."""

import asyncio
import time
from typing import Annotated

import typer
from typer import Option

from bot.cli.simulate import Jobs, lab_failures
from bot.settings import load_settings
from thunderstone.lab.errors import require_within


def report(
    games: Annotated[int, Option(help="Games to simulate for each lab figure, 1 to 100,000.")] = 300,
    jobs: Jobs = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Show what people do in your games, beside the lab's figures. Safe while the bot runs; sends nothing."""
    from thunderstone.lab import terminal
    from thunderstone.lab.classic.report import lab_games, make_report, sheets, take_survey
    from thunderstone.lab.trials import GAMES
    from thunderstone.lab.workers import workers

    with lab_failures(), workers(jobs) as spread:
        require_within("games", games, GAMES)
        folder = load_settings().data_dir
        survey = asyncio.run(take_survey(folder, time.time()))
        with terminal.progress(lab_games(survey, games)) as advance:
            found = make_report(survey, games, spread, advance)
    if as_json:
        terminal.print_json(found)
    elif found.games:
        terminal.print_sheets(sheets(found))
    else:
        typer.echo(f"No games have been played in {folder}")
