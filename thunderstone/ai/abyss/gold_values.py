"""What things are worth to one run as it stands, in gold."""

from collections.abc import Iterable
from math import inf
from statistics import fmean

from msgspec import Struct

from thunderstone.ai.abyss import points
from thunderstone.ai.abyss.evaluation import Evaluation
from thunderstone.ai.abyss.points import FIGHT_TURNS
from thunderstone.ai.abyss.synergy import DeckThemes
from thunderstone.engine.abyss.catalogue import effects as fx
from thunderstone.engine.abyss.context import RunContext
from thunderstone.engine.abyss.enums import CardId, Kind, Moment, Rarity, RelicId, base_of, upgraded
from thunderstone.engine.abyss.run import inventory

_GOLD_A_POINT = 20  # for a point in every fight
_RELIC_POINTS = {Rarity.COMMON: 6, Rarity.RARE: 12}
_CARD_POINTS = {Rarity.COMMON: 2, Rarity.UNCOMMON: 3, Rarity.RARE: 6}  # of one that is not yet seen
_MAX_HP = 7
_LENIENCY = 1.0  # points by which a card may fall short of the deck's mean, and still be taken
_FAVOUR = 2.0  # points for a card of the chosen build
_REPEAT = 1.5  # points off for each copy beyond the first that the deck holds
# Energy is worth more to a deck whose mean cost is above 1, and less to a cheaper one. In points.
_DEARNESS, _CHEAPEST_ENERGY, _DEAREST_ENERGY = 8.0, -4.0, 2.0


class Build(Struct, frozen=True):
    """A plan to draft by: these cards are worth more, and those are never taken."""

    favoured: tuple[CardId, ...] = ()
    shunned: tuple[CardId, ...] = ()


class GoldValues:
    def __init__(self, evaluation: Evaluation, ctx: RunContext, build: Build) -> None:
        self.ctx, self.evaluation, self.build = ctx, evaluation, build
        printed, links = ctx.book.cards, evaluation.links
        self.drawn = [card for card in ctx.state.deck if printed[card].kind is not Kind.POWER]
        share = evaluation.plays_a_turn(self.drawn)
        once = min(share, 1 / FIGHT_TURNS)
        self.themes = DeckThemes(
            [(once if printed[card].exhausts else share, links(card)) for card in self.drawn]
            + [(1, links(card)) for card in ctx.state.deck if printed[card].kind is Kind.POWER]
        )
        mean_cost = fmean([points.energy_for(printed[card]) for card in self.drawn])
        self.dearness = max(_CHEAPEST_ENERGY, min(_DEAREST_ENERGY, _DEARNESS * (mean_cost - 1)))
        self._surpluses: dict[CardId, float] = {}
        self.mean = fmean([self.surplus(card) for card in self.drawn])
        # For a point on a card, by how often a fight plays it.
        self.rate = _GOLD_A_POINT * FIGHT_TURNS * ctx.book.basics.energy / len(self.drawn)

    def surplus(self, card: CardId) -> float:
        """Points over its cost, in this deck; for a Power, in a whole fight."""
        if card not in self._surpluses:
            self._surpluses[card] = self._surplus(card)
        return self._surpluses[card]

    def _surplus(self, card: CardId) -> float:
        bonus = self.themes.bonus(self.evaluation.links(card)) + _FAVOUR * (
            base_of(card) in self.build.favoured
        )
        printed = self.ctx.book.cards[card]
        turns = FIGHT_TURNS if printed.kind is Kind.POWER else 1
        return (
            self.evaluation.cards[card].surplus + turns * bonus - self.dearness * points.energy_for(printed)
        )

    def card(self, card: CardId) -> float:
        printed, surplus = self.ctx.book.cards[card], self.surplus(card)
        if card in self.build.shunned:
            return -inf
        if printed.kind is Kind.POWER:
            return _GOLD_A_POINT * surplus * (1 if inventory.power_fits(self.ctx, card) else 0.2)
        if printed.kind is Kind.CURSE:
            return -self.removal(card)
        surplus -= _REPEAT * max(0, self.drawn.count(card) + self.drawn.count(upgraded(card)) - 1)
        return self.rate * (surplus - self.mean + _LENIENCY)

    def upgrade(self, card: CardId) -> float:
        surplus = self.surplus(card)
        gain = self.surplus(upgraded(card)) - surplus
        if self.ctx.book.cards[card].kind is Kind.POWER:
            return _GOLD_A_POINT * gain * (card in self.ctx.state.powers)
        return self.rate * (gain + surplus / 10)  # a better card is played more often

    def removal(self, card: CardId) -> float:
        if self.ctx.book.cards[card].kind is Kind.POWER:
            return -_GOLD_A_POINT * max(0, self.surplus(card))  # a poor one is only switched off
        return self.rate * (self.mean - self.surplus(card))

    def relic(self, relic: RelicId) -> float:
        """A relic's worth: half by what it does and half by its rarity, since much of that has no points."""
        printed = self.ctx.book.catalogue.relics[relic]
        own = self.evaluation.yardstick.of_passive(printed)
        at_once = sum(self.effects(each.effects) for each in printed.triggers if each.on is Moment.PICKUP)
        return _GOLD_A_POINT * (own + _RELIC_POINTS[printed.rarity]) / 2 + at_once

    def health(self, change: float) -> float:
        """The worth of a change in HP, which is dearer the less is left."""
        body = self.ctx.state.body
        change = min(change, body.max_hp - body.hp)
        return change * (2 + 8 * (1 - (body.hp + change / 2) / body.max_hp))

    def effects(self, effects: Iterable[fx.Effect], subject: CardId | None = None) -> float:
        """The worth of effects that run between fights."""
        return sum(self._effect(effect, subject) for effect in effects)

    def _effect(self, effect: fx.Effect, subject: CardId | None) -> float:
        match effect:
            case fx.Gold():
                return effect.amount
            case fx.MaxHp():
                return effect.amount * _MAX_HP
            case fx.Heal():
                return self.health(effect.amount)
            case fx.LoseHp():
                return self.health(-effect.amount)
            case fx.GainCard():
                return self.card(effect.card) if effect.card else self.rate * _CARD_POINTS[effect.rarity]
            case fx.GainRelic():
                return _GOLD_A_POINT * _RELIC_POINTS[effect.rarity]
            case fx.Upgrade():
                cards = [subject] if subject and fx.asks(effect) else inventory.upgradable(self.ctx)
                return effect.count * fmean(map(self.upgrade, cards)) if cards else 0
            case fx.Remove():
                cards = inventory.removable(self.ctx, effect.among, effect.otherwise)
                return self.removal(subject if subject and fx.asks(effect) else cards[0]) if cards else 0
            case _:
                return 0
