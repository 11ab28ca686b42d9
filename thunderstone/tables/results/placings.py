"""The finishing order of a game, and who answers for each seat."""

from typing import NamedTuple

from thunderstone.engine.game import AnyGame, Seat
from thunderstone.model.people import Person
from thunderstone.model.results import FinishedGame, Placing, UnratedMode
from thunderstone.model.table import LeaveReason, Table


class Starter(NamedTuple):
    """Someone who began a game, and the place that they are rated on."""

    seat: Seat
    person: Person | None  # None once they are forgotten
    place: int
    gave_up: bool


def unrated_mode(game: AnyGame, table: Table) -> UnratedMode | None:
    """None for a game in which the seats compete."""
    if len(table.occupants) == 1:
        return UnratedMode.SOLO
    are_allies = any(table.options.get(name) in option.team_values for name, option in game.options.items())
    return UnratedMode.COOP if are_allies else None


def placings(game: AnyGame, finished: FinishedGame) -> list[Placing]:
    """One for each seat's last holder, in seat order, and then one for each other person who left.

    Whoever resigned or was replaced is last, and a computer that took over from them has no place.
    """
    table, outcome = finished.table, finished.outcome
    places = {} if unrated_mode(game, table) else _places(finished)
    found = [
        Placing(seat, each.person, each.computer, places.get(seat), score, seat in outcome.winners)
        for seat, (each, score) in enumerate(zip(table.occupants, outcome.scores, strict=True))
    ]
    counted = {person.user_id for person in table.people}
    for left in reversed(table.departures):
        if left.person:
            if left.person.user_id in counted:
                continue
            counted.add(left.person.user_id)
        place = len(places) + 1 if places and left.reason is not LeaveReason.HANDED_OVER else None
        found.append(Placing(left.seat, left.person, None, place, None, won=False, left=left.reason))
    return found


def starters(finished: FinishedGame) -> list[Starter]:
    """Each person who began the game.

    They answer for their seat to the end, so handing a lost game to a friend saves nobody's rating and
    costs the friend nothing.
    """
    table, places = finished.table, _places(finished)
    found = []
    for seat, occupant in enumerate(table.occupants):
        left = [each for each in table.departures if each.seat == seat]
        if left or occupant.computer is None:
            gave_up = any(each.reason is not LeaveReason.HANDED_OVER for each in left)
            place = len(places) + 1 if gave_up or seat not in places else places[seat]
            found.append(Starter(seat, left[0].person if left else occupant.person, place, gave_up))
    return found


def _places(finished: FinishedGame) -> dict[Seat, int]:
    """Winners come first and then higher scores. Equals share a place."""
    table, outcome = finished.table, finished.outcome
    given_up = {each.seat for each in table.departures if table.occupants[each.seat].computer}
    results = {
        seat: (seat in outcome.winners, score)
        for seat, score in enumerate(outcome.scores)
        if seat not in given_up
    }
    return {seat: 1 + sum(other > own for other in results.values()) for seat, own in results.items()}
