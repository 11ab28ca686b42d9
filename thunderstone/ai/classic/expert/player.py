"""A player that tries its moves in worlds sampled from its view, and keeps the one that wins most.

Where it has no network, it plays as the standard player does.
"""

from collections.abc import Iterator
from itertools import count, islice
from math import ceil, log2
from statistics import fmean

from msgspec import Struct

from thunderstone.ai.classic.expert.rollout import Rollout, holds_the_win
from thunderstone.ai.classic.expert.turn_plans import TurnPlan, best_plan, following, turn_plans
from thunderstone.ai.classic.expert.value_net import chance_of_winning, network_for
from thunderstone.ai.classic.standard.player import Standard
from thunderstone.ai.classic.standard.reasons import Reason
from thunderstone.engine.chance import key_from_seed
from thunderstone.engine.classic import actions as do
from thunderstone.engine.classic.catalogue.scenario import Scenario
from thunderstone.engine.classic.state import Phase, State
from thunderstone.engine.classic.turn import dungeon
from thunderstone.engine.classic.turn.figures import entry_draws
from thunderstone.engine.classic.turn.play import Play
from thunderstone.engine.classic.view.sampling import sample
from thunderstone.engine.classic.view.seat_view import view_of

ROLLOUTS = 480  # for a decision with one or two players; a turn mostly has two

_PLANS_SEARCHED = 8
_HANDS_A_TRY = 8
# The mean of many rollouts counts for this share beside the estimate, and that of so few for half as much.
_TRUST_IN_PLAY, _FEW_ROLLOUTS = 0.7, 30
_ROLLOUTS_A_PLAN = 80  # what it costs to plan a turn, in one world
_PLAIN = frozenset(
    {Reason.TAKE_THE_STONE, Reason.BANISH_TO_REACH, Reason.PATROL, Reason.DISCARD_TO_DRAW, Reason.PAWN_HAND}
)
_STANDARD = Standard()


class Expert(Struct, frozen=True):
    key: bytes
    rollouts: int = ROLLOUTS

    def __call__(self, scenario: Scenario, state: State) -> do.Action:
        if network_for(scenario) is None:
            return _STANDARD(scenario, state)
        if state.turn.spent:
            return do.EndTurn()  # its purchase was chosen as a whole
        advice = _STANDARD.advise(scenario, state)
        if advice.why in _PLAIN:
            return advice.action
        view = view_of(scenario, state, state.active)
        worlds = (sample(view, key_from_seed(f"{self.key.hex()}:{view.turns_played}:{n}")) for n in count())
        if state.turn.phase is Phase.CHOOSING and entry_draws(scenario, state):
            return self._enter_or_rest(scenario, worlds)
        plans = turn_plans(scenario, next(worlds))[:_PLANS_SEARCHED]
        return self._search(scenario, worlds, plans).moves[0]

    def _enter_or_rest(self, scenario: Scenario, worlds: Iterator[State]) -> do.Action:
        """Choose between a Rest and the dungeon's draws. Any other choice can wait for those."""
        resting = best_plan(scenario, next(worlds), do.Rest()).chance
        inside = list(islice(worlds, self.rollouts))
        for world in inside:
            dungeon.enter(Play(scenario, world))
        failed = [world for world in inside if not holds_the_win(scenario, world)]
        planned = failed[: ceil(self.rollouts / _ROLLOUTS_A_PLAN)]
        otherwise = fmean([turn_plans(scenario, world)[0].chance for world in planned] or [1.0])
        entering = 1 - (1 - otherwise) * len(failed) / len(inside)
        return do.Rest() if resting > entering else do.Enter()

    def _search(self, scenario: Scenario, worlds: Iterator[State], plans: list[TurnPlan]) -> TurnPlan:
        """Find the best plan by dropping the worse half each round.

        All plans meet the same worlds, so much of the luck cancels.
        """
        results: dict[TurnPlan, list[float]] = {plan: [] for plan in plans}

        def promise(plan: TurnPlan) -> float:
            played = len(results[plan])
            trust = _TRUST_IN_PLAY * played / (played + _FEW_ROLLOUTS)
            return (1 - trust) * plan.chance + trust * fmean(results[plan] or [0.0])

        budget = 2 * self.rollouts // max(2, scenario.config.players)
        rounds = ceil(log2(len(plans)))
        for _ in range(rounds):
            for world in islice(worlds, budget // rounds // len(plans)):
                for plan in plans:
                    results[plan].append(_rollout(scenario, world, plan))
            plans = sorted(plans, key=promise, reverse=True)[: ceil(len(plans) / 2)]
        return plans[0]


def _rollout(scenario: Scenario, world: State, plan: TurnPlan) -> float:
    """The mover's chance of winning, judged after a round of the standard player's turns."""
    game = Rollout(scenario, world.clone(), _HANDS_A_TRY)
    game.play_turn(following(plan.moves))
    for _ in world.players:
        if game.undecided:
            game.pass_turn()
        if game.undecided:
            game.play_turn(_STANDARD)
    later = game.undecided and game.undecided * chance_of_winning(scenario, game.state)
    return game.wins[world.active] + later
