"""Estimates a seat's chance of winning, so that a rollout need not play the game out.

Each size and mode of table can have a small neural network, fitted by `scripts/fit_value_net.py`.
"""

import sys
from collections.abc import Sequence
from functools import cache, lru_cache
from hashlib import sha256
from math import sqrt, tanh
from operator import mul
from pathlib import Path
from typing import TypeAlias

import msgspec

from thunderstone.ai.classic.expert.features import bearer_after_cleanup, features_of
from thunderstone.engine.classic.catalogue.scenario import Config, Scenario
from thunderstone.engine.classic.catalogue.schema import Catalogue
from thunderstone.engine.classic.scoring import outcome_of
from thunderstone.engine.classic.state import State

if sys.version_info >= (3, 12):
    from math import sumprod
else:

    def sumprod(weights: Sequence[float], values: Sequence[float], /) -> float:
        return sum(map(mul, weights, values), 0.0)


Unit: TypeAlias = tuple[float, tuple[float, ...]]  # a bias, and a weight for each input
Network: TypeAlias = list[list[Unit]]  # layers, the last with one unit: the log-odds

NETWORKS = Path(__file__).with_name("value_net.json")
# Each hidden unit is a squareplus with this b. A sharp corner would make like moves seem unlike.
SMOOTHING = 0.25


class Fit(msgspec.Struct, frozen=True):
    stamp: str  # of the cards that it was fitted to
    network: Network


def chance_of_winning(scenario: Scenario, state: State) -> float:
    """Estimate the active seat's chance, just before its Cleanup or once the game is over."""
    if outcome := outcome_of(scenario, state):
        return float(state.active in outcome.winners)
    if (bearer_after_cleanup(scenario, state) or 0) < 0:
        return 0.0
    network = network_for(scenario)
    assert network is not None
    *hidden, ((bias, weights),) = network
    values = list(map(float, features_of(scenario, state)))
    for layer in hidden:
        sums = [start + sumprod(row, values) for start, row in layer]
        values = [(each + sqrt(each * each + SMOOTHING)) / 2 for each in sums]
    return (1 + tanh((bias + sumprod(weights, values)) / 2)) / 2


def stamp_of(catalogue: Catalogue) -> str:
    return sha256(msgspec.json.encode(catalogue)).hexdigest()[:16]


def fit_name(config: Config) -> str:
    """One network serves every difficulty, and a competitive one serves Points too."""
    return f"{config.players} {config.mode}"


@lru_cache(maxsize=128)
def network_for(scenario: Scenario) -> Network | None:
    """The network that was fitted to this table and to just these cards, if there is one.

    In a full game it plays no better than the standard player, and with other cards it can play far worse.
    """
    if "short" not in scenario.dungeon.lengths:
        return None
    fit = read_fits().get(fit_name(scenario.config))
    return fit.network if fit and fit.stamp == stamp_of(scenario.catalogue) else None


@cache
def read_fits() -> dict[str, Fit]:
    return msgspec.json.decode(NETWORKS.read_bytes(), type=dict[str, Fit])
