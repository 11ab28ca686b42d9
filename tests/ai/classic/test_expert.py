"""The expert's options, its estimate of a position and its search."""

from contextlib import suppress
from itertools import combinations_with_replacement

import pytest

from tests.engine.classic.story import BEARER, FIREBALLS, OOZE, Story
from thunderstone.ai.classic.odds import chance_of_winning
from thunderstone.ai.classic.options import options
from thunderstone.ai.classic.policies import make_policy
from thunderstone.ai.classic.standard import Standard
from thunderstone.engine.chance import key_from_seed
from thunderstone.engine.classic.actions import Buy, EndTurn, Fight, Party, Rest
from thunderstone.engine.game import Refusal


def chance(story, seat=0):
    return chance_of_winning(story.view.scenario, story.state, seat)


def choice(story):
    return make_policy("expert", key_from_seed("expert"), rollouts=80)(story.view.scenario, story.state)


def barely_enough():
    """Five cards that slay the Bearer in Rank 1, with no damage to spare."""
    for hand in combinations_with_replacement(("warhammer", "spear", "fireball", "dagger"), 5):
        party = Party("dwarf", hand)
        with suppress(Refusal):
            battle = Story("dwarf", 3, hand=hand, hall=BEARER).view.forecast(0, party).battle
            if battle.damage == battle.hp:
                return list(hand)
    pytest.fail("no such hand")


def test_it_considers_every_card_that_it_can_buy_and_only_legal_moves():
    story = Story(hand="lantern*3").play(Rest())
    moves = options(Standard().appraise(story.view.scenario, story.state), story.view.turn.legal)
    assert {EndTurn(), *(Buy((card,)) for card in story.state.market)} < set(moves)
    for move in moves:
        assert story.rules.apply(story.state, 0, move).state != story.state


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ({"draw": "spear*10"}, {"draw": "dagger*10"}),
        ({"level": 3}, {"level": 1}),
        ({"trophies": "black_dragon*3"}, {"casualties": "black_dragon*3"}),
    ],
)
def test_a_stronger_position_has_the_better_chance(better, worse):
    assert 0 < chance(Story(**worse)) < chance(Story(**better)) < 1


@pytest.mark.parametrize(("mode", "chances"), [("competitive", [1, 0]), ("coop", [1, 1])])
def test_a_finished_game_is_certain(mode, chances):
    story = Story("dwarf", 3, hand=f"{FIREBALLS} fireball*2", hall=BEARER, players=2, mode=mode).play(
        Fight(0)
    )
    assert [chance(story, seat) for seat in (0, 1)] == chances


def test_it_sees_that_a_purchase_would_push_a_card_out_of_its_last_hand():
    """The standard player buys whatever beats its deck's average, which here is very low."""
    story = Story("dwarf", 3, hand="lantern", discard="disease*40", hall=f"{OOZE} {BEARER}", deck="")
    story.play(Rest())
    story.me.draw = barely_enough()
    story.state.market = {"rations": 4}
    assert isinstance(Standard()(story.view.scenario, story.state), Buy)
    assert choice(story) == EndTurn()


def test_it_never_lets_the_bearer_out_while_there_is_hope():
    story = Story(
        "dwarf", 3, hand="militia", draw="fireball*20", hall=f"{BEARER} {OOZE}*4", players=2, mode="coop"
    )
    assert story.play(choice(story), EndTurn()).state.ending is None
