"""A fight, tap by tap."""

from itertools import groupby

import pytest
from discord import ButtonStyle, ComponentType

from bot.demo import internals
from tests.e2e.abyss.staging import RULES, alt_text, begin, editing, give_profile, in_fight, read_all, state
from tests.e2e.staging import game, nothing_changes, options_of
from thunderstone.engine.abyss.enums import Status
from thunderstone.engine.chance import Chance, key_from_seed

PAIR = (("dock_cultist", 32), ("wall_rat", 15))


def cards(shown):
    """Each card's button in reading order, and whether it can be tapped."""
    buttons = shown.all(ComponentType.button)
    return [(each["label"], not each["disabled"]) for each in buttons if "⚡" in each["label"]]


async def test_one_tap_plays_a_card_at_the_target_and_its_place_goes_dead(world):
    me, shown = await in_fight(world, enemies=PAIR, pictures=True)
    give_profile(world, me, records={"soldier": {"runs": 1, "deepest": 7}})
    shown = await me.tap(shown, "Aim at B")
    before = cards(shown)
    shown = await me.tap(shown, "Strike")
    assert "**Strike**: Wall Rat B takes 6" in shown.text
    assert "B, Wall Rat (your target): HP 9 of 15" in alt_text(shown)
    assert "9/15" not in shown.text, "the picture says it"
    before[before.index(("Strike ⚡1 ⚔️6", True))] = ("✓ Strike ⚡1", False)
    assert cards(shown) == before

    shown = await me.tap(shown, "Defend")
    assert ("Heavy Blow ⚡2 ⚔️8 Weak 1", False) in cards(shown)
    assert shown.button("End turn")["style"] == ButtonStyle.secondary.value
    shown = await me.tap(shown, "Defend")
    assert shown.button("End turn")["style"] == ButtonStyle.primary.value
    assert state(world).fight.round == 1


async def test_end_turn_costs_what_it_says_and_a_second_tap_only_asks(world):
    me, shown = await in_fight(world)
    with editing(world) as staged:
        staged.body.statuses = {Status.POISON: 2}
    shown = await me.tap(shown, "Defend")
    [intent] = [line for line in shown.text.splitlines() if line.startswith("↳")]
    cost = int(intent.removeprefix("↳ Attacks for ").rstrip(".")) - 5 + 2
    assert shown.labels[-1] == f"End turn: −{cost} HP"
    async with internals.at_the_same_instant(world.env):
        await me.tap(shown, "End turn")
        await me.tap(shown, "End turn")
    assert (state(world).fight.round, state(world).body.hp) == (2, 50 - cost)
    assert "**Turn ends**: you take 2 (Poison)" in me.latest().text

    with nothing_changes(world):
        question = await me.tap(me.latest(), "End turn")
        assert "played no card" in question.text
        assert "repeat or out of date" in (await me.tap(shown, "Strike")).text
    assert "turn 3" in (await me.tap(question, "End it anyway")).text


async def test_the_recap_accounts_for_each_point_of_armor(world):
    me, shown = await in_fight(world, enemies=[("wall_rat", 15)])
    with editing(world) as staged:
        staged.body.block, staged.body.statuses = 50, {Status.ARMOR: 2}
    shown = await me.tap(await me.tap(shown, "Strike"), "End turn")
    most, each = RULES.book.mechanics.armor_most, RULES.book.mechanics.armor_block
    assert f"your Armor fades 2→1; you get {most} Armor (1 for every {each} unused Block)" in shown.text
    assert f"Armor {1 + most}" in shown.text


@pytest.mark.parametrize("other", ["covering_fire", "shield_bash", "heavy_blow", "block", "dig_in"])
async def test_copies_of_a_card_have_neighbouring_buttons(world, other):
    _, shown = await in_fight(world, hand=["strike", other, "defend", "strike", "defend"])
    names = [label.partition(" ⚡")[0] for label, _ in cards(shown)]
    assert (len(names), len(list(groupby(names)))) == (5, 3)


async def test_each_winning_button_says_so_and_stands_out(world):
    _, shown = await in_fight(world, enemies=[("wall_rat", 1)])
    buttons = [each for each in shown.all(ComponentType.button) if each["style"] == ButtonStyle.primary.value]
    assert [each["label"].split()[0] for each in buttons] == ["Heavy", "Strike", "Strike"]
    assert all(each["label"].endswith("Wins") for each in buttons)


async def test_a_crowded_row_keeps_its_cards_names(world):
    hand = ["covering_fire", "shield_bash", "hold_the_line", "buckshot", "buckshot"]
    _, shown = await in_fight(world, hand=hand, enemies=PAIR)
    names = {label.partition(" ⚡")[0] for label, _ in cards(shown)}
    assert names == {"Covering Fire", "Shield Bash", "Hold the Line", "Buckshot"}
    assert shown.button("Buckshot")["label"].endswith(" all")


