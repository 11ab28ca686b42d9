"""Every hero at every level, in play. A hero without an ability must show none of it."""

import pytest

from tests.engine.classic import printed
from tests.engine.classic.printed import CARDS, HEROES, MONSTERS, SERIES
from tests.engine.classic.story import FIREBALLS, OOZE, RULES, Story, new_game, pile
from thunderstone.engine.classic.actions import Buy, EndTurn, Enter, Rest, Use

every_hero = pytest.mark.parametrize(("hero", "level"), HEROES)


def test_the_series_are_the_printed_ones():
    assert {name: hero.role for name, hero in RULES.catalogue.heroes.items()} == {
        name: role for name, (role, _) in SERIES.items()
    }


@pytest.mark.parametrize("hero", SERIES)
def test_a_hero_starts_at_level_1_with_its_xp(hero):
    (seat,) = RULES.view(new_game(picks=((hero,),)), None).seats
    assert [(resident.hero, resident.level) for resident in seat.heroes] == [(hero, 1)]
    assert seat.xp == SERIES[hero][1]


@every_hero
def test_fighting_alone(hero, level):
    stats, battle = HEROES[hero, level], Story(hero, level).fight()
    assert (battle.weapons, battle.other, battle.magic) == (0, stats.attack, stats.magic)
    assert (battle.light, battle.force, battle.heroes) == (stats.light, stats.force, stats.heroes)


@every_hero
def test_draw(hero, level):
    story = Story(hero, level)
    assert story.view.turn.entry_draws == HEROES[hero, level].draw
    assert story.play(Enter()).hand.total() == HEROES[hero, level].draw


@every_hero
def test_cleanse(hero, level):
    story, cured = Story.at_start_of_turn(hero, level, hand="disease*5"), HEROES[hero, level].cleanse
    assert story.hand == pile(f"disease*{5 - cured} militia*{cured}")


@every_hero
def test_smite_stands_in_for_magic(hero, level):
    stats, battle = HEROES[hero, level], Story(hero, level, hand="fireball", hall="grave_wisp").fight()
    assert battle.total == stats.attack + stats.smite


@every_hero
def test_the_spell_bonus_comes_once_and_the_aura_bonus_for_each_aura(hero, level):
    stats = HEROES[hero, level]
    magic = stats.magic + stats.spell_bonus
    assert Story(hero, level, hand="fireball*2").fight().magic == magic + 6
    assert Story(hero, level, hand="magic_aura*2").fight().magic == magic + 2 + 2 * stats.aura_bonus


@every_hero
def test_after_a_win(hero, level):
    stats, story = HEROES[hero, level], Story(hero, level, hand=FIREBALLS, draw="", players=3)
    story.fight()
    assert story.gold == MONSTERS[OOZE].gold + stats.loot
    assert story.view.turn.prices["lightstone_gem"] == CARDS["lightstone_gem"].cost - stats.light_discount
    hindrances = [(seat.robbed, seat.snuffed) for seat in story.view.seats]
    assert hindrances == [(0, 0), (stats.rob, stats.snuff), (0, 0)]


@every_hero
def test_a_loss_brings_no_reward(hero, level):
    story = Story(hero, level, hall="doom_champion", draw="", players=2)
    story.fight()
    assert (story.gold, story.me.xp) == (0, 0)
    assert story.view.turn.prices["lantern"] == CARDS["lantern"].cost
    assert (story.view.seats[1].robbed, story.view.seats[1].snuffed) == (0, 0)


@pytest.mark.parametrize(("hero", "level"), [key for key in HEROES if key[1] > 1])
def test_pierce(hero, level):
    battle = Story(hero, level, hand="trainer", hall="rune_golem").fight()
    assert battle.defence == MONSTERS["rune_golem"].armour - HEROES[hero, level].pierce


def test_pierce_adds_nothing_against_no_defence():
    battle = Story("loredan", 3).fight()
    assert (battle.defence, battle.damage) == (0, HEROES["loredan", 3].attack)


def test_banish_is_not_a_damaging_spell():
    assert Story("sharulin", 2, hand="banish").fight().magic == HEROES["sharulin", 2].magic


