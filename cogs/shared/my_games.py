"""All of a player's open games, each one tap from its turn."""

from discord import ButtonStyle

from cogs.kit import limits
from cogs.kit.controls import Control, Verb
from cogs.kit.screen import Button, Row, Screen, lines
from cogs.shared.call import Call
from renderers.kit.clock import stamp
from renderers.kit.players import player_names
from renderers.kit.words import Words
from thunderstone.storage.records import Table


async def show(call: Call, game: str) -> None:
    call.game, user_id = game, call.person.user_id
    words, tables = call.words, await call.services.finder.open_for(game, user_id)
    buttons = [
        Button(
            words("games.open", game=table.id),
            Control(table.id, Verb.OPEN),
            ButtonStyle.primary if table.waits_for(user_id) else ButtonStyle.secondary,
        )
        for table in tables
    ]
    listing = lines(*(game_line(words, table, user_id) for table in tables)) or words("games.none")
    rows = [Row(buttons[start : start + limits.ROW]) for start in range(0, len(buttons), limits.ROW)]
    screen: Screen = [lines(words("games.heading"), listing), *rows]
    await call.reply.privately(screen)


def game_line(words: Words, table: Table, viewer: int | None) -> str:
    if table.asleep:
        state = words("games.asleep")
    elif viewer is not None and table.waits_for(viewer):
        state = words("games.your_lobby" if table.to_act is None else "games.your_turn")
    elif table.to_act is None:
        state = words("games.lobby")
    else:
        state = words("games.their_turn", player=player_names(words, table)[table.to_act])
    where = words("games.in_dm") if table.place.is_dm else f"<#{table.place.channel_id}>"
    ends = words("games.ends", when=stamp(table.deadline)) if table.deadline and not table.asleep else ""
    return words.facts([words("games.line", game=table.id), state, ends, where])
