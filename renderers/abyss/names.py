"""What things in the Abyss are called."""

from collections.abc import Iterable
from functools import partial

from renderers.kit.words import Words, grouped
from thunderstone.engine.abyss.terms import CardId, Mechanic, Resource, base_of, is_upgraded

ENEMY_LETTERS = "ABC"  # by position, from the left


def name(words: Words, kind: str, thing: str) -> str:
    """One that was added without a name shows its id."""
    key = f"abyss.name.{kind}.{thing}"
    return words(key) if key in words else thing.replace("_", " ").title()


def card_name(words: Words, card: CardId, copies: int = 1) -> str:
    called = name(words, "card", base_of(card)) + ("+" if is_upgraded(card) else "")
    return called if copies == 1 else f"{called} ×{copies}"


def card_list(words: Words, cards: Iterable[CardId]) -> str:
    """Duplicates are grouped: "Strike ×3, Stab+"."""
    return words.listing(grouped(cards, partial(card_name, words))) or words("join.nothing")


def term(words: Words, thing: str) -> str:
    """A keyword, or one of the few things that are counted and are not keywords."""
    return words(f"abyss.term.{thing}") if thing in (Resource.ENERGY, "hp") else name(words, "keyword", thing)


def resource_name(words: Words, mechanic: Mechanic) -> str:
    return words("abyss.term.hp_paid") if mechanic is Mechanic.BLOOD_RITE else term(words, mechanic)
