"""How the lab turns a request down."""

from collections.abc import Collection


class LabError(Exception):
    """The lab cannot do what was asked. The message is one sentence for the operator."""


def require_one_of(what: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        raise LabError(f"There is no {what} {name!r}; choose from {', '.join(known)}.")


def require_within(what: str, number: int, allowed: range) -> None:
    if number not in allowed:
        raise LabError(f"The number of {what} must be from {allowed[0]:,} to {allowed[-1]:,}.")
