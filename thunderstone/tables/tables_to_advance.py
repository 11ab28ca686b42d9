"""Tells a tap which tables its writes left with a post to send or a computer to move.

This only makes that prompt. The clock finds the same work in the database.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_collected: ContextVar[set[int] | None] = ContextVar("tables_to_advance", default=None)


@contextmanager
def collecting() -> Iterator[set[int]]:
    """The ids of the games that come to need a follow-up within the block, in the calling task."""
    game_ids: set[int] = set()
    token = _collected.set(game_ids)
    try:
        yield game_ids
    finally:
        _collected.reset(token)


def add(game_id: int) -> None:
    if (game_ids := _collected.get()) is not None:
        game_ids.add(game_id)
