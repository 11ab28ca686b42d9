import asyncio
import sys

import pytest

from tests.e2e.over_days.days import in_dm, on_turn, pass_turn, pick_person, text_channel, wait
from tests.e2e.staging import BEARER, MIGHTY, arrange, game, sql, start

NAME = "Forgettable"


def traces(world, phone):
    tables = [row["name"] for row in sql(world, "SELECT name FROM sqlite_master WHERE type = 'table'")]
    everything = str([sql(world, f"SELECT * FROM {table}") for table in tables])
    secrets = (NAME, phone.actor.user.name, phone.actor.id, phone.actor.user.dm_channel.id, "Europe/Berlin")
    return [each for each in secrets if str(each) in everything]


async def by_button(world, phone):
    question = await phone.tap(await phone.command("settings"), "Forget me")
    assert "You are forgotten" in (await phone.tap(question, "Yes")).text


async def by_operator(world, phone):
    command = (sys.executable, "-m", "thunderstone", "forget", str(phone.actor.id))
    process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    assert b"were in: 4" in (await process.communicate())[0]


@pytest.mark.parametrize("forget", [by_button, by_operator])
async def test_a_forgotten_user_leaves_no_trace_and_the_others_play_on(world, forget, monkeypatch):
    monkeypatch.setenv("THUNDERSTONE_DATA_DIR", str(world.settings.data_dir))
    world.channel = text_channel(world, "text-only")
    me, friend = world.member(NAME), world.member("Friend")
    for game_id in "123":
        await me.command("new")
        await friend.command("join", game=game_id)
        if game_id != "3":
            await start(me, game=game_id)
    if on_turn(world, [friend], 2):
        await pass_turn(friend, game="2")
    arrange(world, hand=MIGHTY, hall=[BEARER], heroes=[("dwarf", 3)])
    await me.command("attack", target="A", game="1")
    await in_dm(world, me).command("new")
    await me.command("settings", timezone="Berlin")
    await pick_person(world, me, await me.command("table", game="2"), "Hand", world.member("Heir").actor)
    assert (game(world)["status"], len(traces(world, me))) == ("finished", 5)

    await forget(world, me)
    await wait(world, 1)
    assert traces(world, me) == []
    assert "Former player" in (await friend.command("hand", game="1")).text
    assert (await friend.command("hand", game="2")).button("Rest")
    await start(friend, game="3")
    assert [row["status"] for row in sql(world, "SELECT status FROM games")] == [
        "finished",
        "running",
        "running",
    ]
