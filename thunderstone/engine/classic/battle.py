"""The battle sum. Forecasts and real fights both come here."""

from collections.abc import Sequence

from msgspec import Struct

from thunderstone.engine.classic.actions import Party
from thunderstone.engine.classic.catalogue import CardId, Kind, Monster
from thunderstone.engine.classic.scenario import Resident, Scenario, rank_of


class Band(Struct, frozen=True):
    """All that a player can take into a fight, as far as they can see."""

    heroes: tuple[Resident, ...]
    hand: tuple[CardId, ...]
    committed: tuple[CardId, ...] = ()  # in every party
    fed: int = 0
    snuffed: int = 0

    def leader(self, party: Party) -> Resident:
        return next(resident for resident in self.heroes if resident.hero == party.leader)


class Strength(Struct, frozen=True):
    """What a party brings, whatever it faces."""

    reach: int  # the highest level that it may attack
    heroes: int
    force: int
    weapons: int
    against_fire: int
    other: int
    magic: int
    light: int
    smite: int
    pierce: int


class Battle(Struct, frozen=True, array_like=True):
    heroes: int
    heroes_needed: int
    force: int
    light: int
    weapons: int  # these three are after immunity
    other: int
    magic: int
    light_penalty: int
    depth_penalty: int
    defence: int
    damage: int
    hp: int
    diseases: int

    @property
    def total(self) -> int:
        return self.weapons + self.other + self.magic

    @property
    def won(self) -> bool:
        return self.damage >= self.hp

    @property
    def shortfall(self) -> int:
        """How much more Attack would win, given enough heroes."""
        return max(0, self.hp + self.light_penalty + self.depth_penalty + self.defence - self.total)


def muster(scenario: Scenario, band: Band, leader: Resident, chosen: Sequence[CardId]) -> Strength:
    hero = scenario.hero(leader)
    cards = [scenario.cards[card] for card in (*band.committed, *chosen)]
    heroes = hero.heroes + sum([card.heroes for card in cards])
    food = band.fed + sum([card.force + card.force_per_hero * heroes for card in cards])
    force = hero.force + food

    weapons = against_fire = 0
    other = hero.attack + food // scenario.basics.force_per_attack
    magic, light = hero.magic, hero.light
    guided = casts = False
    for card in cards:
        if card.needs_force > force:
            continue
        if card.kind is Kind.WEAPON:
            weapons += card.attack
        else:
            other += card.attack
        against_fire += card.against_fire
        magic += card.magic + (hero.aura_bonus if card.aura else 0)
        light += card.light + (card.veteran_light if leader.level > 1 else 0)
        casts = casts or (card.kind is Kind.SPELL and card.magic > 0)
        guided = guided or card.guides
    if casts:
        magic += hero.spell_bonus
    light = max(0, light - band.snuffed)
    reach = leader.level + guided
    return Strength(reach, heroes, force, weapons, against_fire, other, magic, light, hero.smite, hero.pierce)


def battle(scenario: Scenario, strength: Strength, monster: Monster, position: int) -> Battle:
    weapons = strength.weapons + (strength.against_fire if monster.fire else 0)
    other, magic = strength.other, strength.magic
    if monster.immune == "weapon":
        weapons = 0
    elif monster.immune == "magic":
        other, magic = other + strength.smite, 0

    spare_light = strength.light - monster.light
    light_penalty = max(0, -spare_light)
    depth_penalty = max(0, rank_of(position) - 1 - max(0, spare_light))
    defence = max(0, monster.armour + scenario.ward(monster) - strength.pierce)
    damage = max(0, weapons + other + magic - light_penalty - depth_penalty - defence)
    if strength.heroes < monster.heroes:
        damage = 0
    diseases = (damage < monster.hp) + monster.disease + (strength.force < monster.harm)
    return Battle(
        strength.heroes,
        monster.heroes,
        strength.force,
        strength.light,
        weapons,
        other,
        magic,
        light_penalty,
        depth_penalty,
        defence,
        damage,
        monster.hp,
        diseases,
    )
