"""The daily dungeon's own screens: before a run, after it, and a server's board. Its turns are the game's."""

from enum import StrEnum
from typing import Any

from discord import ButtonStyle

from cogs.game_screens import DailyScreens, TableScreens
from cogs.kit.controls import NO_GAME, Control, Verb
from cogs.kit.screen import Button, Row, Screen, lines, with_note
from cogs.lobby_screen import LobbyVerb, pick_menu
from renderers.i18n import Words
from renderers.tables import daily_text
from renderers.tables.clock_text import stamp
from renderers.tables.daily_text import day_name, result_name
from thunderstone.model.daily import Board, Result, closes_at, turns_at
from thunderstone.model.table import Status, Table, TableKind
from thunderstone.tables.daily.standings import DailyView
from thunderstone.tables.daily.tries import has_closed
from thunderstone.tables.views import GameView, LobbyView, TableView

_OFFER_YESTERDAY = "ask"


class DailyVerb(StrEnum):
    TODAY = "daily"  # with an `arg`, it first offers to finish yesterday's run
    PRACTISE = "daily-practise"  # `arg` is the day
    BOARD = "daily-board"
    SHARE = "daily-share"


def panel(
    table_view: TableView, daily: DailyView, screens: DailyScreens, words: Words, note: str = ""
) -> Screen:
    table = table_view.table
    if table.status is Status.CANCELLED or (table.is_open and has_closed(table, daily.now)):
        return with_note(_unfinished(table, daily, words), note)
    if isinstance(table_view, LobbyView):
        return with_note(_lobby(table_view, daily, screens, words), note)
    if table.status is Status.FINISHED:
        return with_note(_result(table_view, daily, screens, words), note)
    about = words(
        f"daily.note.{table.kind}",
        result=daily_text.short_result(words, daily.to_beat),
        when=stamp(closes_at(daily.day)),
    )
    note = lines(about, note)
    return with_note(screens.panel(table_view, words, note), note)


def lobby_more(table_view: LobbyView, daily: DailyView, screens: DailyScreens, words: Words) -> Screen:
    """What to look up before the pick. There is nothing to set."""
    assert isinstance(screens, TableScreens)
    table = table_view.table
    back = Button(words("shell.button.back"), Control(table.id, Verb.OPEN), ButtonStyle.primary)
    return [_heading(table, daily, words), *screens.lobby_reference(table_view, words), Row([back])]


def summary(table_view: GameView[Any], daily: DailyView, screens: DailyScreens, words: Words) -> str:
    """A finished run in a few lines that give nothing of the deal away."""
    result, squares = Result.of(screens.outcome(table_view)), screens.squares(table_view)
    return lines(*daily_text.summary(words, words(f"{table_view.table.game}.title"), daily, result, squares))


def board_message(board: Board, words: Words) -> Screen:
    """Its button's `arg` is the day, by which the message is known again."""
    verb, label = (DailyVerb.PRACTISE, "practise") if board.is_final else (DailyVerb.TODAY, "today")
    button = Button(
        words(f"daily.button.{label}"), Control(NO_GAME, verb, str(board.day)), ButtonStyle.primary
    )
    return [lines(*daily_text.board_lines(words, board)), Row([button])]


def board_page(board: Board, table: Table, words: Words) -> Screen:
    back = Button(words("shell.button.back"), Control(table.id, Verb.OPEN), ButtonStyle.primary)
    return [lines(*daily_text.board_lines(words, board)), Row([back])]


def today_button(words: Words) -> Button:
    """For the result of another solo game."""
    return Button(words("daily.button.invite"), Control(NO_GAME, DailyVerb.TODAY, _OFFER_YESTERDAY))


def which_day(yesterdays: Table, words: Words) -> Screen:
    assert yesterdays.daily_day is not None
    finish = Button(words("daily.button.finish"), Control(yesterdays.id, Verb.OPEN), ButtonStyle.primary)
    today = Button(words("daily.button.today"), Control(NO_GAME, DailyVerb.TODAY))
    return [words("daily.yesterday", when=stamp(closes_at(yesterdays.daily_day))), Row([finish, today])]


