"""How fast one user may tap."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from cachetools import LRUCache
from discord.app_commands import Cooldown

TAPS_A_SECOND = 10
_USERS_REMEMBERED = 10_000


class Throttle:
    def __init__(self) -> None:
        self._rates: LRUCache[int, Cooldown] = LRUCache(_USERS_REMEMBERED)
        self._unanswered: Counter[int] = Counter()

    def admits(self, user_id: int, now: float) -> bool:
        """Someone who waits for each answer is no burden, however fast that is."""
        rate = self._rates.setdefault(user_id, Cooldown(TAPS_A_SECOND, 1))
        return not (rate.update_rate_limit(now) and user_id in self._unanswered)

    @contextmanager
    def answering(self, user_id: int) -> Iterator[None]:
        self._unanswered[user_id] += 1
        try:
            yield
        finally:
            self._unanswered[user_id] -= 1
            if not self._unanswered[user_id]:
                del self._unanswered[user_id]
