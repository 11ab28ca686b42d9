import pytest

from tests.e2e.over_days.days import (
    DAY,
    POSTS,
    in_channel,
    in_dm,
    now,
    on_turn,
    outage,
    pass_turn,
    pings,
    seated,
    text_channel,
    wait,
)
from tests.e2e.staging import game, public, start


def attempts(world):
    return sum(each.method == "POST" and each.path.endswith("/messages") for each in world.env.http_requests)


async def test_a_deleted_channel_is_not_tried_for_ever_and_its_game_can_be_moved(world):
    first, second = await seated(world, pace="none")
    there = text_channel(world, "elsewhere")
    world.env.backend.delete_channel(world.channel.id)
    await world.env.settle()
    first, second = (in_channel(world, each, there) for each in (first, second))
    before = attempts(world)
    await pass_turn(first, game="1")
    await wait(world, 72)
    assert attempts(world) - before == 3, "the post, once; then the turn and its reminder by DM"
    assert len(in_dm(world, second).messages()) == 2
    assert "channel is gone" in (await second.command("hand", game="1")).text
    await first.tap(await first.command("table"), "Move it here")
    assert "channel is gone" not in (await second.tap(pings(world, second, there)[0], "Play")).text


@pytest.mark.parametrize(
    ("status", "code", "cause"),
    [
        (403, 50001, "may not view or write"),
        (403, 160005, "thread is locked"),
        (400, 200000, "automatic moderation"),
        (400, 50035, "Discord refused"),
    ],
)
async def test_a_post_refused_for_good_goes_by_dm_and_the_players_are_told_why(world, status, code, cause):
    first, second = await seated(world)
    world.env.inject_error(*POSTS, status=status, code=code)
    await pass_turn(first)
    assert [cause in (await each.command("hall")).text for each in (first, second)] == [True, True]
    await wait(world, 1)
    assert ["your turn" in each.text for each in in_dm(world, second).messages()] == [True]
    assert f"cannot post in <#{world.channel.id}>" in in_dm(world, second).latest().text
    await pass_turn(second)
    assert cause not in (await first.command("hand")).text


async def test_the_next_notice_reopens_an_archived_thread_and_commands_elsewhere_reach_its_game(world):
    parent, backend = world.channel, world.env.backend
    thread = backend.create_thread(parent.id, "game", world.guild.owner.id)
    await world.env.settle()
    [world.channel] = parent.threads
    first, second = await seated(world)
    thread.thread_metadata.archived = True
    await world.restart()
    seen = len(public(world))
    await pass_turn(in_channel(world, first, parent), game="1")
    assert len(pings(world, second, since=seen)) == 1


async def test_closed_dms_bring_the_reminder_to_the_channel_and_advice_at_the_next_tap(world):
    first, _ = await seated(world)
    await first.choose(await first.command("settings"), "Reminders", "Reminders: by DM")
    dm, seen = in_dm(world, first), len(public(world))
    world.env.inject_error("POST", f"/channels/{dm.channel.id}/messages", status=403, code=50007, times=None)
    await wait(world, 14)
    assert (len(pings(world, first, since=seen)), dm.messages()) == (1, [])
    assert "DMs are closed" in (await first.command("hand")).text
    assert "DMs are closed" not in (await first.command("hand")).text


async def test_posts_held_up_by_an_outage_mention_a_player_once_and_their_time_runs_from_then(world):
    me, friends = world.member("Me"), [world.member(f"Friend {each}") for each in range(3)]
    for game_id, friend in enumerate(friends, start=1):
        await me.command("new")
        await friend.command("join", game=str(game_id))
        await start(me, game=str(game_id))
        if on_turn(world, [me], game_id):
            await pass_turn(me, game=str(game_id))
    seen = len(public(world))
    world.env.inject_error(*POSTS, status=503, times=3)
    for friend in friends:
        await pass_turn(friend)
    await outage(world, 30)
    [notice] = pings(world, me, since=seen)
    assert [f"game {each}" in notice.text for each in (1, 2, 3)] == [True] * 3
    assert (len(public(world)) - seen, game(world)["deadline"]) == (4, now(world) + DAY)


async def test_a_ten_tap_turn_is_one_public_post(world):
    first, _ = await seated(world)
    seen, panel = len(public(world)), await first.command("hand")
    for label in ("Rest", "Undo", "More", "Back", "Rest", "Undo", "Hint", "Back", "Rest", "End turn"):
        panel = await first.tap(panel, label)
    assert len(public(world)) == seen + 1
