"""The Abyss's screens, as the shell asks for them."""

from collections.abc import Sequence

from cogs.abyss import action_ids, codex, endings, hero_pick, pages, shop, stops
from cogs.abyss.fight import ask_before_ending, fight_panel
from cogs.abyss.inspect_page import inspect_page
from cogs.abyss.links import Link, link
from cogs.abyss.screen_context import RunVerb, ScreenContext
from cogs.game_screens import ChosenAction
from cogs.kit.controls import Control
from cogs.kit.screen import Screen
from renderers.abyss import records_text
from renderers.abyss.names import card_name, name
from renderers.abyss.pictures.emblems import emblems
from renderers.i18n import Words
from thunderstone.engine.abyss.enums import Phase
from thunderstone.engine.abyss.profile import load_profile
from thunderstone.engine.abyss.view.types import View
from thunderstone.engine.game import Refusal
from thunderstone.model.table import Status
from thunderstone.tables.refusals import Refused
from thunderstone.tables.views import GameView, LobbyView

_STOPS = {
    Phase.REWARD: stops.reward_panel,
    Phase.RELIC: stops.relic_panel,
    Phase.SHOP: shop.shop_panel,
    Phase.REST: stops.rest_panel,
    Phase.EVENT: stops.event_panel,
}


class AbyssScreens:
    def load(self) -> None:
        emblems()

    def name(self, words: Words, thing: str) -> str:
        """A hero, a card, or an entry of the codex."""
        if codex.SEPARATOR in thing:
            return codex.entry_name(words, thing)
        return name(words, "hero", thing) if f"abyss.name.hero.{thing}" in words else card_name(words, thing)

    def describe_lobby(self, table_view: LobbyView, words: Words) -> Screen:
        return hero_pick.heroes_screen(table_view, words)

    def describe_choice(self, table_view: LobbyView, words: Words, choice: str | None, slot: int) -> str:
        assert choice is not None, "the one pick cannot be declined"
        return hero_pick.hero_description(table_view, words, choice)

    def pick_control(self, table_view: LobbyView) -> Control | None:
        has_won = any(record.wins for record in load_profile(table_view.profile).records.values())
        return link(Link.HERO, str(table_view.table.id)) if has_won else None

    def panel(self, table_view: GameView[View], words: Words, note: str = "") -> Screen:
        run, view = ScreenContext(table_view, words, note), table_view.view
        if table_view.table.status is Status.CANCELLED:
            return endings.abandoned_panel(run)
        if view.ending:
            ending = endings.fallen_panel if view.phase is Phase.FALLEN else endings.ending_panel
            return ending(run, view.ending)
        if view.fight:
            return fight_panel(run, view.fight)
        return _STOPS[view.phase](run, view.stop) if view.stop else stops.map_panel(run)

    def career_record(self, profile: bytes, words: Words) -> str:
        return records_text.brief_summary(words, load_profile(profile))

    def log(self, table_view: GameView[View], words: Words) -> Screen:
        return pages.log_page(ScreenContext(table_view, words))

    def answer(
        self, table_view: GameView[View], words: Words, control: Control, values: Sequence[str]
    ) -> Screen | ChosenAction:
        run, fight, stop = ScreenContext(table_view, words), table_view.view.fight, table_view.view.stop
        value = values[0] if values else control.arg
        match control.verb:
            case RunVerb.INSPECT:
                return inspect_page(run, control.arg)
            case RunVerb.ASK_END if fight:
                return ask_before_ending(run, fight)
            case RunVerb.CHOOSE if stop and run.view.phase is Phase.SHOP and value in shop.SERVICES:
                return shop.service_page(run, stop, RunVerb(value))
            case RunVerb.CHOOSE if stop and stop.event and value.startswith(stops.PICK_A_CARD):
                return stops.event_card_page(run, stop, value.removeprefix(stops.PICK_A_CARD))
            case RunVerb.DECK:
                return pages.deck_page(run, control.arg)
            case RunVerb.MAP:
                return pages.map_page(run)
            case RunVerb.LOG_PAGE:
                return pages.log_page(run, control.arg)
            case RunVerb.MENU:
                return pages.more_page(run)
        if control.version is None:
            raise Refusal(Refused.STALE)
        return ChosenAction(action_ids.read(value))
