"""What things in Thunderstone are called."""

from collections import Counter
from collections.abc import Iterable

from renderers.kit.words import Words
from thunderstone.engine.classic.scenario import Resident

LETTERS = "ABCDEFG"  # hall positions, from the village inward
NUMERALS = ("", "I", "II", "III")  # Ranks and hero levels


def name(words: Words, thing: str) -> str:
    """A card, hero or monster. One that was added without a name shows its id."""
    key = f"classic.name.{thing}"
    return words(key) if key in words else thing.replace("_", " ").title()


def hero_name(words: Words, resident: Resident) -> str:
    return f"{name(words, resident.hero)} {NUMERALS[resident.level]}"


def card_list(words: Words, cards: Iterable[str]) -> str:
    """Duplicates are grouped: "Militia ×2, Torch"."""
    groups = Counter(cards).items()
    listed = (name(words, card) + (f" ×{count}" if count > 1 else "") for card, count in groups)
    return words.listing(listed) or words("join.nothing")
