"""From a new table to its first turn. Each step is checked against the present, and safe to repeat."""

import secrets
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from thunderstone.engine.chance import KEY_BYTES, key_from_seed
from thunderstone.engine.game import AnyGame, Refusal
from thunderstone.model.people import Person, Place
from thunderstone.model.table import DEFAULT_PACE, Occupant, Status, Table, TableKind
from thunderstone.storage.database import Connection
from thunderstone.storage.queries import games
from thunderstone.tables import access
from thunderstone.tables.clock import turn_clock
from thunderstone.tables.limits import require_room_for, require_room_in
from thunderstone.tables.lobby import joining
from thunderstone.tables.lobby.dealing import deal
from thunderstone.tables.lobby.open_tables import queue_alerts
from thunderstone.tables.lobby.picks import offer_at, picks_with, require_picking
from thunderstone.tables.refusals import Refused, require_status
from thunderstone.tables.store import TableStore
from thunderstone.tables.table_edit import TableEdit, editing

LOBBY_DAYS = 14  # with no activity
MAX_SEED_LENGTH = 64  # it has to fit in a button's id


@dataclass(frozen=True, slots=True)
class NewTable:
    """What a new table is to play. Options left out take their defaults."""

    game: str
    options: Mapping[str, str]
    language: str
    seed: str | None = None
    computers: tuple[str, ...] = ()
    guided: bool = False  # and so dealt from the cards that ship
    pace: int = DEFAULT_PACE
    seats_wanted: int | None = None  # it starts by itself with this many


@dataclass(frozen=True, slots=True)
class Opened:
    table: Table
    is_new: bool


