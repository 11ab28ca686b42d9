"""Each card's effects as a row of numbers, so that a pile can be added up at once."""

from functools import lru_cache
from typing import NamedTuple

from thunderstone.ai.classic.worth import table_of
from thunderstone.engine.classic import effects as fx
from thunderstone.engine.classic.catalogue import TOP_LEVEL, CardId, HeroId, Kind, MonsterId
from thunderstone.engine.classic.scenario import Resident, Scenario

_LIGHT_SHARE = 0.7  # of a card's Light that counts, before the rest of the hand is known
_FOOD_SHARE = 0.9  # an odd point of Force is wasted
_ONE_MEAL = 2  # the Force that most Food gives


class Traits(NamedTuple):
    """Damage is to the Bearer, under a hero of the top level."""

    slots: float = 0  # 0 for a card that draws another in its place
    damage: float = 0
    damage_with_a_meal: float = 0  # of a weapon too heavy for the hero alone
    damage_with_meals: float = 0
    meals: float = 0
    light: float = 0
    punch: float = 0  # damage and Light together
    punch_squared: float = 0
    slot_punch: float = 0  # the punch of a card that takes a slot
    arms: float = 0  # against a monster with no immunity
    gold: float = 0
    heads: float = 0
    guides: float = 0
    sickness: float = 0
    cures: float = 0
    banishes: float = 0
    drill: float = 0
    patrol: float = 0
    pawn: float = 0
    fetch: float = 0


@lru_cache(maxsize=1 << 9)
def traits_of(scenario: Scenario, hero: HeroId, bearer: MonsterId) -> dict[CardId, Traits]:
    return {card: _traits(scenario, hero, bearer, card) for card in scenario.cards}


def _traits(scenario: Scenario, hero: HeroId, bearer: MonsterId, name: CardId) -> Traits:
    card, foe = scenario.cards[name], scenario.monsters[bearer]
    leader = scenario.hero(Resident(hero, TOP_LEVEL))
    magic = card.magic + card.aura * leader.aura_bonus + bool(card.magic) * leader.spell_bonus / 2
    force = card.force + card.force_per_hero * (leader.heroes + 0.6)
    food = _FOOD_SHARE * force / scenario.basics.force_per_attack
    blunted = foe.immune == "weapon" and card.kind is Kind.WEAPON
    attack = 0 if blunted else card.attack + card.against_fire * foe.fire
    damage = attack + (0 if foe.immune == "magic" else magic) + food
    table, too_heavy = table_of(scenario), card.needs_force - leader.force
    slots, light = table.slots[name], table.light[name]
    usable = 1.0 if too_heavy <= 0 else 0.5
    punch = usable * damage + _LIGHT_SHARE * light
    traits = Traits(
        slots=slots,
        damage=damage * (too_heavy <= 0),
        damage_with_a_meal=damage * (0 < too_heavy <= _ONE_MEAL),
        damage_with_meals=damage * (too_heavy > _ONE_MEAL),
        meals=min(1.0, force / _ONE_MEAL),
        light=light,
        punch=punch,
        punch_squared=punch**2,
        slot_punch=slots * punch,
        arms=usable * (card.attack + magic + food),
        gold=card.gold,
        heads=card.heroes,
        guides=card.guides,
        sickness=name == scenario.basics.disease,
        cures=card.cures,
    )
    match card.ability:
        case fx.SendBack():
            return traits._replace(banishes=1)
        case fx.Drill(xp):
            return traits._replace(drill=xp)
        case fx.Patrol(draw, then_draw):
            return traits._replace(patrol=draw + then_draw)
        case fx.Pawn(per_card, per_item):
            return traits._replace(pawn=per_card + per_item)
        case fx.FreeCard(max_cost):
            return traits._replace(fetch=max_cost)
        case None:
            return traits
