"""A game in progress: finding it, and carrying out what its screens decide."""

import re
import sys
from typing import Any

import discord

from cogs.kit.controls import Control, Verb
from cogs.kit.limits import OPTIONS
from cogs.kit.screen import Choice, Menu, Screen
from cogs.kit.slash import Suggestions, suggest
from cogs.screens import Move, Planned
from cogs.services import Services
from cogs.shared.answering import AlreadyAnswered
from cogs.shared.call import Call, place_of, preferences_of
from renderers.kit.players import nameplates
from renderers.kit.words import Words, one_line, words_for
from thunderstone.engine.game import Refusal
from thunderstone.storage.records import Status, Table
from thunderstone.tables.denials import require_status, require_turn
from thunderstone.tables.finder import Purpose
from thunderstone.tables.sights import GameSight


async def find(call: Call, named: str | None, purpose: Purpose) -> Table:
    """The table that a command means. If it could be several, the player is asked and the call ends."""
    assert call.game is not None
    finder, user_id = call.services.finder, call.person.user_id
    if named is not None:
        tables = [await finder.named(call.game, _number_in(named), call.place, user_id)]
    else:
        tables = list(await finder.here(call.game, call.place, user_id, purpose))
    if len(tables) > 1:
        choices = [Choice(summary(table, call.words), str(table.id)) for table in tables[-OPTIONS:]]
        control = Control(tables[0].id, Verb.CHOOSE_GAME, Verb.TABLE if purpose is Purpose.MEND else "")
        menu = Menu(call.words("shell.choose_game"), control, choices)
        await call.reply.privately([call.words("shell.which_game"), menu])
        raise AlreadyAnswered
    call.game_id = tables[0].id
    return tables[0]


def _number_in(named: str) -> str:
    """A client may send the whole of a suggested `summary`, not just its number."""
    label = re.match(r"\D+(\d+)[^:：\d]*[:：]", named)
    return label[1] if label else named


def summary(table: Table, words: Words) -> str:
    names = [one_line(plate.display) for plate in nameplates(words, table)]
    if table.to_act is None:
        return words(
            f"shell.summary.{'lobby' if table.is_open else 'over'}",
            game=table.id,
            players=words.listing(names),
        )
    return words(
        "shell.summary.running", game=table.id, player=names[table.to_act], players=words.listing(names)
    )


async def look_at_game(call: Call, game_id: int, *, last_turn: int | None = None) -> GameSight[Any]:
    sight = await call.look(game_id, last_turn=last_turn)
    require_status(sight.table, Status.RUNNING, Status.FINISHED)
    assert isinstance(sight, GameSight)
    return sight


async def look_at_own_turn(call: Call, game_id: int, version: int | None = None) -> GameSight[Any]:
    """A tap brings the version that it was made for. A command means the present."""
    sight = await look_at_game(call, game_id)
    require_turn(sight.table, call.person.user_id, sight.table.version if version is None else version)
    return sight


async def carry_out(call: Call, table: Table, answer: Screen | Move | Planned) -> None:
    if isinstance(answer, Move):
        await call.services.moves.play(table.id, call.person, table.version, answer.action)
        await call.show_present(table.id)
    elif isinstance(answer, Planned):
        await call.services.moves.plan(table.id, call.person, answer.turn, answer.body)
        await call.show_present(table.id)
    else:
        await call.show(table, answer)


async def undo(call: Call, game_id: int, version: int) -> None:
    await call.services.moves.undo(game_id, call.person, version)
    await call.show_present(game_id, call.words("shell.undone"))


async def show_log(call: Call, game_id: int, last_turn: int = sys.maxsize) -> None:
    sight = await look_at_game(call, game_id, last_turn=last_turn)
    await call.show(sight.table, call.services.screens[sight.table.game].log(sight, call.words))


async def suggest_games(
    interaction: discord.Interaction, services: Services, game: str, typed: str
) -> Suggestions:
    tables = await services.finder.open_for(game, interaction.user.id)
    words = words_for((await preferences_of(interaction, services)).language)
    return suggest(typed, ((summary(table, words), str(table.id)) for table in tables))


async def peek(
    interaction: discord.Interaction, services: Services, game: str, named: str | None
) -> GameSight[Any] | None:
    """The game that a command would mean, if that is clear. For autocomplete, which cannot explain."""
    place, user_id = place_of(interaction), interaction.user.id
    try:
        if named:
            tables = [await services.finder.named(game, _number_in(named), place, user_id)]
        else:
            tables = list(await services.finder.here(game, place, user_id, Purpose.MOVE))
        sight = await services.sights.look(tables[0].id, user_id) if len(tables) == 1 else None
    except Refusal:
        return None
    return sight if isinstance(sight, GameSight) else None
