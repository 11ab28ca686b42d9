"""The hand as buttons."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from discord import ButtonStyle

from cogs.abyss.hand_grid import Cell, Grid, hand_grid
from cogs.abyss.screen_context import RunVerb, ScreenContext
from cogs.kit.limits import clip
from cogs.kit.phone_fit import BUTTON_GAP, CHAT_WIDTH, LABEL_LENGTH, button_width
from cogs.kit.screen import Button, Row
from renderers.abyss.hand_text import (
    button_effect,
    button_numbers,
    cost_mark,
    hp_cost_marks,
    main_effect,
    printed_costs,
    printed_numbers,
)
from renderers.abyss.names import card_name
from thunderstone.engine.abyss.actions import PlayCard
from thunderstone.engine.abyss.enums import CardId, Fate, Kind
from thunderstone.engine.abyss.events import Slew
from thunderstone.engine.abyss.view.types import FightView

_STYLES = {Kind.ATTACK: ButtonStyle.danger, Kind.SKILL: ButtonStyle.success}
_ONE_MORE_DIGIT = 5  # pixels, once the spaces between the numbers have gone
_ROWS = 5  # all that a phone has room for, counting the row of targets


def grid_of(run: ScreenContext, fight: FightView) -> Grid:
    hand, this_turn = [held.card for held in fight.hand], run.this_turn()
    had_targets = len(fight.enemies) > 1 or any(isinstance(event, Slew) for event in this_turn)
    return hand_grid(run.book, hand, this_turn, cache(partial(_usual_width, run)), _ROWS - had_targets)


def hand_rows(run: ScreenContext, fight: FightView, grid: Grid) -> list[Row]:
    labels = {cell: label for row in grid for cell, label in zip(row, _labels(run, fight, row), strict=True)}

    def label_of(cell: Cell) -> str:
        """Copies of a card say the same, or they would seem to differ."""
        copies = (each for each in labels if (each.card, each.slot is None) == (cell.card, cell.slot is None))
        return min((labels[each] for each in copies), key=button_width)

    return [
        Row(
            [
                _button(run, fight, cell, label_of(cell), f"{height}.{column}")
                for column, cell in enumerate(row)
            ]
        )
        for height, row in enumerate(grid)
    ]


def _usual_width(run: ScreenContext, card: CardId) -> float:
    """A Skill is given room for its main effect too, without which it may say nothing."""
    printed = run.book.cards[card]
    effect = main_effect(run.words, printed.effects) if printed.kind is Kind.SKILL else ""
    label = " ".join(
        [card_name(run.words, card), *printed_numbers(run.words, run.book, card), effect]
    ).strip()
    return button_width(label) + _ONE_MORE_DIGIT


def _least_width(run: ScreenContext, card: CardId) -> float:
    """With its name and costs only."""
    return button_width(" ".join([card_name(run.words, card), *printed_costs(run.words, run.book, card)]))


def _labels(run: ScreenContext, fight: FightView, cells: Sequence[Cell]) -> list[str]:
    """A row's labels: for each card, the fullest that fits its share of the row."""
    room = CHAT_WIDTH - BUTTON_GAP * (len(cells) - 1)
    least = [_least_width(run, cell.card) for cell in cells]
    spare = room - sum(least)
    # Spare room goes to those with the most to say. Where there is none, all give way alike.
    wants = [max(1, _usual_width(run, cell.card) - each) for cell, each in zip(cells, least, strict=True)]
    shares = [
        each + spare * want / sum(wants) if spare >= 0 else room * each / sum(least)
        for each, want in zip(least, wants, strict=True)
    ]
    return [
        next((label for label in _wordings(run, fight, cell) if _fits(label, share)), "…")
        for cell, share in zip(cells, shares, strict=True)
    ]


def _fits(label: str, width: float) -> bool:
    return len(label) <= LABEL_LENGTH and button_width(label) <= width


def _wordings(run: ScreenContext, fight: FightView, cell: Cell) -> Iterator[str]:
    """From the longest to the shortest. What the picture also shows goes first, and the name last."""
    words, name, costs = run.words, card_name(run.words, cell.card), [cost_mark(run.book, cell.card)]
    if cell.slot is None:
        name = f"✓ {name}"  # with its cost, about as wide as it was
    else:
        held = fight.hand[cell.slot]
        costs += hp_cost_marks(words, held)
        numbers = [*costs, *button_numbers(words, fight, held)]
        if held.forecast.fate is Fate.WON:
            wins = words("abyss.hand.wins")
            yield from (" ".join([name, *each, wins]) for each in (numbers, costs, []))
        elif effect := button_effect(words, run.view, held):
            yield " ".join([name, *numbers, effect])
        yield " ".join([name, *numbers])
        yield " ".join([name, *costs]) + "".join(numbers[len(costs) :])
    yield " ".join([name, *costs])
    yield from (clip(name, length) for length in range(len(name), 1, -1))


def _button(run: ScreenContext, fight: FightView, cell: Cell, label: str, place: str) -> Button:
    if cell.slot is None:
        return Button(label, run.control(RunVerb.GONE, place), disabled=True)
    held = fight.hand[cell.slot]
    playable = held.illegal is None
    style = ButtonStyle.primary if held.forecast.fate is Fate.WON else _STYLES[run.book.cards[cell.card].kind]
    return run.button(
        label,
        PlayCard(cell.card, cell.slot),
        style if playable else ButtonStyle.secondary,
        disabled=not playable,
    )
