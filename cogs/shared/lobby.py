"""The lobby's commands and taps, which share this code."""

from discord import ButtonStyle

from cogs.kit.controls import Control, Verb
from cogs.kit.screen import Button, Row, Screen
from cogs.shared import hours, mending
from cogs.shared.call import Call
from cogs.shared.lobby_screen import DECLINE, begun_screen
from renderers.kit.words import words_for
from thunderstone.storage.records import Status, Table
from thunderstone.tables.denials import require_seat, require_status
from thunderstone.tables.lobbies import Opened, Request
from thunderstone.tables.sights import LobbySight
from thunderstone.tables.turns import PACES

_MOST_REDRAWS = 3


async def new(call: Call, request: Request) -> None:
    opened = await call.services.lobbies.open(request, call.place, call.person)
    if opened.is_new:
        await _post_lobby(call, opened.table)
    else:
        again = Control(opened.table.id, Verb.REPLACE, _pack(call, request))
        await _ask_to_abandon(call, opened.table, "replace", again)


async def replace(call: Call, table: Table, packed: str) -> None:
    await call.show_present((await _open_instead(call, table, _unpack(call, table, packed))).table.id)


async def begin_guided(call: Call, table: Table) -> None:
    guided = call.services.screens[table.game].guided_game
    assert guided is not None
    require_status(table, Status.LOBBY, Status.CANCELLED)
    opened = await _open_instead(
        call, table, Request(table.game, guided.options, table.language, guided.seed, guided=True)
    )
    if opened.is_new:
        await call.services.lobbies.pick(opened.table.id, call.person, 0, guided.pick)
    await call.show_present(opened.table.id)


async def _open_instead(call: Call, table: Table, request: Request) -> Opened:
    opened = await call.services.lobbies.open(request, call.place, call.person, replacing=table.id)
    # The message passes to the new table, and must not be deleted along with the old one's panel.
    await call.services.lobbies.remember_message(table.id, call.place, None)
    return opened


async def rematch(call: Call, table: Table) -> None:
    opened = await call.services.lobbies.rematch(table.id, call.person, call.place)
    if opened.is_new:
        await _post_lobby(call, opened.table)
        return
    sight = await call.look(opened.table.id)
    await call.reply.aside(call.present(sight))
    await _redraw_lobby(call, opened.table.id, tapped=False)


async def join(call: Call, table: Table) -> None:
    await call.services.lobbies.join(table.id, call.person)
    await _changed(call, table, call.words("lobby.joined"))
    await hours.ask_once(call)


async def leave(call: Call, table: Table) -> None:
    if table.status is Status.RUNNING:
        require_seat(table, call.person.user_id)
        if table.has_company:
            await mending.ask_to_resign(call, table)
        else:
            await _ask_to_abandon(call, table, "abandon", Control(table.id, Verb.ABANDON))
        return
    await call.services.lobbies.leave(table.id, call.person)
    await _changed(call, table, call.words("lobby.left"))


async def abandon(call: Call, table: Table) -> None:
    await call.services.lobbies.abandon(table.id, call.person)
    await call.show_present(table.id)


async def configure(call: Call, table: Table, name: str, value: str) -> None:
    await call.services.lobbies.configure(table.id, call.person, {name: value})
    await _changed(call, table)


async def set_pace(call: Call, table: Table, pace: str) -> None:
    await call.services.lobbies.set_pace(table.id, call.person, PACES[pace])
    await _changed(call, table)


async def set_language(call: Call, table: Table, language: str) -> None:
    await call.services.lobbies.set_language(table.id, call.person, words_for(language).language)
    await _changed(call, table)


async def change_computers(call: Call, table: Table, seats_seen: int, value: str) -> None:
    """The value is a level to add, or the number of a seat to clear."""
    if value.isdecimal():
        await call.services.lobbies.unseat_computer(table.id, call.person, int(value), seats_seen)
    else:
        await call.services.lobbies.seat_computer(table.id, call.person, value, seats_seen)
    await _changed(call, table)


async def close_joining(call: Call, table: Table) -> None:
    await call.services.lobbies.close_joining(table.id, call.person)
    await _changed(call, table)
    if table.has_company:
        await hours.ask_once(call)


async def pick(call: Call, table: Table, slot: int, choice: str) -> None:
    await call.services.lobbies.pick(table.id, call.person, slot, None if choice == DECLINE else choice)
    await _changed(call, table)
    if table.has_company:
        await hours.ask_once(call)


async def begin(call: Call, table: Table) -> None:
    await call.services.lobbies.begin(table.id, call.person)
    await _changed(call, table)


async def reset_menus(call: Call, table: Table) -> None:
    """After a refusal: a menu goes on showing what was chosen, and choosing that again would send nothing."""
    if call.reply.on_public_message:
        await _redraw_lobby(call, table.id, tapped=True)


async def _post_lobby(call: Call, table: Table) -> None:
    if table.run:
        await call.show_present(table.id)
        return
    screen = call.present(await call.look(table.id), public=True)
    await call.services.lobbies.remember_message(
        table.id, table.place, (await call.reply.publicly(screen)).id
    )
    # Someone may have joined before the message was known.
    await _redraw_lobby(call, table.id, tapped=False, shown=screen)


async def _changed(call: Call, table: Table, note: str = "") -> None:
    if not call.reply.on_public_message:
        await call.show_present(table.id, "" if table.is_private else note)
    await _redraw_lobby(call, table.id, tapped=call.reply.on_public_message)


async def _redraw_lobby(call: Call, game_id: int, *, tapped: bool, shown: Screen | None = None) -> None:
    """Bring the channel's lobby up to date. Edits can overtake each other, so check again after each."""
    for _ in range(_MOST_REDRAWS):
        sight = await call.services.sights.look(game_id, None)
        table = sight.table
        if table.is_private:
            return
        waiting = isinstance(sight, LobbySight)
        screen = (
            call.present(sight, public=True) if waiting else begun_screen(table, words_for(table.language))
        )
        if screen == shown:
            return
        shown = screen
        if tapped:
            await call.reply.in_place(screen)
        else:
            await call.edit_own_message(table, screen)


async def _ask_to_abandon(call: Call, table: Table, question: str, yes: Control) -> None:
    call.game_id = table.id
    words = call.words
    keep = Button(words("lobby.button.continue"), Control(table.id, Verb.OPEN), ButtonStyle.primary)
    drop = Button(words(f"lobby.button.{question}"), yes, ButtonStyle.danger)
    screen: Screen = [words(f"lobby.ask.{question}", game=table.id, count=table.turn), Row([keep, drop])]
    await call.show(table, screen)


def _pack(call: Call, request: Request) -> str:
    """One digit for each option, then the language and the seed: short enough for a button's id.

    So a game's options, and each one's values, may grow only at the end.
    """
    options = call.services.editions[request.game].game.options
    digits = (
        option.values.index(request.options.get(name, option.default)) for name, option in options.items()
    )
    return f"{''.join(map(str, digits))}:{request.language}:{request.seed or ''}"


def _unpack(call: Call, table: Table, packed: str) -> Request:
    digits, language, seed = packed.split(":", 2)
    options = call.services.editions[table.game].game.options.items()
    chosen = {name: option.values[int(digit)] for (name, option), digit in zip(options, digits, strict=False)}
    return Request(table.game, chosen, language, seed or None)
