"""What is counted in games of Thunderstone."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from thunderstone.engine.classic import events
from thunderstone.engine.classic.catalogue.schema import CardId
from thunderstone.engine.game import Event
from thunderstone.lab.trials import Counts


@dataclass(slots=True)
class GameCounts(Counts):
    lengths: Counter[int] = field(default_factory=Counter)  # games, by their player-turns
    endings: Counter[str] = field(default_factory=Counter)
    # Games, by (a seat, policy or main hero that played; whether it won).
    seats: Counter[tuple[int, bool]] = field(default_factory=Counter)
    policies: Counter[tuple[str, bool]] = field(default_factory=Counter)
    heroes: Counter[tuple[str, bool]] = field(default_factory=Counter)
    # By card.
    copies_bought: Counter[CardId] = field(default_factory=Counter)
    games_bought: Counter[CardId] = field(default_factory=Counter)
    games_stocked: Counter[CardId] = field(default_factory=Counter)
    # Of the games that somebody won.
    top_score_wins: int = 0
    half_time_leader_wins: int = 0
    # Players, by the cards and by the Ward that they end with.
    deck_sizes: Counter[int] = field(default_factory=Counter)
    wards: Counter[int] = field(default_factory=Counter)
    # Player-turns that began before the Bearer appeared, and those in the first third of them.
    open_turns: int = 0
    open_rests: int = 0
    every_fight_wins: int = 0
    early_turns: int = 0
    early_no_fight_wins: int = 0
    # Sums over the player-turns of each round, counted from 0.
    turns: Counter[int] = field(default_factory=Counter)
    hall_monsters: Counter[int] = field(default_factory=Counter)
    hall_hp: Counter[int] = field(default_factory=Counter)
    levels: Counter[int] = field(default_factory=Counter)
    rests: Counter[int] = field(default_factory=Counter)
    kills: Counter[int] = field(default_factory=Counter)
    kill_hp: Counter[int] = field(default_factory=Counter)


def purchases(log: Iterable[Event]) -> Counter[CardId]:
    """The cards taken from the market, paid for or not."""
    taken: Counter[CardId] = Counter()
    for event in log:
        if isinstance(event, events.Bought):
            taken.update(event.cards)
        elif isinstance(event, events.Fetched):
            taken[event.taken] += 1
    return taken
