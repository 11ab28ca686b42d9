"""Spreads work over processes that never outlive the run."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Protocol, TypeVar

from thunderstone.lab.errors import LabError, require_within

JOBS = range(1, 62)  # Windows can wait on no more processes than this

T = TypeVar("T")
R = TypeVar("R")


class Spread(Protocol):
    """Like `map`: results come in the order of the tasks."""

    def __call__(self, work: Callable[[T], R], tasks: Iterable[T], /) -> Iterator[R]: ...


@contextmanager
def workers(jobs: int | None) -> Iterator[Spread]:
    """Leaving the block stops the work at once. One job runs in this process; None is one a core."""
    if jobs is None:
        jobs = min(os.cpu_count() or 1, JOBS[-1])
    require_within("jobs", jobs, JOBS)
    if jobs == 1:
        yield map
        return

    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, context, initializer=_hold_on, initargs=(lifeline,))

    def spread(work: Callable[[T], R], tasks: Iterable[T], /) -> Iterator[R]:
        with _deaf_to_interrupts():
            futures = [pool.submit(work, task) for task in tasks]
        return (future.result() for future in futures)

    try:
        yield spread
    except BrokenProcessPool:
        raise LabError("A worker process was stopped from outside; try fewer jobs.") from None
    finally:
        held.close()
        pool.shutdown()
        lifeline.close()


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """Workers started in here inherit this, so Ctrl+C cannot catch one in the middle of its imports."""
    previous = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


def _hold_on(lifeline: Connection) -> None:
    """End this worker when the parent lets go of the pipe, as it does even when it is killed."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
