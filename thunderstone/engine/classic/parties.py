"""Finds the best party by trying them all: a hand in the dungeon holds a few cards only."""

from itertools import combinations

from msgspec import Struct

from thunderstone.engine.classic.actions import Party
from thunderstone.engine.classic.battle import Band, Battle, Strength, battle, muster
from thunderstone.engine.classic.catalogue import CardId, Monster
from thunderstone.engine.classic.effects import FreeCard, Pawn
from thunderstone.engine.classic.scenario import Mode, Resident, Scenario


class Candidate(Struct, frozen=True):
    party: Party
    strength: Strength
    # Lower is better. Rewards for a win count only in a win.
    cost_of_win: tuple[int, ...]
    cost_of_loss: tuple[int, ...]


def candidates(scenario: Scenario, band: Band) -> list[Candidate]:
    """Every distinct party of cards that can matter, fewest cards first."""
    useful = scenario.in_order(card for card in band.hand if scenario.cards[card].fights)
    subsets = dict.fromkeys(cards for size in range(len(useful) + 1) for cards in combinations(useful, size))
    return [_candidate(scenario, band, leader, cards) for cards in subsets for leader in band.heroes]


def _candidate(scenario: Scenario, band: Band, leader: Resident, cards: tuple[CardId, ...]) -> Candidate:
    hero = scenario.hero(leader)
    stats = [scenario.cards[card] for card in cards]
    gold = scenario.gold_of(cards)
    # These two are still of use after the fight, so another Villager should guide.
    traders = sum(isinstance(card.ability, FreeCard | Pawn) for card in stats)
    perks = hero.light_discount
    if scenario.config.mode is Mode.COMPETITIVE:
        perks += hero.rob + hero.snuff
    elif scenario.config.mode is Mode.COOP:
        perks += max([card.feeds for card in stats], default=0)
    strength = muster(scenario, band, leader, cards)
    return Candidate(
        Party(leader.hero, cards), strength, (gold - hero.loot, traders, -perks), (gold, traders)
    )


def best_party(
    scenario: Scenario, parties: list[Candidate], monster: Monster, position: int
) -> tuple[Party, Battle] | None:
    """A winner if there is one, with the fewest Diseases and then the most Gold left.

    None if the monster's level is out of every party's reach.
    """
    best: tuple[Party, Battle] | None = None
    lowest = None
    for candidate in parties:
        if candidate.strength.reach < monster.level:
            continue
        result = battle(scenario, candidate.strength, monster, position)
        cost = (
            not result.won,
            result.diseases,
            candidate.cost_of_win if result.won else candidate.cost_of_loss,
        )
        if lowest is None or cost < lowest:
            best, lowest = (candidate.party, result), cost
    return best


def closest_battle(scenario: Scenario, parties: list[Candidate], monster: Monster, position: int) -> Battle:
    """The nearest that any party comes to winning, leaving the level limit aside if none meets it."""
    allowed = [each for each in parties if each.strength.reach >= monster.level] or parties
    battles = (battle(scenario, each.strength, monster, position) for each in allowed)
    return min(battles, key=lambda each: (each.heroes < each.heroes_needed, each.shortfall))
