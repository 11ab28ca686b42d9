"""From a new table to its first turn. Each step is checked against the present, and safe to repeat."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace

from thunderstone.engine.chance import KEY_BYTES, key_from_seed
from thunderstone.engine.game import AnyGame, Refusal, Seat
from thunderstone.storage import games
from thunderstone.storage.database import Connection
from thunderstone.storage.records import NoticeKind, Person, Place, Sitter, Status, Table
from thunderstone.tables.admission import require_room_for, require_room_in
from thunderstone.tables.dealing import deal
from thunderstone.tables.denials import Denied, require_seat, require_status
from thunderstone.tables.hosting import adjustable, hosted, startable
from thunderstone.tables.picks import offer_at, picks_with, require_picking
from thunderstone.tables.seating import following_the_sun
from thunderstone.tables.seats import cancel
from thunderstone.tables.turns import DEFAULT_PACE, PICKS_WITHOUT_A_LIMIT
from thunderstone.tables.venue import Venue

MAX_SEED_LENGTH = 64  # it has to fit in a button's id


@dataclass(frozen=True, slots=True)
class Request:
    """What a new table is to play. Options left out take their defaults."""

    game: str
    options: Mapping[str, str]
    language: str
    seed: str | None = None
    computers: tuple[str, ...] = ()
    guided: bool = False
    pace: int = DEFAULT_PACE


@dataclass(frozen=True, slots=True)
class Opened:
    table: Table
    is_new: bool


class Lobbies:
    def __init__(self, venue: Venue) -> None:
        self._venue = venue

    async def open(
        self, request: Request, place: Place, host: Person, *, replacing: int | None = None
    ) -> Opened:
        """A player has one private table of each game: if it is open, that is returned instead.

        `replacing` is a table of the host's alone, to be abandoned first if it is still open.
        """
        async with self._venue.database.transaction() as db:
            if replacing is not None and (old := await self._venue.table(db, replacing)).is_open:
                await self._abandon(db, old, host)
            return await self._open(db, request, place, host)

    async def rematch(self, game_id: int, person: Person, place: Place) -> Opened:
        """The first to ask opens a lobby with the same settings and a new deal; the rest join it."""
        async with self._venue.database.transaction() as db:
            old = await self._venue.table(db, game_id)
            require_seat(old, person.user_id)
            require_status(old, Status.FINISHED)
            if rematch := await games.open_rematch(db, game_id):
                joinable = rematch.status is Status.LOBBY and not rematch.takes_picks
                return Opened(await self._join(db, rematch, person) if joinable else rematch, is_new=False)
            if place != old.place:
                raise Refusal(Denied.REMATCH_ELSEWHERE)
            computers = tuple(each.computer for each in old.sitters if each.computer)
            request = Request(old.game, old.options, old.language, computers=computers, pace=old.pace)
            return await self._open(db, request, place, person, old.id)

    async def _open(
        self, db: Connection, request: Request, place: Place, host: Person, rematch_of: int | None = None
    ) -> Opened:
        edition = self._venue.editions[request.game]
        if request.seed and len(request.seed) > MAX_SEED_LENGTH:
            raise Refusal(Denied.SEED_TOO_LONG, most=MAX_SEED_LENGTH)
        defaults = {name: option.default for name, option in edition.game.options.items()}
        options = defaults | _checked(edition.game, request.options)
        run = edition.game.career is not None
        if run or place.is_dm:
            for table in await (
                games.open_for(db, host.user_id) if run else games.open_in(db, place.channel_id)
            ):
                if table.game == request.game and table.is_private:
                    return Opened(table, is_new=False)
        else:
            await require_room_in(db, place)
        await require_room_for(db, host)
        await games.keep_catalogue(db, edition.digest, edition.catalogue)
        now = self._venue.now()
        table = Table(
            id=0,
            game=request.game,
            place=place,
            host_id=host.user_id,
            language=request.language,
            options=options,
            seed=request.seed or None,
            catalogue=edition.digest,
            sitters=(Sitter(host), *(Sitter(None, computer=level) for level in request.computers)),
            created_at=now,
            updated_at=now,
            waiting_since=now,
            run=run,
            pace=request.pace,
            rematch_of=rematch_of,
            lessons={} if request.guided else None,
        )
        key = key_from_seed(request.seed) if request.seed else secrets.token_bytes(KEY_BYTES)
        return Opened(await games.insert(db, table, key), is_new=True)

    async def join(self, game_id: int, person: Person) -> None:
        async with self._venue.database.transaction() as db:
            await self._join(db, await self._venue.table(db, game_id), person)

    async def _join(self, db: Connection, table: Table, person: Person) -> Table:
        require_status(table, Status.LOBBY)
        if table.seat_of(person.user_id) is not None:
            return table
        if table.takes_picks:
            raise Refusal(Denied.JOINING_CLOSED)
        self._require_free_seat(table)
        await require_room_for(db, person)
        return await self._venue.save(db, replace(table, sitters=(*table.sitters, Sitter(person))))

    async def leave(self, game_id: int, person: Person) -> None:
        """Leaving clears the picks and opens joining again. The last person to leave closes the lobby."""
        async with self._venue.database.transaction() as db:
            table = await self._venue.table(db, game_id)
            seat = require_seat(table, person.user_id)
            require_status(table, Status.LOBBY)
            if table.has_company:
                await leave_lobby(self._venue, db, table, seat)
            else:
                await self._abandon(db, table, person)

    async def seat_computer(self, game_id: int, person: Person, level: str, seats_seen: int) -> None:
        """`seats_seen` is how many seats the host saw filled, so that a repeated tap adds no second one."""
        async with self._venue.database.transaction() as db:
            table = await adjustable(self._venue, db, game_id, person)
            brain = self._venue.editions[table.game].brain
            if brain is None or level not in brain.levels:
                raise Refusal(Denied.NO_SUCH_SETTING, text=level)
            _require_seats_as_seen(table, seats_seen)
            self._require_free_seat(table)
            sitters = (*(replace(each, picks=()) for each in table.sitters), Sitter(None, computer=level))
            await self._venue.save(db, replace(table, sitters=sitters))

    async def unseat_computer(self, game_id: int, person: Person, seat: int, seats_seen: int) -> None:
        async with self._venue.database.transaction() as db:
            table = await adjustable(self._venue, db, game_id, person)
            _require_seats_as_seen(table, seats_seen)
            if table.sitters[seat].computer is None:
                raise Refusal(Denied.STALE)
            await self._venue.save(db, _without(table, seat))

    async def abandon(self, game_id: int, person: Person) -> None:
        """Cancel a table at which no other person sits."""
        async with self._venue.database.transaction() as db:
            await self._abandon(db, await self._venue.table(db, game_id), person)

    async def _abandon(self, db: Connection, table: Table, person: Person) -> None:
        require_seat(table, person.user_id)
        require_status(table, Status.LOBBY, Status.RUNNING)
        if table.has_company:
            raise Refusal(Denied.OTHERS_ARE_PLAYING)
        await cancel(self._venue, db, table, announce=False)

    async def configure(self, game_id: int, person: Person, options: Mapping[str, str]) -> None:
        async with self._venue.database.transaction() as db:
            table = await adjustable(self._venue, db, game_id, person)
            await self._venue.save(
                db, replace(table, options=table.options | _checked(self._venue.game(table), options))
            )

    async def set_pace(self, game_id: int, person: Person, pace: int) -> None:
        async with self._venue.database.transaction() as db:
            table = await adjustable(self._venue, db, game_id, person)
            await self._venue.save(db, replace(table, pace=pace))

    async def set_language(self, game_id: int, person: Person, language: str) -> None:
        async with self._venue.database.transaction() as db:
            table = await hosted(self._venue, db, game_id, person)
            await self._venue.save(db, replace(table, language=language))

    async def close_joining(self, game_id: int, person: Person) -> None:
        async with self._venue.database.transaction() as db:
            table, now = await startable(self._venue, db, game_id, person), self._venue.now()
            if table.picking:
                return
            table = replace(table, picking=True, sitters=following_the_sun(table.sitters, now))
            if table.has_company:
                await self._venue.announce(db, table, NoticeKind.PICK)
                limit = table.pace or PICKS_WITHOUT_A_LIMIT
                times = (replace(each.rhythm, away_until=0).after(now, limit) for each in table.sitters)
                table = replace(table, deadline=max(times))
            await self._venue.save(db, table)

    async def pick(self, game_id: int, person: Person, slot: int, choice: str | None) -> None:
        """Make or change one pick; None declines a later one. The last person's begins the game."""
        async with self._venue.database.transaction() as db:
            table = await self._venue.table(db, game_id)
            seat = require_seat(table, person.user_id)
            require_picking(table)
            offer = await offer_at(self._venue, db, table)
            picks = picks_with(table, offer, seat, slot, choice)
            table = table.with_sitter(seat, replace(table.sitters[seat], person=person, picks=picks))
            if all(len(each.picks) == offer.picks_each for each in table.sitters if each.person):
                await deal(self._venue, db, table)
            else:
                await self._venue.save(db, table)

    async def begin(self, game_id: int, person: Person) -> None:
        """Stop waiting: picks that are still open are dealt at random."""
        async with self._venue.database.transaction() as db:
            table = await startable(self._venue, db, game_id, person)
            require_picking(table)
            await deal(self._venue, db, table)

    async def remember_message(self, game_id: int, place: Place, message_id: int | None) -> int | None:
        """Note which message is the table's own, and return the one that was. A run goes where it is."""
        async with self._venue.database.transaction() as db:
            table = await self._venue.table(db, game_id)
            await games.update(
                db, replace(table, place=place if table.run else table.place, message_id=message_id)
            )
            return table.message_id

    def _require_free_seat(self, table: Table) -> None:
        most = max(self._venue.game(table).seats)
        if len(table.sitters) >= most:
            raise Refusal(Denied.TABLE_FULL, most=most)


async def leave_lobby(venue: Venue, db: Connection, table: Table, seat: Seat) -> None:
    if table.picking:
        await venue.announce(db, table, NoticeKind.REOPENED)
    await venue.save(db, replace(_without(table, seat).with_a_host(), picking=False, deadline=None))


def _checked(game: AnyGame, options: Mapping[str, str]) -> dict[str, str]:
    for name, value in options.items():
        if name not in game.options or value not in game.options[name].values:
            raise Refusal(Denied.NO_SUCH_SETTING, text=f"{name}: {value}")
    return dict(options)


def _require_seats_as_seen(table: Table, seats_seen: int) -> None:
    if len(table.sitters) != seats_seen:
        raise Refusal(Denied.STALE)


def _without(table: Table, seat: int) -> Table:
    """The offer depends on how many play, so the picks are cleared."""
    staying = (replace(each, picks=()) for index, each in enumerate(table.sitters) if index != seat)
    return replace(table, sitters=tuple(staying))
