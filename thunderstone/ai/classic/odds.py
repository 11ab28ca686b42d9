"""Estimates a seat's chance of winning, so that a rollout need not play the game out."""

from math import exp
from operator import mul

from thunderstone.ai.classic.signs import Signs, signs_of, stage_of
from thunderstone.engine.classic.scenario import Mode, Scenario
from thunderstone.engine.classic.state import Ending, State
from thunderstone.engine.game import Seat

# Log-odds for each unit of a sign, by stage, from the Bearer's arrival back to the opening.
# Rounded from regressions on the standard player's games, and set by judgement where those disagreed.
_WEIGHTS = {
    "base": (0.7, 0.7, 0.5, 0.2, -0.5),
    "surplus": (0.5, 0.42, 0.38, 0.32, 0.27),
    "odds": (0.5, 0.45, 0.2, 0.1, 0.0),
    "draw_pile": (0.65, 0.6, 0.5, 0.3, 0.0),
    "gold": (0.0, 0.0, 0.0, 0.06, 0.11),
    "thinness": (0.4, 0.6, 0.8, 0.9, 0.9),
    "helpers": (0.02, 0.03, 0.03, 0.04, 0.05),
    "xp_late": (-0.3, -0.5, -0.5, -0.35, -0.1),
    "at_level_1": (-0.1, -0.25, -0.3, -0.25, -0.1),
    "debt": (-0.6, -0.45, -0.3, -0.15, -0.05),
    "thin_margin": (-0.25, -0.15, -0.1, -0.06, -0.03),
    "wait": (-0.3, 0.0, 0.0, 0.0, 0.0),
    "tries": (1.4, 1.0, 1.0, 1.0, 1.0),
    "depth": (-0.25, 0.0, 0.0, 0.0, 0.0),
    "out_of_reach": (-0.9, -0.9, -0.9, -0.9, -0.9),
}
_BY_STAGE = list(zip(*(_WEIGHTS[sign] for sign in Signs._fields), strict=True))


def chance_of_winning(scenario: Scenario, state: State, seat: Seat) -> float:
    """At the start of a turn, or once the game is over."""
    rivals = scenario.config.mode is Mode.COMPETITIVE
    if state.ending is not None:
        return float(state.ending is Ending.VICTORY and (state.active == seat or not rivals))
    weights = _BY_STAGE[stage_of(scenario, state)]
    # The odds of each seat's being the slayer, against 1 for nobody's.
    odds = [
        exp(min(50.0, sum(map(mul, weights, signs_of(scenario, state, each)))))
        for each in range(len(state.players))
    ]
    return (odds[seat] if rivals else sum(odds)) / (1 + sum(odds))
