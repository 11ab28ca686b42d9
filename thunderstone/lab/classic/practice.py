"""Games for the expert's estimator to learn from: the standard player's, with some odd purchases."""

from array import array
from functools import partial
from random import Random
from typing import NamedTuple

from thunderstone.ai.classic.odds import finish_turn
from thunderstone.ai.classic.signs import signs_of
from thunderstone.ai.classic.standard import Standard
from thunderstone.engine.chance import Chance, key_from_seed
from thunderstone.engine.classic import actions as do
from thunderstone.engine.classic.catalogue import CardId
from thunderstone.engine.classic.deal import deal
from thunderstone.engine.classic.legal import legal_actions
from thunderstone.engine.classic.play import Play
from thunderstone.engine.classic.position import outcome_of
from thunderstone.engine.classic.scenario import Scenario
from thunderstone.engine.classic.state import State
from thunderstone.engine.game import Setup

# Without odd purchases, nothing would show what a card that the standard player shuns is worth.
_AT_RANDOM = 0.1
_OUT_OF_HABIT = 0.2
_SEATS_WITH_A_HABIT = 0.5
_STANDARD = Standard()


class Career(NamedTuple):
    """One seat's game."""

    signs: "array[float]"  # those after each of its turns, end to end
    turns: int
    won: bool


def practise(scenario: Scenario, seed: str) -> list[Career]:
    dice, seats = Random(seed), range(scenario.config.players)
    state = deal(scenario, Setup({}, ((),) * len(seats)), Chance(key_from_seed(seed)))
    habits = [dice.choice(list(state.market)) if dice.random() < _SEATS_WITH_A_HABIT else None for _ in seats]
    play, signs, turns = Play(scenario, state), [array("f") for _ in seats], [0 for _ in seats]
    while (outcome := outcome_of(scenario, state)) is None:
        seat = state.active
        pile = finish_turn(play, partial(_choose, dice, habits[seat]))
        if state.ending is None:
            signs[seat].extend(signs_of(scenario, state, seat, pile))
            turns[seat] += 1
    return [Career(signs[seat], turns[seat], seat in outcome.winners) for seat in seats]


def _choose(dice: Random, habit: CardId | None, scenario: Scenario, state: State) -> do.Action:
    usual = _STANDARD(scenario, state)
    if state.turn.spent or not isinstance(usual, do.Buy | do.EndTurn):
        return usual
    roll = dice.random()
    if roll < _AT_RANDOM:
        return dice.choice(
            [move for move in legal_actions(scenario, state) if isinstance(move, do.Buy | do.EndTurn)]
        )
    if habit and roll < _AT_RANDOM + _OUT_OF_HABIT and do.Buy((habit,)) in legal_actions(scenario, state):
        return do.Buy((habit,))
    return usual
