"""The order of seats in which a table waits least for sleepers, and how long its rounds take."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from thunderstone.storage.records import Sitter
from thunderstone.storage.rhythm import HOUR, Rhythm

# How long people are taken to need, while awake, to get round to a turn. Unlike lengths keep the
# estimate from falling into step with the day.
_DELAYS = tuple(round(hours * HOUR) for hours in (1, 4, 0.5, 2.5, 7, 1.5, 3, 0.25, 5, 2, 0.75))
_ROUNDS = len(_DELAYS)


def round_seconds(sitters: Sequence[Sitter], now: int) -> int:
    rhythms = [replace(each.rhythm, away_until=0) for each in sitters if each.person]
    return _elapsed(rhythms, now) // _ROUNDS


def in_best_order(sitters: Sequence[Sitter], now: int) -> tuple[Sitter, ...]:
    """Play goes round in a circle, so the first person stays. Computers keep nobody waiting, and stay too."""
    first, *others = (each for each in sitters if each.person)
    if len({each.rhythm.zone for each in (first, *others)}) < 2:
        return tuple(sitters)
    circles = ((first, *order) for order in permutations(others))
    best = iter(min(circles, key=lambda circle: round_seconds(circle, now)))
    return tuple(next(best) if each.person else each for each in sitters)


def _elapsed(rhythms: Sequence[Rhythm], start: int) -> int:
    moment = start
    for turn in range(_ROUNDS * len(rhythms)):
        moment = rhythms[turn % len(rhythms)].after(moment, _DELAYS[turn % len(_DELAYS)])
    return moment - start
