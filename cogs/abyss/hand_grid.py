"""Where each card's button stands.

A row holds what fits a phone, so that it never wraps. For a whole turn no button moves, and the
card just played leaves a dead one, so that a second tap plays nothing. The bot remembers no screen, so the
grid is worked out afresh from the hand and this turn's events.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations, dropwhile, groupby, pairwise
from typing import TypeAlias

from cogs.kit.phone_fit import BUTTON_GAP, CHAT_WIDTH
from thunderstone.engine.abyss import events
from thunderstone.engine.abyss.catalogue.compiled import Book
from thunderstone.engine.abyss.enums import CardId, Kind
from thunderstone.engine.game import Event


@dataclass(eq=False, slots=True)
class Cell:
    card: CardId
    slot: int | None  # in the hand, or None once the card has left it


Grid: TypeAlias = list[list[Cell]]
_Width: TypeAlias = Callable[[Sequence[Cell]], float]
_Step: TypeAlias = tuple[Event, Cell]


def hand_grid(
    book: Book,
    hand: Sequence[CardId],
    this_turn: Sequence[Event],
    width_of: Callable[[CardId], float],
    most_rows: int,
) -> Grid:
    """The rows from top to bottom. Beyond `most_rows`, cards share rows even where they do not fit.

    `this_turn` is oldest first. Neither `width_of` nor `most_rows` may change during a turn.
    """

    def row_width(row: Sequence[Cell]) -> float:
        return sum(width_of(cell.card) + BUTTON_GAP for cell in row) - BUTTON_GAP

    dealt, steps = _rewind(book, hand, this_turn)
    # A Curse is never played, so it needs no button.
    dealt = [cell for cell in dealt if book.cards[cell.card].kind is not Kind.CURSE]
    steps = [(event, cell) for event, cell in steps if book.cards[cell.card].kind is not Kind.CURSE]
    dealt.sort(key=lambda cell: (list(Kind).index(book.cards[cell.card].kind), cell.card))
    grid = _deal(dealt, row_width, most_rows)
    vacant: list[Cell] = []
    just_played = None
    for event, cell in steps:
        if isinstance(event, events.Played):
            vacant += filter(None, [just_played])
            just_played = cell
        elif isinstance(event, events.Shed):
            vacant.append(cell)
        else:
            _add(grid, cell, vacant, just_played, row_width, most_rows)
    return grid


def _rewind(book: Book, hand: Sequence[CardId], this_turn: Sequence[Event]) -> tuple[list[Cell], list[_Step]]:
    """The hand before the player's first card, and each card's coming or going since."""
    cells = [Cell(card, slot) for slot, card in enumerate(hand)]
    steps: list[_Step] = []
    since = dropwhile(lambda event: not isinstance(event, events.Played) or event.forced, this_turn)
    for event in reversed(list(since)):
        match event:
            case events.Played(card=card, slot=slot) | events.Shed(card=card, slot=slot):
                steps.append((event, Cell(card, None)))
                cells.insert(slot, steps[-1][1])
            case events.Drew(count=count):
                steps += [(event, cells.pop()) for _ in range(min(count, len(cells)))]
            # The event names no pile. A Breakdown's Curse goes to the discard pile.
            case events.Created(card=card) if cells and cells[-1].card == card:
                if book.cards[card].kind is not Kind.CURSE:
                    steps.append((event, cells.pop()))
    return cells, steps[::-1]


def _deal(cells: Sequence[Cell], width_of: _Width, most_rows: int) -> Grid:
    """Copies of a card follow each other, as they share a tile: in one row, unless parting saves a row."""
    grid = min((_fill(cells, width_of, may_part=each) for each in (False, True)), key=len)
    if len(grid) <= most_rows:
        return grid
    narrowest_first = sorted(cells, key=lambda cell: (width_of([cell]), cell.card))
    splits = (
        [list(order[start:end]) for start, end in pairwise([0, *cuts, len(cells)])]
        for order in (cells, narrowest_first)
        for cuts in combinations(range(1, len(cells)), most_rows - 1)
    )
    return min(splits, key=lambda rows: sum(max(0, width_of(row) - CHAT_WIDTH) ** 2 for row in rows))


def _fill(cells: Sequence[Cell], width_of: _Width, *, may_part: bool) -> Grid:
    """Fill the rows one by one, each time with the first card that there is room for."""
    waiting = [list(copies) for _, copies in groupby(cells, key=lambda cell: cell.card)]
    grid: Grid = []

    def has_room(more: Sequence[Cell]) -> bool:
        return bool(grid) and width_of([*grid[-1], *more]) <= CHAT_WIDTH

    while waiting:
        fitting = next((each for each in waiting if has_room(each[:1] if may_part else each)), None)
        copies = fitting or waiting[0]
        waiting.remove(copies)
        for cell in copies:
            if not has_room([cell]) or (fitting is None and cell is copies[0]):
                grid.append([])
            grid[-1].append(cell)
    return grid


def _add(
    grid: Grid, cell: Cell, vacant: list[Cell], just_played: Cell | None, width_of: _Width, most_rows: int
) -> None:
    """Put a drawn card in a vacant cell or at the end of a row, or else in a new row.

    A message grows upwards, so a new row goes on top, where it moves no other. The row under the finger is
    left as it is.
    """
    rows = [row for row in grid if just_played not in row]
    options = [
        *(
            (row, [cell if each is old else each for each in row])
            for row in rows
            for old in row
            if old in vacant
        ),
        *((row, [*row, cell]) for row in rows),
    ]
    roomy = [(row, changed) for row, changed in options if width_of(changed) <= CHAT_WIDTH]
    if roomy or len(grid) >= most_rows:
        row, changed = roomy[0] if roomy else min(options, key=lambda each: (len(each[1]), width_of(each[1])))
        row[:] = changed
    else:
        grid.insert(0, [cell])
