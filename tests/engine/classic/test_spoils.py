"""What a win pays, where it could be mistaken for something else."""

from tests.engine.classic.printed import CARDS
from tests.engine.classic.story import FIREBALLS, OOZE, Story
from tests.engine.classic.test_tuning import tuned
from thunderstone.engine.classic.actions import Use
from thunderstone.engine.classic.checks import Illegal


def test_the_light_discount_is_the_leader_s_alone():
    story = Story(second=("sevin", 3), hand=FIREBALLS, players=3)
    assert story.fight().won
    assert story.view.turn.prices["lantern"] == CARDS["lantern"].cost


def test_a_pawnbroker_cannot_reach_what_was_gained_this_turn():
    story = Story(hand=f"pawnbroker {FIREBALLS}")
    assert story.fight(party=FIREBALLS).won
    assert story.why_not(Use("pawnbroker", OOZE)) is Illegal.NOT_IN_HAND


def test_weapon_immunity_stops_a_frost_blade_s_bonus_too():
    rules = tuned("monsters", "young_fire_dragon", immune="weapon")
    assert Story("dwarf", 2, hand="frost_blade", hall="young_fire_dragon", rules=rules).fight().weapons == 0
