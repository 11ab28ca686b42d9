"""What the shell needs from a game in order to show it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from cogs.kit.controls import Control
from cogs.kit.screen import Screen
from renderers.i18n import Words
from thunderstone.engine.game import AnyRules, Outcome
from thunderstone.model.results import PlayerRecord
from thunderstone.tables.views import GameView, LobbyView, TableView


@dataclass(frozen=True, slots=True)
class ChosenAction:
    """An action for the engine, chosen on the position in view."""

    action: object


@dataclass(frozen=True, slots=True)
class ChosenPlan:
    """A plan to keep for that turn; with no body, none."""

    turn: int
    body: str | None


@dataclass(frozen=True, slots=True)
class GuidedGame:
    options: Mapping[str, str]
    seed: str
    pick: str


class Screens(Protocol):
    def load(self) -> None:
        """Read the files that it needs, so that a bad one shows at start-up. Raises `ContentError`."""

    def name(self, words: Words, thing: str) -> str:
        """What a card or a lobby choice is called."""

    def describe_lobby(self, table_view: LobbyView, words: Words) -> Screen:
        """What to know before play, beyond the settings and the seats."""

    def describe_choice(self, table_view: LobbyView, words: Words, choice: str | None, slot: int) -> str:
        """One line about a pick for that slot, or with None about declining one."""

    def panel(self, table_view: GameView[Any], words: Words, note: str = "") -> Screen:
        """The present position, for one viewer. It leaves room for the `note` that the caller will add."""

    def log(self, table_view: GameView[Any], words: Words) -> Screen: ...

    def answer(
        self, table_view: GameView[Any], words: Words, control: Control, values: Sequence[str]
    ) -> Screen | ChosenAction | ChosenPlan:
        """What a tap on one of the game's own controls comes to."""


@runtime_checkable
class TableScreens(Screens, Protocol):
    """For a game that is played in channels."""

    def post(self, table_view: GameView[Any], words: Words, addressee: str) -> Screen:
        """`addressee`'s turn, or the result. Its first button must need no `arg`."""

    def guided_game(self, rules: AnyRules) -> GuidedGame:
        """The deal on which a newcomer is taught. Finding it may take a moment of CPU."""

    def lesson(self, table_view: GameView[Any]) -> dict[str, str]:
        """The id of the lesson that a guided game's panel shows, by its moment. A move marks it as given."""

    def help(self, catalogue: Any, words: Words, topic: str) -> Screen:
        """A topic of help, by the rules that a new game would have."""

    def help_at_table(self, table_view: TableView, words: Words, arg: str, value: str) -> Screen:
        """What a `Verb.HELP` control of that table opens, by the table's own rules."""

    def lobby_reference(self, table_view: LobbyView, words: Words) -> Screen:
        """The ways to read about what the lobby shows."""

    def recap(self, table_view: GameView[Any], words: Words, turns: range) -> str:
        """What happened in those turns, a line for each."""

    def player_record(self, records: Sequence[PlayerRecord], words: Words) -> str:
        """A few lines for `stats`."""

    def player_bests(self, records: Sequence[PlayerRecord], words: Words) -> str:
        """Their best games, for a page of their own; or nothing."""


@runtime_checkable
class DailyScreens(TableScreens, Protocol):
    """For the game that has a daily dungeon. Each method is given a finished run."""

    def outcome(self, table_view: GameView[Any]) -> Outcome: ...

    def solo_result(self, table_view: GameView[Any], words: Words) -> Screen:
        """How it ended, with no heading and no buttons."""

    def squares(self, table_view: GameView[Any]) -> str:
        """Its course as a row of coloured squares, which gives nothing of the deal away."""


@runtime_checkable
class RunScreens(Screens, Protocol):
    """For a game that has a career."""

    def pick_control(self, table_view: LobbyView) -> Control | None:
        """A control for the lobby's menu of picks, if the game has more to ask after the pick."""

    def career_record(self, profile: bytes, words: Words) -> str:
        """A few lines for `stats`, from a profile that is not empty."""
