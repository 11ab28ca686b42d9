"""What things in the Abyss are called."""

from collections.abc import Iterable
from functools import partial
from string import ascii_uppercase
from typing import Literal

from renderers.i18n import Words, grouped
from thunderstone.engine.abyss.enums import CardId, EventId, Mechanic, base_of, is_upgraded


def name(words: Words, kind: str, thing: str) -> str:
    """What a thing of that kind is called. One that was added without a name shows its id."""
    return _or_id(words, f"abyss.name.{kind}.{thing}", thing)


def choice_name(words: Words, event: EventId, choice: str) -> str:
    return _or_id(words, f"abyss.choice.{event}.{choice}", choice)


def flavour(words: Words, table: Literal["style", "tale"], thing: str) -> str:
    """A hero's style or an event's tale. Empty for one that an old run has and today's words lack."""
    key = f"abyss.{table}.{thing}"
    return words(key) if key in words else ""


def enemy_letter(number: int) -> str:
    """The letter that an enemy keeps for the whole fight, whoever else dies."""
    return ascii_uppercase[(number - 1) % len(ascii_uppercase)]


def card_name(words: Words, card: CardId, copies: int = 1) -> str:
    called = name(words, "card", base_of(card)) + ("+" if is_upgraded(card) else "")
    return called if copies == 1 else f"{called} ×{copies}"


def card_list(words: Words, cards: Iterable[CardId]) -> str:
    """Duplicates are grouped: "Strike ×3, Stab+"."""
    return words.listing(grouped(cards, partial(card_name, words))) or words("join.nothing")


def term(words: Words, thing: str) -> str:
    """A keyword, or one of the few things that are counted and are not keywords."""
    key = f"abyss.term.{thing}"
    return words(key) if key in words else name(words, "keyword", thing)


def resource_name(words: Words, mechanic: Mechanic) -> str:
    return term(words, "hp_paid" if mechanic is Mechanic.BLOOD_RITE else mechanic)


def _or_id(words: Words, key: str, thing: str) -> str:
    return words(key) if key in words else thing.replace("_", " ").title()
