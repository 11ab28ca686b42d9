"""The one error handler: whatever happens, the player is answered."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

import discord
from discord import app_commands

from cogs.kit.controls import Control, Verb
from cogs.kit.discord_errors import DISCORD_FAILURES
from cogs.kit.pending_tasks import logging_failure
from cogs.kit.screen import Button, Row, Screen
from cogs.kit.throttle import TAPS_A_SECOND
from cogs.services import Services
from cogs.shared.context import Context, preferences_of
from cogs.shared.table_replies import show_present
from renderers.i18n import words_for
from renderers.tables.refusal_text import word_refusal
from thunderstone.engine.game import Refusal
from thunderstone.model.people import DmRefusal
from thunderstone.storage.errors import Damaged, Unavailable
from thunderstone.tables import tables_to_advance
from thunderstone.tables.refusals import Refused

log = logging.getLogger(__name__)


class NotTaken(Exception):
    """Nothing was done: Discord would not take the first answer, or the player is tapping too fast."""


class AlreadyAnswered(Exception):
    """Ends a command early: the player has been asked something instead."""


@asynccontextmanager
async def answering(
    interaction: discord.Interaction,
    services: Services,
    game: str | None = None,
    *,
    hidden: bool | None = None,
    reads_preferences: bool = True,
) -> AsyncIterator[Context]:
    """Acknowledge before any work, turn errors into sentences, and then move on the tables that changed.

    A caller that reads the player's preferences along with their table turns `reads_preferences` off.
    """
    services.pending_tasks.add()
    ctx = Context(interaction, services, game)
    user_id = ctx.person.user_id
    admitted = services.throttle.admits(user_id, discord.utils.utcnow().timestamp())
    with services.throttle.answering(user_id), tables_to_advance.collecting() as changed:
        await _acknowledge(ctx, interaction, admitted=admitted, hidden=hidden)
        if reads_preferences:
            await load_preferences(ctx)
        try:
            try:
                yield ctx
            except Refusal as refusal:
                await _explain(ctx, refusal)
            if ctx.was_warned and ctx.preferences.dms_refused:
                await services.people.change(
                    user_id, lambda known: replace(known, dms_refused=DmRefusal.NONE)
                )
        except AlreadyAnswered:
            pass
        except Damaged as error:
            services.quarantine.add(error.game_id, error)
            await _apologise(ctx, await _damage_screen(ctx, error.game_id))
        except Unavailable as error:
            log.error("Game %s: %s", ctx.game_id, error)
            await _apologise(ctx, _with_way_on(ctx, ctx.words(f"storage.{error.cause}")))
        except DISCORD_FAILURES as error:
            log.warning("Game %s: an answer did not reach Discord: %s", ctx.game_id, error)
            await _apologise(ctx, _with_way_on(ctx, ctx.words("shell.not_shown")))
        except Exception:
            log.exception("Game %s: unexpected error", ctx.game_id)
            await _apologise(ctx, _with_way_on(ctx, ctx.words("shell.unexpected")))
        finally:
            ctx.unlock_panel()
    await asyncio.gather(
        *(logging_failure(f"Game {each}: moving on", services.advance(each)) for each in changed)
    )


async def load_preferences(ctx: Context) -> None:
    """Answer in the player's language from here on. If the database is down, the next read says so."""
    with suppress(Exception):
        ctx.use_preferences(await preferences_of(ctx.interaction, ctx.services))


async def _acknowledge(
    ctx: Context, interaction: discord.Interaction, *, admitted: bool, hidden: bool | None
) -> None:
    """Give Discord its first answer, or raise `NotTaken`: the player is told that the tap failed."""
    try:
        if admitted:
            await ctx.reply.acknowledge(hidden=hidden)
            return
        sentence = word_refusal(ctx.words, Refusal(Refused.TOO_FAST, most=TAPS_A_SECOND), None)
        await interaction.response.send_message(sentence, ephemeral=True)
    except DISCORD_FAILURES as error:
        raise NotTaken(f"it could not be acknowledged: {error}") from error
    raise NotTaken("it came too fast")


async def answer_failed_command(
    interaction: discord.Interaction, error: app_commands.AppCommandError
) -> None:
    """Answer what goes wrong before `answering` can take over, such as a command that has since changed."""
    if isinstance(error.__cause__, NotTaken):
        log.warning("A command changed nothing, because %s", error.__cause__)
        return
    log.error("A command failed", exc_info=error)
    if not interaction.response.is_done():
        await interaction.response.send_message(
            words_for(interaction.locale.value)("shell.unexpected"), ephemeral=True
        )


async def _explain(ctx: Context, refusal: Refusal) -> None:
    screens = ctx.services.screens.get(ctx.game or "")
    sentence = word_refusal(ctx.words, refusal, screens.name if screens else None)
    if ctx.game_id is None or refusal.why is Refused.NO_SUCH_GAME:
        await ctx.reply.aside([sentence])
    elif ctx.reply.on_private_message or ctx.place.is_dm:
        try:
            await show_present(ctx, ctx.game_id, sentence)
        except Refusal:  # they may no longer see the table, or it has been deleted
            await ctx.reply.aside([sentence])
    else:
        await ctx.reply.aside(_with_way_on(ctx, sentence))


async def _apologise(ctx: Context, screen: Screen) -> None:
    try:
        await ctx.reply.aside(screen)
    except DISCORD_FAILURES as error:
        log.warning("Game %s: could not tell the player of the error: %s", ctx.game_id, error)


async def _damage_screen(ctx: Context, game_id: int) -> Screen:
    """It offers the table's menu, and so the ways out, unless that cannot be read either."""
    menu: Screen = []
    with suppress(Damaged, Refusal, Unavailable):
        ctx.use_table(await ctx.services.views.table(game_id))
        menu = [Row([Button(ctx.words("table.button.table"), Control(game_id, Verb.TABLE))])]
    return [word_refusal(ctx.words, Refusal(Refused.UNREADABLE, number=game_id), None), *menu]


def _with_way_on(ctx: Context, sentence: str) -> Screen:
    if ctx.game_id is None:
        return [sentence]
    label = ctx.words("shell.button.open", game=ctx.game_id)
    return [sentence, Row([Button(label, Control(ctx.game_id, Verb.OPEN))])]
