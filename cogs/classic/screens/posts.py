"""What a channel is told: whose turn it is, and the result."""

from discord import ButtonStyle

from cogs.classic.screens.context import ScreenContext
from cogs.daily_screens import today_button
from cogs.kit.controls import Control, Verb
from cogs.kit.screen import Button, Row, Screen, lines, small
from cogs.lobby_screen import replace_control
from renderers.classic import result_text
from renderers.classic.pictures import result_picture
from renderers.tables.player_text import nameplates
from thunderstone.engine.classic.catalogue.scenario import Mode
from thunderstone.engine.classic.game import Classic

# Short, so that a post leaves the last player's Plan button in sight; but every turn gets its line.
_RECAP_HEIGHT, _FOR_EACH_TURN = 57, 38
_CROWD = 4  # players, whose scores, ratings and mentions leave the result little room


def turn_post(context: ScreenContext, addressee: str) -> Screen:
    turns = context.turns_since_last_post
    recap = context.recap_within(_RECAP_HEIGHT + _FOR_EACH_TURN * turns, turns)
    # Among rivals, the picture has everyone's score and Ward.
    score = "" if context.view.scenario.config.mode is Mode.COMPETITIVE else context.score_line()
    return [
        lines(context.heading("classic.post.turn", mention=addressee), *recap, score),
        context.hall_picture(),
        Row([context.open_button("play", ButtonStyle.primary), context.more_button()]),
    ]


def result(context: ScreenContext) -> Screen:
    words, view, table = context.words, context.view, context.table_view.table
    again = Button(words("shell.button.rematch"), Control(table.id, Verb.REMATCH), ButtonStyle.primary)
    why, next_step = result_text.explanation(words, view, context.short_names), ""
    if table.lessons is not None:
        next_step = words("classic.result.next_step")
        label = words("classic.button.next_game")
        again = Button(
            label, replace_control(table.id, Classic.options, {}, table.language), ButtonStyle.success
        )
    return [
        lines(
            _result_heading(context),
            small(why) if len(view.seats) >= _CROWD else why,
        ),
        result_picture(view, nameplates(words, table), context.table_view.events, words),
        lines(*map(small, result_text.ranking(words, view, context.short_names)), next_step),
        Row([again, context.log_button(), context.table_button()]),
        Row([today_button(words)] if len(table.occupants) == 1 and table.lessons is None else []),
    ]


def _result_heading(context: ScreenContext) -> str:
    view = context.view
    assert view.outcome is not None
    winners, mode = view.outcome.winners, view.scenario.config.mode
    key = "lost" if not winners else "shared" if mode is Mode.COMPETITIVE and winners[1:] else mode
    player = context.short_names[winners[0]] if winners else ""
    return context.heading(f"classic.result.heading.{key}", player=player)
