"""The values of one catalogue's cards and enemies, worked out once."""

from collections.abc import Sequence
from functools import cache, lru_cache
from statistics import fmean
from typing import NamedTuple

from thunderstone.ai.abyss import points
from thunderstone.ai.abyss.points import Yardstick
from thunderstone.ai.abyss.synergy import links_of
from thunderstone.engine.abyss.catalogue import effects as fx
from thunderstone.engine.abyss.catalogue.compiled import Book
from thunderstone.engine.abyss.catalogue.schema import Card, Enemy
from thunderstone.engine.abyss.enums import BUFFS, CardId, Counter, Kind, Mechanic, Resource, Status, Target

_LEAST_OFFENCE = 6.0


class CardValue(NamedTuple):
    """How a card is handled in a fight."""

    points: float
    surplus: float  # over its cost; for a Power, in a whole fight
    place: tuple[int, int, CardId]  # in the order of play
    optional: bool  # it can be better left unplayed, though there is energy for it


class Threat(NamedTuple):
    """The HP that an enemy costs a hero who does not block."""

    moves: tuple[float, ...]
    mean: float
    hits: float  # in a turn


class Output(NamedTuple):
    """Points of damage, and Block, in each turn."""

    offence: float
    block: float


class Evaluation:
    """One catalogue's values, for one hero's rule."""

    def __init__(self, book: Book, mechanic: Mechanic) -> None:
        self.book, self.yardstick = book, Yardstick(book, mechanic)
        self.cards = {name: _card_value(self.yardstick, name, card) for name, card in book.cards.items()}
        self.enemies = {
            name: _threat_of(self.yardstick, enemy) for name, enemy in book.catalogue.enemies.items()
        }
        self.links = cache(lambda card: links_of(self.yardstick, book.cards[card]))
        self.output = lru_cache(maxsize=256)(self._output)
        self.deck_output = lru_cache(maxsize=256)(self._deck_output)

    def plays_a_turn(self, drawn: Sequence[CardId]) -> float:
        """How often each card of a deck is played, if hands are played as they come."""
        basics, energy = self.book.basics, sum([points.energy_for(self.book.cards[card]) for card in drawn])
        return min(basics.draw / max(1, len(drawn)), basics.energy / max(1, energy))

    def _output(self, effects: tuple[fx.Effect, ...]) -> Output:
        block = self.yardstick.block_in(effects)
        return Output(self.yardstick.of_effects(effects) - points.BLOCK * block, block)

    def _deck_output(self, deck: tuple[CardId, ...], powers: tuple[CardId, ...]) -> Output:
        printed = self.book.cards
        drawn = [card for card in deck if printed[card].kind is not Kind.POWER]
        share = self.plays_a_turn(drawn)
        parts = [(share, self.output(printed[card].effects)) for card in drawn]
        parts += [
            (self.yardstick.times_a_turn(each), self.output(each.effects))
            for power in powers
            for each in printed[power].triggers
        ]
        return Output(
            max(_LEAST_OFFENCE, sum(times * output.offence for times, output in parts)),
            sum(times * output.block for times, output in parts),
        )


@lru_cache(maxsize=32)
def evaluate(book: Book, mechanic: Mechanic) -> Evaluation:
    return Evaluation(book, mechanic)


def _card_value(yardstick: Yardstick, name: CardId, card: Card) -> CardValue:
    worth = yardstick.of_card(card)
    costly = any(yardstick.of_effects((effect,)) < 0 or _spends(effect) for effect in card.effects)
    # Spells hit harder at low Sanity, so even a gain can be unwelcome.
    moves_sanity = any(
        isinstance(each, fx.Gain) and each.resource is Resource.SANITY for each in card.effects
    )
    return CardValue(
        worth,
        worth - points.ENERGY * points.energy_for(card),
        (_stage(card), card.cost, name),
        optional=bool(costly or moves_sanity or card.rite or card.tag or card.x),
    )


def _stage(card: Card) -> int:
    """A card's place in the order of play: those that bring options, then strengthen others, then cash in."""
    if card.x or any(_spends(effect) for effect in card.effects):
        return 5
    if any(
        isinstance(effect, fx.Draw) or (isinstance(effect, fx.Gain) and effect.resource is Resource.ENERGY)
        for effect in card.effects
    ):
        return 0
    if any(
        isinstance(effect, fx.Measured) and effect.per and effect.per.counter is Counter.HAND
        for effect in card.effects
    ):
        return 1  # the hand only shrinks from here
    if any(
        effect.when or isinstance(effect, fx.Activate) or (isinstance(effect, fx.Measured) and effect.per)
        for effect in card.effects
    ):
        return 4
    if any(isinstance(effect, fx.Apply | fx.Gain | fx.Attach) for effect in card.effects):
        return 1
    return 2 if card.kind is Kind.SKILL else 3


def _spends(effect: fx.Effect) -> bool:
    if isinstance(effect, fx.Discard | fx.Exhaust):
        return effect.pick is fx.Pick.RANDOM
    return isinstance(effect, fx.Gain) and effect.resource is not Resource.SANITY and effect.amount < 0


def _threat_of(yardstick: Yardstick, enemy: Enemy) -> Threat:
    moves = tuple(_harm(yardstick, move) for move in enemy.moves)
    hits = fmean(sum(each.times for each in move if isinstance(each, fx.Hit)) for move in enemy.moves)
    passive = sum(yardstick.times_a_turn(each) * _harm(yardstick, each.effects) for each in enemy.triggers)
    return Threat(moves, max(1.0, fmean(moves) + passive), hits)


def _harm(yardstick: Yardstick, move: Sequence[fx.Effect]) -> float:
    total = 0.0
    for effect in move:
        if isinstance(effect, fx.Hit):
            total += yardstick.amount(effect) * effect.times
        elif isinstance(effect, fx.Damage | fx.LoseHp) and effect.to is Target.TARGET:
            total += yardstick.amount(effect)
        elif isinstance(effect, fx.Apply) and (
            effect.status is Status.STRENGTH or effect.status not in BUFFS
        ):
            total += abs(effect.amount) * points.STACKS[effect.status] * 0.7
        elif isinstance(effect, fx.AddCard | fx.Spawn):
            total -= points.CURSE
    return total
