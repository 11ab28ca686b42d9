"""A tiny game that has nothing in common with Thunderstone. Whoever takes the last stone wins."""

from enum import StrEnum, auto
from typing import ClassVar

import msgspec

from thunderstone.engine.chance import Chance
from thunderstone.engine.game import Event, Offer, Option, Outcome, Refusal, Transition


class Foul(StrEnum):
    TOO_MANY = auto()


class Box(msgspec.Struct):
    most_taken: int


class Pile(msgspec.Struct):
    stones: int
    colours: list[str]
    charm: int  # hidden, until someone peeks
    turn: int = 0


class Took(Event, frozen=True):
    pass


class Peeked(Event, frozen=True):
    secret: ClassVar[bool] = True
    charm: int


class NimRules:
    """A turn is "take" one or more times and then "pass"; "peek" reveals."""

    def __init__(self, catalogue):
        self.catalogue = catalogue

    def offer(self, options, seats, key):
        return Offer(("red", "green", "blue"), 1)

    def new(self, setup, key):
        colours = [picks[0] if picks else "grey" for picks in setup.picks]
        return Pile(int(setup.options["stones"]), colours, Chance(key).below("charm", 100))

    def to_act(self, state):
        return state.turn % len(state.colours) if state.stones else None

    def turn(self, state):
        return state.turn

    def legal(self, state):
        return [1, "peek", "pass"] if state.stones else []

    def outcome(self, state):
        return None if state.stones else Outcome((state.turn % len(state.colours),), ())

    def apply(self, state, seat, action):
        if action == "peek":
            return Transition(state, [Peeked(state.turn, seat, state.charm)], revealed=True)
        if action == "pass":
            return Transition(msgspec.structs.replace(state, turn=state.turn + 1), [], revealed=False)
        if action > min(state.stones, self.catalogue.most_taken):
            raise Refusal(Foul.TOO_MANY)
        after = msgspec.structs.replace(state, stones=state.stones - action)
        return Transition(after, [Took(state.turn, seat)], revealed=False)

    def view(self, state, seat):
        return state.stones, state.colours


class Nim:
    id = "nim"
    seats = range(1, 4)
    options: ClassVar = {"stones": Option(("5", "99"), "5")}
    career = None
    catalogue_type = Box
    snapshot_format = 7
    dump_state = dump_action = dump_events = staticmethod(msgspec.json.encode)

    def rules(self, catalogue):
        return NimRules(msgspec.json.decode(catalogue, type=Box))

    def load_state(self, snapshot, snapshot_format):
        assert snapshot_format == self.snapshot_format
        return msgspec.json.decode(snapshot, type=Pile)

    def load_events(self, stored):
        return msgspec.json.decode(stored, type=list[Took | Peeked])
