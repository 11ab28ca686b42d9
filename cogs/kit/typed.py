"""Finds what a person means by what they type."""

import unicodedata
from collections.abc import Mapping
from enum import StrEnum, auto

from rapidfuzz import fuzz, process

from thunderstone.engine.game import Refusal

_TYPO_SIMILARITY = 70


class Unclear(StrEnum):
    UNKNOWN = auto()
    MISSPELT = auto()
    AMBIGUOUS = auto()


def fold(text: str) -> str:
    """Letters and digits only, in one width and one case."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def matches(text: str, names: Mapping[str, str]) -> list[str]:
    """The ids whose name is `text`; failing that, those whose name contains it."""
    wanted = fold(text)
    if not wanted:
        return []
    exact = [thing for thing, name in names.items() if wanted in (fold(name), fold(thing))]
    return exact or [thing for thing, name in names.items() if wanted in fold(name)]


def resolve(text: str, *scopes: Mapping[str, str], forgive_typos: bool = False) -> str:
    """The one id that `text` names, in the first scope that knows it. Scopes run from likely to all."""
    for names in scopes:
        found = matches(text, names)
        if len(found) == 1:
            return found[0]
        if found:
            raise Refusal(Unclear.AMBIGUOUS, text=text, cards=tuple(found))
    nearest = process.extractOne(
        text, scopes[-1], scorer=fuzz.ratio, processor=fold, score_cutoff=_TYPO_SIMILARITY
    )
    if nearest is None:
        raise Refusal(Unclear.UNKNOWN, text=text)
    if not forgive_typos:
        raise Refusal(Unclear.MISSPELT, text=text, card=nearest[2])
    return str(nearest[2])
