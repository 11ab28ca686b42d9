"""The one error handler: whatever happens, the player is answered."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord
from discord import app_commands

from cogs.delivery import DISCORD_FAILURES
from cogs.kit.controls import Control, Verb
from cogs.kit.screen import Button, Row, Screen
from cogs.kit.throttle import TAPS_A_SECOND
from cogs.services import Services
from cogs.shared.call import Call, preferences_of
from renderers.kit.refusals import word_refusal
from renderers.kit.words import words_for
from thunderstone.engine.game import Refusal
from thunderstone.storage.errors import Unavailable
from thunderstone.tables.denials import Denied

log = logging.getLogger(__name__)


class NotTaken(Exception):
    """Nothing was done: Discord would not take the first answer, or the player is tapping too fast."""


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
    services.in_hand.add()
    call = Call(interaction, services, game)
    user_id = call.person.user_id
    admitted = services.throttle.admits(user_id, discord.utils.utcnow().timestamp())
    with services.throttle.answering(user_id):
        await _acknowledge(call, interaction, admitted=admitted, hidden=hidden)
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
        except Unavailable as error:
            log.error("Game %s: %s", call.game_id, error)
            await _apologise(call, f"storage.{error.cause}")
        except DISCORD_FAILURES as error:
            log.warning("Game %s: an answer did not reach Discord: %s", call.game_id, error)
            await _apologise(call, "shell.not_shown")
        except Exception:
            log.exception("Game %s: unexpected error", call.game_id)
            await _apologise(call, "shell.unexpected")
    if call.game_id is not None:
        try:
            await services.move_on(call.game_id)
        except Exception:
            log.exception("Game %d: could not move on; the clock will try again", call.game_id)


async def _acknowledge(
    call: Call, interaction: discord.Interaction, *, admitted: bool, hidden: bool | None
) -> None:
    """The player is told that a tap failed unless this succeeds. Raising skips the caller's body."""
    try:
        if admitted:
            await call.reply.acknowledge(hidden=hidden)
            return
        sentence = word_refusal(call.words, Refusal(Denied.TOO_FAST, most=TAPS_A_SECOND), None)
        await interaction.response.send_message(sentence, ephemeral=True)
    except DISCORD_FAILURES as error:
        raise NotTaken(f"it could not be acknowledged: {error}") from error
    raise NotTaken("it came too fast")


async def answer_failed_command(
    interaction: discord.Interaction, error: app_commands.AppCommandError
) -> None:
    """For what goes wrong before `answering` can take over, such as a command that has since changed."""
    if isinstance(error.__cause__, NotTaken):
        log.warning("A command changed nothing, because %s", error.__cause__)
        return
    log.error("A command failed", exc_info=error)
    if not interaction.response.is_done():
        await interaction.response.send_message(
            words_for(interaction.locale.value)("shell.unexpected"), ephemeral=True
        )


async def _explain(call: Call, refusal: Refusal) -> None:
    screens = call.services.screens.get(call.game or "")
    sentence = word_refusal(call.words, refusal, screens.name if screens else None)
    if call.game_id is None or refusal.why is Denied.NO_SUCH_GAME:
        await call.reply.aside([sentence])
    elif refusal.why is Denied.UNREADABLE:
        close = Button(call.words("table.button.table"), Control(call.game_id, Verb.TABLE))
        await call.reply.aside([sentence, Row([close])])
    elif call.reply.on_private_message or call.place.is_dm:
        await call.show_present(call.game_id, sentence)
    else:
        await call.reply.aside(_with_way_on(call, sentence))


async def _apologise(call: Call, key: str) -> None:
    try:
        await call.reply.aside(_with_way_on(call, call.words(key)))
    except DISCORD_FAILURES as error:
        log.warning("Game %s: could not tell the player of the error: %s", call.game_id, error)


def _with_way_on(call: Call, sentence: str) -> Screen:
    if call.game_id is None:
        return [sentence]
    label = call.words("shell.button.open", game=call.game_id)
    return [sentence, Row([Button(label, Control(call.game_id, Verb.OPEN))])]
