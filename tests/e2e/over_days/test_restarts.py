"""What outlasts months, and an upgrade."""

import asyncio
import shutil

from tests.e2e.club.members import begin, gather, members
from tests.e2e.over_days.days import HOUR, on_turn, outage, pass_turn, pings, seated, staged, wait
from tests.e2e.staging import game, public, sql
from thunderstone import paths
from thunderstone.storage.queries import installation
from thunderstone.tables.clock import deadlines


async def test_a_game_that_runs_for_ninety_days_is_never_purged(world):
    first, second = await seated(world, pace="none")
    await pass_turn(first)
    post, moves = public(world)[-1], sql(world, "SELECT * FROM moves")
    for _ in range(3):
        await outage(world, 29 * 24)
        await wait(world, 24)
    assert (game(world)["status"], sql(world, "SELECT * FROM moves")) == ("running", moves)
    await second.tap(await second.tap(post, "Play"), "Rest")
    await second.command("end")
    assert on_turn(world, [first, second]) is first


async def test_a_stop_while_downtime_is_being_given_back_gives_nobody_the_time_twice(
    world, monkeypatch, errors
):
    monkeypatch.setattr(deadlines, "TABLES_AT_A_TIME", 1)
    ann, bob = members(world, "Ann", "Bob")
    game_ids = [await begin(world, ann, bob), await begin(world, ann, bob), await gather(world, ann, bob)]
    await ann.command("start", game="3")
    await wait(world, 1)
    before = [game(world, each)["deadline"] for each in game_ids]
    with monkeypatch.context() as dying:
        dying.setattr(installation, "excuse_silence", lambda *_: 1 / 0)
        await outage(world, 5)
    assert ("ZeroDivisionError" in errors.take(), game(world)["deadline"]) == (True, before[0] + 5 * HOUR)
    await outage(world, 3)
    assert [game(world, each)["deadline"] for each in game_ids] == [each + 8 * HOUR for each in before]


async def test_a_running_game_keeps_its_reminders_through_an_upgrade(world, tmp_path, monkeypatch):
    first, _ = await staged(world)
    seen = len(public(world))
    cards = shutil.copytree(paths.DATA, tmp_path / "upgraded") / "classic" / "cards.toml"
    cards.write_text(cards.read_text().replace("cost = 5", "cost = 9"))
    monkeypatch.setattr(paths, "DATA", tmp_path / "upgraded")
    await world.restart()
    await wait(world, 13)
    [reminder] = pings(world, first, since=seen)
    market = await first.tap(await first.tap(reminder, "Play"), "Rest")
    assert "Bought Fireball" in (await first.choose(market, "Buy", "Fireball")).text


async def test_a_stop_while_catching_up_on_servers_logs_no_error(world, errors):
    for number in range(20):
        world.env.create_guild(f"Server {number}")
    await asyncio.sleep(0)  # their listeners begin, and queue for the database
    await world.env.bot.close()
    await asyncio.sleep(0)
    assert not errors.take()