def _heading(table: Table, daily: DailyView, words: Words) -> str:
    key = "heading" if table.kind is TableKind.DAILY else "practice_heading"
    return words(f"daily.{key}", date=day_name(words, daily.day))


def _lobby(table_view: LobbyView, daily: DailyView, screens: DailyScreens, words: Words) -> Screen:
    table = table_view.table
    assert table_view.offer is not None
    terms = words(
        f"daily.terms.{table.kind}",
        turns=stamp(turns_at(daily.day), "t"),
        closes=stamp(closes_at(daily.day)),
    )
    # No Random hero: a repeated tap on the button that led here would spend the try on it.
    buttons = [_button(table, "lobby.button.more", LobbyVerb.MORE, words)]
    if table.kind is not TableKind.DAILY:
        buttons.append(Button(words("lobby.button.cancel"), Control(table.id, Verb.LEAVE)))
    return [
        _heading(table, daily, words),
        *screens.describe_lobby(table_view, words),
        lines(words("daily.to_beat", result=result_name(words, daily.to_beat)), terms),
        pick_menu(table_view, table_view.offer, 0, screens, words),
        Row([*buttons, *_earlier_practice(daily, words)]),
    ]


def _result(table_view: GameView[Any], daily: DailyView, screens: DailyScreens, words: Words) -> Screen:
    table, result = table_view.table, Result.of(screens.outcome(table_view))
    counts = table.kind is TableKind.DAILY
    buttons = [_button(table, "daily.button.share", DailyVerb.SHARE, words)] if counts else []
    if daily.on_server:
        buttons.append(_button(table, "daily.button.board", DailyVerb.BOARD, words))
    buttons += [
        _button(table, "shell.button.log", Verb.LOG, words),
        _button(table, "table.button.table", Verb.TABLE, words),
    ]
    return [
        _heading(table, daily, words),
        *screens.solo_result(table_view, words),
        lines(
            f"**{result_name(words, result)}** {screens.squares(table_view)}",
            words("daily.squares"),
            daily_text.against_computer(words, result, daily.to_beat),
            *daily_text.standing(words, daily),
            _next_day(table, daily, words),
        ),
        Row(buttons),
        Row(_ways_on(daily, words)),
    ]


def _unfinished(table: Table, daily: DailyView, words: Words) -> Screen:
    is_spent = table.kind is TableKind.DAILY and (table.has_begun or not daily.is_today)
    text = words("daily.unfinished" if is_spent else "daily.left")
    return [
        lines(_heading(table, daily, words), text, _next_day(table, daily, words)),
        Row(_ways_on(daily, words, offers_today=not is_spent)),
    ]


def _next_day(table: Table, daily: DailyView, words: Words) -> str:
    if table.kind is not TableKind.DAILY or not daily.is_today:
        return ""
    return words("daily.next", when=stamp(turns_at(daily.day)))


def _ways_on(daily: DailyView, words: Words, *, offers_today: bool = False) -> list[Button]:
    """Today's dungeon if this is not it, and practice: on this deal once it is open, or else on the last."""
    today = Button(words("daily.button.today"), Control(NO_GAME, DailyVerb.TODAY), ButtonStyle.primary)
    again = Button(words("daily.button.practise"), Control(NO_GAME, DailyVerb.PRACTISE, str(daily.day)))
    practice = [again] if daily.now >= closes_at(daily.day) else _earlier_practice(daily, words)
    return [today, *practice] if offers_today or not daily.is_today else practice


def _earlier_practice(daily: DailyView, words: Words) -> list[Button]:
    if (day := daily.last_practice_day) is None:
        return []
    label = words("daily.button.practise_day", date=day_name(words, day))
    return [Button(label, Control(NO_GAME, DailyVerb.PRACTISE, str(day)))]


def _button(table: Table, label: str, verb: str, words: Words) -> Button:
    return Button(words(label), Control(table.id, verb))
