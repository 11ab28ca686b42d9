"""Keywords and heroes' rules: in full, in one line each, and which of them a text uses."""

import re
from collections.abc import Iterable

from msgspec import structs

from renderers.abyss.names import card_name, name, term
from renderers.i18n import Words
from thunderstone.engine.abyss import limits
from thunderstone.engine.abyss.catalogue.compiled import Book
from thunderstone.engine.abyss.enums import KEYWORDS, CardId, Kind, Mechanic, Status, Tag

_EVERYDAY = ("block", "draw", "discard")  # which the first turn's tip or plain language covers
_NAMES = re.compile(r"“.*?”|「.*?」|\*\*.*?\*\*")  # “Mark of Corruption” has nothing to do with Corruption


def rule_text(words: Words, book: Book, mechanic: Mechanic) -> str:
    curse = card_name(words, book.mechanics.breakdown_card)
    return words(f"abyss.rule.{mechanic}", curse=curse, **_numbers(book))


def keyword_text(words: Words, book: Book, keyword: str) -> str:
    key = f"abyss.keyword.{keyword}"
    if key not in words:
        return rule_text(words, book, Mechanic(keyword))
    return words.sentences([words(key, hand=limits.HAND), soft_cap_text(words, keyword)])


def soft_cap_text(words: Words, keyword: str) -> str:
    cap = limits.SOFT_CAPS.get(Status(keyword)) if keyword in set(Status) else None
    return words("abyss.entry.soft_cap", count=cap) if cap else ""


def keywords_in(words: Words, texts: Iterable[str]) -> list[str]:
    """The keywords that these texts use, in order, apart from the everyday ones. Heroes' own come last."""
    said = _NAMES.sub("", "\n".join(texts))
    used = [each for each in KEYWORDS if each not in _EVERYDAY and term(words, each) in said]
    return sorted(
        used, key=lambda each: (f"abyss.keyword.{each}" not in words, said.index(term(words, each)))
    )


def short_notes(words: Words, book: Book, texts: Iterable[str], cards: Iterable[CardId] = ()) -> list[str]:
    """One line of small print for each keyword in the texts, and each unusual kind or tag of the cards."""
    printed = [book.cards[card] for card in cards]
    texts = list(texts)
    terms = [
        *((each, term(words, each)) for each in keywords_in(words, texts)),
        *(
            (kind, name(words, "kind", kind))
            for kind in (Kind.POWER, Kind.CURSE)
            if any(card.kind is kind for card in printed) or name(words, "kind", kind) in "".join(texts)
        ),
        *((tag, name(words, "tag", tag)) for tag in Tag if any(card.tag is tag for card in printed)),
        *([("x", "X")] if any(card.x and not card.x_adds_combo for card in printed) else []),
    ]
    numbers = _numbers(book)
    return [
        words("abyss.entry.short", term=called, text=words(f"abyss.short.{key}", **numbers))
        for key, called in terms
    ]


def _numbers(book: Book) -> dict[str, object]:
    fixed = {"minions": limits.MINIONS, "devices": limits.DEVICES}
    return structs.asdict(book.mechanics) | fixed
