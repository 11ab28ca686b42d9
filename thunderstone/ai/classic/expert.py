"""A player that tries its moves in worlds sampled from its view, and keeps the one that wins most."""

from math import ceil, log2, sqrt
from statistics import fmean, pstdev

from msgspec import Struct

from thunderstone.ai.classic.appraisal import Appraisal, monsters_before_bearer
from thunderstone.ai.classic.odds import chance_of_winning, finish_turn
from thunderstone.ai.classic.options import options
from thunderstone.ai.classic.reasons import Reason
from thunderstone.ai.classic.standard import Standard
from thunderstone.engine.chance import key_from_seed
from thunderstone.engine.classic import actions as do
from thunderstone.engine.classic.checks import BEFORE_THE_FIGHT
from thunderstone.engine.classic.play import Play
from thunderstone.engine.classic.position import purse
from thunderstone.engine.classic.sampling import sample
from thunderstone.engine.classic.scenario import Scenario
from thunderstone.engine.classic.state import State
from thunderstone.engine.classic.view import View, view_of

ROLLOUTS = 1200  # for the largest decisions, once the Bearer is near

_NEAR_ROUNDS = 2
# Other choices differ little in luck, so fewer worlds tell them apart.
_SHARE_WHEN_FAR = 0.2
_SHARE_IN_THE_VILLAGE = 0.1
# To displace the standard player's move, another must add this share of its chance of winning.
_EDGE = 0.01
# The chance of winning that a point of the standard player's counts for. Two rough opinions beat either.
_SECOND_OPINION = 0.006
_TRUST_IN_PLAY = 0.7  # the weight of a round played out, beside the estimate before it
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
        view, appraisal = view_of(scenario, state, state.active), _STANDARD.appraise(scenario, state)
        assert view.turn is not None, "the active seat has a turn"
        others = [move for move in options(appraisal, view.turn.legal) if move != usual]
        if not others:
            return usual
        share, plays_on = _effort(scenario, state)
        return self._search(view, appraisal, usual, others, share, plays_on=plays_on)

    def _search(
        self,
        view: View,
        appraisal: Appraisal,
        usual: do.Action,
        others: list[do.Action],
        share: float,
        *,
        plays_on: bool,
    ) -> do.Action:
        """Each round drops the worse half of `others`. All moves meet the same worlds, so luck cancels."""

        def value(world: State, move: do.Action) -> float:
            return _rollout(view.scenario, world, move, plays_on) + _SECOND_OPINION * _gain(appraisal, move)

        baseline: list[float] = []
        gains: dict[do.Action, list[float]] = {move: [] for move in others}
        rounds = ceil(log2(len(others) + 1))
        for _ in range(rounds):
            for _ in range(max(1, int(self.rollouts * share) // rounds // (len(others) + 1))):
                world = sample(view, key_from_seed(f"{self.key.hex()}:{view.turns_played}:{len(baseline)}"))
                baseline.append(value(world, usual))
                for move in others:
                    gains[move].append(value(world, move) - baseline[-1])
            others = sorted(others, key=lambda move: -sum(gains[move]))[: ceil(len(others) / 2)]
        best = gains[others[0]]
        doubt = pstdev(best) / sqrt(len(best)) / 2
        return others[0] if fmean(best) > doubt + _EDGE * fmean(baseline) else usual


def _effort(scenario: Scenario, state: State) -> tuple[float, bool]:
    """The share of the budget that a decision gets, and whether its rollouts play on for a round."""
    seats, fighting = len(state.players), state.turn.phase in BEFORE_THE_FIGHT
    near = monsters_before_bearer(scenario, state) <= _NEAR_ROUNDS * seats
    # From so small a pile, the next hand is all but known, and playing it says more than an estimate.
    last_hand = len(state.player.draw) <= scenario.basics.hand_size
    if near and (fighting or last_hand):
        return 2 / max(2, seats), True
    return _SHARE_WHEN_FAR if fighting else _SHARE_IN_THE_VILLAGE, False


def _gain(appraisal: Appraisal, move: do.Action) -> float:
    """The standard player's opinion of a purchase. A move that leaves the shopping open gets the best one."""
    if isinstance(move, do.Buy):
        return sum(map(appraisal.gain, move.cards))
    if isinstance(move, do.EndTurn):
        return 0.0
    return appraisal.spending(purse(appraisal.scenario, appraisal.state))


def _rollout(scenario: Scenario, world: State, move: do.Action, plays_on: bool) -> float:
    """The mover's chance of winning after this turn, blended with that after its next if it plays on."""
    play = Play(scenario, world.clone())
    state = play.state
    first: list[do.Action] = [do.EndTurn(), move] if isinstance(move, do.Buy) else [move]
    pile = finish_turn(play, lambda *position: first.pop() if first else _STANDARD(*position))
    chance = chance_of_winning(scenario, state, world.active, pile)
    if not plays_on:
        return chance
    for _ in state.players:
        if state.ending is None:
            pile = finish_turn(play, _STANDARD)
    later = chance_of_winning(scenario, state, world.active, pile)
    return (1 - _TRUST_IN_PLAY) * chance + _TRUST_IN_PLAY * later
