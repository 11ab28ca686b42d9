"""Finds the best party by trying them all: a hand in the dungeon holds a few cards only."""

from functools import lru_cache
from itertools import combinations
from operator import attrgetter

from msgspec import Struct

from thunderstone.engine.classic.actions import Party
from thunderstone.engine.classic.battle import (
    Band,
    Battle,
    Foe,
    Strength,
    battle,
    foe_of,
    margin,
    strength_of,
)
from thunderstone.engine.classic.catalogue import CardId, Monster
from thunderstone.engine.classic.effects import FreeCard, Pawn
from thunderstone.engine.classic.scenario import Mode, Resident, Scenario
from thunderstone.engine.classic.state import State


class Candidate(Struct, frozen=True, gc=False):
    party: Party
    strength: Strength
    gold: int  # given up by committing the cards
    # Lower is better. Rewards for a win count only in a win.
    cost_of_win: tuple[int, ...]
    cost_of_loss: tuple[int, ...]


class Candidates:
    """Every distinct party of a band. No card ever weakens one, so the whole hand shows what can be won."""

    __slots__ = ("_band", "_by_cost_of_win", "_scenario", "strongest")

    def __init__(self, scenario: Scenario, band: Band) -> None:
        self._scenario, self._band = scenario, band
        self._by_cost_of_win: list[Candidate] = []
        cards = band.committed + band.hand
        self.strongest = [strength_of(scenario, each, cards, band.fed, band.snuffed) for each in band.heroes]

    def every(self) -> list[Candidate]:
        """Fewest cards first, which settles ties."""
        scenario, band = self._scenario, self._band
        hand, committed, fed, snuffed = band.hand, band.committed, band.fed, band.snuffed
        subsets = {cards: None for size in range(len(hand) + 1) for cards in combinations(hand, size)}
        return [
            _candidate(scenario, leader, cards, committed, fed, snuffed)
            for cards in subsets
            for leader in band.heroes
        ]

    def margin(self, foe: Foe) -> int:
        """The most damage to spare that any party has. Below 0, none wins."""
        if len(self.strongest) == 1:
            return margin(self.strongest[0], foe)
        return max([margin(strength, foe) for strength in self.strongest])

    def best_win(self, foe: Foe) -> Candidate | None:
        winners = [strength.force for strength in self.strongest if margin(strength, foe) >= 0]
        if not winners:
            return None
        if not self._by_cost_of_win:
            self._by_cost_of_win = sorted(self.every(), key=attrgetter("cost_of_win"))
        force = foe.harm if max(winners) >= foe.harm else 0
        for candidate in self._by_cost_of_win:
            if margin(candidate.strength, foe) >= 0 and candidate.strength.force >= force:
                return candidate
        raise AssertionError("the whole hand is a party too")

    def best_loss(self, foe: Foe) -> Candidate | None:
        """None if no party may attack it, or if all that may would win."""
        losers = [
            each
            for each in self.every()
            if each.strength.reach >= foe.level and margin(each.strength, foe) < 0
        ]
        unharmed = [each for each in losers if each.strength.force >= foe.harm]
        return min(unharmed or losers, key=attrgetter("cost_of_loss"), default=None)


def candidates(scenario: Scenario, band: Band) -> Candidates:
    useful = scenario.in_order(filter(scenario.fighters.__contains__, band.hand))
    return Candidates(scenario, Band(band.heroes, useful, band.committed, band.fed, band.snuffed))


def active_candidates(scenario: Scenario, state: State) -> Candidates:
    """The active player's, up to the fight. Hands recur, so this is the quick way for a computer player."""
    player = state.players[state.active]
    cards = sorted(filter(scenario.fighters.__contains__, player.hand + state.turn.committed))
    return _remembered(scenario, tuple(player.heroes), tuple(cards), player.fed, player.snuffed)


@lru_cache(maxsize=1 << 15)
def _remembered(
    scenario: Scenario, heroes: tuple[Resident, ...], cards: tuple[CardId, ...], fed: int, snuffed: int
) -> Candidates:
    hand = scenario.in_order(cards)
    committed: tuple[CardId, ...] = ()
    if not scenario.self_committing.isdisjoint(hand):
        committed = tuple([card for card in hand if card in scenario.self_committing])
        hand = tuple([card for card in hand if card not in committed])
    return Candidates(scenario, Band(heroes, hand, committed, fed, snuffed))


@lru_cache(maxsize=1 << 16)
def _candidate(
    scenario: Scenario,
    leader: Resident,
    cards: tuple[CardId, ...],
    committed: tuple[CardId, ...],
    fed: int,
    snuffed: int,
) -> Candidate:
    hero = scenario.hero(leader)
    gold = traders = feeds = 0
    for card in cards:
        stats = scenario.cards[card]
        gold += stats.gold
        if stats.ability:
            # These two are still of use after the fight, so another Villager should guide.
            traders += isinstance(stats.ability, FreeCard | Pawn)
        if stats.feeds > feeds:
            feeds = stats.feeds
    perks = hero.light_discount
    if feeds and scenario.config.mode is Mode.COOP:
        perks += feeds
    if (hero.rob or hero.snuff) and scenario.config.mode is Mode.COMPETITIVE:
        perks += hero.rob + hero.snuff
    strength = strength_of(scenario, leader, committed + cards, fed, snuffed)
    return Candidate(
        Party(leader.hero, cards), strength, gold, (gold - hero.loot, traders, -perks), (gold, traders)
    )


def best_party(
    scenario: Scenario, parties: Candidates, monster: Monster, position: int
) -> tuple[Party, Battle] | None:
    """A winner if there is one, with the fewest Diseases and then the most Gold left.

    None if the monster's level is out of every party's reach.
    """
    foe = foe_of(scenario, monster, position)
    best = parties.best_win(foe) or parties.best_loss(foe)
    return None if best is None else (best.party, battle(scenario, best.strength, monster, position))


def closest_battle(scenario: Scenario, parties: Candidates, monster: Monster, position: int) -> Battle:
    """The nearest that any party comes to winning, leaving the level limit aside if none meets it."""
    every = parties.every()
    allowed = [each for each in every if each.strength.reach >= monster.level] or every
    battles = (battle(scenario, each.strength, monster, position) for each in allowed)
    return min(battles, key=lambda each: (each.heroes < each.heroes_needed, each.shortfall))
