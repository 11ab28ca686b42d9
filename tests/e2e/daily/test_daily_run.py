"""Beginning, resuming and ending the day's run, beside a player's other games."""

import asyncio
import threading

import pytest

from bot.demo import internals
from bot.games import GAMES
from tests.e2e.daily.runs import (
    GRACE_HOURS,
    another_server,
    begin,
    boards,
    finish,
    joining,
    midnight,
    pass_turn,
    places,
    play,
    run_of,
    wait_until,
)
from tests.e2e.over_days.days import HOUR, in_dm, outage
from tests.e2e.over_days.test_damage import problems
from tests.e2e.staging import BEARER, MIGHTY, at_turn, game, nothing_changes, public, sql, start, state
from thunderstone.tables.daily import deals


def dealt(world, phone):
    position = state(world, run_of(world, phone)["id"])
    return position.market, position.hall, position.deck, position.bearer, position.player.hand


async def test_everybody_gets_the_same_normal_short_deal_whichever_hero_they_pick(world):
    ann, bo = world.member("Ann"), world.in_dm("Bo")
    lobbies = [await each.command("daily") for each in (ann, bo)]
    assert lobbies[0].ephemeral
    assert lobbies[0].menu("Pick")["options"] == lobbies[1].menu("Pick")["options"]
    assert f"Begin by <t:{midnight(2)}:t>" in lobbies[0].text
    assert f"<t:{midnight(2) + GRACE_HOURS * HOUR}:R>" in lobbies[0].text
    await begin(ann, 0, lobbies[0])
    await begin(bo, 3, lobbies[1])
    assert dealt(world, ann) == dealt(world, bo)
    assert state(world, 1).player.heroes != state(world, 2).player.heroes
    assert (state(world).config.difficulty, state(world).config.length) == ("normal", "short")


async def test_the_deal_is_chosen_once_and_off_the_event_loop_when_several_ask_at_once(world, monkeypatch):
    threads, choose = [], deals.choose_deal

    def watched(*arguments):
        threads.append(threading.current_thread())
        return choose(*arguments)

    monkeypatch.setattr(deals, "choose_deal", watched)
    ann, bo = world.member("Ann"), world.member("Bo")
    async with internals.at_the_same_instant(world.env):
        await asyncio.gather(
            *(each.actor.slash(world.channel, "thunderstone daily") for each in (ann, ann, bo))
        )
    assert len(threads) == 1
    assert threads != [threading.current_thread()]
    assert (len(sql(world, "SELECT * FROM games")), len(boards(world))) == (2, 1)


async def test_one_run_follows_its_player_from_a_server_to_a_dm_and_to_another_server(world):
    ann = world.member("Ann")
    await begin(ann)
    for turn, phone in enumerate([in_dm(world, ann), joining(world, ann, another_server(world)), ann], 1):
        await phone.command("daily")
        await pass_turn(phone)
        assert [each["turn"] for each in sql(world, "SELECT turn FROM games")] == [turn]


async def test_undo_works_as_usual(world):
    ann = world.member("Ann")
    await begin(ann)
    before = game(world)["snapshot"]
    await ann.tap(await ann.command("rest"), "Undo")
    assert (game(world)["snapshot"], game(world)["version"]) == (before, 2)


async def test_it_leaves_a_solo_game_in_the_same_dm_alone_and_commands_mean_the_one_on_screen(world):
    [me], _ = await at_turn(world, 1, dm=True)
    solo = game(world)
    await begin(me)
    await pass_turn(me)
    assert (game(world, 1), game(world, 2)["turn"]) == (solo, 1)
    await me.command("hand", game="1")
    await pass_turn(me)
    assert (game(world, 1)["turn"], game(world, 2)["turn"]) == (1, 1)
    assert "Daily dungeon · Jan 1, 2026" in (await me.command("games")).text


async def test_new_neither_offers_to_abandon_it_nor_stops_at_it(world):
    me = world.in_dm("Ann")
    await begin(me)
    assert "Abandon" not in str((await me.command("new")).labels)
    await start(me)
    assert [game(world, each)["status"] for each in (1, 2)] == ["running", "running"]
    assert game(world, 2)["key"] != game(world, 1)["key"]


async def test_it_is_not_in_the_way_of_a_channels_games(world):
    ann, bo, cy = (world.member(name) for name in ("Ann", "Bo", "Cy"))
    await bo.command("daily")
    assert "Daily dungeon" not in (await bo.command("join")).text
    await ann.command("new")
    await start(ann)
    await ann.tap(await ann.command("leave"), "Abandon")
    await wait_until(world, 1, 1)
    await play(world, bo)
    assert "game 2" in (await cy.command("table")).text  # the last one that Cy may see


async def test_a_run_begun_before_midnight_can_be_finished_in_the_grace_and_counts_for_its_day(world):
    ann = world.member("Ann")
    await wait_until(world, 1, 23)
    await begin(ann)
    await wait_until(world, 2, GRACE_HOURS - 0.01)
    choice = await ann.command("daily")
    assert choice.labels == ["Finish yesterday’s", "Today’s dungeon"]
    await ann.tap(choice, "Finish")
    result = await finish(world, ann)
    assert "Jan 1, 2026" in result.text
    assert places(boards(world)[0]) == ["#1 Ann · 🏆 8"]
    assert "Jan 2, 2026" in (await ann.tap(result, "Today’s dungeon")).text
    assert game(world, 2)["key"] != game(world, 1)["key"]


