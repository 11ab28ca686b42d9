"""`games`: a player's open games, each one tap from its turn, and lobbies that they could join."""

import math

from discord import ButtonStyle

from cogs.kit.controls import NO_GAME, Control, Verb
from cogs.kit.screen import Button, Row, Screen, lines
from cogs.shared.commands import finished_games, open_tables
from cogs.shared.context import Context
from cogs.shared.routes import Routes, Tap, number
from renderers.i18n import Words, literal
from renderers.tables.clock_text import stamp
from renderers.tables.daily_text import run_name
from renderers.tables.player_text import nameplates, shortened
from thunderstone.model.table import Table

GAMES_ON_A_PAGE = 5
LOBBIES_SHOWN = 3  # at most: they give way to the player's own games
_GAMES_AS_TALL_AS_A_LOBBY = 2
_NAME_WIDTH = 12

routes = Routes()


@routes.without_table(Verb.GAMES)
async def show(ctx: Context, tap: Tap | None = None) -> None:
    """A tap's `arg` may be a page's number, from 0."""
    words, user_id = ctx.words, ctx.person.user_id
    every = await ctx.services.finder.open_for(user_id)
    last = max(0, len(every) - 1) // GAMES_ON_A_PAGE
    page = min(number(tap.arg), last) if tap and tap.arg.isdecimal() else 0
    tables = every[page * GAMES_ON_A_PAGE : (page + 1) * GAMES_ON_A_PAGE]
    buttons = [
        Button(
            run_name(words, table) if table.is_solo_run else words("games.open", game=table.id),
            Control(table.id, Verb.OPEN),
            ButtonStyle.primary if table.waits_for(user_id) else ButtonStyle.secondary,
        )
        for table in tables
    ]
    listing = lines(*(game_line(words, table, user_id) for table in tables)) or words("games.none")
    where = words("finished.page", page=page + 1, pages=last + 1) if last else ""
    paging = [
        Button(words(f"open_tables.{label}"), Control(NO_GAME, Verb.GAMES, str(other)))
        for label, other in (("previous", page - 1), ("next", page + 1))
        if 0 <= other <= last
    ]
    screen: Screen = [lines(words("games.heading"), listing, where), Row(buttons), Row(paging)]
    other_lists = [finished_games.button(words)]
    if not ctx.place.is_dm:
        other_lists.append(open_tables.button(words))
        room = LOBBIES_SHOWN - math.ceil(len(every) / _GAMES_AS_TALL_AS_A_LOBBY)
        if room > 0 and (lobbies := await ctx.services.open_tables.for_visitor(ctx.visitor)):
            screen += open_tables.listing(ctx, lobbies[:room], len(lobbies))
    await ctx.reply.privately([*screen, Row(other_lists)])


def game_line(words: Words, table: Table, viewer: int | None) -> str:
    if table.is_solo_run:
        return "- " + run_name(words, table)
    if table.asleep:
        state = words("games.asleep")
    elif viewer is not None and table.waits_for(viewer):
        state = words("games.your_lobby" if table.to_act is None else "games.your_turn")
    elif table.to_act is None:
        state = words("games.lobby")
    else:
        name = nameplates(words, table)[table.to_act].display
        state = words("games.their_turn", player=literal(shortened(name, _NAME_WIDTH)))
    where = words("games.in_dm") if table.place.is_dm else f"<#{table.post_place.channel_id}>"
    ends = words("games.ends", when=stamp(table.deadline)) if table.deadline and not table.asleep else ""
    return words.facts([words("games.line", game=table.id), state, ends, where])
