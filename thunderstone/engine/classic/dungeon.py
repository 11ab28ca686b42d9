"""A turn in the dungeon. Nothing here checks that an action is allowed."""

from thunderstone.engine.classic import events, hall
from thunderstone.engine.classic.actions import Party
from thunderstone.engine.classic.battle import battle, muster
from thunderstone.engine.classic.catalogue import HeroLevel, Monster
from thunderstone.engine.classic.parties import best_party, candidates
from thunderstone.engine.classic.play import Play
from thunderstone.engine.classic.position import band_of, hero_draws
from thunderstone.engine.classic.scenario import Mode
from thunderstone.engine.classic.state import Phase


def enter(play: Play) -> None:
    scenario, player, turn = play.scenario, play.state.player, play.state.turn
    turn.phase = Phase.DUNGEON
    drawn = play.take_cards(hero_draws(scenario, player))
    while card := next((card for card in player.hand if scenario.cards[card].draws_on_entry), None):
        player.hand.remove(card)
        turn.committed.append(card)
        drawn += play.take_cards(1)
    if drawn:
        play.log(events.Drew, tuple(drawn))


def fight(play: Play, position: int, party: Party | None) -> None:
    scenario, state = play.scenario, play.state
    turn = state.turn
    if turn.phase is Phase.CHOOSING:
        enter(play)
    band = band_of(scenario, state, state.active)
    monster = scenario.monsters[state.hall[position]]
    if party is None:
        best = best_party(scenario, candidates(scenario, band), monster, position)
        assert best is not None, "a target within reach before the draws is within reach after them"
        party = best[0]
    leader = band.leader(party)
    result = battle(scenario, muster(scenario, band, leader, party.cards), monster, position)

    for card in party.cards:
        state.player.hand.remove(card)
    turn.committed += party.cards
    turn.gained += [scenario.basics.disease] * result.diseases
    turn.phase = Phase.FOUGHT
    play.log(events.Fought, state.hall[position], leader, tuple(turn.committed), result)
    if result.won:
        _reward(play, monster, scenario.hero(leader))
        hall.defeat(play, position)
    else:
        hall.escape(play, position)


def _reward(play: Play, monster: Monster, leader: HeroLevel) -> None:
    state = play.state
    state.player.xp += monster.xp
    state.turn.earned += monster.gold + leader.loot
    state.turn.light_discount = leader.light_discount
    if state.config.mode is Mode.COMPETITIVE and (leader.rob or leader.snuff):
        victim = state.players[(state.active + 1) % len(state.players)]
        victim.robbed, victim.snuffed = leader.rob, leader.snuff
        play.log(events.Hindered, leader.rob, leader.snuff)
    feast = max([play.scenario.cards[card].feeds for card in state.turn.committed], default=0)
    if state.config.mode is Mode.COOP and feast:
        for teammate in state.players:
            if teammate is not state.player:
                teammate.fed = max(teammate.fed, feast)
        play.log(events.FedTeam, feast)
