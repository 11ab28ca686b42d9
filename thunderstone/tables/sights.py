"""Looking at a table. This is all that screens are given, and it holds nothing hidden from its viewer."""

from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

from thunderstone.engine.game import Event, Offer, Seat
from thunderstone.storage import games, history, people
from thunderstone.storage.records import Status, Table
from thunderstone.tables.picks import offer_at
from thunderstone.tables.venue import Venue

# A page of the log, and more than a round at the largest table.
TURNS_IN_SIGHT = 8

ViewT = TypeVar("ViewT")


@dataclass(frozen=True, slots=True)
class LobbySight:
    """A table with no game on it: a lobby, or one that was cancelled."""

    table: Table
    catalogue: Any
    offer: Offer | None  # once picks are open
    newcomer: bool = False  # a DM in which no move has ever been made


@dataclass(frozen=True, slots=True)
class GameSight(Generic[ViewT]):
    table: Table
    seat: Seat | None
    view: ViewT
    turns: range  # those that `events` covers
    events: tuple[Event, ...]
    can_undo: bool


Sight: TypeAlias = LobbySight | GameSight[Any]


class Sights:
    def __init__(self, venue: Venue) -> None:
        self._venue = venue

    async def table(self, game_id: int) -> Table:
        async with self._venue.database.reading() as db:
            return await self._venue.table(db, game_id)

    async def look(self, game_id: int, user_id: int | None, *, last_turn: int | None = None) -> Sight:
        """What that user may see; with None, what a channel may.

        Events cover a page of turns up to `last_turn`. By default: the latest, or a whole finished game.
        """
        venue = self._venue
        async with venue.database.reading() as db:
            table = await venue.table(db, game_id)
            rules = await venue.rules(db, table)
            if table.status in (Status.LOBBY, Status.CANCELLED):
                offer = await offer_at(venue, db, table) if table.takes_picks else None
                newcomer = table.place.is_dm and not await people.has_played_in(
                    db, table.place.channel_id, table.game
                )
                return LobbySight(table, rules.catalogue, offer, newcomer)
            seat = table.seat_of(user_id)
            stop = min(table.turn, table.turn if last_turn is None else last_turn) + 1
            whole_game = table.status is Status.FINISHED and last_turn is None
            turns = range(0 if whole_game else max(0, stop - TURNS_IN_SIGHT), stop)
            snapshot = (await games.secrets(db, game_id)).snapshot
            stored_events = await history.events(db, game_id, turns)
            can_undo = seat is not None and seat == table.to_act and await history.has_undo_point(db, game_id)
        assert snapshot is not None
        view = rules.view(venue.state(table, snapshot), seat)
        load = venue.game(table).load_events
        events = tuple(event for stored in stored_events for event in load(stored) if event.visible_to(seat))
        return GameSight(table, seat, view, turns, events, can_undo)
