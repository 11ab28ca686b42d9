"""A player's view of their run, with the controls and lines that its screens share.

A second tap lands on whatever the next screen has in the same place. So the last row begins with two buttons
that only look, and outside a fight nearly every decision is in a menu, which one tap only opens.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from itertools import takewhile

from discord import ButtonStyle

from cogs.abyss import action_ids
from cogs.kit.controls import Control, Verb
from cogs.kit.screen import Button, Choice, Menu, Row, lines, menus
from renderers.abyss import status_text
from renderers.abyss.entry_text import rule_line
from renderers.abyss.names import card_name
from renderers.i18n import Words
from renderers.tables.refusal_text import refusal_key, word_facts
from thunderstone.engine.abyss.actions import Action
from thunderstone.engine.abyss.catalogue.compiled import Book
from thunderstone.engine.abyss.events import TurnBegan
from thunderstone.engine.abyss.profile import Profile, Record, load_profile
from thunderstone.engine.abyss.refusals import Illegal
from thunderstone.engine.abyss.view.types import View
from thunderstone.engine.game import Event
from thunderstone.tables.views import GameView

FLOORS_TO_LEARN = 3  # tips stay until a run has cleared this many, so a run given up at once costs none


class RunVerb(StrEnum):
    """The Abyss's own verbs."""

    DO = auto()  # the action is in the id
    ASK_END = "ask-end"
    GONE = auto()  # always disabled
    # Menus, whose values are actions. Those of one screen need a verb each.
    CHOOSE = auto()
    UPGRADE = auto()
    REMOVE = auto()
    SWITCH = auto()
    # Pages, which change nothing.
    INSPECT = auto()
    MENU = auto()  # labelled More
    DECK = auto()
    MAP = auto()
    LOG_PAGE = "log-page"


@dataclass(frozen=True)
class ScreenContext:
    table_view: GameView[View]
    words: Words
    note: str = ""  # what the shell will add above the controls

    @property
    def view(self) -> View:
        return self.table_view.view

    @property
    def book(self) -> Book:
        return self.view.book

    @cached_property
    def profile(self) -> Profile:
        return load_profile(self.table_view.profile)

    def best_floors(self) -> int:
        """The most floors that the player has cleared in an earlier run."""
        return max((record.deepest for record in self.profile.records.values()), default=0)

    def own_rule_tip(self) -> str:
        """The hero's rule, for a player who has not yet got far with this hero."""
        if self.profile.records.get(self.view.hero, Record()).deepest >= FLOORS_TO_LEARN:
            return ""
        return "-# 💡 " + rule_line(self.words, self.book, self.view.mechanic)

    def this_turn(self) -> list[Event]:
        """The events since the turn began, oldest first."""
        newest_first = reversed(self.table_view.events)
        return list(takewhile(lambda event: not isinstance(event, TurnBegan), newest_first))[::-1]

    def control(self, verb: str, arg: str = "") -> Control:
        return Control(self.table_view.table.id, verb, arg)

    def for_now(self, verb: str, arg: str = "") -> Control:
        """A control that is refused once the position has changed."""
        return Control(self.table_view.table.id, verb, arg, self.table_view.table.version)

    def heading(self, title: str) -> str:
        return lines(f"### {title}", f"-# {status_text.place(self.words, self.view)}")

    def hero(self) -> str:
        powers = status_text.powers_line(self.words, self.view)
        return lines(status_text.hero_line(self.words, self.view), powers and f"-# {powers}")

    def reason(self, illegal: Illegal) -> str:
        return self.words(refusal_key(illegal.refusal()), **word_facts(self.words, illegal.facts, card_name))

    def button(
        self,
        label: str,
        action: Action,
        style: ButtonStyle = ButtonStyle.secondary,
        *,
        disabled: bool = False,
    ) -> Button:
        return Button(label, self.for_now(RunVerb.DO, action_ids.write(action)), style, disabled)

    def choice(self, label: str, action: Action, about: str = "") -> Choice:
        return Choice(label, action_ids.write(action), about)

    def menus(self, placeholder: str, choices: Iterable[Choice], verb: str = RunVerb.CHOOSE) -> list[Menu]:
        return menus(placeholder, self.for_now(verb), choices)

    def page_button(self, page: RunVerb) -> Button:
        return Button(self.words(f"abyss.button.{page}"), self.control(page))

    def footer(self, onward: Button | None = None) -> Row:
        """Inspect and More, and then the button that moves on, or else Deck."""
        looks = map(self.page_button, (RunVerb.INSPECT, RunVerb.MENU))
        return Row([*looks, onward or self.page_button(RunVerb.DECK)])

    def back(self) -> Button:
        return Button(self.words("shell.button.back"), self.control(Verb.OPEN), ButtonStyle.primary)
