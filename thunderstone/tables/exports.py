"""A game's record as a file. Until the game ends, it holds only what an onlooker could see."""

from functools import cache
from hashlib import sha256
from typing import Any, Literal

import msgspec
from msgspec import Raw, Struct

from thunderstone.engine.game import Event, Outcome, Refusal, Seat, Setup
from thunderstone.storage import games, history
from thunderstone.storage.records import Mover, Status
from thunderstone.tables.denials import Denied, require_seat
from thunderstone.tables.venue import Venue

RECORD_FORMAT = 1

_fields = cache(msgspec.structs.fields)


class Heading(Struct, frozen=True, kw_only=True):
    """What every format starts with."""

    kind: Literal["thunderstone record"]
    format: int


class Player(Struct, frozen=True):
    name: str | None
    computer: str | None


class RecordedMove(Struct, frozen=True):
    seat: Seat
    by: Mover
    action: Raw  # null takes back the move before


class Proof(Struct, frozen=True):
    """All that a replay needs."""

    key: str  # hexadecimal
    setup: Setup
    catalogue: str  # JSON, as text, because its hash is of these very bytes
    moves: list[RecordedMove]
    outcome: Outcome | None  # None if the game was cancelled


class Record(Heading, frozen=True, kw_only=True):
    game: str
    number: int
    status: Status
    fingerprint: str
    options: dict[str, str]
    players: list[Player]
    turns: int
    events: list[dict[str, Any]]  # the public ones
    proof: Proof | None


def fingerprint(key: bytes, setup: Setup, catalogue_hash: str) -> str:
    """Shown before the first move. These three decide every shuffle, so it commits the bot to them."""
    committed = [key.hex(), _named(setup), catalogue_hash]
    return sha256(msgspec.json.encode(committed, order="sorted")).hexdigest()


class Exports:
    def __init__(self, venue: Venue) -> None:
        self._venue = venue

    async def record(self, game_id: int, user_id: int) -> bytes:
        venue = self._venue
        async with venue.database.reading() as db:
            table = await venue.table(db, game_id)
            if table.is_private:
                require_seat(table, user_id)
            if table.fingerprint is None:
                raise Refusal(Denied.NOTHING_TO_EXPORT)
            batches = await history.events(db, game_id, range(table.turn + 1))
            proof = None
            if not table.is_open:
                rules = await venue.rules(db, table)
                moves = await history.moves(db, game_id)
                proof = Proof(
                    key=(await games.secrets(db, game_id)).key.hex(),
                    setup=table.setup,
                    catalogue=(await games.catalogue(db, table.catalogue)).decode(),
                    moves=[RecordedMove(seat, by, Raw(action or b"null")) for seat, by, action in moves],
                    outcome=rules.outcome(await venue.stored_state(db, table)),
                )
        load = venue.game(table).load_events
        events = [event for _, _, stored in batches for event in load(stored) if event.visible_to(None)]
        record = Record(
            kind="thunderstone record",
            format=RECORD_FORMAT,
            game=table.game,
            number=table.id,
            status=table.status,
            fingerprint=table.fingerprint,
            options=table.options,
            players=[
                Player(each.person.name if each.person else None, each.computer) for each in table.sitters
            ],
            turns=table.turn,
            events=[as_recorded(event) for event in events],
            proof=proof,
        )
        return msgspec.json.format(msgspec.json.encode(record), indent=1)


def as_recorded(event: Event) -> dict[str, Any]:
    return {"type": event.__struct_config__.tag, **_named(event)}


def tells(recorded: object, happened: object) -> bool:
    """A field with a default may be missing: the release that logged the event may not have had it."""
    if not isinstance(happened, Struct):
        return recorded == msgspec.json.decode(msgspec.json.encode(happened), type=object)
    if not isinstance(recorded, dict) or recorded.get("type") != happened.__struct_config__.tag:
        return False
    return recorded.keys() <= {"type", *happened.__struct_fields__} and all(
        tells(recorded[field.name], getattr(happened, field.name))
        if field.name in recorded
        else not field.required
        for field in _fields(type(happened))
    )


def _named(part: Struct) -> dict[str, Any]:
    """Without the fields at their defaults, so that adding one changes no fingerprint and no record."""
    return {
        field.name: _named(value) if isinstance(value, Struct) else value
        for field in _fields(type(part))
        if (value := getattr(part, field.name)) != field.default
    }
