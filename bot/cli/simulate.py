"""`thunderstone simulate`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from bot.cli.failure import fail, plain_failures
from thunderstone.lab.errors import LabError

if TYPE_CHECKING:
    from thunderstone.lab.classic.summary import Summary

_INTERRUPTED = 130

_POLICY_HELP = (
    "random, novice, standard or expert; or a script: always-fight, only-rest, free-rations, "
    "lose-on-purpose, banish-loop. One, or one a seat in turn order, repeated or with commas."
)
_HERO_HELP = "A main hero's id: the first seat's, or one a seat, repeated or with commas."

Jobs = Annotated[
    int | None, Option(help="Processes, 1 to 61. They change no result.", show_default="one a core")
]


def simulate(
    players: Annotated[int, Option(help="1 to 5.")] = 1,
    mode: Annotated[str, Option(help="competitive or coop. One player is always solo.")] = "competitive",
    difficulty: Annotated[str, Option(help="easy, normal, hard or legendary.")] = "normal",
    length: Annotated[str, Option(help="short or full.")] = "short",
    hero: Annotated[list[str] | None, Option(help=_HERO_HELP, show_default="dealt at random")] = None,
    policy: Annotated[list[str] | None, Option(help=_POLICY_HELP, show_default="standard")] = None,
    rotate: Annotated[bool, Option("--rotate", help="Move policies and heroes on a seat each game.")] = False,
    ban: Annotated[list[str] | None, Option(help="A card's id, to leave it out of the market.")] = None,
    rollouts: Annotated[int | None, Option(help="The expert's budget, 1 to 100,000.")] = None,
    games: Annotated[int, Option(help="1 to 100,000.")] = 1000,
    seed: Annotated[str, Option(help="Any text of up to 200 characters.")] = "lab",
    jobs: Jobs = None,
    cards: Annotated[Path | None, Option(metavar="DIR", help="An edited copy of data/classic.")] = None,
    against: Annotated[Path | None, Option(metavar="DIR", help="Cards to compare on the same seeds.")] = None,
    plot: Annotated[Path | None, Option(metavar="FILE", help="Draw it too, as .png, .svg or .pdf.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Let computer players play many games, and show how they went."""
    from thunderstone.engine.classic.game import Classic
    from thunderstone.lab import terminal
    from thunderstone.lab.classic.layout import sheets
    from thunderstone.lab.classic.playing import run
    from thunderstone.lab.classic.summary import compare, summarise
    from thunderstone.lab.classic.trial import Trial, load_cards
    from thunderstone.lab.workers import workers

    trial = Trial(
        players=players,
        mode=mode.lower().replace("co-op", "coop"),
        difficulty=difficulty.lower(),
        length=length.lower(),
        policies=_names(policy or ["standard"]),
        heroes=_names(hero or []),
        rotate=rotate,
        banned=_names(ban or []),
        rollouts=rollouts,
        games=games,
        seed=seed,
    )
    with lab_failures():
        card_sets = [load_cards(cards), *([load_cards(against)] if against else [])]
        for each in card_sets:
            trial.check(Classic().rules(each).catalogue)
        draw = _plotter(plot) if plot else None
        with workers(jobs) as spread, terminal.progress(games * len(card_sets)) as advance:
            tallies = [run(trial, each, spread, advance) for each in card_sets]
        summary = compare(trial, *tallies) if against else summarise(trial, *tallies)
        if as_json:
            terminal.print_json(summary)
        else:
            terminal.print_sheets(sheets(summary))
        if draw:
            draw(summary)


@contextmanager
def lab_failures() -> Iterator[None]:
    try:
        with plain_failures():
            yield
    except LabError as error:
        fail(str(error))
    except KeyboardInterrupt:
        typer.echo("Stopped.", err=True)
        raise typer.Exit(_INTERRUPTED) from None


def _names(given: list[str]) -> tuple[str, ...]:
    return tuple(name.strip().lower().replace(" ", "_") for each in given for name in each.split(","))


def _plotter(file: Path) -> Callable[["Summary"], None]:
    try:
        from thunderstone.lab.classic import plot
        from thunderstone.lab.plotting import check_target
    except ModuleNotFoundError:
        fail('--plot needs its extra. In the checkout, run: pip install ".[plot]"')
    check_target(file)
    return partial(plot.draw, file=file)
