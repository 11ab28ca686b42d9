"""The expert's estimate of a position, and the games that it is fitted to."""

from itertools import permutations, product
from random import Random
from statistics import fmean, pstdev

import pytest
from msgspec.structs import replace

from tests.engine.classic.story import (
    BEARER,
    FIREBALLS,
    OOZE,
    RULES,
    SHIPPED,
    Story,
    cards,
    hall_with_bearer,
    new_game,
)
from thunderstone.ai.classic.expert.features import bearer_after_cleanup
from thunderstone.ai.classic.expert.hand_strength import Deck
from thunderstone.ai.classic.expert.player import Expert
from thunderstone.ai.classic.expert.rollout import until_cleanup
from thunderstone.ai.classic.expert.value_net import chance_of_winning, network_for
from thunderstone.ai.classic.standard.player import Standard
from thunderstone.engine.classic.actions import EndTurn, Fight
from thunderstone.engine.classic.catalogue.scenario import Resident
from thunderstone.engine.classic.catalogue.schema import DIFFICULTIES
from thunderstone.engine.classic.game import ClassicRules
from thunderstone.engine.classic.scoring import net_scores, outcome_of
from thunderstone.engine.classic.turn.battle import foes_of, margin, strength_of
from thunderstone.engine.classic.turn.play import Play
from thunderstone.engine.classic.turn.start_and_cleanup import clean_up
from thunderstone.lab.classic.training_games import play_training_game

TABLES = [(2, "competitive"), (3, "competitive")]
STARTERS = "militia*6 torch*4 dagger*4 starter_rations*4"
BOUGHT = "warhammer*3 spear*3 fireball*3 frost_blade*2 rations*2 arcane_energy lightstone_gem"
VILLAGE = "spear warhammer fireball banish feast lantern"


def chance(story):
    """Rivals get a late deck and some points, so that the outcome rests on this seat's cards."""
    for rival in story.state.players[1:]:
        rival.heroes, rival.draw = [Resident("frontier", 3)], cards(f"{STARTERS} {BOUGHT}")
        rival.trophies = cards("black_dragon")
    story.state.market = dict.fromkeys(VILLAGE.split(), 3)
    story.state.round_scores = net_scores(story.view.scenario, story.state)
    return chance_of_winning(story.view.scenario, story.state)


@pytest.mark.parametrize(("players", "mode"), TABLES)
@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ({"draw": f"{STARTERS} {BOUGHT} spear*5"}, {"draw": f"{STARTERS} {BOUGHT} dagger*5"}),
        ({"level": 3}, {"level": 1}),
        ({"trophies": "black_dragon*3"}, {"trophies": ""}),
        ({}, {"draw": f"{STARTERS} {BOUGHT} disease*8"}),
    ],
)
def test_a_stronger_position_has_the_better_chance(players, mode, better, worse):
    table = {"players": players, "mode": mode, "draw": f"{STARTERS} {BOUGHT}", "level": 3, "rules": SHIPPED}
    table["trophies"] = "black_dragon"
    assert 0 < chance(Story(**table | worse)) < chance(Story(**table | better)) < 1


@pytest.mark.parametrize(("players", "mode"), TABLES)
def test_good_cards_count_for_more_when_they_come_before_the_shuffle(players, mode):
    table = {"players": players, "mode": mode, "hall": f"{OOZE}*3 {BEARER}", "trophies": "black_dragon"}
    table["rules"] = SHIPPED
    stacked = Story("dwarf", 3, draw=BOUGHT, discard=STARTERS, **table)
    spent = Story("dwarf", 3, draw=STARTERS, discard=BOUGHT, **table)
    assert chance(stacked) > chance(spent) + 0.2


@pytest.mark.parametrize(("casualties", "expected"), [("", 1), ("black_dragon*3", 0)])
def test_a_finished_game_is_certain(casualties, expected):
    story = Story("dwarf", 3, hand=f"{FIREBALLS} fireball*2", hall=BEARER, casualties=casualties)
    assert chance_of_winning(story.view.scenario, story.play(Fight(0)).state) == expected


