"""Spending XP in Cleanup."""

import pytest

from tests.engine.classic.printed import DIFFICULTIES, DUNGEONS
from tests.engine.classic.story import FIREBALLS, Story, pile
from thunderstone.engine.classic.actions import EndTurn, Enter, Retreat, Train

SECOND, THIRD = DUNGEONS["short", 3].xp_costs


def trio(*hero, **given):
    return Story(*hero, players=3, **given)


@pytest.mark.parametrize(("length", "players"), DUNGEONS)
@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_the_cost_of_each_level(length, players, difficulty):
    second, third = (cost + DIFFICULTIES[difficulty].xp_cost for cost in DUNGEONS[length, players].xp_costs)
    table = {"length": length, "players": players, "difficulty": difficulty}
    for level, cost in ((1, second), (2, third // 2 if difficulty == "legendary" else third)):
        short = Story(level=level, xp=cost - 1, **table).pass_turn()
        assert (short.levels, short.me.xp) == ([level], cost - 1)
        enough = Story(level=level, xp=cost, **table).pass_turn()
        assert (enough.levels, enough.me.xp) == ([level + 1], 0)


def test_a_kill_s_xp_is_spent_in_cleanup_and_no_sooner():
    story = trio(hand=FIREBALLS, xp=SECOND - 1)
    story.fight()
    assert story.levels == [1]
    assert story.play(EndTurn()).levels == [2]


def test_a_retreat_levels_too():
    assert trio(xp=SECOND).play(Enter(), Retreat()).levels == [2]


def test_the_hero_card_is_in_time_for_the_new_hand():
    story = trio(xp=SECOND, draw="torch*4", discard="militia*9").pass_turn()
    assert pile(story.me.hand) == pile("torch*4 hero_card_2")


@pytest.mark.parametrize("place", ["hand", "draw", "discard"])
def test_level_3_replaces_one_hero_card_wherever_it_is(place):
    story = trio("dwarf", 2, xp=THIRD, **{"draw": "", place: "hero_card_2*2"}).pass_turn()
    assert story.owned() == pile("hero_card_2 hero_card_3")


def test_level_3_replaces_only_one_of_two_hero_cards_in_different_piles():
    story = trio("dwarf", 2, xp=THIRD, draw="hero_card_2", discard="hero_card_2").pass_turn()
    assert story.owned() == pile("hero_card_2 hero_card_3")


def test_level_3_replaces_a_hero_card_that_fought():
    story = trio("dwarf", 2, xp=THIRD, hand="hero_card_2")
    story.fight()
    owned = story.play(EndTurn()).owned()
    assert (owned["hero_card_2"], owned["hero_card_3"]) == (0, 1)


def test_two_levels_in_one_cleanup():
    story = trio(xp=SECOND + THIRD + 1, draw="").pass_turn()
    assert (story.levels, story.me.xp, story.owned()) == ([3], 1, pile("hero_card_3"))


def test_xp_has_no_use_at_the_top():
    story = trio("dwarf", 3, xp=50).pass_turn()
    assert (story.levels, story.me.xp, story.view.seats[0].trainee) == ([3], 50, None)


@pytest.mark.parametrize(
    ("xp", "levels"), [(SECOND + THIRD - 1, [2, 1]), (SECOND + THIRD, [3, 1]), (2 * SECOND + THIRD, [3, 2])]
)
def test_the_main_hero_trains_to_the_top_before_the_second_starts(xp, levels):
    assert trio(second=("elf", 1), xp=xp).pass_turn().levels == levels


@pytest.mark.parametrize(
    ("xp", "levels"), [(SECOND, [1, 2]), (SECOND + THIRD, [1, 3]), (2 * SECOND + THIRD, [2, 3])]
)
def test_a_named_hero_trains_first(xp, levels):
    story = trio(second=("elf", 1), xp=xp).play(Train("elf"))
    assert story.view.seats[0].trainee.hero == "elf"
    assert story.pass_turn().levels == levels


def test_the_choice_of_trainee_can_be_taken_back():
    story = trio(second=("elf", 1), xp=SECOND)
    assert [action for action in story.legal if isinstance(action, Train)] == [Train("elf")]
    assert story.play(Train("elf"), Train("dwarf")).pass_turn().levels == [2, 1]
