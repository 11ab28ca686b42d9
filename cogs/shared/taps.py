"""Routes every button and menu by its id."""

import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import TypeAlias

import discord
from discord.ext import commands

from cogs.kit.controls import NO_GAME, Control, Verb
from cogs.services import Services
from cogs.shared import hours, lobby, mending, my_games, settings, table
from cogs.shared.answering import NotTaken, answering
from cogs.shared.call import Call
from cogs.shared.help import help_screen
from thunderstone.engine.game import Refusal
from thunderstone.storage.records import Table
from thunderstone.tables.denials import Denied

OnTap: TypeAlias = Callable[[Call, str, Sequence[str]], Awaitable[None]]

log = logging.getLogger(__name__)


class Taps(commands.Cog):
    """A listener, not a dynamic item: discord.py drops a tap on an item that has since left its message."""

    def __init__(self, services: Services, own_taps: Mapping[str, OnTap]) -> None:
        self._services = services
        self._own_taps = own_taps

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is not discord.InteractionType.component:
            return
        data = dict(interaction.data or {})
        control = Control.parse(str(data["custom_id"]))
        values = data.get("values")
        try:
            async with answering(interaction, self._services) as call:
                if control is None:
                    raise Refusal(Denied.STALE)
                route = self._route_without_game if control.game_id == NO_GAME else _route
                await route(call, control, values if isinstance(values, list) else [])
        except NotTaken as error:
            log.warning("A tap changed nothing, because %s", error)

    async def _route_without_game(self, call: Call, control: Control, values: Sequence[str]) -> None:
        value = values[0] if values else ""
        match control.verb:
            case Verb.SETTING:
                await settings.change(call, control.arg, value)
            case Verb.HOURS:
                await hours.change(call, control.arg, value)
            case Verb.HELP:
                await call.reply.privately(help_screen(call.words, control.arg, value))
            case Verb.GAMES:
                await my_games.show(call, control.arg)
            case Verb.GAME:
                call.game, _, arg = control.arg.partition(":")
                await self._own_taps[call.game](call, arg, values)
            case _:
                raise Refusal(Denied.STALE)


async def _route(call: Call, control: Control, values: Sequence[str]) -> None:
    game_id = control.game_id
    here = await call.services.sights.table(game_id)
    call.game = here.game
    # A game may have moved since its buttons were posted, or an id passed to another after a restore.
    on_this_server = here.place.guild_id == call.place.guild_id and not here.is_private
    invited = any(each.offered_to == call.person.user_id for each in here.sitters)
    if here.seat_of(call.person.user_id) is None and not (on_this_server or invited):
        raise Refusal(Denied.NO_SUCH_GAME, text=str(game_id))
    call.game_id = game_id
    if control.version is not None and control.epoch != call.services.epoch:
        raise Refusal(Denied.STALE)
    match control.verb:
        case Verb.OPEN:
            await call.show_present(game_id)
        case Verb.CHOOSE_GAME if control.arg == Verb.TABLE:
            await mending.show(call, int(values[0]))
        case Verb.CHOOSE_GAME:
            await call.show_present(int(values[0]))
        case Verb.JOIN:
            await lobby.join(call, here)
        case Verb.LEAVE:
            await lobby.leave(call, here)
        case Verb.START:
            await lobby.close_joining(call, here)
        case Verb.BEGIN:
            await lobby.begin(call, here)
        case Verb.CONFIGURE | Verb.COMPUTER | Verb.LANGUAGE | Verb.PACE | Verb.PICK:
            await _choose_in_lobby(call, here, control, values[0])
        case Verb.ABANDON:
            await lobby.abandon(call, here)
        case Verb.REPLACE:
            await lobby.replace(call, here, control.arg)
        case Verb.REMATCH:
            await lobby.rematch(call, here)
        case Verb.GUIDE:
            await lobby.begin_guided(call, here)
        case Verb.SKIP_GUIDE:
            await call.services.guide.stop(game_id, call.person.user_id)
            await call.show_present(game_id, call.words("shell.guide_skipped"))
        case Verb.TABLE:
            await mending.show(call, game_id)
        case Verb.RESIGN:
            await mending.resign(call, here)
        case Verb.OFFER:
            await mending.offer(call, here, int(control.arg), values)
        case Verb.ACCEPT:
            await mending.accept(call, here)
        case Verb.ASK_TO_UNSEAT:
            await mending.ask_to_unseat(call, here, int(control.arg))
        case Verb.UNSEAT:
            await mending.unseat(call, here, int(control.arg))
        case Verb.ASK_TO_VOTE:
            await mending.ask_to_vote(call, here)
        case Verb.VOTE:
            await mending.vote(call, here, control.arg)
        case Verb.MOVE:
            await mending.move(call, here)
        case Verb.EXPORT:
            await mending.export(call, here)
        case Verb.LOG if control.arg:
            await table.show_log(call, game_id, int(control.arg))
        case Verb.LOG:
            await table.show_log(call, game_id)
        case Verb.UNDO if control.version is not None:
            await table.undo(call, game_id, control.version)
        case _:
            if control.version is None:
                sight = await table.look_at_game(call, game_id)
            else:
                sight = await table.look_at_own_turn(call, game_id, control.version)
            answer = call.services.screens[here.game].answer(sight, call.words, control, values)
            await table.carry_out(call, sight.table, answer)


async def _choose_in_lobby(call: Call, here: Table, control: Control, value: str) -> None:
    try:
        if control.verb == Verb.PICK:
            await lobby.pick(call, here, int(control.arg), value)
        elif control.verb == Verb.LANGUAGE:
            await lobby.set_language(call, here, value)
        elif control.verb == Verb.PACE:
            await lobby.set_pace(call, here, value)
        elif control.verb == Verb.COMPUTER:
            await lobby.change_computers(call, here, int(control.arg), value)
        else:
            await lobby.configure(call, here, control.arg, value)
    except Refusal:
        await lobby.reset_menus(call, here)
        raise
