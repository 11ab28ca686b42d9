"""The work that the bot finishes before it stops."""

import asyncio
from typing import Any


class InHand:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def add(self, task: asyncio.Task[Any] | None = None) -> None:
        """By default, the task that calls."""
        task = task or asyncio.current_task()
        assert task is not None
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def finish(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)

    def drop(self) -> None:
        """Nothing is lost: what a table is still owed is in the database."""
        for task in self._tasks:
            task.cancel()
