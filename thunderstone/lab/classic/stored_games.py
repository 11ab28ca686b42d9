"""Counts what people did in stored games. What a computer, the caretaker or a plan did is left out."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from thunderstone.engine.classic.catalogue.scenario import Config
from thunderstone.engine.classic.catalogue.schema import CardId, HeroId
from thunderstone.engine.classic.game import Classic
from thunderstone.engine.game import Seat
from thunderstone.lab.classic.counts import purchases
from thunderstone.lab.reports import READ_ERRORS, is_abandoned
from thunderstone.model.table import Mover
from thunderstone.storage.queries.telemetry import StoredGame, StoredMove

_GAME = Classic()
_rules = lru_cache(maxsize=16)(_GAME.rules)


@dataclass(frozen=True, slots=True)
class Conditions:
    """The conditions of one result, for the lab to repeat."""

    cards: bytes
    config: Config
    people: int
    hero: HeroId | None = None


@dataclass(slots=True)
class Results:
    conditions: Counter[Conditions] = field(default_factory=Counter)
    wins: int = 0

    def add(self, played_under: Conditions, won: bool) -> None:
        self.conditions[played_under] += 1
        self.wins += won


@dataclass(slots=True)
class StoredGames:
    now: float
    finished: int = 0
    running: int = 0
    practice: int = 0
    unreadable: list[int] = field(default_factory=list)
    by_difficulty: defaultdict[str, Results] = field(default_factory=lambda: defaultdict(Results))
    by_hero: defaultdict[HeroId, Results] = field(default_factory=lambda: defaultdict(Results))
    copies_bought: Counter[CardId] = field(default_factory=Counter)
    games_bought: Counter[CardId] = field(default_factory=Counter)
    made: Counter[str] = field(default_factory=Counter)  # by kind of move
    undone: Counter[str] = field(default_factory=Counter)
    # By each player's own turn, from 1.
    undone_at: Counter[int] = field(default_factory=Counter)
    abandoned_at: Counter[int] = field(default_factory=Counter)

    def add(self, played: StoredGame) -> None:
        if played.practice:
            self.practice += 1
            return
        # Decode it all before counting any, so that a damaged game adds nothing.
        try:
            rules = _rules(played.catalogue)
            state = _GAME.load_state(played.snapshot.body, played.snapshot.format)
            outcome = rules.outcome(state)
            log = [event for body in played.events for event in _GAME.load_events(body)]
            made, undone = _moves(played.moves)
            heroes = {seat: state.players[seat].heroes[0].hero for seat in _own_seats(played)}
        except READ_ERRORS:
            self.unreadable.append(played.id)
            return

        config = state.config
        bought = purchases(log)
        self.copies_bought.update(bought)
        self.games_bought.update(bought.keys())
        self.made.update(made)
        self.undone.update(kind for kind, _ in undone)
        self.undone_at.update(turn // config.players + 1 for _, turn in undone)
        if outcome is not None:
            self.finished += 1
            cards = played.catalogue
            if heroes:
                won = not heroes.keys().isdisjoint(outcome.winners)
                self.by_difficulty[config.difficulty].add(Conditions(cards, config, len(heroes)), won)
            for seat, hero in heroes.items():
                self.by_hero[hero].add(Conditions(cards, config, 1, hero), seat in outcome.winners)
        elif is_abandoned(played, self.now):
            self.abandoned_at[state.turns_played // config.players + 1] += 1
        else:
            self.running += 1


def _own_seats(played: StoredGame) -> list[Seat]:
    """The seats whose result is a person's: a computer player has not had most of their turns."""
    turns = {(move.seat, move.turn, move.mover in (Mover.PERSON, Mover.PLAN)) for move in played.moves}
    counts = Counter((seat, own) for seat, _, own in turns)
    return [seat for seat in sorted(played.people) if counts[seat, True] >= counts[seat, False]]


def _moves(moves: Sequence[StoredMove]) -> tuple[list[str], list[tuple[str, int]]]:
    """The kind of each move made in person, and the kind and turn of each of those that was taken back."""
    made: list[str] = []
    not_undone: list[str | None] = []
    undone: list[tuple[str, int]] = []
    for move in moves:
        if move.action is None:
            if kind := not_undone.pop():
                undone.append((kind, move.turn))
        elif move.mover is Mover.PERSON:
            made.append(type(_GAME.load_action(move.action)).__name__)
            not_undone.append(made[-1])
        else:
            not_undone.append(None)
    return made, undone
