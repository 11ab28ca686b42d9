"""The expert's estimate of a position, and the games that it is fitted to."""

import json
from random import Random
from statistics import fmean, pstdev

import pytest

from tests.engine.classic.story import BEARER, FIREBALLS, OOZE, RULES, Story, cards, new_game
from thunderstone.ai.classic.hands import Deck
from thunderstone.ai.classic.odds import NETWORKS, chance_of_winning, finish_turn, kind_of
from thunderstone.ai.classic.standard import Standard
from thunderstone.engine.classic.actions import Buy, EndTurn, Fight, Rest
from thunderstone.engine.classic.battle import foes_of, margin, strength_of
from thunderstone.engine.classic.play import Play
from thunderstone.engine.classic.position import outcome_of
from thunderstone.lab.classic.practice import practise

TABLES = [(1, "coop"), (2, "competitive"), (2, "coop"), (3, "competitive")]
STARTERS = "militia*6 torch*4 dagger*4 starter_rations*4"
BOUGHT = "warhammer*3 spear*3 fireball*3 frost_blade*2 rations*2 arcane_energy lightstone_gem"


def chance(story, seat=0):
    player = story.state.players[seat]
    return chance_of_winning(story.view.scenario, story.state, seat, player.hand + player.draw)


@pytest.mark.parametrize(("players", "mode"), TABLES)
@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ({"hand": "spear*5"}, {"hand": "dagger*5"}),
        ({"level": 3}, {"level": 1}),
        ({"trophies": "black_dragon*3"}, {"casualties": "black_dragon*3"}),
        ({"discard": ""}, {"discard": "disease*8"}),
    ],
)
def test_a_stronger_position_has_the_better_chance(players, mode, better, worse):
    table = {"players": players, "mode": mode, "draw": f"{STARTERS} {BOUGHT}", "level": 3}
    assert 0 < chance(Story(**table | worse)) < chance(Story(**table | better)) < 1


@pytest.mark.parametrize(("players", "mode"), TABLES)
def test_good_cards_count_for_more_when_they_come_before_the_shuffle(players, mode):
    table = {"players": players, "mode": mode, "hall": f"{OOZE}*3 {BEARER}", "trophies": "black_dragon"}
    stacked = Story("dwarf", 3, draw=BOUGHT, discard=STARTERS, **table)
    spent = Story("dwarf", 3, draw=STARTERS, discard=BOUGHT, **table)
    assert chance(stacked) > chance(spent) + 0.2


@pytest.mark.parametrize(("mode", "chances"), [("competitive", [1, 0]), ("coop", [1, 1])])
def test_a_finished_game_is_certain(mode, chances):
    story = Story("dwarf", 3, hand=f"{FIREBALLS} fireball*2", hall=BEARER, players=2, mode=mode)
    story.play(Fight(0))
    assert [chance(story, seat) for seat in (0, 1)] == chances


@pytest.mark.parametrize("bearer", ["ember_tyrant", "night_sovereign"])
@pytest.mark.parametrize("hero", ["dwarf", "loredan", "sharulin"])
def test_a_hand_worked_out_is_close_to_hands_dealt(hero, bearer):
    owned = f"{STARTERS} warhammer*3 spear*3 fireball*3 frost_blade*2 rations*2 lightstone_gem"
    story, dice = Story(hero, 3, draw=owned, hall=bearer), Random(0)
    scenario = story.view.scenario
    hands = [tuple(dice.sample(cards(owned), 5)) for _ in range(500)]
    foe = foes_of(scenario)[bearer][2]
    margins = [margin(strength_of(scenario, story.me.heroes[0], hand, 0, 0), foe) for hand in hands]
    worked_out = Deck(scenario, story.state, 0).average_hand()
    assert worked_out == pytest.approx((fmean(margins), pstdev(margins)), abs=0.7)


def test_the_pile_of_a_finished_turn_holds_its_purchase_and_no_reshuffled_card():
    story = Story(hand="lantern*2", draw="torch*2", discard="militia*10")
    moves = [EndTurn(), Buy(("spear",)), Rest()]
    pile = finish_turn(Play(story.view.scenario, story.state), lambda *_: moves.pop())
    assert sorted(pile) == ["spear", "torch", "torch"]


@pytest.mark.parametrize(("players", "mode"), TABLES)
def test_each_network_has_a_weight_for_each_sign(players, mode):
    config = new_game(players, mode=mode).config
    careers = practise(RULES.scenario(config), "seed")
    first_layer = json.loads(NETWORKS.read_text())[kind_of(config)][0]
    assert {len(weights) for _, weights in first_layer} == {len(each.signs) / each.turns for each in careers}
    assert careers == practise(RULES.scenario(config), "seed")


def test_the_estimate_still_foretells_the_standard_players_games():
    """If a change of cards fails this, run scripts/fit_odds.py."""
    forecasts = {True: [], False: []}
    for seed in range(60):
        state = new_game(2, seed)
        play, made = Play(RULES.scenario(state.config), state), []
        while state.ending is None:
            seat, pile = state.active, finish_turn(play, Standard())
            if state.ending is None and state.bearer in state.hall:
                made.append((seat, chance_of_winning(play.scenario, state, seat, pile)))
        for seat, forecast in made:
            forecasts[seat in outcome_of(play.scenario, state).winners].append(forecast)
    assert fmean(forecasts[True]) > fmean(forecasts[False]) + 0.1
