"""Every name by which a time zone can be typed: cities, countries, US states and the zones' own names."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache
from typing import TypeAlias

from babel.core import get_global

from cogs.kit.parsing.fuzzy_match import fold
from renderers.i18n import LANGUAGES, Words, words_for
from renderers.tables import zone_text
from thunderstone import paths
from thunderstone.content import read_toml
from thunderstone.model.availability import zone_named


@dataclass(frozen=True, slots=True)
class NamedPlace:
    zone: str
    city: str = ""  # empty for the city that the zone is named after
    country: str = ""  # an ISO code
    state: str = ""  # a US state's code
    thousands: int = 0  # of inhabitants
    is_area: bool = False  # found by its country's or state's name, and standing for all of that in this zone

    def label(self, words: Words) -> str:
        """Such as "Seattle, WA, United States"."""
        city = self.city or zone_text.place_name(words, self.zone)
        country = words.locale.territories.get(self.country, "")
        return words.listing(filter(None, [city, self.state, "" if city in country else country]))

    def contains(self, other: "NamedPlace") -> bool:
        return self.is_area and self.country == other.country and self.state in ("", other.state)


_Named: TypeAlias = Iterator[tuple[str, NamedPlace]]


@cache
def by_name() -> Mapping[str, Sequence[NamedPlace]]:
    """The places for each folded name, likeliest first. The first call is too slow for the event loop."""
    with (paths.DATA / "cities.csv").open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(line for line in file if not line.startswith("#"))
        cities = [row for row in rows if row["zone"] in zone_text.every_zone()]  # the largest is first
    own = _zone_places(cities)
    extra = read_toml(paths.DATA / "zones.toml")
    index: dict[str, list[NamedPlace]] = defaultdict(list)
    for name, place in (
        *_times(own),
        *(
            (name, own.get(zone, NamedPlace(zone)))
            for zone, names in extra["zone_names"].items()
            for name in names
        ),
        *_countries(own, extra["country_names"]),
        *_states(cities),
        *_cities(cities),
        *((zone_text.place_name(words_for(each), zone), own[zone]) for zone in own for each in LANGUAGES),
    ):
        if place not in (known := index[fold(name)]):
            known.append(place)
    return dict(index)


def _zone_places(cities: Sequence[Mapping[str, str]]) -> dict[str, NamedPlace]:
    """A place for each zone of each country, sized by its largest city. The well-known ones come first."""
    sizes = {row["zone"]: int(row["thousands"]) for row in reversed(cities)}
    countries = get_global("zone_territories")
    inhabited = [zone for zone in zone_text.every_zone() if countries.get(zone, "001") != "001"]
    ordered = (*zone_text.well_known(), *sorted(inhabited, key=lambda zone: (-sizes.get(zone, 0), zone)))
    return {
        zone: NamedPlace(
            zone, country=countries[zone] if zone in inhabited else "", thousands=sizes.get(zone, 0)
        )
        for zone in ordered
    }


def _times(places: Mapping[str, NamedPlace]) -> _Named:
    """Names of a time rather than a place, such as "PST" and "Pacific Time"."""
    for zone, place in places.items():
        for month in (1, 7):
            # Any year will do whose abbreviations people still use.
            abbreviation = datetime(2025, month, 1, tzinfo=zone_named(zone)).tzname() or ""
            if abbreviation.isalpha():
                yield abbreviation, place
        for language in LANGUAGES:
            widths = words_for(language).locale.meta_zones.get(get_global("meta_zones").get(zone), {})
            yield from ((name, place) for names in widths.values() for name in names.values())


def _countries(places: Mapping[str, NamedPlace], more_names: Mapping[str, Sequence[str]]) -> _Named:
    for place in sorted(places.values(), key=lambda place: -place.thousands):
        if code := place.country:
            names = [words_for(each).locale.territories.get(code, code) for each in LANGUAGES]
            area = replace(place, is_area=True)
            yield from ((name, area) for name in (code, *names, *more_names.get(code, ())))


def _states(cities: Sequence[Mapping[str, str]]) -> _Named:
    for row in cities:
        if row["state"]:
            area = replace(_city(row, row["name"]), is_area=True)
            yield from ((row["state"], area), (row["state_code"], area))


def _cities(cities: Sequence[Mapping[str, str]]) -> _Named:
    for row in cities:
        for saint in ("Saint ", "St "):
            yield re.sub(r"^(Saint|St\.?) ", saint, row["name"]), _city(row, row["name"])
        for name in filter(None, row["other_names"].split("|")):
            yield name, _city(row, row["name"] if name.isascii() else name)  # initials are spelt out


def _city(row: Mapping[str, str], name: str) -> NamedPlace:
    return NamedPlace(row["zone"], name, row["country"], row["state_code"], int(row["thousands"]))
