"""Estimates a seat's chance of winning, so that a rollout need not play the game out.

Each kind of table has a small neural network, fitted to the standard player's games by `scripts/fit_odds.py`.
"""

from collections.abc import Callable, Sequence
from functools import cache
from math import tanh
from operator import mul
from pathlib import Path
from typing import TypeAlias

import msgspec

from thunderstone.ai.classic.signs import signs_of
from thunderstone.engine.classic.actions import Action
from thunderstone.engine.classic.catalogue import CardId
from thunderstone.engine.classic.play import Play
from thunderstone.engine.classic.position import outcome_of
from thunderstone.engine.classic.scenario import Config, Mode, Scenario
from thunderstone.engine.classic.state import State
from thunderstone.engine.classic.step import step
from thunderstone.engine.game import Seat

Unit: TypeAlias = tuple[float, tuple[float, ...]]  # a bias, and a weight for each input
Network: TypeAlias = list[list[Unit]]  # layers, the last with one unit: the log-odds

NETWORKS = Path(__file__).with_name("odds.json")


def chance_of_winning(scenario: Scenario, state: State, seat: Seat, pile: Sequence[CardId]) -> float:
    """Just after `seat`'s turn, with the pile that `finish_turn` gave, or once the game is over."""
    if outcome := outcome_of(scenario, state):
        return float(seat in outcome.winners)
    *hidden, ((bias, weights),) = _networks()[kind_of(scenario.config)]
    values: Sequence[float] = signs_of(scenario, state, seat, pile)
    for layer in hidden:
        values = [max(0.0, sum(map(mul, row, values), start)) for start, row in layer]
    return (1 + tanh(sum(map(mul, weights, values), bias) / 2)) / 2


def finish_turn(play: Play, choose: Callable[[Scenario, State], Action]) -> list[CardId]:
    """Play to the end of this turn, and return the pile that the new hand was drawn from."""
    state = play.state
    turn, player = state.turns_played, state.player
    while True:
        action, pile = choose(play.scenario, state), player.draw + state.turn.gained
        step(play, action)
        if state.turns_played != turn:
            return pile


def kind_of(config: Config) -> str:
    return "duel" if config.mode is Mode.COMPETITIVE and config.players == 2 else config.mode.value


@cache
def _networks() -> dict[str, Network]:
    return msgspec.json.decode(NETWORKS.read_bytes(), type=dict[str, Network])
