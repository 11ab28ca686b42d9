"""Randomness that is unpredictable without the key, and the same on every Python."""

import struct
from collections.abc import Iterable
from functools import lru_cache
from hashlib import shake_256
from typing import TypeVar

from msgspec import Struct

KEY_BYTES = 32

T = TypeVar("T")


def key_from_seed(seed: str) -> bytes:
    return shake_256(b"seed:" + seed.encode(errors="replace")).digest(KEY_BYTES)


class Chance(Struct):
    """A secret key and a counter for each purpose, so one kind of roll never shifts another."""

    key: bytes
    counters: dict[str, int] = {}

    def __repr__(self) -> str:
        return "Chance(<secret>)"

    def clone(self) -> "Chance":
        return Chance(self.key, self.counters.copy())

    def below(self, purpose: str, bound: int) -> int:
        return self._words(purpose, 1)[0] % bound

    def shuffled(self, purpose: str, items: Iterable[T]) -> list[T]:
        deck = list(items)
        for index, word in enumerate(self._words(purpose, len(deck))):
            # The remainder's bias is at most len(deck) in 2**32.
            other = word % (index + 1)
            deck[index], deck[other] = deck[other], deck[index]
        return deck

    def _words(self, purpose: str, count: int) -> tuple[int, ...]:
        used = self.counters.get(purpose, 0)
        self.counters[purpose] = used + 1
        return _layout(count).unpack(shake_256(self.key + f"{purpose}:{used}".encode()).digest(4 * count))


@lru_cache(maxsize=256)
def _layout(words: int) -> struct.Struct:
    return struct.Struct(f"<{words}I")
