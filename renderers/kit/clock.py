"""Time at a table, in words. Discord shows a timestamp in each reader's own zone and language."""

from collections.abc import Iterator
from typing import Literal

from renderers.kit.players import nameplates
from renderers.kit.words import Words, literal
from thunderstone.storage.records import Status, Table
from thunderstone.tables import seats
from thunderstone.tables.turns import PACES

_NAME_LENGTH = 20


def stamp(moment: int, style: Literal["R", "f", "D", "t"] = "R") -> str:
    """Relative; or date and time, date, time."""
    return f"<t:{moment}:{style}>"


def pace_name(words: Words, pace: int) -> str:
    return next(words(f"pace.{name}.name") for name, seconds in PACES.items() if seconds == pace)


def table_notes(words: Words, table: Table, now: int) -> list[str]:
    """What everyone should know of the wait: the deadline, who is not there, and any vote."""
    return [f"-# {note}" for note in _notes(words, table, now)] if table.status is Status.RUNNING else []


def _notes(words: Words, table: Table, now: int) -> Iterator[str]:
    if table.asleep:
        yield words("clock.asleep")
    elif table.deadline:
        yield words("clock.deadline", when=stamp(table.deadline), at=stamp(table.deadline, "f"))
    if not table.has_company:
        return
    # Names are clipped, because a post has little room.
    for sitter, plate in zip(table.sitters, nameplates(words, table), strict=True):
        player = literal(plate.display[:_NAME_LENGTH])
        if sitter.is_gone:
            yield words("clock.gone", player=player)
        elif sitter.rhythm.is_away(now):
            how = "delegates" if sitter.rhythm.delegates else "waits"
            yield words(f"clock.away.{how}", player=player, date=stamp(sitter.rhythm.away_until, "D"))
    if votes := seats.votes(table):
        yield words("clock.votes", votes=votes, needed=seats.votes_needed(table))
