"""Showing a table to whoever tapped or typed."""

import discord

from cogs.kit.reply import is_slow_to_edit
from cogs.kit.screen import Screen, lines, with_note
from cogs.presenter import delivery_warnings
from cogs.shared.context import Context
from thunderstone.engine.game import Refusal
from thunderstone.model.table import Table
from thunderstone.tables.access import may_see
from thunderstone.tables.refusals import Refused
from thunderstone.tables.views import TableView


async def look(ctx: Context, game_id: int, *, last_turn: int | None = None) -> TableView:
    """The player's view of a table as it is now."""
    table_view = await ctx.services.views.look(game_id, ctx.person.user_id, last_turn=last_turn)
    if not may_see(table_view.table, ctx.visitor):
        raise Refusal(Refused.NO_SUCH_GAME, text=str(game_id))
    ctx.use_table(table_view.table)
    return table_view


async def show_present(ctx: Context, game_id: int, note: str = "") -> None:
    await show_panel(ctx, await look(ctx, game_id), note)


async def show_panel(ctx: Context, table_view: TableView, note: str = "") -> None:
    """Show a position, after any turns that play themselves.

    If those may take a while, the wait is shown too.
    """
    services, table, waiting = ctx.services, table_view.table, None
    if table.plays_itself:
        if services.computers.keep_people_waiting(table):
            waiting = await _send(ctx, table, _panel(ctx, table_view, note))
        ctx.unlock_panel()
        await services.computers.play(table.id, watched=table.seat_of(ctx.person.user_id) is not None)
        await ctx.lock_panel(table.id)
        table_view = await look(ctx, table.id)
    screen = _panel(ctx, table_view, note)
    await (ctx.reply.revise(waiting, screen) if waiting else _send(ctx, table_view.table, screen))


async def show(ctx: Context, table: Table, screen: Screen) -> discord.Message:
    """Show a screen about a table to the caller alone, with any warning of a post that failed."""
    return await _send(ctx, table, with_note(screen, _warnings(ctx, table)))


def _panel(ctx: Context, table_view: TableView, note: str) -> Screen:
    """The warnings go in as its note, so that the panel leaves room for them."""
    return ctx.services.presenter.panel(table_view, ctx.words, lines(note, _warnings(ctx, table_view.table)))


def _warnings(ctx: Context, table: Table) -> str:
    return delivery_warnings(table, ctx.person.user_id, ctx.preferences, ctx.words)


async def _send(ctx: Context, table: Table, screen: Screen) -> discord.Message:
    """Answer the caller alone. A game in a DM keeps to one message."""
    reply, in_its_dm = ctx.reply, ctx.is_in_dm_of(table)
    lasting = (
        reply.tapped
        if reply.on_private_message and reply.tapped and not reply.tapped.flags.ephemeral
        else None
    )
    if in_its_dm and lasting and is_slow_to_edit(lasting.id):
        message = await reply.publicly(screen)
    else:
        message = await reply.privately(screen)
    ctx.was_warned = True
    if in_its_dm and not message.flags.ephemeral and message.id != table.message_id:
        await ctx.services.redraws.adopt(table, ctx.place, message.id)
    return message
