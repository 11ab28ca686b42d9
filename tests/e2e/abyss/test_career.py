"""The codex, talents and records."""

import pytest

from bot.demo import internals
from tests.e2e.abyss.staging import begin, give_profile, pages_of, profile, read_all, state, text_only, use
from tests.e2e.staging import nothing_changes, options_of


async def suggestions(phone, typed):
    choices = await phone.actor.autocomplete(phone.channel, "abyss codex", "name", typed)
    return {choice["name"]: choice["value"] for choice in choices}


async def test_the_codex_finds_a_name_in_any_language(world):
    me = world.member("Reader")
    for typed in ("touch of", "深淵之觸", "深渊之触"):
        assert list(await suggestions(me, typed)) == ["Touch of the Abyss · card"]
    [value] = (await suggestions(me, "touch of")).values()
    entry = await me.command("abyss codex", name=value)
    assert entry.ephemeral
    assert "Spell. Deal 3 damage. Apply 2 Poison." in entry.text
    assert "Spell. Deal 5 damage. Apply 3 Poison." in entry.text
    assert len(entry.stored.attachments) == 1

    await text_only(me)
    for typed in ("TOUCH OF THE ABYS", "Touch of the Abyss · card", "深渊之触+"):
        assert (await me.command("abyss codex", name=typed)).text == entry.text
    both = (await me.command("abyss codex", name="格挡")).text
    assert "Parry · card" in both
    assert "Block · keyword" in both
    assert "could be" in (await me.command("abyss codex", name="blood")).text
    assert "@everyone" not in (await me.command("abyss codex", name="@everyone")).text


async def test_an_enemy_enters_the_codex_once_met(world):
    me, shown = await begin(world, dm=False)
    met = state(world).met.enemies[0].replace("_", " ").title()
    stranger = world.member("Stranger")
    assert [label for label in await suggestions(stranger, met) if met in label] == []
    assert "once you have met them" in (await stranger.command("abyss codex", name="Shoggoth")).text
    assert "Shoggoth" not in (await use(stranger, await stranger.command("abyss codex"), "enemy")).text

    assert list(await suggestions(me, met)) == [f"{met} · enemy"]
    front = await me.tap(await me.tap(shown, "More"), "Codex")
    assert front.id != shown.id
    shelf = await me.choose(front, "Browse", "Enemies (1/")
    assert "Attacks for" in (await me.choose(shelf, "Open an entry", met)).text


async def test_the_sections_hold_every_card_and_help_has_the_advice_on_decks(world):
    me = await text_only(world.member("Reader"))
    front, cards = await me.command("abyss codex"), set()

    async def entries(section):
        pages = await pages_of(me, await me.choose(front, "Browse", section))
        return {entry for page in pages for entry in options_of(page, "Open an entry")}

    for shelf in options_of(front, "Browse"):
        if shelf.startswith(("Cards", "Curses")):
            cards |= await entries(shelf)
    assert len(cards) == 131
    assert len(await entries("Keywords")) == 21
    advice = await me.choose(await me.tap(front, "How to play"), "Read about", "Building a deck")
    assert "Strikes, Defends, Curses" in advice.text


async def test_a_talent_is_paid_for_once_and_goes_into_the_next_run(world):
    me = await text_only(world.in_dm("Diver"))
    give_profile(world, me, echoes=25, earned=25)
    tree = await me.command("abyss talents")
    async with internals.at_the_same_instant(world.env):
        await me.choose(tree, "Unlock", "Nest Egg")
        await me.choose(tree, "Unlock", "Nest Egg")
    assert (profile(world).echoes, profile(world).unlocked) == (15, ("nest_egg",))

    tree = me.latest()
    assert [each for each in options_of(tree, "Unlock") if "10 Echoes" not in each] == []
    assert "🔒 **Regular** · 20 Echoes" in (await me.tap(await me.command("abyss talents"), "Fortune")).text
    tree = await me.choose(await me.choose(tree, "Unlock", "Hardy"), "Choose up to 4", "Nest Egg")
    assert "⬜ **Hardy**" in tree.text
    await use(me, await me.command("abyss new"), "soldier")
    assert (state(world).talents, state(world).gold) == (("nest_egg",), 60)

    await me.choose(tree, "Choose up to 4")
    assert (profile(world).active, state(world).talents) == ((), ("nest_egg",))


