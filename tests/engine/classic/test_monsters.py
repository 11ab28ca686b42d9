"""Every monster's numbers and traits, in play."""

import pytest

from tests.engine.classic.printed import BEARERS, DIFFICULTIES, DUNGEONS, HEROES, MONSTERS, ward
from tests.engine.classic.story import FIREBALLS, RULES, Story, pile

OVERWHELMING = f"{FIREBALLS} spear*6 rations*2 militia*2"
LESSER = [name for name in MONSTERS if name not in BEARERS]


def test_the_monsters_are_the_printed_ones():
    assert {
        name: (each.family, each.tier, each.copies) for name, each in RULES.catalogue.monsters.items()
    } == {name: (each.family, each.tier, each.copies) for name, each in MONSTERS.items()}
    assert sum(each.copies for each in RULES.catalogue.monsters.values()) == 80


@pytest.mark.parametrize("name", MONSTERS)
def test_a_kill_pays_what_is_printed(name):
    monster, story = MONSTERS[name], Story(level=3, hand=OVERWHELMING, hall=name, players=2)
    battle = story.fight()
    assert battle.won
    defence = monster.armour + ward(name, mode="competitive", players=2)
    assert (battle.hp, battle.defence, battle.heroes_needed) == (monster.hp, defence, monster.heroes)
    assert (story.view.seats[0].vp, story.me.xp, story.gold) == (monster.vp, monster.xp, monster.gold)
    assert story.gained == pile(f"{name} disease*{monster.disease:d}")


@pytest.mark.parametrize("name", MONSTERS)
def test_immunity_and_fire(name):
    monster = MONSTERS[name]
    battle = Story(level=3, hand=f"frost_blade*4 {FIREBALLS}", hall=name).fight()
    assert battle.weapons == 4 * (0 if monster.immune == "weapon" else 4 if monster.fire else 2)
    assert battle.magic == (0 if monster.immune == "magic" else 15)
    assert battle.other == HEROES["dwarf", 3].attack


@pytest.mark.parametrize("name", MONSTERS)
def test_each_missing_light_costs_a_point(name):
    battle = Story("amazon", 3, hand="spear*9", hall=name).fight()
    assert battle.light_penalty == MONSTERS[name].light


@pytest.mark.parametrize("name", LESSER)
def test_harm_sickens_a_party_with_less_force(name):
    monster, fain = MONSTERS[name], HEROES["fain", 3]
    for force in range(fain.force, 9):
        story = Story("fain", 3, hand=f"{FIREBALLS} spear*6 militia*2", hall=name, players=2, mode="coop")
        story.me.fed = force - fain.force
        story.fight()
        assert story.gained["disease"] == monster.disease + (force < monster.harm)


@pytest.mark.parametrize("name", LESSER)
def test_an_escape_costs_its_vp(name):
    story = Story(hall=f"{name} nixie").pass_turn()
    assert (story.casualties, story.view.casualty_points) == ([name], MONSTERS[name].vp)


@pytest.mark.parametrize("name", [name for name, monster in MONSTERS.items() if monster.heroes > 1])
def test_too_few_heroes_deal_no_damage(name):
    needed = MONSTERS[name].heroes
    assert Story(level=3, hand=f"{FIREBALLS} militia*{needed - 2}", hall=name).fight().damage == 0
    assert Story(level=3, hand=f"{FIREBALLS} militia*{needed - 1}", hall=name).fight().won


@pytest.mark.parametrize(
    ("name", "card", "light"), [("tar_mass", "flaming_sword", 1), ("wraith", "fireball", 2)]
)
def test_a_card_that_cannot_hurt_still_gives_light(name, card, light):
    battle = Story(level=2, hand=card, hall=name).fight()
    assert (battle.total, battle.light) == (HEROES["dwarf", 2].attack, light)


def test_weapon_immunity_does_not_stop_hero_cards_or_food():
    immune, plain = (
        Story(level=2, hand="hero_card_3 rations", hall=name).fight() for name in ("tar_mass", "griffin")
    )
    assert immune.total == plain.total > HEROES["dwarf", 2].attack


def test_losing_to_harm_brings_two_diseases():
    story = Story("fain", hall="bridge_troll")
    story.fight()
    assert story.gained == pile("disease*2")


@pytest.mark.parametrize("bearer", BEARERS)
@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("mode", ["coop", "competitive"])
def test_the_ward_depends_on_the_bearer_and_the_whole_set_up(bearer, difficulty, mode):
    for length, players in DUNGEONS:
        setting = {"difficulty": difficulty, "length": length, "players": players}
        battle = Story(level=3, hand=OVERWHELMING, hall=bearer, mode=mode, **setting).fight()
        warded = ward(bearer, mode=mode if players > 1 else "solo", **setting)
        assert battle.defence == MONSTERS[bearer].armour + warded
        assert battle.damage == battle.total - battle.defence
