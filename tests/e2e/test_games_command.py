import asyncio
import json
import sys

from tests.e2e.staging import at_turn


async def games(world, *flags):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "thunderstone", "games", *flags),
        stdout=asyncio.subprocess.PIPE,
        cwd=world.settings.data_dir,
    )
    output, _ = await process.communicate()
    assert process.returncode == 0
    return output.decode()


async def test_another_process_lists_the_games_while_the_bot_runs(world, monkeypatch):
    monkeypatch.setenv("THUNDERSTONE_DATA_DIR", str(world.settings.data_dir))
    (me, rival), _ = await at_turn(world)
    for command in ("rest", "undo", "rest", "end", "new"):
        await me.command(command)
    leaver = world.member("[bold]Leaver")
    await leaver.command("new")
    assert "[bold]Leaver" in await games(world)
    await leaver.command("leave")

    fields = ("id", "game", "status", "turn", "version", "to_act")
    assert [[each[field] for field in fields] for each in json.loads(await games(world, "--json"))] == [
        ["1", "classic", "running", 1, 4, str(rival.actor.id)],
        ["2", "classic", "lobby", 0, 0, None],
        ["3", "classic", "cancelled", 0, 0, None],
    ]
