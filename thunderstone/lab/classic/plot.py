"""A summary as one figure. Importing this needs the `plot` extra."""

from collections.abc import Mapping, Sequence
from math import nan
from pathlib import Path
from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from thunderstone.engine.classic.scenario import Mode
from thunderstone.lab.classic.layout import describe
from thunderstone.lab.classic.summary import Summary
from thunderstone.lab.errors import LabError
from thunderstone.lab.rates import Rate

FORMATS = (".png", ".svg", ".pdf")

_BLUE, _ORANGE, _GREEN = "#0072b2", "#d55e00", "#009e73"
# These cards, then the ones that they are compared against.
_SIDES = (("these cards", _BLUE, "-"), ("against", _ORANGE, "--"))
# Few games last to the final turns, and their means are mostly noise.
_LEAST_REACHED = 0.05


def check_target(file: Path) -> None:
    """Raise `LabError` now, rather than after the games have been played."""
    if file.suffix.lower() not in FORMATS:
        raise LabError(f"A plot's name must end in {', '.join(FORMATS)}.")
    if not file.parent.is_dir():
        raise LabError(f"There is no folder {file.parent} for the plot.")


def draw(summary: Summary, file: Path) -> None:
    sides = [summary, summary.against] if summary.against else [summary]
    figure = Figure(figsize=(13, 9), layout="constrained")
    figure.suptitle(fill(describe(summary.trial), 120), parse_math=False)
    (wins, bought), (monsters, turns) = figure.subplots(2, 2, height_ratios=(3, 2))
    _wins(wins, sides)
    _bought(bought, sides)
    _wave(monsters, turns, sides)
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
        axes.set_axisbelow(True)
        axes.grid(alpha=0.25)
    try:
        figure.savefig(file, dpi=110)
    except OSError as error:
        raise LabError(f"Cannot write {file}: {error.strerror}.") from None


def _win_rates(summary: Summary) -> Mapping[str, Rate]:
    rates = {"somebody": summary.won}
    if summary.trial.mode == Mode.COMPETITIVE:
        rates |= {f"seat {seat}": each.won for seat, each in summary.by_seat.items()}
        if len(summary.by_policy) > 1:
            rates |= {f"{policy} policy": each.won for policy, each in summary.by_policy.items()}
    return rates | summary.by_hero


def _label_rows(axes: Axes, sides: Sequence[Mapping[str, object]]) -> list[dict[str, float]]:
    """Give each name a row, and return the height at which each side draws it."""
    names = list(dict.fromkeys(name for side in sides for name in side))
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(max(1, len(names)) - 0.4, -0.6)
    shifts = (-0.2, 0.2) if len(sides) > 1 else (0.0,)
    return [
        {name: names.index(name) + shift for name in side} for side, shift in zip(sides, shifts, strict=True)
    ]


def _wins(axes: Axes, sides: Sequence[Summary]) -> None:
    rates = [_win_rates(side) for side in sides]
    for side, rows, (label, colour, _) in zip(rates, _label_rows(axes, rates), _SIDES, strict=False):
        heights = list(rows.values())
        lows, highs = [each.low for each in side.values()], [each.high for each in side.values()]
        axes.hlines(heights, lows, highs, color=colour)
        axes.plot(
            [each.rate for each in side.values()], heights, "o", color=colour, label=label, clip_on=False
        )
    axes.set(title="Games won, with 95 % intervals", xlim=(0, 1))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    if len(sides) > 1:
        axes.legend(ncols=2, loc="upper center", bbox_to_anchor=(0.5, -0.05), frameon=False)


def _bought(axes: Axes, sides: Sequence[Summary]) -> None:
    bought = [side.bought for side in sides]
    for side, rows, (_, colour, _) in zip(bought, _label_rows(axes, bought), _SIDES, strict=False):
        copies = [each.copies_per_game for each in side.values()]
        axes.barh(list(rows.values()), copies, height=0.8 / len(sides), color=colour)
    axes.set(title="Copies bought a game, where on sale")


def _wave(monsters: Axes, turns: Axes, sides: Sequence[Summary]) -> None:
    for side, (label, _, style) in zip(sides, _SIDES, strict=False):
        wave = [each for each in side.wave if each.reached >= _LEAST_REACHED]
        lines = (
            (monsters, "HP in the hall", _ORANGE, [each.hall_hp for each in wave]),
            (monsters, "HP of a kill", _BLUE, [each.kill_hp or nan for each in wave]),
            (monsters, "hero level", _GREEN, [each.hero_level for each in wave]),
            (turns, "kills", _BLUE, [each.kills for each in wave]),
            (turns, "Rests", _ORANGE, [each.rests for each in wave]),
            (turns, "still playing", _GREEN, [each.reached for each in wave]),
        )
        for axes, name, colour, values in lines:
            legend = name if side is sides[0] else f"{name}, {label}"
            axes.plot([each.turn for each in wave], values, style, color=colour, label=legend)
    monsters.set(title="The difficulty wave", ylim=(0, None))
    turns.set(title="What a turn brings", ylim=(0, 1.03))
    turns.yaxis.set_major_formatter(PercentFormatter(1))
    for axes in (monsters, turns):
        axes.set_xlabel("Each player's turn")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.legend(fontsize="small", ncols=3, loc="upper center", bbox_to_anchor=(0.5, -0.16), frameon=False)