@pytest.mark.parametrize(("players", "difficulty"), [(1, "normal"), (1, "legendary"), (2, "normal")])
def test_it_knows_where_cleanup_will_leave_the_bearer(players, difficulty):
    for stands, target in permutations(range(6), 2):
        table = {"players": players, "difficulty": difficulty, "hall": hall_with_bearer(stands)}
        story = Story("dwarf", 3, hand=FIREBALLS, **table).play(Fight(target))
        foreseen = bearer_after_cleanup(story.view.scenario, story.state)
        if story.play(EndTurn()).state.ending:
            assert foreseen < 0
        else:
            assert foreseen == story.state.bearer_position


@pytest.mark.parametrize("bearer", ["ember_tyrant", "night_sovereign"])
@pytest.mark.parametrize("hero", ["dwarf", "loredan", "sharulin"])
def test_a_hand_worked_out_is_close_to_hands_dealt(hero, bearer):
    owned = f"{STARTERS} warhammer*3 spear*3 fireball*3 frost_blade*2 rations*2 lightstone_gem"
    story, dice = Story(hero, 3, draw=owned, hall=bearer), Random(0)
    scenario = story.view.scenario
    hands = [tuple(dice.sample(cards(owned), 5)) for _ in range(500)]
    foe = foes_of(scenario, 0)[bearer][2]
    margins = [margin(strength_of(scenario, story.me.heroes[0], hand, 0, 0), foe) for hand in hands]
    deck = Deck(scenario, story.state, 0)
    assert deck.hand_from(deck.cards) == pytest.approx((fmean(margins), pstdev(margins)), abs=0.7)


@pytest.mark.parametrize(("players", "mode"), TABLES)
def test_each_network_has_a_weight_for_each_feature(players, mode):
    config = new_game(players, mode=mode).config
    histories = play_training_game(SHIPPED.scenario(config), "seed")
    first_layer = network_for(SHIPPED.scenario(config))[0]
    assert {len(weights) for _, weights in first_layer} == {
        len(each.features) / len(each.wins) for each in histories
    }
    assert histories == play_training_game(SHIPPED.scenario(config), "seed")


@pytest.mark.parametrize("players", [2, 3])
def test_short_games_of_two_or_three_rivals_have_a_network_on_every_difficulty(players):
    """If a change of cards fails this, run scripts/fit_value_net.py."""
    for mode, difficulty in product(("competitive", "points"), DIFFICULTIES):
        config = new_game(players, mode=mode, difficulty=difficulty).config
        assert network_for(SHIPPED.scenario(config))


def test_under_rules_that_no_network_was_fitted_to_the_expert_plays_as_the_standard_does():
    catalogue = SHIPPED.catalogue
    changed = ClassicRules(replace(catalogue, basics=replace(catalogue.basics, rest_gold=3)))
    tables = [{"players": 1}, {"mode": "coop"}, {"length": "full"}, {"rules": RULES}, {"rules": changed}]
    for table in ({"players": 2, "rules": SHIPPED} | each for each in tables):
        state, rules = new_game(**table), table["rules"]
        scenario = rules.scenario(state.config)
        assert network_for(scenario) is None
        while state.ending is None:
            action = Expert(bytes(32))(scenario, state)
            assert action == Standard()(scenario, state)
            state = rules.apply(state, state.active, action).state


def test_the_estimate_still_foretells_the_standard_players_games():
    """If a change of cards fails this, run scripts/fit_value_net.py."""
    forecasts = {True: [], False: []}
    for seed in range(60):
        state = new_game(2, seed, rules=SHIPPED)
        play, made = Play(SHIPPED.scenario(state.config), state), []
        while state.ending is None:
            until_cleanup(play, Standard())
            if state.ending is None:
                if state.bearer in state.hall:
                    made.append((state.active, chance_of_winning(play.scenario, state)))
                clean_up(play)
        for seat, forecast in made:
            forecasts[seat in outcome_of(play.scenario, state).winners].append(forecast)
    assert fmean(forecasts[True]) > fmean(forecasts[False]) + 0.1
