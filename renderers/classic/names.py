"""What things in Thunderstone are called."""

from collections.abc import Iterable
from functools import cache, partial

from renderers.i18n import LANGUAGES, Words, grouped, words_for
from thunderstone.engine.classic.catalogue.scenario import Mode, Resident, Scenario

LETTERS = "ABCDEFG"  # hall positions, from the village inward
NUMERALS = ("", "I", "II", "III")  # Ranks and hero levels

_GLOSSARY = "glossary."


def name(words: Words, thing: str) -> str:
    """A card, hero, monster or term. One that was added without a name shows its id."""
    key = f"classic.{thing}.name" if thing.startswith(_GLOSSARY) else f"classic.name.{thing}"
    return words(key) if key in words else thing.replace("_", " ").title()


def short_name(words: Words, thing: str) -> str:
    """The last word of its name, unless that is only a numeral."""
    called = name(words, thing)
    last = called.rpartition(" ")[2]
    return called if last in NUMERALS else last


def names_of(things: Iterable[str]) -> dict[str, list[str]]:
    """What each is called in every language."""
    return {thing: [name(words_for(language), thing) for language in LANGUAGES] for thing in things}


def term(key: str) -> str:
    """The id of a glossary entry."""
    return _GLOSSARY + key


@cache
def terms() -> list[str]:
    """Ids for the glossary's entries. The dot keeps them apart from any card's."""
    return [_GLOSSARY + term for term in words_for().under("classic.glossary")]


def hero_name(words: Words, resident: Resident) -> str:
    return f"{name(words, resident.hero)} {NUMERALS[resident.level]}"


def loss(words: Words, scenario: Scenario, points: int, table: str = "classic.fact") -> str:
    """What an escape costs. Among rivals it says that everyone pays."""
    is_for_all = points and scenario.config.mode is Mode.COMPETITIVE
    return words(f"{table}.{'loss_for_all' if is_for_all else 'loss'}", count=points)


def card_list(words: Words, cards: Iterable[str]) -> str:
    """Duplicates are grouped: "Militia ×2, Torch"."""
    return words.listing(grouped(cards, partial(name, words))) or words("join.nothing")
