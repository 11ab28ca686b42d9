"""Time at a table, in words. Discord shows a timestamp in each reader's own zone and language."""

from collections.abc import Iterator
from typing import Literal

from renderers.i18n import Words, literal
from renderers.tables.player_text import nameplates, shortened
from thunderstone.model.table import PACES, Status, Table

_NAME_WIDTH = 20


def stamp(moment: int, style: Literal["R", "f", "D", "d", "t"] = "R") -> str:
    """A Discord timestamp: relative, or as date and time, long or short date, or time."""
    return f"<t:{moment}:{style}>"


def pace_name(words: Words, pace: int) -> str:
    return next(words(f"pace.{name}.name") for name, seconds in PACES.items() if seconds == pace)


def table_notes(words: Words, table: Table, now: int) -> list[str]:
    """What everyone should know of the wait: the deadline, who is not there, and any vote."""
    return [f"-# {note}" for note in _notes(words, table, now)] if table.status is Status.RUNNING else []


def house_rules_note(words: Words, table: Table) -> str:
    """That house rules apply, with the operator's own line about them if there is one."""
    if table.house_rules is None:
        return ""
    about = f"{table.game}.house_rules"
    return (
        words("lobby.house_rules_with", about=words(about)) if about in words else words("lobby.house_rules")
    )


def own_turn_notes(words: Words, table: Table) -> list[str]:
    """Only the deadline and any vote, in brief: the panel of the player to act has little room."""
    deadline = [words("clock.deadline_brief", when=stamp(table.deadline))] if table.deadline else []
    return (
        [f"-# {note}" for note in (*deadline, *_votes(words, table))]
        if table.status is Status.RUNNING
        else []
    )


def practice_note(words: Words, table: Table) -> str:
    """Marks a game that was dealt from a seed, since anyone could read its deal ahead."""
    return "-# " + words("lobby.seed", seed=literal(table.seed)) if table.seed else ""


def away_notes(words: Words, table: Table, now: int) -> Iterator[str]:
    """Who is away or gone, and whether the table waits for them."""
    if not table.has_several_people:
        return
    # Names are clipped, because a post has little room.
    for occupant, plate in zip(table.occupants, nameplates(words, table), strict=True):
        player = literal(shortened(plate.display, _NAME_WIDTH))
        if occupant.is_gone:
            yield words("clock.gone", player=player)
        elif occupant.availability.is_away(now):
            how = "delegates" if occupant.availability.delegates else "waits"
            yield words(f"clock.away.{how}", player=player, date=stamp(occupant.availability.away_until, "D"))


def _notes(words: Words, table: Table, now: int) -> Iterator[str]:
    if table.asleep:
        yield words("clock.asleep")
    elif table.deadline:
        yield words("clock.deadline", when=stamp(table.deadline), at=stamp(table.deadline, "f"))
    elif table.paused_with and table.trouble and table.actor:
        yield words("clock.paused", player=literal(shortened(table.name_of(table.actor), _NAME_WIDTH)))
    yield from away_notes(words, table, now)
    yield from _votes(words, table)


def _votes(words: Words, table: Table) -> Iterator[str]:
    if table.has_several_people and table.votes:
        yield words("clock.votes", votes=table.votes, needed=table.votes_needed)