@pytest.mark.parametrize("command", ["end", "undo"])
async def test_no_move_is_taken_after_the_grace_even_before_the_clock_has_noticed(world, command):
    ann = world.member("Ann")
    await begin(ann)
    await ann.command("rest")
    world.env.bot.get_cog("Clock").stop()
    await wait_until(world, 2, GRACE_HOURS)
    with nothing_changes(world):
        assert "runs have closed" in (await ann.command(command)).text


async def test_a_lobby_kept_open_cannot_begin_once_the_deal_is_public(world):
    ann = world.in_dm("Ann")
    lobby = await ann.command("daily")
    world.env.bot.get_cog("Clock").stop()
    await wait_until(world, 2, GRACE_HOURS)
    with nothing_changes(world):
        assert "runs have closed" in (await begin(ann, lobby=lobby)).text


async def test_downtime_over_the_close_ends_the_run_quietly_and_the_next_day_opens(world):
    ann = world.member("Ann")
    await begin(ann)
    await outage(world, 24 + GRACE_HOURS + 1)
    assert game(world)["status"] == "cancelled"
    [board] = public(world)
    assert ("final" in board.text, "still playing" in board.text) == (True, False)
    assert "was not finished" in (await ann.command("hand")).text
    assert "Jan 2, 2026" in (await ann.command("daily")).text


async def test_the_result_gives_the_place_the_streak_and_a_summary_with_no_cards(world):
    ann, bo, cy = world.member("Ann"), world.member("Bo"), world.in_dm("Cy")
    await play(world, bo, dragons=2)
    await play(world, cy, dragons=3)
    sql(world, "UPDATE daily_deals SET won = 1, score = 10")
    result = await play(world, ann, dragons=1)
    assert "**#2** of 2 on this server\n**#3** of 3 overall" in result.text
    assert f"<t:{midnight(2)}:R>" in result.text
    assert "Rematch" not in result.labels
    shared = await ann.tap(result, "Share")
    title, score, squares, computer = shared.stored.content.splitlines()
    assert (title, score) == ("⚡ Thunderstone daily · Jan 1, 2026", "🏆 Won with 12 · 🔥 1-day streak")
    assert (len(squares), computer) == (5, "🤖 Ahead of the computer (🏆 10)")
    assert shared.ephemeral
    assert places(await ann.tap(result, "Board")) == places(boards(world)[0])


async def test_stats_keep_the_best_and_the_streak_apart_from_other_games(world):
    ann = world.member("Ann")
    for day, result in enumerate([{"dragons": 1}, {"won": False, "dragons": 9}], 1):
        await wait_until(world, day, 12)
        await play(world, ann, **result)
    await wait_until(world, 3, 23)
    stats = (await ann.command("stats")).text
    assert "won 1 of 2 · best 🏆 12" in stats
    assert "Streak 2 · longest 2" in stats
    assert ("**Solo:**" in stats, "No finished game" in stats) == (False, False)
    await wait_until(world, 4)
    assert "Streak 0 · longest 2" in (await ann.command("stats")).text
    assert "🔥 1-day streak" in (await play(world, ann)).text


async def test_after_the_day_its_deal_is_practice_with_hint_and_counts_for_nothing(world):
    ann, bo = world.member("Ann"), world.member("Bo")
    await begin(ann)
    original = dealt(world, ann)
    await finish(world, ann)
    await wait_until(world, 2, GRACE_HOURS)
    [board] = boards(world)
    assert "Hint" in (await begin(bo, lobby=await bo.tap(board, "Play it as practice"))).labels
    assert dealt(world, bo) == original
    await bo.tap(board, "Play it as practice")  # resumes it
    result = await finish(world, bo, dragons=5)
    assert ("Practice" in result.text, "#1" in result.text, "Share" in result.labels) == (True, False, False)
    assert boards(world)[0].text == board.text
    stats = (await bo.command("stats")).text
    assert ("**Daily dungeon:**" in stats, "**Solo:**" in stats) == (False, False)
    await bo.tap(result, "Play it as practice")
    assert [each["kind"] for each in sql(world, "SELECT kind FROM games")] == [
        "daily",
        "practice",
        "practice",
    ]
    assert "Practise Jan 1, 2026" in (await bo.command("daily")).labels


@pytest.mark.parametrize(
    ("locale", "heading", "place"),
    [("zh-TW", "每日地牢", "本伺服器**第 1 名**"), ("zh-CN", "每日地牢", "本服务器**第 1 名**")],
)
async def test_it_speaks_the_players_language(world, locale, heading, place):
    ann = world.member("Ann")
    with internals.client_language(locale):
        result = await play(world, ann)
    assert f"{heading} · 2026年1月1日" in result.text
    assert place in result.text
    assert "**第 1 名 Ann**" in public(world)[0].text


@pytest.mark.parametrize("damage", ["key = 'x'", "options = '{'", "score = x'7b00'"])
async def test_check_names_a_damaged_deal_and_it_is_derived_again(world, damage):
    ann = world.member("Ann")
    await begin(ann)
    [before] = sql(world, "SELECT * FROM daily_deals")
    sql(world, f"UPDATE daily_deals SET {damage}")
    assert "the daily dungeon of 2026-01-01" in await problems(world, [GAMES[0].load()])
    assert "To beat" in (await ann.command("daily")).text
    assert sql(world, "SELECT * FROM daily_deals") == [before]


async def test_another_solo_games_result_leads_to_it(world):
    [me], _ = await at_turn(world, 1, hall=[BEARER], heroes=[("dwarf", 3)], hand=MIGHTY)
    result = await me.command("attack", target="A")
    assert "Daily dungeon · Jan 1, 2026" in (await me.tap(result, "Try the daily dungeon")).text
