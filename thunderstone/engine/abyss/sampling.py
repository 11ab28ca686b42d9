"""What is hidden from the player: the key, and the order of the draw pile."""

from thunderstone.engine.abyss.state import State
from thunderstone.engine.chance import Chance


def known(state: State) -> State:
    """A copy with nothing hidden left in it."""
    state = state.clone()
    state.chance = Chance(b"")
    if state.fight:
        state.fight.draw.sort()
    return state


def world(position: State, key: bytes) -> State:
    """A copy of a known position, in which `key` decides all that is hidden."""
    state = position.clone()
    state.chance = Chance(key)
    if state.fight:
        state.fight.draw = state.chance.shuffled("sample", state.fight.draw)
    return state
