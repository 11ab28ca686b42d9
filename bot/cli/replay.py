"""`thunderstone replay`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.failure import fail
from bot.games import GAMES
from renderers.kit.words import one_line
from thunderstone.tables.exports import Record
from thunderstone.tables.replay import RecordError, confirm, read_record


def replay(
    file: Annotated[Path, typer.Argument(help="A record from Export, in /thunderstone table.")],
) -> None:
    """Play an ended game's record through, and confirm its shuffles and its result."""
    try:
        record = read_record(file)
        confirm(record, (installed.game for installed in GAMES))
    except RecordError as error:
        fail(one_line(f"{file} is not confirmed. {error}"))
    typer.echo(f"Confirmed: game {record.number}, {record.turns} turns. {_result(record)}")
    typer.echo(f"Fingerprint: {record.fingerprint}")
    typer.echo("If the game's first post shows the same fingerprint, no shuffle was changed after it.")


def _result(record: Record) -> str:
    assert record.proof is not None
    if (outcome := record.proof.outcome) is None:
        return "It was cancelled."
    names = [one_line(each.name or each.computer or "a former player") for each in record.players]
    scores = ", ".join(f"{name} {score}" for name, score in zip(names, outcome.scores, strict=False))
    return f"Won by {', '.join(names[seat] for seat in outcome.winners) or 'nobody'}. Scores: {scores}."
