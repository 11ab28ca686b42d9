"""Composes what a table looks like now, for a tap, a command or a background update alike."""

from collections.abc import Callable, Mapping
from typing import Any

from cogs import daily_screens
from cogs.game_screens import DailyScreens, Screens, TableScreens
from cogs.kit.controls import Control, Verb
from cogs.kit.screen import Button, Row, Screen, lines, small, with_note
from cogs.lobby_screen import begun_screen, lobby_more, lobby_screen, title
from renderers import house_rules
from renderers.i18n import Words, words_for
from renderers.tables.clock_text import own_turn_notes, practice_note, table_notes
from renderers.tables.standings_text import rating_note
from thunderstone.model.people import DmRefusal, Preferences
from thunderstone.model.table import Status, Table
from thunderstone.tables.store import LoadedGame
from thunderstone.tables.views import GameView, LobbyView, TableView


class Presenter:
    def __init__(
        self, loaded_games: Mapping[str, LoadedGame], screens: Mapping[str, Screens], now: Callable[[], int]
    ) -> None:
        self._loaded_games = loaded_games
        self._screens = screens
        self._now = now

    def panel(self, table_view: TableView, words: Words, note: str = "") -> Screen:
        """The private screen of one viewer: the lobby, or the position with its notes and any lesson."""
        table, screens = table_view.table, self._screens[table_view.table.game]
        house_rules.use(table.house_rules)
        words = words.about(table.game)
        if table_view.daily:
            assert isinstance(screens, DailyScreens)
            return daily_screens.panel(table_view, table_view.daily, screens, words, note)
        if isinstance(table_view, LobbyView):
            return with_note(lobby_screen(table_view, self._loaded_games[table.game], screens, words), note)
        rated = rating_note(words, table, table_view.rating_changes)
        if table.status is Status.CANCELLED and not table.is_solo_run:
            return with_note(_cancelled_screen(table, words), lines(rated, note))
        practice = "" if table.is_open or table.lessons is not None else practice_note(words, table)
        is_to_act = table_view.seat is not None and table_view.seat == table.to_act
        notes = own_turn_notes(words, table) if is_to_act else table_notes(words, table, self._now())
        note = lines(*notes, practice, rated, note)
        return with_note(screens.panel(table_view, words, note), note)

    def lobby_more(self, table_view: LobbyView, words: Words, user_id: int) -> Screen:
        game = table_view.table.game
        screens = self._screens[game]
        if table_view.daily:
            assert isinstance(screens, DailyScreens)
            return daily_screens.lobby_more(table_view, table_view.daily, screens, words)
        return lobby_more(table_view, self._loaded_games[game], screens, words, user_id)

    def lobby_message(self, table_view: LobbyView | Table) -> Screen:
        """The channel's own message for a table: its lobby, or a line about the game that it became."""
        if isinstance(table_view, Table):
            return begun_screen(table_view, words_for(table_view.language))
        return self.panel(table_view, words_for(table_view.table.language))

    def lesson(self, table_view: GameView[Any]) -> dict[str, str]:
        """The lesson that a guided game's panel shows, by its moment."""
        screens = self._screens[table_view.table.game]
        is_guided = table_view.table.lessons is not None
        return screens.lesson(table_view) if is_guided and isinstance(screens, TableScreens) else {}


def delivery_warnings(table: Table, user_id: int, preferences: Preferences, words: Words) -> str:
    """Warnings about posts or DMs that failed, to show with the next answer."""
    seated = table.seat_of(user_id) is not None
    refusal = preferences.dms_refused
    return lines(
        small(words(f"trouble.{table.trouble}")) if table.trouble and seated else "",
        small(words(f"trouble.reminders.{refusal.name.lower()}")) if refusal is not DmRefusal.NONE else "",
    )


def _cancelled_screen(table: Table, words: Words) -> Screen:
    log = Button(words("shell.button.log"), Control(table.id, Verb.LOG))
    menu = Button(words("table.button.table"), Control(table.id, Verb.TABLE))
    closed = words("lobby.cancelled", command=words(f"{table.game}.command"))
    return [lines(title(table, words), closed), Row([log, menu])]
