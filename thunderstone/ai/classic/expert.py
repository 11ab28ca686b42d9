"""A player that tries its moves in worlds sampled from its view, and keeps the one that wins most."""

from math import ceil, log2, sqrt
from statistics import fmean, pstdev

from msgspec import Struct

from thunderstone.ai.classic.odds import chance_of_winning
from thunderstone.ai.classic.options import options
from thunderstone.ai.classic.reasons import Reason
from thunderstone.ai.classic.signs import stage_of
from thunderstone.ai.classic.standard import Standard
from thunderstone.engine.chance import key_from_seed
from thunderstone.engine.classic import actions as do
from thunderstone.engine.classic.play import Play
from thunderstone.engine.classic.sampling import sample
from thunderstone.engine.classic.scenario import Scenario
from thunderstone.engine.classic.state import State
from thunderstone.engine.classic.step import step
from thunderstone.engine.classic.view import View, view_of

ROLLOUTS = 1200  # for one decision, once the Bearer is near

# By stage, nearest the Bearer first. Early moves differ little in luck, so fewer worlds tell them apart.
_BUDGET_SHARES = (1.0, 1.0, 0.5, 0.15, 0.15)
_TURNS_AHEAD = 2
# To displace the standard player's move, another must add this share of its chance of winning.
_EDGE = 0.01
_PLAIN = frozenset(
    {Reason.TAKE_THE_STONE, Reason.BANISH_TO_REACH, Reason.PATROL, Reason.DISCARD_TO_DRAW, Reason.PAWN_HAND}
)
_STANDARD = Standard()


class Expert(Struct, frozen=True):
    key: bytes
    rollouts: int = ROLLOUTS

    def __call__(self, scenario: Scenario, state: State) -> do.Action:
        if state.turn.spent:
            return do.EndTurn()  # its purchase was chosen as a whole
        advice = _STANDARD.advise(scenario, state)
        if advice.why in _PLAIN:
            return advice.action
        usual = advice.action
        if isinstance(usual, do.Buy):
            usual = do.Buy(scenario.in_order(usual.cards))
        view = view_of(scenario, state, state.active)
        assert view.turn is not None, "the active seat has a turn"
        others = [
            move for move in options(_STANDARD.appraise(scenario, state), view.turn.legal) if move != usual
        ]
        budget = ceil(self.rollouts * _BUDGET_SHARES[stage_of(scenario, state)])
        return self._search(view, usual, others, budget) if others else usual

    def _search(self, view: View, usual: do.Action, others: list[do.Action], budget: int) -> do.Action:
        """Each round drops the worse half of `others`. All moves meet the same worlds, so luck cancels."""
        baseline: list[float] = []
        gains: dict[do.Action, list[float]] = {move: [] for move in others}
        rounds = ceil(log2(len(others) + 1))
        for _ in range(rounds):
            for _ in range(max(1, budget // rounds // (len(others) + 1))):
                world = sample(view, key_from_seed(f"{self.key.hex()}:{view.turns_played}:{len(baseline)}"))
                baseline.append(_rollout(view.scenario, world, usual))
                for move in others:
                    gains[move].append(_rollout(view.scenario, world, move) - baseline[-1])
            others = sorted(others, key=lambda move: -sum(gains[move]))[: ceil(len(others) / 2)]
        best = gains[others[0]]
        doubt = pstdev(best) / sqrt(len(best)) / 2
        return others[0] if fmean(best) > doubt + _EDGE * fmean(baseline) else usual


def _rollout(scenario: Scenario, world: State, move: do.Action) -> float:
    """The mover's chance of winning, after `move` and a few turns of standard play."""
    play = Play(scenario, world.clone())
    state = play.state
    step(play, move)
    if isinstance(move, do.Buy) and state.ending is None:
        step(play, do.EndTurn())
    while state.ending is None and state.turns_played <= world.turns_played + _TURNS_AHEAD:
        step(play, _STANDARD(scenario, state))
    return chance_of_winning(scenario, state, world.active)