class Lobbies:
    def __init__(self, store: TableStore) -> None:
        self._store = store

    async def open(
        self, request: NewTable, place: Place, host: Person, *, replacing: int | None = None
    ) -> Opened:
        """Open a lobby. A player has one private table of each game: if it is open, that is returned instead.

        `replacing` is a table of the host's alone, to be abandoned first if it is still open.
        """
        store = self._store
        async with store.database.transaction() as db:
            if replacing is not None:
                old = TableEdit(store, db, await store.table(db, replacing))
                access.require_seat(old.table, host.user_id)
                if old.table.is_open:
                    await _abandon(old, host)
                if old.table.is_private:
                    # Its message passes to the new table, and must not be deleted as the old one's panel.
                    old.table = replace(old.table, message_id=None)
                await old.save()
            return await self._open(db, request, place, host)

    async def rematch(self, game_id: int, person: Person, place: Place) -> Opened:
        """The first to ask opens a lobby with the same settings and a new deal; the rest join it."""
        store = self._store
        async with store.database.transaction() as db:
            old = await store.table(db, game_id)
            access.require_past_seat(old, person.user_id)
            require_status(old, Status.FINISHED)
            for rematch in store.readable(await games.open_rematch(db, game_id)):
                edit = TableEdit(store, db, rematch)
                if rematch.status is Status.LOBBY and not rematch.takes_picks:
                    await joining.join(edit, person)
                    await edit.save()
                return Opened(edit.table, is_new=False)
            if not old.is_at(place):
                raise Refusal(Refused.REMATCH_ELSEWHERE)
            taken_over = {each.seat for each in old.departures}
            computers = tuple(
                each.computer
                for seat, each in enumerate(old.occupants)
                if each.computer and seat not in taken_over
            )
            request = NewTable(old.game, old.options, old.language, computers=computers, pace=old.pace)
            return await self._open(db, request, place, person, old.id)

    async def _open(
        self, db: Connection, request: NewTable, place: Place, host: Person, rematch_of: int | None = None
    ) -> Opened:
        store, loaded = self._store, self._store.loaded_games[request.game]
        if request.guided:
            loaded = loaded.standard
        if request.seed and len(request.seed) > MAX_SEED_LENGTH:
            raise Refusal(Refused.SEED_TOO_LONG, most=MAX_SEED_LENGTH)
        if request.seats_wanted and place.is_dm:
            raise Refusal(Refused.NOBODY_CAN_JOIN)
        defaults = {name: option.default for name, option in loaded.game.options.items()}
        options = defaults | _checked(loaded.game, request.options)
        run = loaded.game.career is not None
        if run or place.is_dm:
            found = await (games.open_for(db, host.user_id) if run else games.open_in(db, place.channel_id))
            for table in store.readable(found):
                if table.game == request.game and table.is_private and table.daily_day is None:
                    return Opened(table, is_new=False)
        else:
            await require_room_in(db, place)
        await require_room_for(store, db, host.user_id)
        await games.keep_catalogue(db, loaded.digest, loaded.catalogue)
        now = store.now()
        table = Table(
            id=0,
            game=request.game,
            place=place,
            host_id=host.user_id,
            language=request.language,
            options=options,
            seed=request.seed or None,
            catalogue=loaded.digest,
            house_rules=loaded.house_rules,
            occupants=(Occupant(host), *(Occupant(None, computer=level) for level in request.computers)),
            created_at=now,
            updated_at=now,
            waiting_since=now,
            active_at=now,
            kind=TableKind.PRACTICE if request.seed else TableKind.REGULAR,
            is_solo_run=run,
            pace=request.pace,
            seats_wanted=request.seats_wanted,
            rematch_of=rematch_of,
            lessons={} if request.guided else None,
        )
        key = key_from_seed(request.seed) if request.seed else secrets.token_bytes(KEY_BYTES)
        table = await games.insert(db, table, key)
        if not table.is_private and rematch_of is None:
            await queue_alerts(db, table)
        return Opened(table, is_new=True)

    async def join(self, game_id: int, person: Person) -> None:
        async with editing(self._store, game_id) as edit:
            await joining.join(edit, person)

    async def leave(self, game_id: int, person: Person) -> None:
        """Leave a lobby, which clears the picks and opens joining again. The last person closes it."""
        async with editing(self._store, game_id) as edit:
            seat = access.require_seat(edit.table, person.user_id)
            require_status(edit.table, Status.LOBBY)
            await (
                joining.leave_lobby(edit, seat) if edit.table.has_several_people else _abandon(edit, person)
            )

    async def seat_computer(self, game_id: int, person: Person, level: str, seats_seen: int) -> None:
        """Add a computer. `seats_seen` is how many seats the host saw filled, so a repeated tap adds none."""
        async with self._adjusting(game_id, person) as edit:
            brain = self._store.loaded_games[edit.table.game].brain
            if brain is None or level not in brain.levels:
                raise Refusal(Refused.NO_SUCH_SETTING, text=level)
            _require_seats_as_seen(edit.table, seats_seen)
            joining.require_unreserved_seat(edit)
            seated = tuple(replace(each, picks=()) for each in edit.table.occupants)
            edit.table = replace(edit.table, occupants=seated)
            await joining.fill_seat(edit, Occupant(None, computer=level))

    async def unseat_computer(self, game_id: int, person: Person, seat: int, seats_seen: int) -> None:
        async with self._adjusting(game_id, person) as edit:
            _require_seats_as_seen(edit.table, seats_seen)
            if seat >= seats_seen or edit.table.occupants[seat].computer is None:
                raise Refusal(Refused.STALE)
            edit.table = joining.without_seat(edit.table, seat)

    async def abandon(self, game_id: int, person: Person) -> None:
        """Cancel a table at which no other person sits."""
        async with editing(self._store, game_id) as edit:
            await _abandon(edit, person)

    async def configure(self, game_id: int, person: Person, options: Mapping[str, str]) -> None:
        async with self._adjusting(game_id, person) as edit:
            chosen = _checked(self._store.game(edit.table), options)
            edit.table = replace(edit.table, options=edit.table.options | chosen)

    async def set_pace(self, game_id: int, person: Person, pace: int) -> None:
        async with self._adjusting(game_id, person) as edit:
            edit.table = replace(edit.table, pace=pace)

    async def set_language(self, game_id: int, person: Person, language: str) -> None:
        async with editing(self._store, game_id) as edit:
            access.require_host(edit.table, person.user_id)
            note_host(edit, person)
            edit.table = replace(edit.table, language=language)

    async def close_joining(self, game_id: int, person: Person) -> None:
        """Go on to the picks. A player who starts the lobby of a silent host becomes its host."""
        async with editing(self._store, game_id) as edit:
            access.require_starter(edit.table, person.user_id, edit.now)
            if edit.table.picking:
                return
            note_host(edit, person)
            await joining.close_joining(edit)

    async def pick(self, game_id: int, person: Person, slot: int, choice: str | None) -> None:
        """Make or change one pick; None declines a later one. The last person's begins the game."""
        async with editing(self._store, game_id) as edit:
            table = edit.table
            seat = access.require_seat(table, person.user_id)
            require_picking(table)
            offer = await offer_at(self._store, edit.db, table)
            occupant = replace(table.occupants[seat], picks=picks_with(table, offer, seat, slot, choice))
            edit.table = replace(table.with_occupant(seat, occupant), active_at=edit.now)
            if all(len(each.picks) == offer.picks_each for each in edit.table.occupants if each.person):
                await deal(edit)
            else:
                turn_clock.renew_picks_deadline(edit)

    async def begin(self, game_id: int, person: Person) -> None:
        """Stop waiting for picks: those still open are dealt at random."""
        async with editing(self._store, game_id) as edit:
            access.require_starter(edit.table, person.user_id, edit.now)
            require_picking(edit.table)
            note_host(edit, person)
            await deal(edit)

    async def remember_message(self, game_id: int, place: Place, message_id: int | None) -> int | None:
        """Note which message is the table's own, and return the one that was. A run goes where it is."""
        async with editing(self._store, game_id) as edit:
            table = edit.table
            edit.table = replace(
                table, place=place if table.is_solo_run else table.place, message_id=message_id
            )
            return table.message_id

    @asynccontextmanager
    async def _adjusting(self, game_id: int, person: Person) -> AsyncIterator[TableEdit]:
        """An edit by the host, of a lobby whose settings and seats are not yet fixed."""
        async with editing(self._store, game_id) as edit:
            access.require_host(edit.table, person.user_id)
            if edit.table.daily_day is not None:
                raise Refusal(Refused.DAILY_FIXED)
            if edit.table.picking and not edit.table.is_private:
                raise Refusal(Refused.SETTINGS_FIXED)
            note_host(edit, person)
            yield edit


async def _abandon(edit: TableEdit, person: Person) -> None:
    access.require_seat(edit.table, person.user_id)
    require_status(edit.table, Status.LOBBY, Status.RUNNING)
    if edit.table.has_several_people:
        raise Refusal(Refused.OTHERS_ARE_PLAYING)
    await edit.cancel()


def note_host(edit: TableEdit, person: Person) -> None:
    """Mark this person as the host, and as present. The time for picks runs from when they opened."""
    table = edit.table
    since = table.waiting_since if table.picking else edit.now
    edit.table = replace(table, host_id=person.user_id, waiting_since=since, active_at=edit.now)


def _checked(game: AnyGame, options: Mapping[str, str]) -> dict[str, str]:
    for name, value in options.items():
        if name not in game.options or value not in game.options[name].values:
            raise Refusal(Refused.NO_SUCH_SETTING, text=f"{name}: {value}")
    return dict(options)


def _require_seats_as_seen(table: Table, seats_seen: int) -> None:
    if len(table.occupants) != seats_seen:
        raise Refusal(Refused.STALE)
