"""Stored things, as the rest of the program sees them."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from thunderstone.engine.game import Seat, Setup
from thunderstone.storage.rhythm import Rhythm

MISSES_UNTIL_GONE = 3


class Status(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Mover(StrEnum):
    PERSON = "person"
    COMPUTER = "computer"
    # These two stand in for a person.
    CARETAKER = "caretaker"
    PLAN = "plan"


class Trouble(StrEnum):
    """Why a table's posts do not go out."""

    CHANNEL_GONE = "channel_gone"
    NO_ACCESS = "no_access"
    THREAD_LOCKED = "thread_locked"
    AUTOMOD = "automod"
    DMS_CLOSED = "dms_closed"
    REFUSED = "refused"
    UNREADABLE = "unreadable"


@dataclass(frozen=True, slots=True)
class Person:
    user_id: int
    name: str
    username: str


@dataclass(frozen=True, slots=True)
class Place:
    guild_id: int | None
    channel_id: int
    parent_id: int | None = field(default=None, compare=False)  # a thread's channel, known only from a tap

    @property
    def is_dm(self) -> bool:
        return self.guild_id is None


@dataclass(frozen=True, slots=True)
class Sitter:
    """A person, or a computer of some level. With neither, someone since forgotten."""

    person: Person | None
    picks: tuple[str | None, ...] = ()
    computer: str | None = None
    missed: int = 0  # deadlines in a row
    would_end: bool = False  # their vote to cancel
    offered_to: int | None = None
    offered_by: int | None = None
    rhythm: Rhythm = field(default_factory=Rhythm, repr=False)  # read from their preferences

    @property
    def is_gone(self) -> bool:
        return self.missed >= MISSES_UNTIL_GONE

    def seen(self, missed: int) -> "Sitter":
        """They are here after all, so anyone else's offer of their seat is void."""
        own_offer = self.person is not None and self.offered_by == self.person.user_id
        return replace(self if own_offer else replace(self, offered_to=None, offered_by=None), missed=missed)

    def is_awaited(self, now: int) -> bool:
        """Whether the table waits for a person when this seat's turn comes."""
        delegating = self.rhythm.delegates and self.rhythm.is_away(now)
        return self.person is not None and not (self.is_gone or delegating)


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
    run: bool = False
    pace: int = 0  # waking seconds for a turn; 0 is no limit
    perks: tuple[str, ...] = ()
    fingerprint: str | None = None
    rematch_of: int | None = None
    message_id: int | None = None
    lessons: dict[str, str] | None = None  # in a guided game, those given, by when
    status: Status = Status.LOBBY
    picking: bool = False  # joining has closed
    version: int = 0  # rises with each move and undo, and with nothing else
    turn: int = 0
    to_act: Seat | None = None
    sealed: bool = False  # a move in this turn revealed something
    stand_in: Mover | None = None
    waiting_since: int = 0  # when the turn began or its player last moved; in a lobby, the host
    deadline: int | None = None  # for the turn or the picks; while asleep, when someone is due back
    asleep: bool = False
    told: int | None = None  # the turn of the last table post
    trouble: Trouble | None = None

    @property
    def is_open(self) -> bool:
        return self.status in (Status.LOBBY, Status.RUNNING)

    @property
    def is_private(self) -> bool:
        """Nobody can join or watch, and nothing is posted."""
        return self.run or self.place.is_dm

    @property
    def takes_picks(self) -> bool:
        return self.status is Status.LOBBY and (self.picking or self.is_private)

    @property
    def has_company(self) -> bool:
        """Only then can one person keep another waiting, so only then are there clocks and plans."""
        return len(self.people) > 1

    @property
    def setup(self) -> Setup:
        return Setup(self.options, tuple(each.picks for each in self.sitters), self.perks)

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

    @property
    def plays_itself(self) -> bool:
        return bool(self.computer_to_act or self.stand_in)

    def waits_for(self, user_id: int) -> bool:
        if self.status is Status.LOBBY:
            seat = self.seat_of(user_id)
            unpicked = seat is not None and not self.sitters[seat].picks
            return unpicked if self.takes_picks else user_id == self.host_id
        return self.actor is not None and self.actor.user_id == user_id and not self.stand_in

    def next_turn_of(self, seat: Seat) -> int:
        assert self.to_act is not None
        return self.turn + (seat - self.to_act) % len(self.sitters)

    def with_sitter(self, seat: Seat, sitter: Sitter) -> "Table":
        return replace(self, sitters=(*self.sitters[:seat], sitter, *self.sitters[seat + 1 :]))

    def with_a_host(self) -> "Table":
        """If the host has gone, the first person succeeds them."""
        return replace(self, host_id=(self.host or self.people[0]).user_id)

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
    dm_reminders: bool = False
    dms_refused: bool = False  # they have yet to be told
    asked_the_time: bool = False
    rhythm: Rhythm = field(default_factory=Rhythm)

    @property
    def language(self) -> str | None:
        return self.chosen_language or self.client_language


@dataclass(frozen=True, slots=True)
class Server:
    language: str | None = None  # of new tables; by default, each host's
    channels: tuple[int, ...] = ()  # where games may be opened; with none, anywhere


@dataclass(frozen=True, slots=True)
class Plan:
    turn: int
    body: str = field(repr=False)  # in the game's own terms
    halted: str | None = None  # why it left the turn to its owner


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
    REMINDER = "reminder"
    WARNING = "warning"
    ASLEEP = "asleep"
    OFFER = "offer"
    SEATS = "seats"
    VOTE = "vote"
    CANCELLED = "cancelled"
    RESULT = "result"


@dataclass(frozen=True, slots=True)
class Notice:
    id: int
    game_id: int
    kind: NoticeKind
    turn: int
    user_id: int | None  # None for a table's post; otherwise a call to this one person
    attempts: int  # before this one
    tried_at: int | None  # the first time
    created_at: int
    due_at: int
