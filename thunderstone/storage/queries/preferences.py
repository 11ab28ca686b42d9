"""Each person's settings. Those that are damaged read as the defaults, so that their games go on."""

import logging
import sqlite3
from dataclasses import asdict
from functools import lru_cache
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from thunderstone.model.availability import Availability, zone_named
from thunderstone.model.people import DmRefusal, Preferences
from thunderstone.storage.database import Connection
from thunderstone.storage.queries.rows import Flag, Moment, read_row

_ALWAYS_AVAILABLE = Availability()
_UNREADABLE = (msgspec.ValidationError, LookupError)  # an unknown zone is the second

log = logging.getLogger(__name__)


class _AvailabilityRow(Struct):
    zone: str | None
    quiet_from: Annotated[int, Meta(ge=0, lt=24)]
    quiet_hours: Annotated[int, Meta(ge=0, lt=24)]
    away_until: Moment
    delegates: Flag


class _PreferencesRow(Struct):
    client_language: str | None
    chosen_language: str | None
    pictures: Flag
    dm_reminders: Flag
    dms_refused: DmRefusal
    asked_the_time: Flag


def availability_in(row: sqlite3.Row) -> Availability:
    """The hours in a row that was joined to `preferences`."""
    if row["quiet_from"] is None:
        return _ALWAYS_AVAILABLE
    try:
        return _availability(row)
    except _UNREADABLE:
        _report(row["user_id"])
        return _ALWAYS_AVAILABLE


def preferences_in(row: sqlite3.Row) -> Preferences:
    """The settings in a row that was joined to `preferences`."""
    if row["quiet_from"] is None:
        return Preferences()
    try:
        stored = read_row(row, _PreferencesRow)
    except _UNREADABLE:
        _report(row["user_id"])
        return Preferences(availability=availability_in(row))
    return Preferences(
        client_language=stored.client_language,
        chosen_language=stored.chosen_language,
        pictures=bool(stored.pictures),
        dm_reminders=bool(stored.dm_reminders),
        dms_refused=stored.dms_refused,
        asked_the_time=bool(stored.asked_the_time),
        availability=availability_in(row),
    )


async def of(db: Connection, user_id: int) -> Preferences:
    rows = await db.execute_fetchall("SELECT * FROM preferences WHERE user_id = ?", (user_id,))
    return next(map(preferences_in, rows), Preferences())


async def save(db: Connection, user_id: int, wanted: Preferences) -> None:
    row = asdict(wanted)
    row |= row.pop("availability") | {"user_id": user_id}
    await db.execute(f"REPLACE INTO preferences ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)


async def damaged(db: Connection) -> list[int]:
    """The users whose settings cannot be read."""
    users = []
    for row in await db.execute_fetchall("SELECT * FROM preferences"):
        try:
            read_row(row, _PreferencesRow), _availability(row)
        except _UNREADABLE:
            users.append(row["user_id"])
    return users


def _availability(row: sqlite3.Row) -> Availability:
    stored = read_row(row, _AvailabilityRow)
    zone_named(stored.zone)
    return Availability(
        stored.zone, stored.quiet_from, stored.quiet_hours, stored.away_until, bool(stored.delegates)
    )


@lru_cache(1000)  # so that each is logged once
def _report(user_id: int) -> None:
    log.error("Some settings of user %d cannot be read, so the defaults stand in for them", user_id)