async def test_a_fatal_end_turn_asks_while_a_card_can_be_played(world):
    me, shown = await in_fight(world, hp=1)
    shown = await me.tap(shown, "Strike")
    with nothing_changes(world):
        assert "You would die" in (await me.tap(shown, "End turn: 💀")).text


async def test_a_run_whose_turns_end_by_themselves_can_switch_that_off(world):
    me, shown = await in_fight(world, hand=["strike"])
    assert (await me.tap(shown, "More")).menu("Turns end") is None
    with editing(world) as staged:
        staged.auto_end = True
    shown = await me.choose(await me.tap(shown, "More"), "Turns end", "I end each turn myself")
    assert "turn 1" in (await me.tap(shown, "Strike")).text


async def test_the_tips_outlast_a_run_given_up_at_once_but_not_three_floors(world):
    me, shown = await begin(world)
    await me.tap(await me.command("abyss abandon"), "Abandon")
    shown = await me.tap(await me.command("abyss new"), "Start as the Soldier")
    assert "**Buttons play cards**" in shown.text
    give_profile(world, me, records={"soldier": {"runs": 1, "deepest": 3}})
    assert "💡" not in (await me.command("abyss play")).text


async def test_the_first_fight_explains_armor_only_once_it_shows(world):
    me, shown = await in_fight(world, hand=["strike", "block"], enemies=[("wall_rat", 15)], pictures=True)
    shown = await me.tap(shown, "Strike")
    assert "**Armor**" not in shown.text
    assert "**Armor**: cuts" in (await me.tap(shown, "Parry")).text


async def test_a_crowded_first_fight_still_has_its_tip_and_the_heros_rule_follows_with_the_reward(world):
    hand = ["covering_fire", "shield_bash", "block", "field_dressing", "bayonet_charge"]
    me, shown = await in_fight(world, hand=hand, enemies=[("wall_rat", 1)] * 2, pictures=True)
    assert "**Buttons play cards**" in shown.text
    with editing(world) as staged:  # a rare offer has so many keywords that the rule finds no room
        staged.chance = Chance(key_from_seed("0"))
    reward = await me.tap(await me.tap(shown, "Cover"), "Shield")
    assert "💡 **Armor** —" in reward.text


async def test_a_choice_of_discard_outlasts_a_restart(world):
    me, shown = await in_fight(world, hand=["steady_nerves", "strike"])
    shown = await me.tap(shown, "Steady Nerves")
    await world.restart()
    assert options_of(shown, "Steady Nerves: discard") == options_of(await me.command("abyss play"), "Steady")
    assert "discard Strike" in (await me.choose(me.latest(), "Steady Nerves", "Strike")).text


async def test_a_card_that_comes_to_nothing_is_played_like_any_other(world):
    me, shown = await in_fight(world)
    with editing(world) as staged:
        staged.body.statuses = {Status.STRENGTH: -9}
    shown = await me.tap(await me.command("abyss play"), "Strike ⚡1 ⚔️0")
    assert "32/32" in shown.text
    assert "**Discard (1)**\n-# Strike" in await read_all(
        me, await me.tap(await me.tap(shown, "Inspect"), "Piles")
    )


async def test_every_status_shows_on_both_sides_and_is_explained(world):
    me, _ = await in_fight(world)
    with editing(world) as staged:
        staged.body.statuses, staged.fight.enemies[0].statuses = (
            dict.fromkeys(Status, 2),
            dict.fromkeys(Status, 3),
        )
    shown = await me.command("abyss play")
    explained = await read_all(me, await me.tap(await me.tap(shown, "Inspect"), "Enemies"))
    for status in map(str.title, Status):
        assert f"{status} 2" in shown.text
        assert f"{status} 3" in shown.text
        assert f"**{status}** —" in explained


@pytest.mark.parametrize("dm", [True, False])
async def test_the_killing_blow_and_play_together_give_one_reward(world, dm):
    me, shown = await in_fight(world, enemies=[("wall_rat", 1)], dm=dm)
    async with internals.at_the_same_instant(world.env):
        await me.tap(shown, "Strike")
        await me.command("abyss play")
    won = state(world)
    assert (game(world)["version"], won.gold) == (1, 50 + won.stop.gold)
    with nothing_changes(world):
        reward = await me.command("abyss play")
        await me.tap(shown, "Strike")
    card = options_of(reward, "Take a card")[0]
    async with internals.at_the_same_instant(world.env):
        await me.choose(reward, "Take a card", card)
        await me.choose(reward, "Take a card", card)
    assert len(state(world).deck) == 11
