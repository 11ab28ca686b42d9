"""Time zones, as people know them: by the time on their clock, or by a place."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cache

from babel.dates import format_skeleton, get_timezone_location

from renderers.i18n import Words
from thunderstone import paths
from thunderstone.content import read_toml
from thunderstone.model.availability import zone_named, zone_names

_FIXED = "Etc/GMT"  # its sign is the reverse of the offset's: Etc/GMT-8 is UTC+8


def local(zone: str | None, moment: int) -> datetime:
    return datetime.fromtimestamp(moment, zone_named(zone))


def offset(zone: str, moment: int) -> timedelta:
    return local(zone, moment).utcoffset() or timedelta()


def day_name(words: Words, day: datetime) -> str:
    return format_skeleton("MMMEd", day.replace(tzinfo=None), locale=words.locale)


def place_name(words: Words, zone: str) -> str:
    """The city that a zone is named after, in this language. A fixed offset is named as in "UTC+8"."""
    if zone.startswith(_FIXED):
        return "UTC" + zone.removeprefix(_FIXED).translate(str.maketrans("+-", "−+"))
    if "/" not in zone:
        return zone
    return get_timezone_location(zone_named(zone), words.locale, return_city=True)


@cache
def well_known() -> Sequence[str]:
    """The zones that menus offer, likeliest first."""
    return tuple(read_toml(paths.DATA / "zones.toml")["zones"])


@cache
def every_zone() -> Sequence[str]:
    """The name of every zone, in alphabetical order."""
    return tuple(sorted(zone_names()))


def at_hour(hour: int, now: int) -> list[str]:
    """The well-known zones whose clocks show this hour now."""
    return [zone for zone in well_known() if local(zone, now).hour == hour]


def fixed_at(offset: timedelta) -> str | None:
    """The zone that keeps this offset all year. There is one only for whole hours."""
    hours = offset / timedelta(hours=1)
    zone = f"{_FIXED}{-hours:+g}" if hours else "UTC"
    return zone if zone in every_zone() else None
