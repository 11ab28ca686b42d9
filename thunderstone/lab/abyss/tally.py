"""What is counted in runs of the Abyss."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from thunderstone.engine.abyss import events
from thunderstone.engine.abyss.enums import CardId, EnemyId, HeroId, Node, base_of
from thunderstone.engine.game import Event
from thunderstone.lab.abyss.extras import Extras
from thunderstone.lab.trials import Counts

SHARE = 10_000  # a hero's maximum HP, so that shares of it add up exactly


class FightKey(NamedTuple):
    """Who fought what."""

    hero: HeroId
    act: int
    node: Node
    encounter: tuple[EnemyId, ...]


@dataclass(slots=True)
class RunCounts(Counts):
    extras: list[Extras] = field(default_factory=list)  # by run, where they are dealt at random
    turns: int = 0
    full_turns: int = 0  # that reached the limit of cards
    overflows: int = 0  # clicks that passed the limit of effects
    gold_gained: int = 0  # in wins, as is the next
    gold_spent: int = 0
    # Runs, by (their hero; whether they did so).
    wins: Counter[tuple[HeroId, bool]] = field(default_factory=Counter)
    clean_wins: Counter[tuple[HeroId, bool]] = field(default_factory=Counter)  # without a retry
    first_acts: Counter[tuple[HeroId, bool]] = field(default_factory=Counter)
    clicks: Counter[tuple[HeroId, int]] = field(default_factory=Counter)  # clean wins, by their length
    lost_at: Counter[tuple[int, int]] = field(default_factory=Counter)  # runs, by act and floor
    taken: Counter[CardId] = field(default_factory=Counter)
    offers: Counter[tuple[CardId, bool]] = field(default_factory=Counter)  # in rewards, by whether taken
    # Sums over fights.
    fights: Counter[FightKey] = field(default_factory=Counter)
    rounds: Counter[FightKey] = field(default_factory=Counter)
    hp_lost: Counter[FightKey] = field(default_factory=Counter)  # in parts of `SHARE`
    defeats: Counter[FightKey] = field(default_factory=Counter)


def cards_taken(log: Iterable[Event]) -> Counter[CardId]:
    """Count every card that came into the deck, though a retry took it out again."""
    return Counter(base_of(event.card) for event in log if isinstance(event, events.GotCard))
