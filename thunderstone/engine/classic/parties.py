"""Finds the best party by trying them all: a hand in the dungeon holds a few cards only."""

from functools import lru_cache
from itertools import chain, combinations, filterfalse, repeat
from operator import attrgetter

from msgspec import Struct, structs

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

    __slots__ = ("_band", "_hand", "_scenario", "reach", "strongest")

    def __init__(self, scenario: Scenario, band: Band) -> None:
        """The band's hand is in order, and holds only cards that fight."""
        self._hand = band.hand
        # Cards that play alike stand in for each other, so that hands recur and the caches hit.
        hand = tuple(map(scenario.stand_ins.__getitem__, band.hand))
        if hand != band.hand:
            band = Band(band.heroes, hand, band.committed, band.fed, band.snuffed)
        self._scenario, self._band = scenario, band
        cards = band.committed + band.hand
        main = strength_of(scenario, band.heroes[0], cards, band.fed, band.snuffed)
        self.strongest, self.reach = [main], main.reach
        if len(band.heroes) > 1:
            second = strength_of(scenario, band.heroes[1], cards, band.fed, band.snuffed)
            self.strongest, self.reach = [main, second], max(main.reach, second.reach)

    def every(self) -> list[Candidate]:
        band = self._band
        return _every(self._scenario, band.heroes, self._hand, band.committed, band.fed, band.snuffed)

    def margin(self, foe: Foe) -> int:
        """The most damage to spare that any party has. Below 0, none wins."""
        if len(self.strongest) == 1:
            return margin(self.strongest[0], foe)
        return max([margin(strength, foe) for strength in self.strongest])

    def best_win(self, foe: Foe) -> Candidate | None:
        force = -1
        for strength in self.strongest:
            if strength.force > force and margin(strength, foe) >= 0:
                force = strength.force
        if force < 0:
            return None
        wanted = foe.harm if force >= foe.harm else 0
        band = self._band
        hand = self._against(foe)
        for each in _cheapest_first(
            self._scenario, band.heroes, hand, band.committed, band.fed, band.snuffed
        ):
            if margin(each.strength, foe) >= 0 and each.strength.force >= wanted:
                return self._restored(each)
        raise AssertionError("the whole hand is a party too")

    def best_loss(self, foe: Foe) -> Candidate | None:
        """None if no party may attack it, or if all that may would win."""
        if self.reach < foe.level:
            return None
        band = self._band
        every = _every(
            self._scenario, band.heroes, self._against(foe), band.committed, band.fed, band.snuffed
        )
        losers = [
            each for each in every if each.strength.reach >= foe.level and margin(each.strength, foe) < 0
        ]
        unharmed = [each for each in losers if each.strength.force >= foe.harm]
        best = min(unharmed or losers, key=attrgetter("cost_of_loss"), default=None)
        return None if best is None else self._restored(best)

    def _restored(self, found: Candidate) -> Candidate:
        """With the first cards in hand that its stand-ins stand for."""
        if self._hand is self._band.hand:
            return found
        held = zip(self._band.hand, self._hand, strict=True)
        cards = tuple([next(real for each, real in held if each == card) for card in found.party.cards])
        return structs.replace(found, party=Party(found.party.leader, cards))

    def _against(self, foe: Foe) -> tuple[CardId, ...]:
        """The hand, less cards that only make up numbers or guide, when neither is called for."""
        scenario, band = self._scenario, self._band
        if foe.heroes > 1 or foe.level > band.heroes[0].level or foe.level > band.heroes[-1].level:
            return band.hand
        if not scenario.feasts.isdisjoint(band.hand + band.committed):
            return band.hand
        return tuple(filterfalse(scenario.escorts.__contains__, band.hand))


def candidates(scenario: Scenario, band: Band) -> Candidates:
    useful = scenario.in_order(filter(scenario.fighters.__contains__, band.hand))
    return Candidates(scenario, Band(band.heroes, useful, band.committed, band.fed, band.snuffed))


def active_candidates(scenario: Scenario, state: State) -> Candidates:
    """The active player's, up to the fight."""
    player = state.players[state.active]
    hand = scenario.in_order(filter(scenario.fighters.__contains__, player.hand))
    committed = tuple(state.turn.committed)
    if not scenario.self_committing.isdisjoint(hand):
        committed += tuple(filter(scenario.self_committing.__contains__, hand))
        hand = tuple(filterfalse(scenario.self_committing.__contains__, hand))
    return Candidates(scenario, Band(tuple(player.heroes), hand, committed, player.fed, player.snuffed))


def _every(
    scenario: Scenario,
    heroes: tuple[Resident, ...],
    hand: tuple[CardId, ...],
    committed: tuple[CardId, ...],
    fed: int,
    snuffed: int,
) -> list[Candidate]:
    """Fewest cards first, which settles ties."""
    subsets = dict.fromkeys(chain.from_iterable(map(combinations, repeat(hand), range(len(hand) + 1))))
    return [
        _candidate(scenario, leader, cards, committed, fed, snuffed) for cards in subsets for leader in heroes
    ]


@lru_cache(maxsize=1 << 15)
def _cheapest_first(
    scenario: Scenario,
    heroes: tuple[Resident, ...],
    hand: tuple[CardId, ...],
    committed: tuple[CardId, ...],
    fed: int,
    snuffed: int,
) -> tuple[Candidate, ...]:
    return tuple(
        sorted(_every(scenario, heroes, hand, committed, fed, snuffed), key=attrgetter("cost_of_win"))
    )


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
