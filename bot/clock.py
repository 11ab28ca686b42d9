"""The one background loop. It keeps no timers: what is due is in the database."""

import asyncio
import logging
from collections.abc import Awaitable

from discord.ext import tasks

from cogs.services import Services

log = logging.getLogger(__name__)


class Clock:
    def __init__(self, seconds: float, services: Services) -> None:
        self._services = services
        self._loop = tasks.loop(seconds=seconds)(self._tick)
        self._errands: set[asyncio.Task[None]] = set()

    def start(self) -> None:
        self._loop.start()

    def stop(self) -> None:
        self._loop.cancel()
        for errand in self._errands:
            errand.cancel()

    async def _tick(self) -> None:
        await _guarded("Waking the computer players", self._wake_computers())
        await _guarded("Sending posts", self._services.delivery.send_due())
        await _guarded("Closing old lobbies", self._services.lobbies.expire())

    async def _wake_computers(self) -> None:
        """Each table gets a task of its own, so that a long search holds up no other."""
        for game_id in await self._services.computers.waiting():
            errand = asyncio.create_task(self._move_on(game_id))
            self._errands.add(errand)
            errand.add_done_callback(self._errands.discard)

    async def _move_on(self, game_id: int) -> None:
        await _guarded(f"Game {game_id}: a computer's turn", self._services.move_on(game_id))


async def _guarded(what: str, duty: Awaitable[None]) -> None:
    """An error would end the loop for good, and with it every retry."""
    try:
        await duty
    except Exception:
        log.exception("%s failed, and will be tried again", what)
