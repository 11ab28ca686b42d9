"""A table and its seats: all that is known of a game apart from its position."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from thunderstone.engine.game import Seat, Setup
from thunderstone.model.availability import DAY, HOUR, Availability
from thunderstone.model.house_rules import HouseRules
from thunderstone.model.people import Person, Place, distinct_name

MISSES_UNTIL_GONE = 3
PACES = {"12h": 12 * HOUR, "1d": DAY, "3d": 3 * DAY, "none": 0}  # waking seconds for a turn
DEFAULT_PACE = PACES["1d"]


class Status(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class TableKind(StrEnum):
    """What a game counts for."""

    REGULAR = "regular"  # records and standings
    PRACTICE = "practice"  # nothing, since its deal could be known beforehand
    DAILY = "daily"  # the board of its day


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
    NO_SHARED_SERVER = "no_shared_server"
    REFUSED = "refused"
    UNREADABLE = "unreadable"  # only release 0.1.0 stored this


@dataclass(frozen=True, slots=True)
class Occupant:
    """A person, or a computer of some level. With neither, someone since forgotten."""

    person: Person | None
    picks: tuple[str | None, ...] = ()
    computer: str | None = None
    missed: int = 0  # deadlines in a row
    would_end: bool = False  # their vote to cancel
    offered_to: int | None = None
    offered_by: int | None = None
    availability: Availability = field(default_factory=Availability, repr=False)  # from their preferences
    unreachable: bool = False  # they have left the server, or can be told nothing

    @property
    def is_gone(self) -> bool:
        """Whether the table has stopped waiting for them, and others may fill their seat."""
        return self.unreachable or self.missed >= MISSES_UNTIL_GONE

    def seen(self, missed: int) -> "Occupant":
        """The occupant once they have shown up, which voids anyone else's offer of their seat."""
        own_offer = self.person is not None and self.offered_by == self.person.user_id
        return replace(self if own_offer else replace(self, offered_to=None, offered_by=None), missed=missed)

    def is_awaited(self, now: int) -> bool:
        """Whether the table waits for a person when this seat's turn comes."""
        delegating = self.availability.delegates and self.availability.is_away(now)
        return self.person is not None and not (self.is_gone or delegating)


class LeaveReason(StrEnum):
    RESIGNED = "resigned"
    HANDED_OVER = "handed_over"
    REPLACED = "replaced"  # by the others, for being absent


@dataclass(frozen=True, slots=True)
class Departure:
    """A person's leaving of a seat in a running game."""

    seat: Seat
    turn: int  # the first that was no longer theirs
    reason: LeaveReason
    person: Person | None  # None once they are forgotten


@dataclass(frozen=True, slots=True)
class Guests:
    """The users for whom a lobby keeps seats, and those whom its host has removed."""

    reserved: tuple[int, ...] = ()
    removed: tuple[int, ...] = ()

    def without(self, user_id: int) -> "Guests":
        return Guests(
            tuple(each for each in self.reserved if each != user_id),
            tuple(each for each in self.removed if each != user_id),
        )


NO_GUESTS = Guests()


