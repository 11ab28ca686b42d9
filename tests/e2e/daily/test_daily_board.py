"""A server's one message a day."""

import discord
import pytest

from tests.e2e.daily.runs import (
    GRACE_HOURS,
    another_server,
    begin,
    boards,
    finish,
    forget,
    joining,
    places,
    play,
    wait_until,
)
from tests.e2e.over_days.days import POSTS, in_channel, in_dm, text_channel, wait
from tests.e2e.staging import public, sql
from thunderstone.tables.daily import boards as board_rules

EDITS = ("PATCH", "/channels/*/messages/*")


async def test_wins_come_first_then_the_score_and_ties_share_a_place(world):
    await begin(world.member("Flo"))
    sql(world, "UPDATE daily_deals SET won = 1, score = 10")
    runs = {"Ann": (False, 9), "Bo": (True, 0), "Cy": (True, 1), "Di": (True, 1)}
    for name, (won, dragons) in runs.items():
        await play(world, world.member(name), won=won, dragons=dragons)
    [board] = public(world)
    assert board.text.replace("*", "").splitlines()[1:-1] == [
        "#1 Cy · 🏆 12",
        "#1 Di · 🏆 12",
        "🤖 Computer · 🏆 10",
        "#3 Bo · 🏆 8",
        "#4 Ann · ☠️ 28",  # nine dragons, less the Bearer's escape
        "1 still playing",
    ]


async def test_it_pings_nobody_and_takes_names_as_text(world):
    await play(world, world.member("@everyone <@1> **x"))
    [board] = public(world)
    assert "@\u200beveryone \\<@\u200b1\\> \\*\\*x" in board.text
    assert (board.stored.ping_user_ids, board.stored.attachments) == ([], [])
    assert discord.MessageFlags._from_value(board.stored.flags).suppress_notifications


async def test_it_lists_only_the_leaders_and_counts_the_rest(world, monkeypatch):
    monkeypatch.setattr(board_rules, "LEADERS_SHOWN", 1)
    await play(world, world.member("Ann"), dragons=1)
    result = await play(world, world.member("Bo"))
    assert places(boards(world)[0]) == ["#1 Ann · 🏆 12"]
    assert "1 more finished" in boards(world)[0].text
    assert "**#2** of 2" in result.text


async def test_a_run_in_a_dm_reaches_only_the_servers_where_its_player_asks(world):
    ann, elsewhere = world.member("Ann"), another_server(world)
    await begin(joining(world, world.member("Bo"), elsewhere))
    joining(world, ann, elsewhere)
    await play(world, in_dm(world, ann))
    assert public(world) == []
    assert "**#1** of 1 on this server" in (await ann.command("daily")).text
    assert places(boards(world)[0]) == ["#1 Ann · 🏆 8"]
    assert places(boards(world, elsewhere)[0]) == []


async def test_its_button_begins_a_run_in_private_and_other_channels_get_no_second_board(world):
    await begin(world.member("Ann"))
    bo, other = world.member("Bo"), text_channel(world, "other")
    assert (await bo.tap(boards(world)[0], "Today’s dungeon")).ephemeral
    await play(world, in_channel(world, world.member("Cy"), other))
    assert (len(public(world)), public(world, other)) == (1, [])
    assert "2 still playing" in boards(world)[0].text


async def test_from_a_thread_it_goes_to_the_threads_channel(world):
    world.env.backend.create_thread(world.channel.id, "a game", world.guild.owner.id)
    await world.env.settle()
    [thread] = world.channel.threads
    await begin(in_channel(world, world.member("Ann"), thread))
    assert (len(boards(world)), public(world, thread)) == (1, [])


async def test_it_keeps_to_the_servers_channels_and_language(world):
    games = text_channel(world, "games")
    sql(
        world,
        "INSERT INTO servers (guild_id, language, channels) VALUES (?, 'zh-TW', ?)",
        world.guild.id,
        f"[{games.id}]",
    )
    await begin(world.member("Ann"))
    assert public(world) == []
    assert "每日地牢" in public(world, games)[0].text


