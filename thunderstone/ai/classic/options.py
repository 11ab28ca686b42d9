"""The moves that the expert looks at."""

from itertools import combinations_with_replacement

from thunderstone.ai.classic.appraisal import Appraisal
from thunderstone.engine.classic import actions as do
from thunderstone.engine.classic.catalogue import CardId
from thunderstone.engine.classic.checks import MARKET_OPEN
from thunderstone.engine.classic.position import entry_draws, price, purse
from thunderstone.engine.classic.state import Phase

_PAIRED = 5  # the most wanted cards, which are also tried two at a time


def options(appraisal: Appraisal, legal: tuple[do.Action, ...]) -> list[do.Action]:
    """Every legal move, so every card that can be bought, and some baskets; less those never better."""
    scenario, state = appraisal.scenario, appraisal.state
    moves: list[do.Action] = [move for move in legal if not isinstance(move, do.Train)]
    if state.turn.phase in MARKET_OPEN:
        affordable = [move.cards[0] for move in moves if isinstance(move, do.Buy)]
        return list(dict.fromkeys(moves + _baskets(appraisal, affordable)))
    if state.turn.phase is Phase.CHOOSING and entry_draws(scenario, state):
        return [do.Enter(), do.Rest()]  # anything else can wait for the draws
    # Slaying the Bearer is the standard player's call: it does so whenever that wins.
    return [
        move
        for move in moves
        if not isinstance(move, do.Enter)
        and not (isinstance(move, do.Fight) and state.hall[move.position] == state.bearer)
    ]


def _baskets(appraisal: Appraisal, affordable: list[CardId]) -> list[do.Action]:
    scenario, state = appraisal.scenario, appraisal.state
    gold = purse(scenario, state)
    wanted = [card for _, _, card in appraisal.wants if card in affordable][:_PAIRED]
    baskets = [cards for _, cards in appraisal.baskets(gold)]
    baskets += [
        pair
        for pair in combinations_with_replacement(wanted, 2)
        if price(scenario, state, pair) <= gold and pair.count(pair[0]) <= state.market[pair[0]]
    ]
    return [do.Buy(scenario.in_order(cards)) for cards in baskets]
