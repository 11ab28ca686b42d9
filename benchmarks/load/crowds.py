"""How long players wait when many play at once. These need a quiet machine."""

import asyncio
import time
from collections.abc import Sequence
from random import Random
from statistics import median

from benchmarks.load.bench import (
    Bench,
    cpu_seconds,
    megabytes,
    percentile,
    quick_stand_in,
    spread,
    stored_channels,
)
from benchmarks.load.players import Rivals, play_turns
from benchmarks.stored_games import multiply
from tests.loopback.process import Bot
from tests.loopback.things import snowflake
from thunderstone.storage.database import FILE_NAME

DISCORDS_DEADLINE_SECONDS = 3

TABLE_COUNTS = (25_000, 50_000, 100_000, 150_000, 200_000)
TABLES_ON_A_SERVER = 10
TURNS_A_DAY = 4  # at each table
BUSIEST_HOURS_SHARE = 1 / 8  # of a day's turns: three times the mean
SECONDS_BETWEEN_TAPS = 1
SLOW_SECONDS = 1
WARM_UP_TURNS = 5  # so that the fonts are loaded


async def burst(bench: Bench, players: int = 200, waves: int = 2) -> None:
    """Each player is at a table of their own, with pictures. They all make a move in the same instant."""
    medians = []
    for name in (bench.baseline, "now"):
        acknowledged, answered, pictured = [], [], []
        async with quick_stand_in() as discord:
            crowd = [Rivals(discord, number, pictures=True) for number in range(bench.scaled(players))]
            async with bench.bot(discord, name, baseline=name != "now") as bot:
                await asyncio.gather(*(rivals.deal() for rivals in crowd))
                for _ in range(waves):
                    await asyncio.gather(*map(_reach_a_move, crowd))
                    await _until_idle(bot)
                    await asyncio.gather(*(rivals.step() for rivals in crowd))
                    await _until_idle(bot)
                    pictured += filter(None, (rivals.seconds_to_picture() for rivals in crowd))
                    acknowledged += [rivals.waits[-1].acknowledged for rivals in crowd]
                    answered += [rivals.waits[-1].answered for rivals in crowd]
                peak = megabytes(bot, "VmHWM")
        missed = sum(each > DISCORDS_DEADLINE_SECONDS for each in acknowledged)
        print(f"{name}: {len(crowd)} players at once, {waves} times; {missed} missed; peak {peak:.0f} MB")
        print(f"  acknowledged: {spread(acknowledged)}")
        print(f"  new buttons:  {spread(answered)}")
        print(f"  new picture:  {spread(pictured)}; {len(pictured)} had one", flush=True)
        medians.append(median(answered))
    print(f"Ratio of the median waits for buttons: {medians[1] / medians[0]:.2f}")


async def _reach_a_move(rivals: Rivals) -> None:
    """Play on until the next tap is a Fight or a Rest."""
    while not rivals.is_about_to("fight", "rest"):
        await rivals.step()


async def _until_idle(bot: Bot) -> None:
    used = -1.0
    while (now := cpu_seconds(bot)) - used > 0.02:
        used = now
        await asyncio.sleep(0.5)


async def capacity(bench: Bench, playing: int = 300, seconds: int = 30) -> None:
    """The busiest hour's turns, with pictures, at more and more running tables, until answers are slow.

    The turns fall on `playing` tables that were each dealt and played apart. The others are their copies.
    """
    async with quick_stand_in() as discord:
        servers = [snowflake() for _ in range(0, bench.scaled(playing), TABLES_ON_A_SERVER)]
        crowd = [
            Rivals(discord, number, guild_id=servers[number % len(servers)])
            for number in range(bench.scaled(playing))
        ]
        async with bench.bot(discord) as bot:
            await asyncio.gather(
                *(play_turns([rivals], 1 + number % 8) for number, rivals in enumerate(crowd))
            )
            await bot.end()
        for rivals in crowd:
            rivals.channel.pictures = True
        print("   tables  turns/s   taps  median   95th  picture's 95th  cores  stand-in  MB")
        file, originals = bench.folder / "now" / FILE_NAME, max(rivals.game_id for rivals in crowd)
        for tables in map(bench.scaled, TABLE_COUNTS):
            multiply(file, tables, originals)
            discord.channels.update(stored_channels(file) | discord.channels)
            async with bench.bot(discord) as bot:
                for rivals in crowd[-WARM_UP_TURNS:]:
                    await rivals.play_turn()
                await _until_idle(bot)
                slowest = await _busiest_hour(bot, crowd, max(10, seconds * bench.scale))
                await bot.end()
            if slowest > SLOW_SECONDS:
                break


async def _busiest_hour(bot: Bot, crowd: Sequence[Rivals], seconds: float) -> float:
    """Start turns at random moments, however slow the answers. Gives the worse of the 95th percentiles."""
    [(tables,)] = bot.sql("SELECT count(*) FROM games WHERE status = 'running'")
    rate, chance = tables * TURNS_A_DAY * BUSIEST_HOURS_SHARE / 3600, Random(tables)
    waiting: asyncio.Queue[Rivals] = asyncio.Queue()
    for rivals in crowd:
        rivals.waits.clear()
        waiting.put_nowait(rivals)
    pictured = []

    async def play() -> None:
        rivals = await waiting.get()
        await rivals.step()  # Play, which always brings a picture
        async with asyncio.timeout(60):
            while (seconds := rivals.seconds_to_picture()) is None:  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        pictured.append(seconds)
        await rivals.play_turn(SECONDS_BETWEEN_TAPS)
        waiting.put_nowait(rivals)

    began, cpu, own_cpu = time.monotonic(), cpu_seconds(bot), time.process_time()
    async with asyncio.TaskGroup() as group:
        moment = began
        while (moment := moment + chance.expovariate(rate)) < began + seconds:
            await asyncio.sleep(moment - time.monotonic())
            group.create_task(play())
        cores, own_cores = (cpu_seconds(bot) - cpu) / seconds, (time.process_time() - own_cpu) / seconds
    answered = [waits.answered for rivals in crowd for waits in rivals.waits]
    if len(pictured) < 2:
        print(f"{tables:9,}  too few turns to measure at this scale")
        return 0
    slow = percentile(answered, 95), percentile(pictured, 95)
    print(
        f"{tables:9,}{len(pictured) / seconds:9.1f}{len(answered):7,}{median(answered):8.2f}{slow[0]:7.2f}"
        f"{slow[1]:16.2f}{cores:7.2f}{own_cores:10.2f}{megabytes(bot):4.0f}",
        flush=True,
    )
    return max(slow)
