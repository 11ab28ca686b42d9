"""Looking at a table. This is all that screens are given, and it holds nothing hidden from its viewer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeAlias, TypeVar

from cachetools import LRUCache

from thunderstone.engine.game import AnyRules, Event, Offer, Seat
from thunderstone.storage import people, positions
from thunderstone.storage.records import Mover, Plan, Snapshot, Status, Table
from thunderstone.tables.picks import offer_at
from thunderstone.tables.venue import Venue

# A page of the log, and more than a round at the largest table.
TURNS_IN_SIGHT = 8
CACHED_VIEWS = 500

ViewT = TypeVar("ViewT")


@dataclass(frozen=True, slots=True)
class LobbySight:
    """A table with no game on it: a lobby, or one that was cancelled."""

    table: Table
    catalogue: Any
    offer: Offer | None  # once picks are open
    now: int
    newcomer: bool = False  # a DM in which no move has ever been made
    profile: bytes = b""  # of a run's player


@dataclass(frozen=True, slots=True)
class GameSight(Generic[ViewT]):
    table: Table
    seat: Seat | None
    view: ViewT
    turns: range  # those that `events` covers
    events: tuple[Event, ...]
    can_undo: bool
    stand_ins: Mapping[int, Mover] = field(
        default_factory=dict
    )  # by turn, where a person's was played for them
    plan: Plan | None = None  # the viewer's latest
    profile: bytes = b""  # of a run's player


Sight: TypeAlias = LobbySight | GameSight[Any]


class Sights:
    def __init__(self, venue: Venue) -> None:
        self._venue = venue
        self._views: LRUCache[tuple[str, Snapshot, Seat | None], object] = LRUCache(CACHED_VIEWS)

    def now(self) -> int:
        return self._venue.now()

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
            own_run = table.run and user_id == table.host_id
            profile = await people.profile(db, table.game, table.host_id) if own_run else b""
            abandoned_run = table.run and table.fingerprint is not None
            if table.status is Status.LOBBY or (table.status is Status.CANCELLED and not abandoned_run):
                offer = await offer_at(venue, db, table) if table.takes_picks else None
                newcomer = table.place.is_dm and not await people.has_played_in(
                    db, table.place.channel_id, table.game
                )
                return LobbySight(table, rules.catalogue, offer, venue.now(), newcomer, profile)
            seat = table.seat_of(user_id)
            stop = min(table.turn, table.turn if last_turn is None else last_turn) + 1
            whole_game = table.status is Status.FINISHED and not table.run and last_turn is None
            turns = range(0 if whole_game else max(0, stop - TURNS_IN_SIGHT), stop)
            position = await positions.of(db, game_id, seat, turns)
        view, batches = self._view(table, rules, position.snapshot, seat), position.batches
        load = venue.game(table).load_events
        events = tuple(event for _, _, stored in batches for event in load(stored) if event.visible_to(seat))
        can_undo = seat is not None and seat == table.to_act and position.has_undo_point
        stand_ins = {turn: mover for turn, mover, _ in batches if mover in (Mover.CARETAKER, Mover.PLAN)}
        plan = position.plan if table.has_company else None
        return GameSight(table, seat, view, turns, events, can_undo, stand_ins, plan, profile)

    def _view(self, table: Table, rules: AnyRules, snapshot: Snapshot, seat: Seat | None) -> Any:
        """A tap starts from the view that the last one ended with. The key is all that a view is made of."""
        key = (table.catalogue, snapshot, seat)
        if key not in self._views:
            self._views[key] = rules.view(self._venue.state(table, snapshot), seat)
        return self._views[key]