@dataclass(frozen=True, slots=True)
class Table:
    """Everything about a game that is no secret. Only this maps seats to people."""

    id: int
    game: str
    place: Place
    host_id: int
    language: str  # of its public messages; empty in a DM that follows its player's
    options: dict[str, str]
    seed: str | None  # the text that a player chose to deal it from, shown to all
    catalogue: str
    occupants: tuple[Occupant, ...]
    created_at: int
    updated_at: int
    kind: TableKind = TableKind.REGULAR
    daily_day: int | None = None  # the day whose deal it has, as a daily run or as practice
    is_solo_run: bool = False  # of a game with a career, or with a daily deal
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
    undo_blocked: bool = False  # a move in this turn revealed something
    stand_in: Mover | None = None
    # When the turn's clock last started or, with no limit, its player last moved; in a lobby, its host did.
    waiting_since: int = 0
    deadline: int | None = None  # for the turn or the picks; while asleep, when someone is due back
    paused_with: int | None = None  # the waking seconds left, while the clock waits for a player to be told
    own_deadline: int | None = None  # what they get back, while `deadline` is their hand-over's
    postponements: int = 0  # of this turn's deadline, by new quiet hours
    active_at: int = 0  # when someone last did anything in the lobby, moved on by downtime
    asleep: bool = False
    last_posted_turn: int | None = None
    trouble: Trouble | None = None
    departures: tuple[Departure, ...] = ()  # oldest first
    house_rules: HouseRules | None = None
    in_thread: bool = False  # its posts go to the thread on its lobby's message, which has that message's id
    seats_wanted: int | None = None  # joining closes by itself once this many are filled
    guests: Guests = NO_GUESTS
    joins_told_at: int = 0  # when the host last heard, or will next hear, who has joined

    @property
    def post_place(self) -> Place:
        """Where its posts go: its own thread, or else its channel."""
        if self.in_thread and self.message_id is not None:
            return Place(self.place.guild_id, self.message_id, self.place.channel_id)
        return self.place

    def is_at(self, place: Place) -> bool:
        """Whether that is its channel, or the thread on its lobby's message."""
        return place.guild_id == self.place.guild_id and place.channel_id in (
            self.place.channel_id,
            self.message_id,
        )

    @property
    def has_all_it_wanted(self) -> bool:
        return self.seats_wanted is not None and len(self.occupants) >= self.seats_wanted

    @property
    def has_begun(self) -> bool:
        return self.fingerprint is not None

    @property
    def is_open(self) -> bool:
        return self.status in (Status.LOBBY, Status.RUNNING)

    @property
    def is_private(self) -> bool:
        """Whether it is a run or in a DM, where nobody can join or watch, and nothing is posted."""
        return self.is_solo_run or self.place.is_dm

    @property
    def allows_hints(self) -> bool:
        return self.kind is not TableKind.DAILY

    @property
    def takes_picks(self) -> bool:
        return self.status is Status.LOBBY and (self.picking or self.is_private)

    @property
    def has_several_people(self) -> bool:
        """Whether two or more people sit here. Only then are there clocks and plans."""
        return len(self.people) > 1

    @property
    def setup(self) -> Setup:
        return Setup(self.options, tuple(each.picks for each in self.occupants), self.perks)

    @property
    def people(self) -> list[Person]:
        return [each.person for each in self.occupants if each.person]

    @property
    def former_people(self) -> list[Person]:
        return [each.person for each in self.departures if each.person]

    @property
    def votes(self) -> int:
        """The votes to cancel, among those who still play."""
        return sum(each.would_end and not each.is_gone for each in self.occupants)

    @property
    def votes_needed(self) -> int:
        """More than half of those who still play."""
        return sum(each.person is not None and not each.is_gone for each in self.occupants) // 2 + 1

    def name_of(self, person: Person) -> str:
        """Their name, told apart from that of anyone else who sits or has sat here."""
        return distinct_name(person, (*self.people, *self.former_people))

    @property
    def host(self) -> Person | None:
        return next((person for person in self.people if person.user_id == self.host_id), None)

    @property
    def actor(self) -> Person | None:
        """The person whose turn it is, if it is a person's."""
        return None if self.to_act is None else self.occupants[self.to_act].person

    @property
    def computer_to_act(self) -> str | None:
        """The level of the computer whose turn it is, if it is a computer's."""
        return None if self.to_act is None else self.occupants[self.to_act].computer

    @property
    def plays_itself(self) -> bool:
        return bool(self.computer_to_act or self.stand_in)

    def waits_for(self, user_id: int) -> bool:
        if self.status is Status.LOBBY:
            seat = self.seat_of(user_id)
            unpicked = seat is not None and not self.occupants[seat].picks
            return unpicked if self.takes_picks else user_id == self.host_id
        return self.actor is not None and self.actor.user_id == user_id and not self.stand_in

    def next_turn_of(self, seat: Seat) -> int:
        assert self.to_act is not None
        return self.turn + (seat - self.to_act) % len(self.occupants)

    def with_occupant(self, seat: Seat, occupant: Occupant) -> "Table":
        return replace(self, occupants=(*self.occupants[:seat], occupant, *self.occupants[seat + 1 :]))

    def without_clock(self) -> "Table":
        """The table with nobody's time running or paused, no stand-in, and awake."""
        return replace(
            self,
            deadline=None,
            paused_with=None,
            own_deadline=None,
            postponements=0,
            stand_in=None,
            asleep=False,
        )

    def with_a_host(self) -> "Table":
        """The table with its first person as host, if its host has left."""
        return replace(self, host_id=(self.host or self.people[0]).user_id)

    def seat_of(self, user_id: int | None) -> Seat | None:
        seats = enumerate(self.occupants)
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
class Plan:
    turn: int
    body: str = field(repr=False)  # in the game's own terms
    halted: str | None = None  # why it left the turn to its owner
