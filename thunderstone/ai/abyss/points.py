"""What effects are worth, in points of damage. No card, relic or enemy is known by name."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from thunderstone.engine.abyss.catalogue import effects as fx
from thunderstone.engine.abyss.catalogue.compiled import Book
from thunderstone.engine.abyss.catalogue.schema import Card, Relic
from thunderstone.engine.abyss.enums import (
    BUFFS,
    Counter,
    Kind,
    Mechanic,
    Moment,
    Resource,
    Stat,
    Status,
    Tag,
    Target,
)

# Something that a deck has more or less of, and that a card can gain by.
Theme: TypeAlias = Counter | Moment | Kind | Tag

BLOCK = 1.6
HEALTH = 2.0
ENERGY = 10.5  # what a drafted card gives for each point of cost
FIGHT_TURNS = 5.0  # in the fights that decide a run
TURNS = 2.8  # that something lasts, once a card has put it in play
CURSE = -4.0  # a copy that lasts one fight
STACKS = {
    Status.STRENGTH: 5.0,
    Status.DEXTERITY: 5.0,
    Status.FOCUS: 3.0,  # for each Power
    Status.ARMOR: 3.5,
    Status.WEAK: 5.0,
    Status.VULNERABLE: 4.5,
    Status.FRAIL: 2.0,
    Status.POISON: 2.0,
    Status.BURN: 1.0,
    Status.BLEED: 2.0,
}
# In an ordinary deck: what a counter reads in mid-turn, how often a moment comes in a turn, and how many
# cards of a sort are played in one.
USUAL: Mapping[Theme, float] = {
    **dict.fromkeys(Counter, 1.0),
    **dict.fromkeys(Moment, 0.0),
    Counter.X: 3.0,
    Counter.BLOCK: 7.0,
    Counter.HP: 45.0,
    Counter.MISSING_HP: 20.0,
    Counter.SANITY: 9.0,
    Counter.COMBO: 2.5,
    Counter.CORRUPTION: 4.5,
    Counter.HP_PAID: 7.0,
    Counter.MINIONS: 1.7,
    Counter.DEVICES: 2.0,
    Counter.HAND: 3.5,
    Counter.CARDS_PLAYED: 2.0,
    Counter.ATTACKS_PLAYED: 1.5,
    Counter.TURN: 3.0,
    Counter.ARMOR: 2.0,
    Counter.POISON: 3.0,
    Counter.BURN: 2.0,
    Moment.TURN_START: 1.0,
    Moment.TURN_END: 1.0,
    Moment.DRAWN: 6.0,
    Moment.CARD_PLAYED: 3.2,
    Moment.HP_LOST: 1.2,
    Moment.DISCARDED: 0.6,
    Moment.EXHAUSTED: 0.5,
    Moment.MINION_DIED: 0.7,
    Moment.ENEMY_DIED: 0.15,
    Kind.ATTACK: 1.8,
    Kind.SKILL: 1.4,
    Kind.POWER: 1.0,
    Kind.CURSE: 0.1,
    Tag.SPELL: 1.3,
    Tag.ABYSSAL: 1.3,
}

_DRAW = 2.5
_EXHAUST = -0.5  # few fights go through a deck twice
_THINNING = 2.5  # for Exhausting the worst card in the hand
_RITE = 1.0  # for each HP; a win gives half back
_EVERY_ENEMY = 1.15  # the fights that decide a run mostly have one
_RESOURCES = {
    Resource.ENERGY: 7.5,
    Resource.INSIGHT: 1.7,
    Resource.COMBO: 2.0,
    Resource.SANITY: 0.5,
    Resource.CORRUPTION: 0.7,  # it cuts both ways, but mostly for the hero
}
_MOST_SPENT = 3  # a larger loss of a resource means all that there is
_ORDINARY_HIT = 10
_ACTIVATION = 4.5  # of one Minion or Device
_CURE = 1.0  # there is seldom anything to cure
_SELDOM = 0.3
_POWER_ENERGY = 1.3
_COMBO_USED = 0.6  # a turn's first Attacks find less of it than its mean


@dataclass(frozen=True, slots=True)
class Yardstick:
    """Values the hero's effects under one hero's rule and one deck's levels. What outlives a fight is 0."""

    book: Book
    mechanic: Mechanic
    levels: Mapping[Theme, float] = field(default_factory=lambda: USUAL)

    def of_card(self, card: Card) -> float:
        """Points for playing it once; for a Power, for a whole fight."""
        if card.kind is Kind.POWER:
            return self.of_passive(card)
        if card.kind is Kind.CURSE:
            return 2 * CURSE
        points = self.of_effects(card.effects) - _RITE * card.rite + _EXHAUST * card.exhausts
        if card.x_adds_combo:
            points *= (energy_for(card) + self.levels[Counter.COMBO]) / self.levels[Counter.X]
        return points + self._from_heros_rule(card)

    def of_passive(self, source: Card | Relic) -> float:
        """Points for a whole fight."""
        points = sum(self.of_trigger(trigger, FIGHT_TURNS) for trigger in source.triggers)
        if isinstance(source, Card) and source.tag is Tag.ABYSSAL:
            for each in source.triggers:
                points += FIGHT_TURNS * self.times_a_turn(each) * self._from_corruption(each.effects)
        return points + FIGHT_TURNS * sum(map(self._of_modifier, source.modifiers))

    def of_effects(self, effects: Iterable[fx.Effect]) -> float:
        return sum(self._of_effect(effect) * self.chance(effect.when) for effect in effects)

    def of_trigger(self, trigger: fx.Trigger, turns: float) -> float:
        """Points over a fight with this many turns to go."""
        times = self.times_a_turn(trigger) * turns
        if trigger.on is Moment.FIGHT_WON:
            times = self.chance(trigger.when)
        elif trigger.limit and trigger.each == "fight":
            times = min(times, trigger.limit)
        return times * self.of_effects(trigger.effects)

    def block_in(self, effects: Iterable[fx.Effect]) -> float:
        return sum(
            self.amount(each) * self.chance(each.when) for each in effects if isinstance(each, fx.Block)
        )

    def amount(self, effect: fx.Measured) -> float:
        per = effect.per
        return effect.amount + (per.amount * self.levels[per.counter] / per.every if per else 0)

    def times_a_turn(self, trigger: fx.Trigger) -> float:
        times = 1 / FIGHT_TURNS if trigger.on is Moment.FIGHT_START else self.levels[trigger.on]
        times *= self.chance(trigger.when)
        return min(times, trigger.limit) if trigger.limit else times

    def chance(self, condition: fx.Condition | None) -> float:
        match condition:
            case None:
                return 1.0
            case fx.CardIs(kind, tag):
                return self.levels[tag or kind or Moment.CARD_PLAYED] / self.levels[Moment.CARD_PLAYED]
            case fx.Below(counter, value) | fx.AtLeast(counter, value):
                lead = (self.levels[counter] - value + 0.5) / max(4, abs(value), self.levels[counter])
                reached = min(0.95, max(0.1, 0.5 + lead))
                return reached if isinstance(condition, fx.AtLeast) else 1 - reached
            case _:
                return _SELDOM

    def _from_heros_rule(self, card: Card) -> float:
        levels, mechanics = self.levels, self.book.mechanics
        hits = [each for each in card.effects if isinstance(each, fx.Hit)]
        if self.mechanic is Mechanic.INSIGHT:
            drawn = sum(self.amount(each) for each in card.effects if isinstance(each, fx.Draw))
            return drawn * _RESOURCES[Resource.INSIGHT]
        if self.mechanic is Mechanic.COMBO and hits and not card.x_adds_combo:
            return levels[Counter.COMBO] * _COMBO_USED
        if self.mechanic is Mechanic.BLOOD_RITE:
            strength = levels[Counter.HP_PAID] / mechanics.rite_step
            return strength * sum(each.times * _reach(each.to) for each in hits)
        if self.mechanic is Mechanic.SANITY and card.tag is Tag.SPELL:
            bonus = mechanics.sanity_bonus * self.chance(fx.Below(Counter.SANITY, mechanics.sanity_low))
            return (
                bonus * sum(each.times for each in hits)
                - mechanics.sanity_per_spell * _RESOURCES[Resource.SANITY]
            )
        if self.mechanic is Mechanic.CORRUPTION and card.tag is Tag.ABYSSAL:
            return self._from_corruption(card.effects)
        return 0.0

    def _from_corruption(self, effects: Iterable[fx.Effect]) -> float:
        bonus = self.levels[Counter.CORRUPTION] / self.book.mechanics.corruption_bonus_step
        return bonus * sum(
            self._of_each(each) for each in effects if isinstance(each, fx.Hit | fx.Damage | fx.Block)
        )

    def _of_modifier(self, modifier: fx.Modifier) -> float:
        """Points in each turn."""
        levels = self.levels
        uses = {
            Stat.HIT: levels[modifier.tag or Kind.ATTACK],
            Stat.BLOCK: levels[modifier.tag or Kind.SKILL],
            Stat.MINION_ATTACK: levels[Counter.MINIONS] * 1.3,
            Stat.DEVICE_OUTPUT: levels[Counter.DEVICES] * 1.1,
        }.get(modifier.stat, 0.0)
        return (modifier.amount + _ORDINARY_HIT * modifier.double) * self.chance(modifier.when) * uses

    def _of_effect(self, effect: fx.Effect) -> float:
        match effect:
            case fx.Deploy():
                return TURNS * self.of_effects(effect.effects)
            case fx.Activate(what):
                return _ACTIVATION * self.levels[Counter(what)]
            case fx.Attach(once=True):
                return self.of_effects(effect.trigger.effects)
            case fx.Attach():
                return self.of_trigger(effect.trigger, TURNS)
            case fx.Summon():
                return 2 * self.amount(effect) + effect.hp
            case fx.Gain():
                return max(self.amount(effect), -_MOST_SPENT) * _RESOURCES[effect.resource]
            case fx.Apply(to=Target.SELF) if effect.amount < 0 and effect.status not in BUFFS:
                return _CURE
            case fx.Measured():
                return self.amount(effect) * self._of_each(effect)
            case _:
                return 0.0

    def _of_each(self, effect: fx.Measured) -> float:
        match effect:
            case fx.Hit():
                return effect.times * _reach(effect.to)
            case fx.LoseHp(to=Target.SELF) | fx.Damage(to=Target.SELF):
                return -HEALTH
            case fx.Damage() | fx.LoseHp():
                return _reach(effect.to)
            case fx.Heal():
                return HEALTH
            case fx.Block():
                return BLOCK
            case fx.Apply(Status.FOCUS, Target.SELF):
                return STACKS[Status.FOCUS] * self.levels[Kind.POWER]
            case fx.Apply():
                helps = (effect.status in BUFFS) == (effect.to is Target.SELF)
                return STACKS[effect.status] * _reach(effect.to) * (1 if helps else -1)
            case fx.Draw():
                return _DRAW
            case fx.Exhaust(pick=fx.Pick.CHOSEN):
                return _THINNING
            case fx.Discard() | fx.Exhaust():
                return (
                    -_DRAW / 2 / max(1.0, self.amount(effect) / 3) if effect.pick is fx.Pick.RANDOM else 0.0
                )
            case fx.AddCard():
                return self._of_added(self.book.cards[effect.card])
            case _:
                return 0.0

    def _of_added(self, card: Card) -> float:
        if card.kind is Kind.CURSE:
            return CURSE
        # A card may add itself, so only the effects that can hold no such loop are counted.
        own = [each for each in card.effects if not _may_add_cards(each)]
        return max(1.0, self.of_effects(own) + self._from_heros_rule(card) - ENERGY * card.cost)


def energy_for(card: Card) -> float:
    """The energy that it usually takes. A Power's comes out of the first turns, which can spare it least."""
    if card.x:
        return 1 if card.x_adds_combo else USUAL[Counter.X]
    return card.cost * (_POWER_ENERGY if card.kind is Kind.POWER else 1)


def _may_add_cards(effect: fx.Effect) -> bool:
    if isinstance(effect, fx.Deploy):
        return any(map(_may_add_cards, effect.effects))
    return isinstance(effect, fx.AddCard | fx.Attach)


def _reach(to: Target) -> float:
    return _EVERY_ENEMY if to is Target.ALL else 1.0
