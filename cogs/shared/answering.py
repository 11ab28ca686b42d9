"""The one error handler: whatever happens, the player is answered."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord
from discord import app_commands

from cogs.delivery import DISCORD_FAILURES
from cogs.kit.controls import Control, Verb
from cogs.kit.screen import Button, Row, Screen
from cogs.services import Services
from cogs.shared.call import Call, preferences_of
from renderers.kit.refusals import word_refusal
from renderers.kit.words import words_for
from thunderstone.engine.game import Refusal
from thunderstone.tables.denials import Denied

log = logging.getLogger(__name__)


class Unacknowledged(Exception):
    """Discord would not take the first answer, so nothing was done."""


class AlreadyAnswered(Exception):
    """Ends a call early: the player has been asked something instead."""


@asynccontextmanager
async def answering(
    interaction: discord.Interaction,
    services: Services,
    game: str | None = None,
    *,
    hidden: bool | None = None,
) -> AsyncIterator[Call]:
    """Acknowledge before any work, turn errors into sentences, and then move the table on."""
    call = Call(interaction, services, game)
    try:
        await call.reply.acknowledge(hidden=hidden)
    except DISCORD_FAILURES as error:
        # The player is told that the tap failed, so it must not count. Raising skips the caller's body.
        raise Unacknowledged(str(error)) from error
    # With the database down, the caller's body meets the error too, and it is answered there.
    with suppress(Exception):
        call.follow(await preferences_of(interaction, services))
    try:
        try:
            yield call
        except Refusal as refusal:
            await _explain(call, refusal)
    except AlreadyAnswered:
        pass
    except Exception:
        log.exception("Game %s: unexpected error", call.game_id)
        await _apologise(call)
    if call.game_id is not None:
        try:
            await services.move_on(call.game_id)
        except Exception:
            log.exception("Game %d: could not move on; the clock will try again", call.game_id)


async def answer_failed_command(
    interaction: discord.Interaction, error: app_commands.AppCommandError
) -> None:
    """For what goes wrong before `answering` can take over, such as a command that has since changed."""
    if isinstance(error.__cause__, Unacknowledged):
        log.warning("A command could not be acknowledged, and changed nothing: %s", error.__cause__)
        return
    log.error("A command failed", exc_info=error)
    if not interaction.response.is_done():
        await interaction.response.send_message(
            words_for(interaction.locale.value)("shell.unexpected"), ephemeral=True
        )


async def _explain(call: Call, refusal: Refusal) -> None:
    screens = call.services.screens.get(call.game or "")
    sentence = word_refusal(call.words, refusal, screens.name if screens else None)
    if call.game_id is None or refusal.why in (Denied.NO_SUCH_GAME, Denied.UNREADABLE):
        await call.reply.aside([sentence])
    elif call.reply.on_private_message or call.place.is_dm:
        await call.show_present(call.game_id, sentence)
    else:
        await call.reply.aside(_with_way_on(call, sentence))


async def _apologise(call: Call) -> None:
    try:
        await call.reply.aside(_with_way_on(call, call.words("shell.unexpected")))
    except DISCORD_FAILURES as error:
        log.warning("Game %s: could not tell the player of the error: %s", call.game_id, error)


def _with_way_on(call: Call, sentence: str) -> Screen:
    if call.game_id is None:
        return [sentence]
    label = call.words("shell.button.open", game=call.game_id)
    return [sentence, Row([Button(label, Control(call.game_id, Verb.OPEN))])]
