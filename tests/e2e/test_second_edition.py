"""The second edition's screens. Its numbers are read from the cards that ship, which tuning may change."""

import re

import pytest

from bot.demo.world import open_lobby
from tests.e2e.over_days.days import text_channel
from tests.e2e.staging import (
    BEARER,
    MIGHTY,
    at_turn,
    behind_more,
    editing,
    nothing_changes,
    options_of,
    public,
    state,
)
from thunderstone import paths
from thunderstone.content import load_catalogue
from thunderstone.engine.classic.game import Classic

CARDS = Classic().rules(load_catalogue(Classic(), paths.DATA / "classic")).catalogue
STEP = CARDS.dungeon("short", 2).points_per_ward
SLAYER = {"hall": [BEARER, "nixie"], "heroes": [("dwarf", 3)], "hand": MIGHTY * 2}


@pytest.fixture(autouse=True)
def without_pictures(world):
    world.channel = text_channel(world, "text-only")


def give_the_rival_a_lead(world, ward):
    """Just enough, as the round began, for that Ward."""
    lead = STEP * (ward - 1) + 1
    with editing(world) as staged:
        staged.round_scores = (0, lead)
        staged.players[1].trophies = ["fire_dragon"] * 3
    return lead


@pytest.mark.shipped_cards
async def test_the_village_that_the_lobby_shows_is_the_one_that_is_dealt(world):
    host, _ = await open_lobby(world, 2, dm=False)
    lobby = await host.tap(host.latest(), "Start")
    await host.tap(lobby, "Begin now")
    sold = lobby.text.partition("The village sells:** ")[2].splitlines()[0].split(", ")
    assert [each.rpartition(" (")[0] for each in sold] == [
        card.replace("_", " ").title() for card in state(world).market
    ]
    assert "Bring " in lobby.text


@pytest.mark.shipped_cards
async def test_a_pawnbroker_warns_that_a_rest_could_then_destroy_nothing(world):
    (me, _), _ = await at_turn(world, hand=["pawnbroker", "militia", "dagger"])
    resting = await me.command("rest")
    [pawning] = resting.menu("Use a card")["options"]
    assert pawning["description"].startswith("Gives up destroying cards.")
    assert resting.menu("Destroy")
    assert not (await me.choose(resting, "Use a card", "Use Pawnbroker")).menu("Destroy")


@pytest.mark.shipped_cards
async def test_every_panel_says_who_leads_and_your_own_ward_and_more_explains_it(world):
    (me, rival), _ = await at_turn(world)
    lead, top = give_the_rival_a_lead(world, ward=2), 3 * CARDS.monsters["fire_dragon"].vp
    line = f"👑 Player 2: **{top}** · You: **0**\n"
    line += f"-# You were {lead} points behind when this round began, so the Bearer has +2 HP"
    panel = await me.command("hand")
    assert line in panel.text
    assert f"you trailed the leader by {lead}" in (await me.tap(panel, "More")).text
    assert f"A Rest adds {CARDS.basics.rest_gold}." in (await me.tap(panel, "More")).text
    assert "You: **0**\n-# Behind as the round began: Bearer +2 HP" in (await me.tap(panel, "Rest")).text
    leaders = (await rival.command("hand")).text
    assert f"👑 You: **{top}** · Player 1: **0**" in leaders
    assert "Ward" not in leaders


@pytest.mark.shipped_cards
async def test_the_result_explains_the_ward_that_the_slayer_faced(world):
    (me, _), _ = await at_turn(world, **SLAYER)
    lead = give_the_rival_a_lead(world, ward=2)
    await me.command("attack", target="A")
    result = public(world)[-1].text
    assert f"whatever others score. The Bearer’s Ward was 2, for trailing by {lead}." in result


@pytest.mark.shipped_cards
async def test_under_points_a_slayer_who_trails_is_warned_and_the_top_score_wins(world):
    (me, _), _ = await at_turn(world, options={"mode": "points"}, **SLAYER)
    give_the_rival_a_lead(world, ward=1)
    question = await me.tap(await me.command("hand"), "Fight A: Sovereign and lose")
    assert "with a rival ahead of you" in question.text
    await me.tap(question, "Do it anyway")
    assert "Player 2 wins" in public(world)[-1].text
    assert "the top score wins" in public(world)[-1].text


