"""The one background loop. It keeps no timers: what is due is in the database."""

import asyncio
import logging
from collections.abc import Awaitable, Coroutine
from typing import Any

from discord.ext import commands, tasks

from cogs.services import Services

# Beyond two ticks and this, a gap between ticks is downtime and not just a busy moment.
_SLACK_SECONDS = 30

log = logging.getLogger(__name__)


class Clock(commands.Cog):
    def __init__(self, seconds: float, services: Services) -> None:
        self._seconds = seconds
        self._services = services
        self._loop = tasks.loop(seconds=seconds)(self._tick)
        self._sending: asyncio.Task[None] | None = None
        self._shards_offline: set[int] = set()

    def start(self) -> None:
        self._loop.start()

    def stop(self) -> None:
        self._loop.cancel()

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_offline.add(shard_id)

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def on_shard_back(self, shard_id: int) -> None:
        self._shards_offline.discard(shard_id)

    async def _tick(self) -> None:
        if self._shards_offline:
            return  # no tap can arrive, so this is downtime too
        await _guarded("Keeping time", self._keep_time())
        await _guarded("Waking the computer players", self._wake_computers())
        # Discord can make a post wait for long, and deadlines must not wait with it.
        if self._sending is None or self._sending.done():
            self._sending = self._run("Sending posts", self._services.delivery.send_due())

    async def _keep_time(self) -> None:
        deadlines = self._services.deadlines
        for game_id in await deadlines.tick(2 * self._seconds + _SLACK_SECONDS):
            await _guarded(f"Game {game_id}: its deadline", deadlines.enforce(game_id))

    async def _wake_computers(self) -> None:
        """Each table gets a task of its own, so that a long search holds up no other."""
        for game_id in await self._services.computers.waiting():
            self._run(f"Game {game_id}: a computer's turn", self._services.move_on(game_id))

    def _run(self, what: str, duty: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        errand = asyncio.create_task(_guarded(what, duty))
        self._services.in_hand.add(errand)
        errand.add_done_callback(lambda _: duty.close())  # if it was cancelled before it began
        return errand


async def _guarded(what: str, duty: Awaitable[None]) -> None:
    """An error would end the loop for good, and with it every retry."""
    try:
        await duty
    except Exception:
        log.exception("%s failed, and will be tried again", what)
