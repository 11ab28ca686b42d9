"""How a game's snapshots, actions and events become bytes."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

import msgspec

from thunderstone.engine.game import ActionT, Event, StateT

T = TypeVar("T")


class Codecs(Generic[StateT, ActionT]):
    """The storing half of a `Game`. To upgrade an earlier snapshot format, override `load_state`."""

    snapshot_format: int
    states: "msgspec.json.Decoder[StateT]"
    actions: "msgspec.json.Decoder[ActionT]"
    events: "msgspec.msgpack.Decoder[list[Any]]"

    def dump_state(self, state: StateT) -> bytes:
        return msgspec.json.encode(state)

    def load_state(self, snapshot: bytes, snapshot_format: int) -> StateT:
        if snapshot_format != self.snapshot_format:
            raise ValueError(f"unknown snapshot format {snapshot_format}")
        return read(self.states, snapshot, "snapshot")

    def dump_action(self, action: ActionT) -> bytes:
        return msgspec.json.encode(action)

    def load_action(self, stored: bytes) -> ActionT:
        return read(self.actions, stored, "action")

    def dump_events(self, events: Sequence[Event]) -> bytes:
        return msgspec.msgpack.encode(events)

    def load_events(self, stored: bytes) -> Sequence[Event]:
        return self.events.decode(stored)


def read(decoder: "msgspec.json.Decoder[T]", stored: bytes, what: str) -> T:
    try:
        return decoder.decode(stored)
    except msgspec.DecodeError as error:  # not a ValueError in msgspec 0.19
        raise ValueError(f"damaged {what}: {error}") from error
