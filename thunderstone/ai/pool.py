"""Where computer players think. A search gets another process, since in a thread it would slow every tap."""

import asyncio
import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from thunderstone.ai.brain import AnyBrain

MAX_WORKERS = 4
MAX_QUEUED = 100  # beyond that, the caretaker's level moves at once instead


class Pool:
    def __init__(self, rollouts: int | None = None) -> None:
        self._rollouts = rollouts
        self._executor: ProcessPoolExecutor | None = None
        self._queued = 0

    async def choose(self, brain: AnyBrain, view: object, level: str, key: bytes) -> object:
        if not brain.searches(level):
            return brain.choose(view, level, key)
        if self._queued >= MAX_QUEUED:
            return brain.choose(view, brain.caretaker, key)
        executor = self._executor = self._executor or _start()
        self._queued += 1
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(executor, brain.choose, view, level, key, self._rollouts)
        except BrokenProcessPool:
            if self._executor is executor:
                self._executor = None  # a worker was killed; the next search starts afresh
            raise
        finally:
            self._queued -= 1

    def close(self) -> None:
        if self._executor:
            self._executor.shutdown(wait=False, cancel_futures=True)
            self._executor = None


def _start() -> ProcessPoolExecutor:
    # One core is left to the bot. Forking a process that has threads is unsafe, hence spawn.
    workers = min(max(1, (os.cpu_count() or 1) - 1), MAX_WORKERS)
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), initializer=_prepare_worker)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the bot's to handle
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A worker would otherwise outlive a bot that was killed."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)
