"""Rules that today's numbers never bring into play, and that a change to the data files would."""

import pytest
from msgspec.structs import replace

from tests.engine.classic.printed import CARDS, DUNGEONS, HEROES
from tests.engine.classic.story import FIREBALLS, RULES, Story, new_game, pile
from thunderstone.engine.classic.actions import Buy
from thunderstone.engine.classic.game import ClassicRules
from thunderstone.engine.game import CatalogueError

CATALOGUE = RULES.catalogue


def tuned(section, name, **changes):
    entries = getattr(CATALOGUE, section)
    return ClassicRules(replace(CATALOGUE, **{section: {**entries, name: replace(entries[name], **changes)}}))


def dwarf_with(**abilities):
    return tuned(
        "heroes", "dwarf", levels=[replace(each, **abilities) for each in CATALOGUE.heroes["dwarf"].levels]
    )


def test_a_large_discount_goes_to_the_dearest_light_and_pays_no_change():
    story = Story(hand=f"militia*9 {FIREBALLS}", rules=dwarf_with(light_discount=20))
    story.fight(party=FIREBALLS)
    gold = story.gold
    story.play(Buy(("lantern", "lightstone_gem")))
    assert gold - story.gold == min(CARDS["lantern"].cost, CARDS["lightstone_gem"].cost)


def test_two_cleansers_do_not_add_up():
    story = Story.at_start_of_turn(second=("holy_grail", 1), hand="disease*5", rules=dwarf_with(cleanse=1))
    assert story.hand["disease"] == 5 - HEROES["holy_grail", 1].cleanse


def test_weapon_immunity_stops_a_frost_blade_s_bonus_too():
    rules = tuned("monsters", "young_fire_dragon", immune="weapon")
    assert Story("dwarf", 2, hand="frost_blade", hall="young_fire_dragon", rules=rules).fight().weapons == 0


def test_easy_leaves_a_monster_one_hp():
    assert Story(hall="nixie", difficulty="easy", rules=tuned("monsters", "nixie", hp=1)).fight().hp == 1


def test_a_window_larger_than_the_dungeon_is_the_whole_dungeon():
    rules = tuned("difficulties", "normal", bearer_window_short_solo=99)
    assert rules.view(new_game(rules=rules), None).scenario.bearer_window == DUNGEONS["short", 1].size


def test_the_first_turn_has_its_automatic_start_too():
    basics = replace(CATALOGUE.basics, starting_deck={"antidote": 2, "dagger": 1})
    state = new_game(rules=ClassicRules(replace(CATALOGUE, basics=basics)))
    assert (pile(state.player.hand), pile(state.turn.used)) == (pile("dagger"), pile("antidote*2"))


def test_only_a_bearer_can_have_a_ward():
    with pytest.raises(CatalogueError, match="there is no Bearer `nixie`"):
        tuned("dungeons", "short_1", wards={"nixie": (1, 1, 1, 1)})
