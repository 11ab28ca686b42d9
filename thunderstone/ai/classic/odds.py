"""Estimates a seat's chance of winning, so that a rollout need not play the game out.

Each kind of table has a small neural network, fitted to practice games by `scripts/fit_odds.py`.
"""

import sys
from collections.abc import Sequence
from functools import cache
from math import sqrt, tanh
from operator import mul
from pathlib import Path
from typing import TypeAlias

import msgspec

from thunderstone.ai.classic.signs import bearer_after_cleanup, signs_of
from thunderstone.engine.classic.position import outcome_of
from thunderstone.engine.classic.scenario import Config, Mode, Scenario
from thunderstone.engine.classic.state import State

if sys.version_info >= (3, 12):
    from math import sumprod
else:

    def sumprod(weights: Sequence[float], values: Sequence[float], /) -> float:
        return sum(map(mul, weights, values), 0.0)


Unit: TypeAlias = tuple[float, tuple[float, ...]]  # a bias, and a weight for each input
Network: TypeAlias = list[list[Unit]]  # layers, the last with one unit: the log-odds

NETWORKS = Path(__file__).with_name("odds.json")
# Each hidden unit is a squareplus with this b. A sharp corner would make like moves seem unlike.
SMOOTHING = 0.25


def chance_of_winning(scenario: Scenario, state: State) -> float:
    """The active seat's, just before its Cleanup or once the game is over."""
    if outcome := outcome_of(scenario, state):
        return float(state.active in outcome.winners)
    if (bearer_after_cleanup(scenario, state) or 0) < 0:
        return 0.0
    *hidden, ((bias, weights),) = _networks()[kind_of(scenario.config)]
    values = list(map(float, signs_of(scenario, state)))
    for layer in hidden:
        sums = [start + sumprod(row, values) for start, row in layer]
        values = [(each + sqrt(each * each + SMOOTHING)) / 2 for each in sums]
    return (1 + tanh((bias + sumprod(weights, values)) / 2)) / 2


def kind_of(config: Config) -> str:
    return "duel" if config.mode is Mode.COMPETITIVE and config.players == 2 else config.mode.value


@cache
def _networks() -> dict[str, Network]:
    return msgspec.json.decode(NETWORKS.read_bytes(), type=dict[str, Network])
