"""When a person can be expected to play. Their clock runs, and they are mentioned, only then."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from functools import cache
from importlib import resources
from itertools import count
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

HOUR = 3600
DAY = 24 * HOUR


@cache
def zone_names() -> frozenset[str]:
    return frozenset(resources.files("tzdata").joinpath("zones").read_text("utf-8").split())


@cache
def zone_named(name: str | None) -> ZoneInfo:
    """The IANA zone of that name, or else UTC for none. Raises `LookupError`.

    It comes from the tzdata package, so that every host agrees. `ZoneInfo(name)` prefers the host's own.
    """
    name = name or "UTC"
    if name not in zone_names():
        raise ZoneInfoNotFoundError(name)
    with resources.files("tzdata").joinpath("zoneinfo", *name.split("/")).open("rb") as file:
        return ZoneInfo.from_file(file, name)


@dataclass(frozen=True, slots=True)
class Availability:
    zone: str | None = None  # an IANA name; without one there are no quiet hours
    quiet_from: int = 23  # an hour on the local clock
    quiet_hours: int = 9
    away_until: int = 0
    delegates: bool = False  # while they are away, the caretaker plays instead of the table waiting

    def is_away(self, moment: int) -> bool:
        return moment < self.away_until

    def is_quiet(self, moment: int) -> bool:
        return self.after(moment, 0) > moment

    def after(self, start: int, seconds: int) -> int:
        """The moment by which that much waking time has passed. It is never a quiet one."""
        spans = self._waking_spans(start)
        begin, end = next(spans)
        while seconds >= end - begin:
            seconds -= end - begin
            begin, end = next(spans)
        return begin + seconds

    def between(self, start: int, stop: int) -> int:
        """The seconds of waking time."""
        total = 0
        for begin, end in self._waking_spans(start):
            if begin >= stop:
                break
            total += min(end, stop) - begin
        return total

    def bedtime(self, moment: int) -> int:
        """When quiet hours start on that local day."""
        return int(self._dusk(moment).timestamp())

    def _dusk(self, moment: int) -> datetime:
        zone = zone_named(self.zone)
        return datetime.combine(datetime.fromtimestamp(moment, zone).date(), time(self.quiet_from), zone)

    def _waking_spans(self, start: int) -> Iterator[tuple[int, int]]:
        start = max(start, self.away_until)
        if self.zone is None or not self.quiet_hours:
            yield start, sys.maxsize
            return
        today = self._dusk(start)
        for days in count(-1):
            # Sums on a zoned time follow the wall clock, so the hours stay local across a clock change.
            dusk = today + timedelta(days=days)
            if start < dusk.timestamp():
                yield start, int(dusk.timestamp())
            start = max(start, int((dusk + timedelta(hours=self.quiet_hours)).timestamp()))
