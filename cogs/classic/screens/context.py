"""One viewer's view of a game, with the buttons and lines that its screens share."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from discord import ButtonStyle
from msgspec import structs

from cogs.classic import action_ids
from cogs.kit.controls import Control, Verb
from cogs.kit.phone_fit import first_that_fits, room_beside, text_height
from cogs.kit.screen import Button, Row, Screen, small
from renderers.classic import catch_up, log_text, plan_text, status_text
from renderers.classic.names import card_list
from renderers.classic.pictures import hall_picture
from renderers.i18n import Words, literal
from renderers.kit.picture import Picture
from renderers.tables.player_text import nameplates, player_in_turn, player_names, shortened
from thunderstone.engine.classic.actions import Action
from thunderstone.engine.classic.events import Arrived, Fought
from thunderstone.engine.classic.plans import Halt, Intent
from thunderstone.engine.classic.view.preview import Previews
from thunderstone.engine.classic.view.seat_view import OwnView, TurnView, View
from thunderstone.engine.game import Event, Refusal
from thunderstone.model.table import Mover
from thunderstone.tables.play.moves import DAMAGED_PLAN
from thunderstone.tables.refusals import Refused
from thunderstone.tables.views import GameView

_SHORT_NAME = 13  # letters, where a line has room for little else
_LONG_NAME = 20
ONE_LINE = 20  # pixels


class ClassicVerb(StrEnum):
    """Thunderstone's own verbs."""

    DO = "do"  # the action is in the id
    CONFIRM = "confirm"
    RETREAT = "retreat"  # asks first
    CHOOSE = "choose"  # the action is the menu's value
    FETCH = "fetch"  # the same, from the menu of free cards
    BUY = "buy"
    PARTY = "party"
    PARTY_TARGET = "party-target"
    PARTY_LEADER = "party-leader"
    PARTY_CARDS = "party-cards"
    HALL = "hall"
    VILLAGE = "village"
    HINT = "hint"
    FOLLOW_HINT = "follow-hint"
    SUM = "sum"
    DECK = "deck"
    PLAN = "plan"
    MORE = "more"
    DESTROY = "destroy"


