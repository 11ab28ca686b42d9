"""How the real process starts, refuses to, and stops."""

import asyncio
import signal
from random import Random

from bot.cli.failure import MISCONFIGURED
from tests.loopback.launcher import STRAYED
from tests.loopback.players import Table
from tests.loopback.process import POSTS_OWED, Bot, until
from tests.loopback.stand_in import stand_in


def assert_one_plain_line(bot, start):
    assert bot.output[-1].startswith(f"Error: {start}")
    assert bot.said("Traceback") == bot.said("ERROR") == []


async def test_a_rejected_token_is_tried_once(discord, tmp_path):
    discord.accepts_token = False
    async with Bot(discord, tmp_path) as bot:
        assert await bot.status() == MISCONFIGURED
    assert_one_plain_line(bot, "Discord rejected DISCORD_TOKEN")
    assert discord.requests == 1


async def test_discord_out_of_reach_at_the_start(tmp_path):
    async with stand_in(listening=False) as discord, Bot(discord, tmp_path) as bot:
        assert await bot.status() == 1
    assert_one_plain_line(bot, "Could not reach Discord")


async def test_a_second_bot_is_turned_away_and_the_first_runs_until_its_token_is_reset(discord, tmp_path):
    table = Table(discord, Random(1))
    async with Bot(discord, tmp_path) as bot:
        await bot.online()
        async with stand_in() as unused, Bot(unused, tmp_path) as second:
            assert await second.status() == 1
        assert_one_plain_line(second, "A bot is already running")
        assert unused.requests == 0
        await table.begin()

        await (await discord.gateway.session()).socket.close(code=4004)
        assert await bot.status() == MISCONFIGURED
    assert_one_plain_line(bot, "Discord rejected DISCORD_TOKEN")
    assert (discord.gateway.identified, discord.gateway.resumed) == (1, 0)


async def test_sigterm_finishes_the_tap_in_hand_and_its_post(discord, tmp_path):
    table = Table(discord, Random(1))

    async def once_it_is_stopping(request, handle):
        gateway = (await discord.gateway.session()).socket
        bot.send(signal.SIGTERM)
        await until(lambda: gateway.closed)
        return await handle(request)

    async with Bot(discord, tmp_path) as bot:
        phone, end_turn = await table.before_ending_turn()
        discord.inject("acknowledge", table.channel, once_it_is_stopping)
        tapping = asyncio.create_task(phone.tap(end_turn))
        assert await bot.status() == 0
    assert "Player" in (await tapping).text
    assert bot.sql("SELECT turn FROM games") == [(1,)]
    assert table.channel.unread.get_nowait().pinged not in ((), (phone.user.id,))
    assert bot.sql(POSTS_OWED) == bot.said("ERROR") == bot.said("WARNING") == []


async def test_the_launcher_lets_the_bot_reach_nothing_but_its_own_stand_in(discord, tmp_path):
    async with stand_in() as other:
        discord.gateway.url = other.gateway.url
        async with Bot(discord, tmp_path) as bot:
            assert await bot.status() == STRAYED
    assert other.requests == 0