@pytest.mark.shipped_cards
async def test_destroying_is_one_menu_on_a_rest_and_can_be_undone(world):
    hand = ["militia"] * 3 + ["disease", "nixie", "spear"]
    (me, _), panel = await at_turn(world, hand=hand)
    market = await me.tap(panel, "Fight A")
    assert market.menu("Destroy") is None
    market = await me.tap(await me.tap(market, "Undo"), "Rest")
    assert options_of(market, "Destroy") == ["Militia", "Militia", "Spear"]
    gone = await me.choose(market, "Destroy", "Militia", "Spear")
    assert gone.text.splitlines()[0] == market.text.splitlines()[0], "their gold can still be spent"
    assert (gone.menu("Destroy"), len(state(world).player.hand)) == (None, 4)
    await me.tap(gone, "Undo")
    assert sorted(state(world).player.hand) == sorted(hand)


@pytest.mark.shipped_cards
async def test_rest_with_destroy_does_both_or_neither(world):
    (me, _), _ = await at_turn(world, hand=["militia", "militia", "disease"])
    with nothing_changes(world):
        assert "cannot be destroyed" in (await me.command("rest", destroy="militia, disease")).text
    assert "Rested. Destroyed Militia." in (await me.command("rest", destroy="militia")).text
    await me.command("rest", destroy="militia")
    assert state(world).player.hand == ["disease"]


@pytest.mark.shipped_cards
async def test_a_plan_says_its_gold_and_what_to_destroy(world):
    (me, friend), _ = await at_turn(world)
    with editing(world) as staged:
        staged.players[1].hand = ["militia", "militia", "lantern"]
    plan = await friend.choose(await friend.command("plan"), "Fight", "No fight")
    gold = CARDS.cards["lantern"].gold + 2 * CARDS.cards["militia"].gold + CARDS.basics.rest_gold
    assert plan.menu(f"Buy, as gold allows (about {gold})")
    saved = await friend.tap(await friend.choose(plan, "On a Rest", "Militia ×2"), "Save")
    assert "On a Rest, destroy Militia." in saved.text
    await me.command("rest")
    await me.command("end")
    assert "It destroyed Militia ×2." in (await friend.command("hand")).text


async def help_and_terms(world):
    """What a table says of Rest and Ward, through More and through the commands."""
    (me, _), panel = await at_turn(world)
    rules = await behind_more(me, panel, "Rules")
    more = await me.tap(panel, "More")
    return [
        (await me.choose(rules, "Read about", "Rest")).text,
        (await me.choose(await me.command("help"), "Read about", "The Bearer")).text,
        (await me.choose(more, "Look up", "Ward")).text,
        (await me.command("card", name="rest")).text,
    ]


@pytest.mark.shipped_cards
async def test_help_states_the_second_editions_rules(world):
    rest, winning, ward, card = await help_and_terms(world)
    assert all(f"destroy up to {CARDS.basics.rest_destroys} cards" in each for each in (rest, card))
    assert all(f"1 for every {STEP} points" in each for each in (winning, ward))
    assert ("Competitive" in winning, "Co-op" in winning) == (True, False)


async def test_a_first_edition_game_keeps_its_own_help(world):
    rest, winning, ward, card = await help_and_terms(world)
    assert ("restocks once" in rest, "destroy" in rest + card) == (True, False)
    assert all("set by the size of the table" in each for each in (winning, ward))


@pytest.mark.shipped_cards
async def test_every_word_and_card_of_a_panel_can_be_looked_up_behind_more(world):
    (me, _), panel = await at_turn(world, hall=["eclipse", "rune_golem", "rot_sludge", "doom_outrider"])
    more = await me.tap(panel, "More")
    offered = options_of(more, "Look up")
    assert {
        "Dark",
        "No Magic (magic-immune)",
        "Harm",
        "Armour",
        "Party",
        "Disease",
        "Eclipse",
        "Torch",
    } <= set(offered)
    for thing in offered[::4]:
        page = await me.choose(more, "Look up", thing)
        assert (page.text.splitlines()[0], page.labels) == (f"### {thing}", ["Back"])


@pytest.mark.shipped_cards
async def test_no_hero_is_offered_with_an_unexplained_keyword_or_a_line_cut_short(world):
    lobby = await world.in_dm("Newcomer").command("new")
    heroes = {each["label"]: each["description"] for each in lobby.menu("Pick your hero")["options"]}
    assert [line for line in heroes.values() if re.search("Smite|Pierce|Rob|Snuff|Loot|…", line)] == []
    assert "Attack if Magic fails" in heroes["Elf"]
