"""Thunderstone's screens, as the shell asks for them."""

from collections.abc import Sequence

from cogs.classic import action_ids, guided_game
from cogs.classic.screens import daily, lobby, pages, posts, reference
from cogs.classic.screens.confirm import ask_before_retreating, decide
from cogs.classic.screens.context import ClassicVerb, ScreenContext
from cogs.classic.screens.fight_panel import fight_panel
from cogs.classic.screens.hint import hint_page, hinted_action
from cogs.classic.screens.market_panel import chosen_to_destroy, market_panel
from cogs.classic.screens.more import more_page
from cogs.classic.screens.party import edit_party
from cogs.classic.screens.plan import edit_plan
from cogs.game_screens import ChosenAction, ChosenPlan, GuidedGame
from cogs.kit.controls import NO_GAME, Control
from cogs.kit.screen import Screen, lines
from renderers.classic import names
from renderers.classic.pictures.emblems import emblems
from renderers.classic.records_text import bests, record
from renderers.i18n import Words, words_for
from thunderstone.engine.classic.actions import Buy
from thunderstone.engine.classic.catalogue.schema import Catalogue
from thunderstone.engine.classic.game import ClassicRules
from thunderstone.engine.classic.turn.legality import BEFORE_THE_FIGHT
from thunderstone.engine.classic.view.seat_view import View
from thunderstone.engine.game import AnyRules, Outcome, Refusal
from thunderstone.model.results import PlayerRecord
from thunderstone.tables.refusals import Refused
from thunderstone.tables.views import GameView, LobbyView, TableView


class ClassicScreens:
    def guided_game(self, rules: AnyRules) -> GuidedGame:
        assert isinstance(rules, ClassicRules)
        return guided_game.choose_deal(rules)

    def lesson(self, table_view: GameView[View]) -> dict[str, str]:
        due = guided_game.due_lesson(table_view, words_for())
        return {due[0]: due[1]} if due else {}

    def help(self, catalogue: Catalogue, words: Words, topic: str) -> Screen:
        return reference.help_page(words, reference.default_scenario(catalogue), NO_GAME, topic)

    def help_at_table(self, table_view: TableView, words: Words, arg: str, value: str) -> Screen:
        return reference.answer_at_table(table_view, words, arg, value)

    def lobby_reference(self, table_view: LobbyView, words: Words) -> Screen:
        return lobby.lobby_reference(table_view, words)

    def load(self) -> None:
        emblems()

    def name(self, words: Words, thing: str) -> str:
        return names.name(words, thing)

    def describe_lobby(self, table_view: LobbyView, words: Words) -> Screen:
        return lobby.describe_lobby(table_view, words)

    def describe_choice(self, table_view: LobbyView, words: Words, choice: str | None, slot: int) -> str:
        return lobby.describe_hero(table_view, words, choice, slot)

    def panel(self, table_view: GameView[View], words: Words, note: str = "") -> Screen:
        context, view = ScreenContext(table_view, words, note), table_view.view
        if view.ending:
            return posts.result(context)
        if view.turn is None:
            return pages.waiting_page(context)
        return fight_panel(context) if view.turn.phase in BEFORE_THE_FIGHT else market_panel(context)

    def post(self, table_view: GameView[View], words: Words, addressee: str) -> Screen:
        context = ScreenContext(table_view, words)
        return posts.result(context) if table_view.view.ending else posts.turn_post(context, addressee)

    def recap(self, table_view: GameView[View], words: Words, turns: range) -> str:
        return lines(*ScreenContext(table_view, words).recap(turns))

    def player_record(self, records: Sequence[PlayerRecord], words: Words) -> str:
        return lines(*record(words, records))

    def outcome(self, table_view: GameView[View]) -> Outcome:
        assert table_view.view.outcome is not None
        return table_view.view.outcome

    def solo_result(self, table_view: GameView[View], words: Words) -> Screen:
        return daily.solo_result(ScreenContext(table_view, words))

    def squares(self, table_view: GameView[View]) -> str:
        return daily.squares(table_view)

    def player_bests(self, records: Sequence[PlayerRecord], words: Words) -> str:
        return lines(*bests(words, records))

    def log(self, table_view: GameView[View], words: Words) -> Screen:
        return pages.log_page(ScreenContext(table_view, words))

    def answer(
        self, table_view: GameView[View], words: Words, control: Control, values: Sequence[str]
    ) -> Screen | ChosenAction | ChosenPlan:
        context = ScreenContext(table_view, words)
        match control.verb:
            case ClassicVerb.MORE:
                return more_page(context)
            case ClassicVerb.DESTROY:
                return decide(context, chosen_to_destroy(values))
            case ClassicVerb.HALL:
                return pages.hall_page(context)
            case ClassicVerb.VILLAGE:
                return pages.village_page(context)
            case ClassicVerb.DECK:
                return pages.deck_page(context)
            case ClassicVerb.PLAN:
                return edit_plan(context, control.arg, values)
            case ClassicVerb.RETREAT:
                return ask_before_retreating(context)
            case ClassicVerb.SUM:
                return pages.sum_page(context)
            case ClassicVerb.HINT | ClassicVerb.FOLLOW_HINT if not table_view.table.allows_hints:
                raise Refusal(Refused.DAILY_NO_HINT)
            case ClassicVerb.HINT:
                return hint_page(context)
            case ClassicVerb.FOLLOW_HINT:
                return decide(context, hinted_action(context))
            case ClassicVerb.DO | ClassicVerb.CONFIRM:
                return decide(
                    context,
                    action_ids.read(control.arg, context.own.band),
                    confirmed=control.verb == ClassicVerb.CONFIRM,
                )
            case ClassicVerb.CHOOSE | ClassicVerb.FETCH:
                return decide(context, action_ids.read(values[0], context.own.band))
            case ClassicVerb.BUY:
                return decide(context, Buy(tuple(values)))
            case (
                ClassicVerb.PARTY
                | ClassicVerb.PARTY_TARGET
                | ClassicVerb.PARTY_LEADER
                | ClassicVerb.PARTY_CARDS
            ):
                return edit_party(context, control.verb, control.arg, values)
        raise Refusal(Refused.STALE)
