"""Finds what a person means by what they type, in any of our languages."""

import unicodedata
from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from typing import TypeAlias

from rapidfuzz import fuzz, process

from thunderstone.engine.game import Refusal

Names: TypeAlias = Mapping[str, Sequence[str]]  # for each id, all that it is called

_TYPO_SIMILARITY = 65  # one wrong character in three


class Unclear(StrEnum):
    UNKNOWN = auto()
    MISSPELT = auto()
    AMBIGUOUS = auto()


def fold(text: str) -> str:
    """Letters and digits only, in one width and one case."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def without_details(text: str) -> str:
    """Clients sometimes send a suggestion's label, such as "Spear · 3 gold", in place of its value."""
    return text.partition(" · ")[0]


def containing(text: str, names: Names) -> list[str]:
    wanted = fold(text)
    return [
        thing for thing, called in names.items() if wanted and any(wanted in fold(name) for name in called)
    ]


def matches(text: str, names: Names) -> list[str]:
    """The ids with the name `text`; failing that, those with a name that contains it."""
    partly = containing(text, names)
    return [thing for thing in partly if fold(text) in map(fold, names[thing])] or partly


def resolve(text: str, *scopes: Names, forgive_typos: bool = False) -> str:
    """The one id that `text` names, in the first scope that knows it. Scopes run from likely to all."""
    for names in scopes:
        found = matches(text, names)
        if len(found) == 1:
            return found[0]
        if found:
            raise Refusal(Unclear.AMBIGUOUS, text=text, cards=tuple(found))
    things = {name: thing for thing, called in scopes[-1].items() for name in called}
    nearest = process.extractOne(
        text, list(things), scorer=fuzz.ratio, processor=fold, score_cutoff=_TYPO_SIMILARITY
    )
    if nearest is None:
        raise Refusal(Unclear.UNKNOWN, text=text)
    if not forgive_typos:
        raise Refusal(Unclear.MISSPELT, text=text, card=things[nearest[0]])
    return things[nearest[0]]
