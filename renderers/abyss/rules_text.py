"""Rules text, made from the data so that it cannot disagree with it."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import structs

from renderers.abyss.names import name
from renderers.abyss.phrasing import Phrasing
from renderers.i18n import Words
from thunderstone.engine.abyss.catalogue.compiled import Book
from thunderstone.engine.abyss.catalogue.effects import Attach, Deploy, Effect
from thunderstone.engine.abyss.catalogue.schema import Card, Depth, Relic, Talent
from thunderstone.engine.abyss.enums import (
    CardId,
    DepthId,
    EnemyId,
    Kind,
    Moment,
    RelicId,
    Tag,
    TalentId,
    upgraded,
)
from thunderstone.engine.abyss.view.types import ActiveLasting, ActivePower

_NUMBER = re.compile(r"\d+")
_PLURALS = range(3)  # letters that an upgrade may add, as in "1 card" and "2 cards"


def cost_text(book: Book, card: CardId) -> str:
    printed = book.cards[card]
    return "" if printed.kind is Kind.CURSE else "X" if printed.x else str(printed.cost)


@lru_cache(maxsize=2048)  # a fight's screen asks for each several times
def card_text(words: Words, book: Book, card: CardId) -> str:
    printed = book.cards[card]
    return _card_text(Phrasing(words, book, of_spell=printed.tag is Tag.SPELL), printed)


def power_text(words: Words, book: Book, power: ActivePower) -> str:
    """A Power in a fight, with the amounts that it has now."""
    phrasing = Phrasing(words, book)
    text = phrasing.sentences(_passive_clauses(phrasing, power))
    return words.sentences([text, "" if power.certain else words("abyss.hand.uncertain")])


def upgrade_text(words: Words, book: Book, card: CardId) -> str:
    """A card before and after its upgrade: "Deal 6→9 damage.", or both texts if more than numbers change."""
    before, after = card_text(words, book, card), card_text(words, book, upgraded(card))
    old, new = _NUMBER.findall(before), _NUMBER.findall(after)
    if len(old) != len(new) or len(_NUMBER.sub("", after)) - len(_NUMBER.sub("", before)) not in _PLURALS:
        return f"{before} → {after}"
    changes = (was if was == now else f"{was}→{now}" for was, now in zip(old, new, strict=True))
    return _NUMBER.sub(lambda _: next(changes), after)


def upgrade_summary(words: Words, book: Book, card: CardId) -> str:
    """Only what an upgrade changes, be it the cost or the text."""
    costs = cost_text(book, card), cost_text(book, upgraded(card))
    same_text = card_text(words, book, card) == card_text(words, book, upgraded(card))
    text = "" if same_text else upgrade_text(words, book, card).rstrip(".。")
    return words.listing(filter(None, ["⚡{}→{}".format(*costs) if costs[0] != costs[1] else "", text]))


def relic_text(words: Words, book: Book, relic: RelicId) -> str:
    phrasing = Phrasing(words, book)
    return phrasing.sentences(_passive_clauses(phrasing, book.catalogue.relics[relic]))


def talent_text(words: Words, book: Book, talent: TalentId) -> str:
    phrasing = Phrasing(words, book)
    return phrasing.sentences(_passive_clauses(phrasing, book.catalogue.talents[talent], "talent"))


def depth_text(words: Words, book: Book, depth: DepthId) -> str:
    phrasing = Phrasing(words, book)
    return phrasing.sentences(_passive_clauses(phrasing, book.catalogue.depths[depth], "talent"))


def effects_text(words: Words, book: Book, effects: Sequence[Effect]) -> str:
    phrasing = Phrasing(words, book)
    return phrasing.sentences(phrasing.effects(effects))


def lasting_text(words: Words, book: Book, lasting: ActiveLasting) -> str:
    return effects_text(words, book, [Attach(trigger=lasting.trigger, once=lasting.once)])


def move_text(words: Words, book: Book, effects: Sequence[Effect]) -> str:
    phrasing = Phrasing(words, book, by_enemy=True)
    return phrasing.sentences([phrasing.together(phrasing.effects(effects))])


def passive_text(words: Words, book: Book, enemy: EnemyId) -> str:
    phrasing = Phrasing(words, book, by_enemy=True)
    return phrasing.sentences(
        phrasing.trigger(each, "enemy") for each in book.catalogue.enemies[enemy].triggers
    )


def _card_text(phrasing: Phrasing, card: Card) -> str:
    words, cursed = phrasing.words, card.kind is Kind.CURSE
    deploys = any(isinstance(effect, Deploy) for effect in card.effects)  # which always Exhausts
    if cursed:  # no other moment sets a Curse off
        triggers = tuple(each for each in card.triggers if each.on in (Moment.DRAWN, Moment.TURN_END))
        card = structs.replace(card, triggers=triggers)
    return phrasing.sentences(
        [
            words("abyss.phrase.unplayable") if cursed else "",
            name(words, "tag", card.tag) if card.tag else "",
            words("abyss.phrase.rite", count=card.rite) if card.rite else "",
            *phrasing.effects(card.effects),
            words("abyss.phrase.x_adds_combo") if card.x_adds_combo else "",
            *_passive_clauses(phrasing, card, "curse" if cursed else "every"),
            name(words, "keyword", "exhaust") if card.exhausts and not deploys else "",
        ]
    )


def _passive_clauses(
    phrasing: Phrasing, source: Card | Relic | Talent | Depth | ActivePower, manner: str = "every"
) -> Iterator[str]:
    yield from map(phrasing.modifier, source.modifiers)
    yield from (phrasing.trigger(trigger, manner) for trigger in source.triggers)
