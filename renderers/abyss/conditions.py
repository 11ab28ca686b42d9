"""When an effect happens, and what it grows with, as parts of a sentence."""

from typing import assert_never

from renderers.abyss.names import name, term
from renderers.i18n import Words
from thunderstone.engine.abyss.catalogue.effects import (
    AtLeast,
    Below,
    CardIs,
    Condition,
    NodeIs,
    Per,
    Trigger,
)
from thunderstone.engine.abyss.enums import STATUS_COUNTERS, Counter, Moment

_OF_A_FIGHTER = (*STATUS_COUNTERS, Counter.BLOCK, Counter.HP, Counter.MISSING_HP)


def condition(words: Words, when: Condition, by_enemy: bool) -> str:
    match when:
        case Below(Counter.TURN, value):
            return words("abyss.counter.turn.below", count=value - 1)
        case Below(counter, value, on_target):
            return _counted(words, counter, "below", value, on_target, by_enemy)
        case AtLeast(counter, value, on_target):
            return _counted(words, counter, "at_least", value, on_target, by_enemy)
        case CardIs():
            return words("abyss.condition.card", card=_a_card(words, when))
        case NodeIs(node):
            return words("abyss.condition.node", node=name(words, "node", node))
        case _:
            assert_never(when)


def for_each(words: Words, per: Per, by_enemy: bool) -> str:
    return _counted(words, per.counter, "each", per.every, per.on_target, by_enemy)


def occasion(words: Words, trigger: Trigger, manner: str) -> str:
    """`manner` is a table of wordings for some moments, such as those of a Curse or of a single firing."""
    when = trigger.when
    at_node = f"abyss.moment.at_node.{trigger.on}"
    if isinstance(when, NodeIs) and at_node in words:
        return words(at_node, node=name(words, "node", when.node))
    if isinstance(when, Below | AtLeast) and manner in ("every", "enemy"):
        given = f"abyss.moment.given.{trigger.on}.{when.counter}.{when.__struct_config__.tag}"
        if given in words:
            return words(given, count=when.value - 1)
    key = f"abyss.moment.{manner}.{trigger.on}"
    card = _a_card(words, when if isinstance(when, CardIs) else CardIs())
    moment = words(key if key in words else f"abyss.moment.every.{trigger.on}", card=card)
    if when is None or isinstance(when, CardIs):
        return moment
    return words("abyss.phrase.then", first=moment, then=condition(words, when, manner == "enemy"))


def nth_card(words: Words, trigger: Trigger) -> str:
    """Words for a trigger that fires on just one card of each turn, such as the fourth; or else none."""
    match trigger:
        case Trigger(Moment.CARD_PLAYED, _, AtLeast(Counter.CARDS_PLAYED, value), 1, "turn"):
            key = f"abyss.moment.nth_card.n{value}"
            return words(key) if key in words else ""
    return ""


def _a_card(words: Words, card: CardIs) -> str:
    return words(f"abyss.a_card.{card.tag or card.kind or 'any'}")


def _counted(words: Words, counter: Counter, how: str, count: int, on_target: bool, by_enemy: bool) -> str:
    if by_enemy and on_target:  # which is the hero
        on_target = False
    elif by_enemy and counter in _OF_A_FIGHTER:
        return words(f"abyss.counter.enemy.{how}", count=count, thing=term(words, counter))
    own = f"abyss.counter.{counter}.{how}"
    if own in words and not on_target:
        return words(own, count=count)
    return words(
        f"abyss.counter.{'target' if on_target else 'held'}.{how}", count=count, thing=term(words, counter)
    )
