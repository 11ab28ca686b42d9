"""Stored things, as the rest of the program sees them."""

from dataclasses import dataclass, field
from enum import StrEnum

from thunderstone.engine.game import Seat


class Status(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


@dataclass(frozen=True, slots=True)
class Person:
    user_id: int
    name: str
    username: str


@dataclass(frozen=True, slots=True)
class Place:
    guild_id: int | None
    channel_id: int

    @property
    def is_dm(self) -> bool:
        return self.guild_id is None


@dataclass(frozen=True, slots=True)
class Sitter:
    """A person, or a computer of some level."""

    person: Person | None
    picks: tuple[str | None, ...] = ()
    computer: str | None = None


@dataclass(frozen=True, slots=True)
class Table:
    """Everything about a game that is no secret. Only this maps seats to people."""

    id: int
    game: str
    place: Place
    host_id: int
    language: str  # of its public messages; empty in a DM that follows its player's
    options: dict[str, str]
    seed: str | None
    catalogue: str
    sitters: tuple[Sitter, ...]
    created_at: int
    updated_at: int
    rematch_of: int | None = None
    message_id: int | None = None
    lessons: dict[str, str] | None = None  # in a guided game, those given, by when
    status: Status = Status.LOBBY
    picking: bool = False  # joining has closed
    version: int = 0  # rises with each move and undo, and with nothing else
    turn: int = 0
    to_act: Seat | None = None
    sealed: bool = False  # a move in this turn revealed something

    @property
    def is_open(self) -> bool:
        return self.status in (Status.LOBBY, Status.RUNNING)

    @property
    def takes_picks(self) -> bool:
        """Nobody can join a DM, so its lobby need not close first."""
        return self.status is Status.LOBBY and (self.picking or self.place.is_dm)

    @property
    def people(self) -> list[Person]:
        return [each.person for each in self.sitters if each.person]

    @property
    def host(self) -> Person | None:
        return next((person for person in self.people if person.user_id == self.host_id), None)

    @property
    def actor(self) -> Person | None:
        """The person whose turn it is, if it is a person's."""
        return None if self.to_act is None else self.sitters[self.to_act].person

    @property
    def computer_to_act(self) -> str | None:
        """The level of the computer whose turn it is, if it is a computer's."""
        return None if self.to_act is None else self.sitters[self.to_act].computer

    def seat_of(self, user_id: int | None) -> Seat | None:
        seats = enumerate(self.sitters)
        return next((seat for seat, each in seats if each.person and each.person.user_id == user_id), None)


@dataclass(frozen=True, slots=True)
class Snapshot:
    body: bytes = field(repr=False)
    format: int


@dataclass(frozen=True, slots=True)
class Secrets:
    """Kept apart from `Table`, which screens and logs may hold."""

    key: bytes = field(repr=False)
    snapshot: Snapshot | None


@dataclass(frozen=True, slots=True)
class Preferences:
    client_language: str | None = None  # their Discord's, if it is one of ours and not the default
    chosen_language: str | None = None
    pictures: bool = True

    @property
    def language(self) -> str | None:
        return self.chosen_language or self.client_language


@dataclass(frozen=True, slots=True)
class Tally:
    """One person's finished games at one setting."""

    options: dict[str, str]
    players: int
    played: int
    won: int
    best_score: int | None  # these two are among the wins
    fewest_turns: int | None


@dataclass(frozen=True, slots=True)
class Standing:
    name: str
    played: int
    won: int


class NoticeKind(StrEnum):
    PICK = "pick"
    REOPENED = "reopened"
    TURN = "turn"
    RESULT = "result"


@dataclass(frozen=True, slots=True)
class Notice:
    id: int
    game_id: int
    kind: NoticeKind
    turn: int
    attempts: int
    created_at: int
