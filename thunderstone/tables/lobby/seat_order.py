"""The order of seats in which a table waits least for sleepers, and how long its rounds take."""

from collections.abc import Sequence
from dataclasses import replace

from thunderstone.model.availability import DAY, HOUR, Availability
from thunderstone.model.table import Occupant

# When in their free time people get round to a turn, as a share of it. Unlike shares keep the estimate
# from falling into step with the day.
_SHARES = (0.2, 0.8, 0.1, 0.5, 0.95, 0.3, 0.6, 0.05, 0.7, 0.4, 0.15)
_WITHIN_HOURS = 6
_EVENING_HOURS = 4


def round_seconds(occupants: Sequence[Occupant], now: int) -> int:
    """Midway between people who play within some waking hours, and people who play only in the evening."""
    any_time = [replace(each.availability, away_until=0) for each in occupants if each.person]
    evenings = [replace(each, quiet_hours=24 - _EVENING_HOURS) for each in any_time]
    return (_round(any_time, _WITHIN_HOURS, now) + _round(evenings, _EVENING_HOURS, now)) // 2


def in_time_zone_order(occupants: Sequence[Occupant], now: int) -> tuple[Occupant, ...]:
    """In the order of their bedtimes, so that a turn tends to reach someone whose day is still ahead.

    Play goes round in a circle, so the first stays first. Those with no known night keep their seats.
    """
    bedtimes = {
        seat: each.availability.bedtime(now) for seat, each in enumerate(occupants) if each.availability.zone
    }
    first = next(iter(bedtimes.values()), 0)
    order = iter(sorted(bedtimes, key=lambda seat: (bedtimes[seat] - first) % DAY))
    return tuple(occupants[next(order) if seat in bedtimes else seat] for seat in range(len(occupants)))


def _round(players: Sequence[Availability], free_hours: int, start: int) -> int:
    moment, rounds = start, len(_SHARES)
    for turn in range(rounds * len(players)):
        delay = round(_SHARES[turn % len(_SHARES)] * free_hours * HOUR)
        moment = players[turn % len(players)].after(moment, delay)
    return (moment - start) // rounds
