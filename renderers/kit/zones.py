"""Time zones, as people know them: by the time on their clock, or by a place."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel.dates import format_skeleton, get_timezone_location

from renderers.kit.words import LANGUAGES, Words
from thunderstone import paths
from thunderstone.content import read_toml
from thunderstone.storage.rhythm import zone_named


def local(zone: str | None, moment: int) -> datetime:
    return datetime.fromtimestamp(moment, zone_named(zone))


def day_name(words: Words, day: datetime) -> str:
    return format_skeleton("MMMEd", day.replace(tzinfo=None), locale=_locale(words.language))


def place_name(words: Words, zone: str) -> str:
    return _city(zone, words.language)


@cache
def well_known() -> Sequence[str]:
    """Likeliest first."""
    return tuple(read_toml(paths.DATA / "zones.toml")["zones"])


def at_hour(hour: int, now: int) -> list[str]:
    return [zone for zone in well_known() if local(zone, now).hour == hour]


@cache
def every_name() -> Mapping[str, Sequence[str]]:
    """For each zone, its IANA name and its city in each of our languages."""
    places = sorted(
        zone for zone in available_timezones() if "/" in zone and not zone.startswith(("Etc/", "SystemV/"))
    )
    return {zone: (zone, *(_city(zone, each) for each in LANGUAGES)) for zone in (*well_known(), *places)}


def _city(zone: str, language: str) -> str:
    if "/" not in zone:
        return zone
    return get_timezone_location(ZoneInfo(zone), _locale(language), return_city=True)


def _locale(language: str) -> str:
    return language.replace("-", "_")
