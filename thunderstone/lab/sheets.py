"""Results laid out for reading, whatever prints them."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Sheet:
    """A titled table. Its first column names the rows, and the others hold figures."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


def percent(share: float) -> str:
    return f"{100 * share:.0f} %"
