"""The one background loop. It keeps no timers: what is due is in the database."""

import logging
from collections.abc import Awaitable, Callable

from discord.ext import tasks

log = logging.getLogger(__name__)


class Clock:
    def __init__(self, seconds: float, *duties: Callable[[], Awaitable[None]]) -> None:
        self._duties = duties
        self._loop = tasks.loop(seconds=seconds)(self._tick)

    def start(self) -> None:
        self._loop.start()

    def stop(self) -> None:
        self._loop.cancel()

    async def _tick(self) -> None:
        for duty in self._duties:
            try:
                await duty()
            except Exception:
                # An error would end the loop for good, and with it every retry.
                log.exception("A timed duty failed, and will run again")
