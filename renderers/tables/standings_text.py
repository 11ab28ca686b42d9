"""Ratings, places and a server's standings, in words."""

from collections.abc import Sequence

from renderers.i18n import Words, literal, signed, signed_change
from renderers.tables.clock_text import stamp
from renderers.tables.places import places
from renderers.tables.player_text import shortened
from thunderstone.model.people import distinct_name
from thunderstone.model.results import Ladder, LadderEntry, Placing, RatingChange, WinsEntry
from thunderstone.model.table import Table

# Names are clipped, so that an entry keeps to one line of a phone.
_NAME_IN_A_LIST = 16
_NAMES_IN_A_RESULT = 24  # shared among the players
_SHORTEST_NAME = 6


def rating_note(words: Words, table: Table, changes: Sequence[RatingChange]) -> str:
    """What a game did to its players' ratings, the biggest gain first."""
    people = {person.user_id: person for person in (*table.former_people, *table.people)}
    width = max(_SHORTEST_NAME, _NAMES_IN_A_RESULT // max(1, len(changes)))
    listed = [
        words(
            "rating.change",
            player=literal(shortened(table.name_of(people[each.user_id]), width)),
            change=signed_change(each.after - each.before),
        )
        for each in sorted(changes, key=lambda each: each.before - each.after)
        if each.user_id in people
    ]
    return words("rating.note", changes=words.listing(listed)) if listed else ""


def ladder_lines(words: Words, ladder: Ladder) -> list[str]:
    """A page of the ladder, and the viewer's own entry if that is on another."""
    entries = list(ladder.entries)
    if ladder.own and ladder.own not in entries:
        entries = sorted([*entries, ladder.own], key=lambda each: each.place)
    people = [each.person for each in entries]

    def line(entry: LadderEntry) -> str:
        text = words(
            "ladder.entry",
            place=entry.place,
            player=literal(shortened(distinct_name(entry.person, people), _NAME_IN_A_LIST)),
            points=signed(entry.points) + ("?" if entry.provisional else ""),
        )
        return words("ladder.own", entry=text, count=entry.played) if entry == ladder.own else text

    return list(map(line, entries))


def wins_lines(words: Words, entries: Sequence[WinsEntry]) -> list[str]:
    """Given the most wins first. Equal records share a place."""
    people, records = [each.person for each in entries], [(each.won, each.played) for each in entries]
    return [
        words(
            "wins.entry",
            place=place,
            player=literal(shortened(distinct_name(each.person, people), _NAME_IN_A_LIST)),
            won=each.won,
            played=each.played,
        )
        for each, place in zip(entries, places(records), strict=True)
    ]


def finished_line(words: Words, table: Table, own: Placing) -> str:
    """How one game ended for one player."""
    if own.left:
        how = words(f"finished.left.{own.left}")
    else:
        how = words("finished.won") if own.won else "" if own.place else words("finished.lost")
    players = max(len(table.occupants), own.place or 0)  # someone replaced by a friend comes after every seat
    facts = [
        words("games.line", game=table.id),
        how,
        words("finished.place", place=own.place, players=players) if own.place else "",
        "" if own.score is None else words("finished.score", score=signed(own.score)),
        stamp(table.updated_at, "d"),
    ]
    return words.facts(facts)