@dataclass(frozen=True)
class ScreenContext:
    """What every screen is built from: the view, its language, and the pieces that screens share."""

    table_view: GameView[View]
    words: Words
    note: str = ""  # what the shell will add above the controls

    @property
    def view(self) -> View:
        return self.table_view.view

    @property
    def game_id(self) -> int:
        return self.table_view.table.id

    @property
    def own(self) -> OwnView:
        if self.view.own is None:
            raise Refusal(Refused.NOT_SEATED)
        return self.view.own

    @property
    def turn(self) -> TurnView:
        """Raises `Refusal` for anyone but the player on turn."""
        if self.view.turn is None:
            raise Refusal(Refused.STALE)
        return self.view.turn

    @cached_property
    def previews(self) -> Previews:
        if self.view.turn is None:
            raise Refusal(Refused.STALE)
        return Previews(self.view)

    @cached_property
    def players(self) -> list[str]:
        return player_names(self.words, self.table_view.table)

    @cached_property
    def short_names(self) -> list[str]:
        return self._names_within(_SHORT_NAME)

    def _names_within(self, letters: int) -> list[str]:
        plates = nameplates(self.words, self.table_view.table)
        # A computer's mark is the first thing to go.
        names = (
            each.display.removeprefix("🤖 ") if len(each.display) > letters else each.display
            for each in plates
        )
        return [literal(shortened(name, letters)) for name in names]

    def _stories_since(self, turn: int) -> list[log_text.TurnStory]:
        """The turns from that one on, without the arrivals of ordinary monsters, which the hall shows."""
        events = (
            each
            for each in self.table_view.events
            if each.turn >= turn and (not isinstance(each, Arrived) or each.monster == self.view.bearer)
        )
        return log_text.tell(self.words, self.view, events, are_latest=True)

    @cached_property
    def last_fight(self) -> Fought | None:
        return next((event for event in reversed(self.table_view.events) if isinstance(event, Fought)), None)

    def heading(self, key: str, **facts: object) -> str:
        """It gives the game's number, unless the table is private, with no others to tell it from."""
        game = "" if self.table_view.table.is_private else self.words("classic.game", number=self.game_id)
        return self.words(key, game=game, round=self.view.round, **facts)

    def room_beside(self, blocks: Screen, picture_points: float) -> float:
        """The pixels that a phone has left. A DM has a line more, since it says nothing of privacy."""
        in_dm = self.table_view.table.place.is_dm
        return room_beside([*blocks, self.note], picture_points) + (ONE_LINE if in_dm else 0)

    def score_line(self) -> str:
        """On one line: everyone's if they fit, or else two, for which a long name is cut."""
        for letters, whole_table in ((_LONG_NAME, True), (_LONG_NAME, False), (_SHORT_NAME, False)):
            names = self._names_within(letters)
            line = small(status_text.score_line(self.words, self.view, names, whole_table=whole_table))
            if text_height(line) <= ONE_LINE:
                break
        return line

    def ward_line(self, *, brief: bool = False) -> str:
        return small(status_text.ward_line(self.words, self.view, brief=brief))

    def recap_within(self, height: float, turns_back: int) -> Sequence[str]:
        """That many finished turns and the present one: in full, or else in brief, or else the last few."""
        turns = range(self.view.turns_played - turns_back, self.view.turns_played + 1)
        stories = self._stories_since(turns.start)
        full, brief = self._recap_lines(stories), self._recap_lines(stories, brief=True)
        if not turns_back and stories:  # in mid-turn, what matters is what the last tap did
            brief = [small(self.words("classic.story.this_turn", events=stories[-1].latest))]
        return first_that_fits(height, full, *(brief[first:] for first in range(len(brief))))

    def recap(self, turns: range, *, brief: bool = False) -> list[str]:
        stories = [told for told in self._stories_since(turns.start) if told.turn in turns]
        return self._recap_lines(stories, brief=brief)

    def _recap_lines(self, stories: Sequence[log_text.TurnStory], *, brief: bool = False) -> list[str]:
        now, alone = self.view.turns_played, len(self.players) == 1

        def line(told: log_text.TurnStory) -> str:
            mine_now = told.turn == now and told.seat == self.table_view.seat
            key = "this_turn" if mine_now else "last_turn" if alone else "turn"
            events = told.gist if brief else told.text
            return small(self.words(f"classic.story.{key}", player=self.teller(told), events=events))

        return [line(told) for told in stories]

    def teller(self, told: log_text.TurnStory) -> str:
        """Whose turn it was, and who played it if not they."""
        player = player_in_turn(self.words, self.table_view.table, told.seat, told.turn)
        stand_in = self.table_view.stand_ins.get(told.turn)
        return self.words(f"classic.story.{stand_in}", player=player) if stand_in else player

    @property
    def turns_since_last_post(self) -> int:
        """At least one, and at most a round."""
        table = self.table_view.table
        return max(1, min(table.turn - (table.last_posted_turn or 0), len(table.occupants)))

    @property
    def last_own_turn(self) -> int:
        """The number of the viewer's last turn, which is below zero before their first."""
        seats = len(self.view.seats)
        return self.view.turns_played - ((self.view.active - self.own.seat) % seats or seats)

    @cached_property
    def newcomers(self) -> frozenset[int]:
        """Positions of the monsters new since the viewer's last turn. A lone player saw them arrive."""
        if self.view.own is None or len(self.view.seats) == 1 or self.view.ending:
            return frozenset()
        return catch_up.newcomers(self.view, self.table_view.events, self.last_own_turn)

    @cached_property
    def others_did(self) -> list[Event]:
        """What has happened since the viewer's last turn."""
        since = range(self.last_own_turn + 1, self.view.turns_played)
        return [event for event in self.table_view.events if event.turn in since]

    @property
    def saved_plan(self) -> Intent | None:
        """The viewer's plan, if it is for a turn still to come."""
        plan = self.table_view.plan
        return Intent.load(plan.body) if plan and plan.turn > self.view.turns_played else None

    def plan_news(self) -> str:
        """What the viewer's plan will do, did in their last turn, or why it left this one to them."""
        plan, words = self.table_view.plan, self.words
        if saved := self.saved_plan:
            return plan_text.describe(words, saved)
        if plan and plan.halted and plan.turn in (self.view.turns_played, self.last_own_turn):
            is_news = plan.turn != self.last_own_turn or plan.turn in self.table_view.stand_ins
            why = plan.halted if plan.halted in (*Halt, DAMAGED_PLAN) else "rules"
            return words(f"classic.plan.halted.{why}") if is_news else ""
        if (
            plan
            and plan.turn == self.last_own_turn
            and self.table_view.stand_ins.get(plan.turn) is Mover.PLAN
        ):
            return plan_text.report(
                words,
                Intent.load(plan.body),
                (each for each in self.table_view.events if each.turn == plan.turn),
                self.view.market,
            )
        return ""

    def cards_line(self, key: str, cards: tuple[str, ...]) -> str:
        return self.words(key, cards=card_list(self.words, cards), count=len(cards))

    def hall_picture(self) -> Picture:
        """The hall as everyone sees it, with the scores."""
        public = structs.replace(self.view, turn=None)
        return hall_picture(public, nameplates(self.words, self.table_view.table), self.words)

    def for_now(self, verb: str, arg: str = "") -> Control:
        """A control that is refused once the position has changed."""
        return Control(self.game_id, verb, arg, self.table_view.table.version)

    def action_id(self, action: Action) -> str:
        return action_ids.write(action, self.own.band)

    def action_button(self, label: str, action: Action, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label, self.for_now(ClassicVerb.DO, self.action_id(action)), style)

    def open_button(self, label: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(self.words(f"shell.button.{label}"), Control(self.game_id, Verb.OPEN), style)

    def sum_buttons(self, since_turn: int = 0) -> list[Button]:
        """Opens the last fight's sum, if there was one since that turn."""
        if self.last_fight is None or self.last_fight.turn < since_turn:
            return []
        return [Button(self.words("classic.button.sum"), Control(self.game_id, ClassicVerb.SUM))]

    def log_button(self) -> Button:
        return Button(self.words("shell.button.log"), Control(self.game_id, Verb.LOG))

    def table_button(self) -> Button:
        return Button(self.words("table.button.table"), Control(self.game_id, Verb.TABLE))

    def page_buttons(self) -> list[Button]:
        pages = (
            (ClassicVerb.HALL, ClassicVerb.VILLAGE, ClassicVerb.DECK)
            if self.view.own
            else (ClassicVerb.HALL, ClassicVerb.VILLAGE)
        )
        return [Button(self.words(f"classic.button.{page}"), Control(self.game_id, page)) for page in pages]

    def back_button(self) -> Button:
        """Always first in the last row, so that a repeated tap lands on More."""
        return self.open_button("back", ButtonStyle.primary)

    def more_button(self) -> Button:
        return Button(self.words("classic.button.more"), Control(self.game_id, ClassicVerb.MORE))

    def turn_footer(self, *, always_undo: bool = False) -> Row:
        """More, Hint and Undo. A repeated tap from another screen's last row lands here, harmlessly."""
        table, words = self.table_view.table, self.words
        buttons = [self.more_button()]
        if table.allows_hints:
            buttons.append(Button(words("classic.button.hint"), self.for_now(ClassicVerb.HINT)))
        if self.table_view.can_undo or always_undo:
            buttons.append(
                Button(
                    words("shell.button.undo"), self.for_now(Verb.UNDO), disabled=not self.table_view.can_undo
                )
            )
        return Row(buttons)

    def page_footer(self, page: str) -> Row:
        """Back, and the other pages."""
        others = [each for each in (*self.page_buttons(), self.log_button()) if each.control.verb != page]
        return Row([self.back_button(), *others])
