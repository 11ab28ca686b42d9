"""Looking at a table. This is all that screens are given, and it holds nothing hidden from its viewer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, TypeAlias, TypeVar

from thunderstone.engine.game import AnyRules, Event, Offer, Seat
from thunderstone.model.results import RatingChange
from thunderstone.model.table import Mover, Plan, Status, Table
from thunderstone.storage.database import Connection
from thunderstone.storage.queries import people, positions, ratings
from thunderstone.storage.queries.positions import Position
from thunderstone.storage.queries.rows import reading_part
from thunderstone.tables import profiles
from thunderstone.tables.daily.standings import DailyView, daily_view
from thunderstone.tables.lobby.picks import offer_at
from thunderstone.tables.store import TableStore

# A page of the log, and more than a round at the largest table.
TURNS_IN_VIEW = 8

ViewT = TypeVar("ViewT")


@dataclass(frozen=True, slots=True)
class LobbyView:
    """A table with no game on it: a lobby, or one that was cancelled before it began."""

    table: Table
    catalogue: Any
    offer: Offer | None  # once picks are open
    now: int
    newcomer: bool = False  # a DM in which no move has ever been made
    profile: bytes = b""  # of a run's player
    daily: DailyView | None = None


@dataclass(frozen=True, slots=True)
class GameView(Generic[ViewT]):
    table: Table
    seat: Seat | None
    view: ViewT
    turns: range  # those that `events` covers
    events: tuple[Event, ...]
    can_undo: bool
    # By turn, where a person's was played for them.
    stand_ins: Mapping[int, Mover] = field(default_factory=dict)
    plan: Plan | None = None  # the viewer's latest
    profile: bytes = b""  # of a run's player
    daily: DailyView | None = None
    rating_changes: Sequence[RatingChange] = ()


TableView: TypeAlias = LobbyView | GameView[Any]


class Views:
    def __init__(self, store: TableStore) -> None:
        self._store = store

    def now(self) -> int:
        return self._store.now()

    async def table(self, game_id: int) -> Table:
        async with self._store.database.reading() as db:
            return await self._store.table(db, game_id)

    async def look(self, game_id: int, user_id: int | None, *, last_turn: int | None = None) -> TableView:
        """What that user may see; with None, what a channel may.

        Events cover a page of turns up to `last_turn`. By default: the latest, or a whole finished game.
        """
        store = self._store

        async def read(db: Connection) -> Callable[[], TableView]:
            return await read_view(store, db, await store.table(db, game_id), user_id, last_turn)

        build = await store.database.read(read)
        return build()


async def read_view(
    store: TableStore, db: Connection, table: Table, user_id: int | None, last_turn: int | None = None
) -> Callable[[], TableView]:
    """Read what `Views.look` needs. The function returned builds it, once the database is free again."""
    rules = await store.rules(db, table)
    has_career = store.game(table).career is not None
    own_run = has_career and user_id == table.host_id
    profile = await profiles.read(store, db, table.game, table.host_id) if own_run else b""
    daily = await daily_view(db, table, store.now())
    if table.status is Status.LOBBY or (table.status is Status.CANCELLED and not table.has_begun):
        offer = await offer_at(store, db, table) if table.takes_picks else None
        newcomer = table.place.is_dm and not await people.has_played_in(
            db, table.place.channel_id, table.game
        )
        return partial(LobbyView, table, rules.catalogue, offer, store.now(), newcomer, profile, daily)
    seat = table.seat_of(user_id)
    stop = min(table.turn, table.turn if last_turn is None else last_turn) + 1
    whole_game = table.status is Status.FINISHED and not has_career and last_turn is None
    turns = range(0 if whole_game else max(0, stop - TURNS_IN_VIEW), stop)
    position = await positions.of(db, table.id, seat, turns)
    guild_id = None if table.is_open else table.place.guild_id
    changes = await ratings.changes_in(db, guild_id, [table.id]) if guild_id else []
    return partial(_game_view, store, table, rules, seat, turns, position, profile, daily, changes)


def _game_view(
    store: TableStore,
    table: Table,
    rules: AnyRules,
    seat: Seat | None,
    turns: range,
    position: Position,
    profile: bytes,
    daily: DailyView | None,
    rating_changes: Sequence[RatingChange],
) -> GameView[Any]:
    view, batches = store.view(table, rules, position.snapshot, seat), position.batches
    load, brain = store.game(table).load_events, store.loaded_games[table.game].brain
    with reading_part(table.id, "log"):
        events = tuple(event for _, _, stored in batches for event in load(stored) if event.visible_to(seat))
    can_undo = seat is not None and seat == table.to_act and position.has_undo_point
    stand_ins = {turn: mover for turn, mover, _ in batches if mover in (Mover.CARETAKER, Mover.PLAN)}
    plan = position.plan if table.has_several_people else None
    if plan and not (plan.halted or (brain and brain.can_read_plan(plan.body))):
        plan = None
    return GameView(
        table, seat, view, turns, events, can_undo, stand_ins, plan, profile, daily, rating_changes
    )