@pytest.mark.parametrize("from_a_post", [True, False])
async def test_an_allowed_forum_gets_it_only_in_the_post_where_someone_plays(world, from_a_post):
    forum, games = world.guild.create_forum_channel("forum"), text_channel(world, "games")
    world.env.backend.create_thread(forum.id, "a post", world.guild.owner.id)
    await world.env.settle()
    [post] = forum.threads
    query = "INSERT INTO servers (guild_id, channels) VALUES (?, ?)"
    sql(world, query, world.guild.id, f"[{forum.id}, {games.id}]")
    await begin(in_channel(world, world.member("Ann"), post if from_a_post else world.channel))
    assert [len(boards(world, each)) for each in (post, games)] == ([1, 0] if from_a_post else [0, 1])


async def test_where_the_bot_may_not_post_play_goes_on_and_the_next_channel_gets_the_board(world):
    ann, other = world.member("Ann"), text_channel(world, "other")
    world.env.inject_error(*POSTS, status=403, code=50013)
    result = await play(world, ann)
    await wait(world, 2)
    assert public(world) == []
    assert places(await ann.tap(await ann.command("hand"), "Board")) == ["#1 Ann · 🏆 8"]
    assert "#1" in result.text
    await in_channel(world, ann, other).command("daily")
    assert places(boards(world, other)[0]) == ["#1 Ann · 🏆 8"]


@pytest.mark.parametrize("route", [POSTS, EDITS])
async def test_a_failed_post_or_edit_is_made_after_a_restart(world, route):
    world.env.inject_error(*route, status=503, times=1 if route is EDITS else 2)
    await play(world, world.member("Ann"))
    assert [places(each) for each in boards(world)] == ([[]] if route is EDITS else [])
    await world.restart()
    await wait(world, 1)
    assert [places(each) for each in boards(world)] == [["#1 Ann · 🏆 8"]]


async def test_a_post_whose_answer_was_lost_is_found_and_not_made_again(world):
    ann = world.member("Ann")
    await begin(ann)
    sql(world, "UPDATE daily_boards SET message_id = NULL")
    await wait(world, 1)
    await finish(world, ann)
    assert [places(each) for each in boards(world)] == [["#1 Ann · 🏆 8"]]


async def test_a_board_that_a_moderator_deleted_stays_deleted(world):
    ann = world.member("Ann")
    await begin(ann)
    await (
        world.env.bot.get_partial_messageable(world.channel.id)
        .get_partial_message(boards(world)[0].id)
        .delete()
    )
    await finish(world, ann)
    await play(world, world.member("Bo"))
    await wait_until(world, 2, GRACE_HOURS)
    assert (public(world), sql(world, "SELECT * FROM daily_boards")) == ([], [])


async def test_forget_me_takes_a_name_off_the_open_board(world):
    ann = world.member("Ann")
    await play(world, ann, dragons=1)
    await play(world, world.member("Bo"))
    await forget(ann)
    await wait(world, 1)
    assert places(boards(world)[0]) == ["#1 Bo · 🏆 8"]


async def test_a_damaged_row_of_one_board_stops_neither_play_nor_another_servers_board(world):
    ann, elsewhere = world.member("Ann"), another_server(world)
    bo = joining(world, world.in_dm("Bo"), elsewhere)
    await begin(ann)
    await begin(bo)
    columns = ("channel_id", "message_id", "language", "revision", "attempts", "tried_at")
    damage = ", ".join(f"{each} = x'7b00'" for each in columns)
    sql(world, f"UPDATE daily_boards SET {damage} WHERE guild_id = ?", world.guild.id)
    assert "Won with 8" in (await finish(world, ann)).text
    await finish(world, bo)
    await wait_until(world, 2, GRACE_HOURS)
    assert places(boards(world, elsewhere)[0]) == ["#1 Bo · 🏆 8"]
    assert sql(world, "SELECT * FROM daily_boards") == []
