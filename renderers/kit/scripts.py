"""Right-to-left text for a layout engine that only sets characters from left to right."""

import unicodedata
from functools import cache
from itertools import groupby

_PRESENTATION_FORMS = (*range(0xFB50, 0xFC00), *range(0xFE70, 0xFEFD))
_MIRRORED = str.maketrans("()[]{}<>", ")(][}{><")
_SHAPES = {
    (False, False): "<isolated>",
    (False, True): "<initial>",
    (True, True): "<medial>",
    (True, False): "<final>",
}


def visual_order(text: str) -> str:
    """One line as it should appear, with Arabic letters joined. Enough for a name, not for prose."""
    directions = [_direction(character) for character in text]
    if "R" not in directions:
        return text
    base = next(direction for direction in directions if direction)

    def resolved(index: int) -> str:
        """Spaces and symbols go with their neighbours if those agree, and otherwise with the line."""
        before = next(filter(None, reversed(directions[: index + 1])), base)
        after = next(filter(None, directions[index:]), base)
        return before if before == after else base

    joined = _join_arabic(text)
    runs = []
    for direction, indices in groupby(range(len(text)), resolved):
        run = "".join(joined[index] for index in indices)
        runs.append(run[::-1].translate(_MIRRORED) if direction == "R" else run)
    return "".join(reversed(runs) if base == "R" else runs)


def _direction(character: str) -> str:
    kind = unicodedata.bidirectional(character)
    return "R" if kind in ("R", "AL") else "L" if kind in ("L", "EN", "AN") else ""


def _join_arabic(text: str) -> str:
    forms = _arabic_forms()

    def links(index: int) -> bool:
        pair = text[max(index, 0) : index + 2]
        return len(pair) == 2 and (pair[0], "<initial>") in forms and (pair[1], "<final>") in forms

    return "".join(
        forms.get((letter, _SHAPES[links(index - 1), links(index)]), letter)
        for index, letter in enumerate(text)
    )


@cache
def _arabic_forms() -> dict[tuple[str, str], str]:
    """The character for each letter in each position within a word."""
    forms = {}
    for form in map(chr, _PRESENTATION_FORMS):
        match unicodedata.decomposition(form).split():
            case [shape, letter]:
                forms[chr(int(letter, 16)), shape] = form
    return forms