async def test_records_and_stats_show_each_heros_deepest_win(world):
    me = await text_only(world.in_dm("Diver"))
    records = {
        hero: {"runs": 5, "wins": wins, "clean_wins": wins // 2, "deepest": 9, "won_depth": max(0, wins - 1)}
        for wins, hero in enumerate(("rogue", "zealot", "soldier", "engineer"))
    }
    give_profile(world, me, records=records)
    stats = (await me.command("stats")).text
    assert "**In all** · 20 runs · 6 wins · 2 without a retry" in stats
    assert "Deepest Depth won: Engineer 2, Soldier 1, Zealot 0" in stats
    assert "Rogue" not in stats

    lobby = await me.command("abyss new")
    about = {each["label"]: each["description"] for each in lobby.menu("Pick your hero")["options"]}
    assert about["Engineer"].endswith("· up to Depth 3")
    listed = (await me.tap(lobby, "Records")).text
    assert "**Engineer** · won Depth 2\n-# 5 runs · 3 wins" in listed
    assert "**Rogue**\n-# 5 runs · 0 wins · best: 9 floors" in listed


async def test_a_newcomer_is_offered_a_hero_and_never_sees_a_depth(world):
    me = await text_only(world.in_dm("Diver"))
    lobby = await me.command("abyss new")
    fight = await me.tap(lobby, "Start as the Soldier")
    assert (state(world).hero, state(world).depth) == ("soldier", 0)
    pages = [await me.tap(fight, "More"), await me.tap(await me.tap(fight, "Inspect"), "You")]
    for shown in (lobby, fight, *pages, await me.command("stats")):
        assert "Depth" not in str(shown.stored.components)


@pytest.mark.parametrize("dm", [True, False])
async def test_a_hero_who_has_won_chooses_a_depth_and_no_other_does(world, dm):
    me = await text_only(world.in_dm("Diver") if dm else world.member("Diver"))
    give_profile(world, me, records={"rogue": {"runs": 2, "wins": 2, "deepest": 21, "won_depth": 1}})
    lobby = await me.command("abyss new")
    with nothing_changes(world):
        depths = await use(me, lobby, "rogue")
        assert [each["value"] for each in depths.menu("Or begin")["options"]] == ["2", "1", "0"]
        assert (await me.tap(depths, "Back")).menu("Pick your hero")
        locked = {**depths.button("Begin at Depth 2")}
        locked["custom_id"] = locked["custom_id"].removesuffix("2") + "3"
        assert "Win the Depth before it" in (await me.operate(depths, locked)).text
    fight = await me.tap(depths, "Begin at Depth 2")
    assert (state(world).hero, state(world).depth) == ("rogue", 2)
    assert "Depth 2 · Act 1" in fight.text
    rules = await read_all(me, await me.tap(await me.tap(fight, "Inspect"), "You"))
    assert [f"**{depth} · " in rules for depth in (1, 2, 3)] == [True, True, False]
    with nothing_changes(world):
        await me.choose(depths, "Or begin", "Depth 0")
    assert profile(world).chosen_depths == {"rogue": 2}

    lobby = await me.tap(await me.command("abyss new"), "Abandon and start anew")
    await me.choose(await use(me, lobby, "rogue"), "Or begin", "Depth 0")
    lobby = await me.tap(await me.command("abyss new"), "Abandon and start anew")
    await use(me, lobby, "zealot")
    assert [(state(world, run).hero, state(world, run).depth) for run in (2, 3)] == [
        ("rogue", 0),
        ("zealot", 0),
    ]
