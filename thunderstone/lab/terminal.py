"""Sheets on standard output, and progress on standard error."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial

import msgspec
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Column, Table
from rich.text import Text

from thunderstone.lab.sheets import Sheet

_LOGGED_STEPS = 10


def print_sheets(sheets: Iterable[Sheet]) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    for sheet in sheets:
        name, *figures = sheet.columns
        grid = Table(
            Column(name, overflow="fold"),
            *(Column(figure, justify="right", overflow="fold") for figure in figures),
            box=None,
            header_style="dim",
        )
        for row in sheet.rows:
            grid.add_row(*row)
        console.print(Text(sheet.title, "bold"))
        if sheet.rows:
            console.print(grid)
        console.print()


def print_json(figures: object) -> None:
    print(json.dumps(msgspec.to_builtins(figures), indent=2))


@contextmanager
def progress(games: int) -> Iterator[Callable[[int], None]]:
    """Yields what to call with each batch of finished games. A log gets a few lines in place of a bar."""
    console = Console(stderr=True, highlight=False)
    if console.is_terminal:
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
            yield partial(bar.advance, bar.add_task("Playing", total=games))
        return

    done = 0

    def advance(batch: int) -> None:
        nonlocal done
        before, done = done, done + batch
        if done * _LOGGED_STEPS // games > before * _LOGGED_STEPS // games:
            console.print(f"Played {done:,} of {games:,} games")

    yield advance