def test_only_the_leader_fights():
    both = Story("loredan", 3, second=("amazon", 1), hand=FIREBALLS, players=3)
    alone = Story("amazon", 1, hand=FIREBALLS, players=3)
    assert both.fight(leader="amazon") == alone.fight()
    assert (both.gold, both.view.seats[1].robbed) == (alone.gold, 0)


@pytest.mark.parametrize("main", [("dwarf", 1), ("fain", 2)])
def test_the_highest_draw_counts_whoever_has_it(main):
    story = Story(*main, second=("elf", 2), players=3).play(Enter())
    assert story.hand.total() == max(HEROES[main].draw, HEROES["elf", 2].draw)


def test_the_second_hero_cleanses_too():
    story = Story.at_start_of_turn("dwarf", second=("holy_grail", 1), hand="disease")
    assert story.hand == pile("militia")


def victorious_sevin(hand="lantern*5"):
    story = Story("sevin", 3, hand=f"{hand} {FIREBALLS}")
    story.fight(party=FIREBALLS)
    return story


@pytest.mark.parametrize(
    "purchases",
    [
        [("lantern", "lightstone_gem", "spear")],
        [("spear",), ("lantern",), ("lightstone_gem",)],
        [("lightstone_gem", "spear"), ("lantern",)],
    ],
)
def test_the_light_discount_covers_one_light_card(purchases):
    story = victorious_sevin()
    gold = story.gold
    story.play(*map(Buy, purchases))
    full_price = sum(CARDS[card].cost for card in ("lantern", "lightstone_gem", "spear"))
    assert gold - story.gold == full_price - HEROES["sevin", 3].light_discount


def test_the_light_discount_skips_other_cards_that_shine():
    prices = victorious_sevin().view.turn.prices
    assert [prices["flaming_sword"], prices["fireball"]] == [
        CARDS["flaming_sword"].cost,
        CARDS["fireball"].cost,
    ]


def test_a_free_light_card_does_not_spend_the_discount():
    story = victorious_sevin("barkeep").play(Use("barkeep", "lantern"))
    assert story.view.turn.prices["lantern"] == CARDS["lantern"].cost - HEROES["sevin", 3].light_discount


def test_the_light_discount_is_the_leader_s_alone():
    story = Story(second=("sevin", 3), hand=FIREBALLS, players=3)
    assert story.fight().won
    assert story.view.turn.prices["lantern"] == CARDS["lantern"].cost


def test_the_light_discount_ends_with_the_turn():
    story = victorious_sevin().play(EndTurn(), Rest())
    assert story.view.turn.prices["lantern"] == CARDS["lantern"].cost


def victim_of(thief, hand):
    story = Story(thief, 3, hand=FIREBALLS, players=2)
    story.state.players[1].hand = hand
    story.fight()
    return story.play(EndTurn())


def test_rob_takes_gold_for_one_turn():
    story = victim_of("loredan", ["lantern"]).play(Rest())
    assert story.gold == printed.gold("lantern") - HEROES["loredan", 3].rob
    story.play(EndTurn()).pass_turn().play(Rest())
    assert story.gold == printed.gold(*story.view.own.hand)


def test_rob_leaves_no_debt():
    story = victim_of("loredan", ["disease"]).play(Rest(), Buy(("rations",)))
    assert (story.gold, story.gained) == (0, pile("rations"))


@pytest.mark.parametrize("torches", [0, 1, 2])
def test_snuff_takes_light_for_one_turn(torches):
    story = victim_of("red_blade", ["torch"] * torches)
    assert story.fight().light == max(0, torches - HEROES["red_blade", 3].snuff)
    assert story.play(EndTurn()).view.seats[1].snuffed == 0


def test_the_last_seat_robs_the_first():
    story = Story("loredan", 3, hand=FIREBALLS, players=3)
    story.state.players.reverse()
    story.state.active = 2
    story.fight()
    assert [seat.robbed for seat in story.view.seats] == [HEROES["loredan", 3].rob, 0, 0]


@pytest.mark.parametrize("thief", ["loredan", "red_blade"])
@pytest.mark.parametrize("players", [1, 2])
def test_thieves_spare_their_own_side(thief, players):
    story = Story(thief, 3, hand=FIREBALLS, players=players, mode="coop")
    story.fight()
    assert {(seat.robbed, seat.snuffed) for seat in story.view.seats} == {(0, 0)}
