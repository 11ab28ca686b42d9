"""A summary as one figure. Importing this needs the `plot` extra."""

from collections.abc import Callable, Sequence
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from thunderstone.lab.abyss.layout import MOST_CARDS_SHOWN, describe
from thunderstone.lab.abyss.summary import Fights, Summary
from thunderstone.lab.plotting import SIDES, draw_bars, draw_wins, four_panels


def draw(summary: Summary, file: Path) -> None:
    sides = [summary, summary.against] if summary.against else [summary]
    rates = [
        {"all": side.overall.won} | {hero: each.won for hero, each in side.by_hero.items()} for side in sides
    ]
    shown = list(summary.taken)[:MOST_CARDS_SHOWN]
    copies = [{card: side.taken.get(card, 0) for card in shown} for side in sides]
    with four_panels(describe(summary.trial), file) as (wins, taken, harm, turns):
        draw_wins(wins, rates)
        draw_bars(taken, "Copies taken a run", copies)
        _wave(harm, "The difficulty wave: maximum HP lost in a fight", sides, lambda each: each.hp_lost)
        harm.yaxis.set_major_formatter(PercentFormatter(1))
        _wave(turns, "Turns in a fight", sides, lambda each: each.turns)


def _wave(axes: Axes, title: str, sides: Sequence[Summary], height: Callable[[Fights], float]) -> None:
    for side, (_, colour, style) in zip(sides, SIDES, strict=False):
        axes.plot(list(side.wave), list(map(height, side.wave.values())), style, marker="o", color=colour)
    axes.set(title=title, ylim=(0, None))
    axes.tick_params("x", labelrotation=60)
