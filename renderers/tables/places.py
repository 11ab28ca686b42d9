"""Places in a ranking."""

from collections.abc import Sequence


def places(results: Sequence[object]) -> list[int]:
    """The place of each result, given best first. Equal results share one: 1, 2, 2, 4."""
    return [results.index(each) + 1 for each in results]
