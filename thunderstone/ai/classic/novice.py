"""A beginner's rules of thumb."""

from thunderstone.engine.classic import actions as do
from thunderstone.engine.classic.checks import too_deep
from thunderstone.engine.classic.parties import best_party, candidates
from thunderstone.engine.classic.position import band_of, purse
from thunderstone.engine.classic.scenario import Scenario
from thunderstone.engine.classic.state import Phase, State


def choose(scenario: Scenario, state: State) -> do.Action:
    if state.turn.phase in (Phase.CHOOSING, Phase.DUNGEON):
        parties = candidates(scenario, band_of(scenario, state, state.active))
        for position, name in sorted(enumerate(state.hall), key=lambda each: -scenario.monsters[each[1]].vp):
            best = best_party(scenario, parties, scenario.monsters[name], position)
            if best and best[1].won and not too_deep(scenario, name, position):
                return do.Fight(position, best[0])
        return do.Rest() if state.turn.phase is Phase.CHOOSING else do.Retreat()
    gold, cards = purse(scenario, state), scenario.cards
    stocked = [card for card, stock in state.market.items() if stock and 1 < cards[card].cost <= gold]
    if stocked:
        return do.Buy((max(stocked, key=lambda card: cards[card].attack + cards[card].magic),))
    return do.EndTurn()
