"""The guided game, help, sums, the glossary and records."""

import re

import pytest

from bot.demo import internals
from tests.e2e.guide import do_as_told
from tests.e2e.staging import (
    BEARER,
    MIGHTY,
    arrange,
    at_turn,
    behind_more,
    editing,
    game,
    options_of,
    sql,
    start,
)

LESSON = re.compile(r"🎓 \*\*([\w ]+)")


@pytest.mark.shipped_cards
async def test_a_newcomer_who_does_just_what_the_guide_says_learns_each_idea_once_and_wins(world):
    me = world.in_dm("Newcomer")
    lobby = await me.command("new")
    assert "New here?" in lobby.text
    panel, taught = await me.tap(lobby, "Guided game"), {}
    await world.restart()
    while "👉" in panel.text:
        lessons = LESSON.findall(panel.text)
        assert len(lessons) <= 1
        for lesson in lessons:
            taught.setdefault(lesson, set()).add(game(world, 2)["turn"])
        assert "Par" in taught or not re.search(r"\bPar\b|Ward", panel.text)
        panel = await do_as_told(me, panel)
    assert "You win" in panel.text
    assert list(taught)[:3] == ["Fight", "Shopping", "Dark"]
    assert {
        "The goal",
        "Dark",
        "Levels",
        "Rest",
        "Force",
        "Trophies",
        "Par",
        "The Bearer",
        "Disease",
        "Destroying",
    } <= set(taught)
    assert all(len(turns) == 1 for turns in taught.values())
    assert len(me.messages()) == 1
    assert "No finished game yet" in (await me.command("stats")).text
    assert "</thunderstone new:" in panel.text
    again = await me.tap(panel, "Play without the guide")
    assert ("Normal · Short" in again.text, "New here?" in again.text) == (True, False)
    assert "Guided game" in (await me.tap(again, "More")).labels


async def test_the_guide_can_be_skipped_before_or_during_the_game(world):
    hurried, curious = world.in_dm("Hurried"), world.in_dm("Curious")
    assert "🎓" not in (await hurried.choose(await hurried.command("new"), "Pick your hero", "Elf")).text
    panel = await curious.tap(await curious.command("new"), "Guided game")
    assert "🎓 **Fight" in (await curious.tap(await curious.tap(panel, "More"), "Back")).text
    panel = await behind_more(curious, panel, "Skip the lessons")
    assert not re.search("🎓|👉", panel.text + (await curious.tap(panel, "Rest")).text)


async def test_the_guide_button_makes_one_game_and_never_replaces_a_run(world):
    me = world.in_dm("Newcomer")
    lobby = await me.command("new")
    async with internals.at_the_same_instant(world.env):
        await me.tap(lobby, "Guided game")
        await me.tap(lobby, "Guided game")
    assert [row["status"] for row in sql(world, "SELECT status FROM games")] == ["cancelled", "running"]
    assert "Your turn" in me.latest().text

    other = world.in_dm("Other")
    lobby = await other.command("new")
    await other.tap(lobby, "Random hero")
    assert "already begun" in (await other.tap(lobby, "Guided game")).text


async def test_help_is_one_short_screen_with_every_topic_behind_it(world):
    me = world.member("Reader")
    overview = await me.command("help")
    assert len(overview.text) < 600
    topics = options_of(overview, "Read about")
    assert len(topics) == 8
    for topic in topics:
        page = await me.choose(overview, "Read about", topic)
        assert (page.id, page.text.splitlines()[0]) == (overview.id, f"## {topic}")
    assert "game-icons.net" in page.text
    assert (await me.choose(page, "Read about", "⚡")).text == overview.text


async def test_a_battles_sum_can_be_read_by_its_player_and_by_others(world):
    hall = ["grey_ooze"] * 4 + ["white_dragon"]
    (me, rival), _ = await at_turn(world, hall=hall, hand=["spear", "torch"])
    market = await me.tap(await me.command("attack", target="E", cards="spear, torch"), "Do it anyway")
    more = await me.tap(market, "More")
    steps = [
        "**Party:** Sevin I with Torch, Spear",
        "Party of 1 · Force 5 · Light 1",
        "+2 Attack from heroes, food and trophies",
        "+2 Attack from weapons",
        "−3 for Dark that your Light does not cover",
        "**= 1 damage against HP",
    ]
    told = (await me.tap(more, "Last fight")).text
    assert ("\n".join(steps) in told, "Dark 4" in told) == (True, True)  # its own 2, and 2 for the back row
    assert "\n".join(steps) in (await rival.tap(await rival.command("log"), "Last fight")).text
    await me.command("undo")
    assert "it was ignored" in (await me.tap(more, "Last fight")).text


async def test_card_explains_terms_and_pictures_cards(world):
    me = world.member("Reader")
    assert "### Ward\nThe Bearer’s Ward is extra damage" in (await me.command("card", name="ward")).text
    assert "### Casualty Pile" in (await me.command("card", name="casuality pile")).text
    assert "### Net score" in (await me.command("card", name="淨分")).text
    for thing in ("torch", "dwarf", "nixie"):
        [picture] = (await me.command("card", name=thing)).stored.attachments
        assert thing.title() in picture["description"]
    assert "Nothing is called" in (await me.command("card", name="qqq")).text


async def test_stats_count_finished_games_but_no_practice(world):
    me, rival = world.member("Me"), world.member("Rival")

    async def play(*guests, trophies=(), turns=0, win=True, **options):
        await me.command("new", **options)
        for guest in guests:
            await guest.command("join")
        await start(me)
        [latest] = sql(world, "SELECT max(id) AS id FROM games")
        arrange(world, latest["id"], hall=[BEARER], heroes=[("dwarf", 3)], hand=MIGHTY)
        with editing(world, latest["id"]) as staged:
            staged.player.trophies, staged.turns_played = list(trophies), turns
        if win:
            await me.command("attack", target="A")
        else:
            await me.tap(await me.tap(await me.command("rest"), "Do it anyway"), "End turn")

    await play(trophies=["white_dragon"])
    await play()
    await play(win=False, trophies=["white_dragon"] * 9)
    await play(trophies=["white_dragon"] * 9, seed="practice")
    await play(difficulty="legendary", turns=14)
    await play(rival, difficulty="legendary", mode="coop", turns=22)
    await play(rival)

    stats = await me.command("stats")
    mine = stats.text + (await me.tap(stats, "Bests")).text
    assert "**Solo:** won 3 of 4\n**Co-op:** won 1 of 1\n**Competitive:** won 1 of 1" in mine
    assert "Normal · Short: net score **13**\nLegendary · Short: net score **8**" in mine
    assert "**12 rounds** · Legendary · Short · 2 players" in mine
    assert "**Competitive:** won 0 of 1" in (await rival.command("stats")).text
