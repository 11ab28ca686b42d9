"""Help, and looking up a card or a word. At a table, both follow that table's own rules."""

from collections.abc import Iterable

from discord import ButtonStyle

from cogs.kit import limits
from cogs.kit.controls import NO_GAME, Control, Verb
from cogs.kit.screen import Button, Choice, Menu, Row, Screen, lines
from renderers.classic.help_text import explain, help_topics
from renderers.classic.names import name, term, terms
from renderers.classic.pictures import card_picture
from renderers.classic.rules_text import abilities_of, entry_notes, traits
from renderers.classic.threats import bearer_threat, threat_at
from renderers.i18n import Words
from thunderstone.engine.classic.catalogue.scenario import Config, Scenario
from thunderstone.engine.classic.catalogue.schema import Catalogue
from thunderstone.engine.classic.game import Classic
from thunderstone.engine.classic.state import Phase
from thunderstone.engine.classic.turn.legality import MARKET_OPEN
from thunderstone.engine.classic.view.seat_view import View
from thunderstone.engine.game import Offer, Refusal
from thunderstone.tables.refusals import Refused
from thunderstone.tables.views import LobbyView, TableView

OVERVIEW = "overview"
LOOK_UP = "look-up"  # the `arg` of the menu of cards and words. Any other is the menu of topics

# The glossary's entry for a trait or an ability, where the two are not called alike.
_TERMS = {
    "immune_magic": "magic_immune",
    "immune_weapon": "weapon_immune",
    "needs_heroes": "party",
    "heroes": "party",
}


def scenario_of(table_view: TableView) -> Scenario:
    if isinstance(table_view, LobbyView):
        table = table_view.table
        return Scenario(table_view.catalogue, Config.from_options(table.options, len(table.occupants)))
    view: View = table_view.view
    return view.scenario


def default_scenario(catalogue: Catalogue) -> Scenario:
    """That of a new solo game."""
    defaults = {name: option.default for name, option in Classic.options.items()}
    return Scenario(catalogue, Config.from_options(defaults, players=1))


def rules_button(words: Words, game_id: int) -> Button:
    return Button(words("classic.button.rules"), Control(game_id, Verb.HELP))


def help_page(words: Words, scenario: Scenario, game_id: int, topic: str = OVERVIEW) -> Screen:
    topics = help_topics(words)
    topic = topic if topic in topics else OVERVIEW
    text = explain(words, f"classic.help.{topic}.text", scenario, is_a_game=game_id != NO_GAME)
    choices = [Choice(words(f"classic.help.{each}.name"), each) for each in topics if each != topic]
    return [
        lines("## " + words(f"classic.help.{topic}.name"), text),
        Menu(words("shell.more_help"), Control(game_id, Verb.HELP, Classic.id), choices),
        _way_back(words, game_id),
    ]


def entry_page(words: Words, scenario: Scenario, thing: str, *, is_a_game: bool) -> Screen:
    """All about a card, a hero, a monster or a term."""
    heading = words("classic.page.card", card=name(words, thing))
    if thing in terms():
        return [lines(heading, explain(words, f"classic.{thing}.text", scenario, is_a_game=is_a_game))]
    if thing not in scenario.cards and thing not in scenario.catalogue.heroes:
        raise Refusal(Refused.STALE)
    return [heading, card_picture(scenario, thing, words), lines(*entry_notes(words, scenario, thing))]


def answer_at_table(table_view: TableView, words: Words, arg: str, value: str) -> Screen:
    """A pick from either menu, or the Rules button."""
    scenario, game_id = scenario_of(table_view), table_view.table.id
    if arg != LOOK_UP:
        return help_page(words, scenario, game_id, value)
    things = (
        things_on_offer(table_view.offer)
        if isinstance(table_view, LobbyView)
        else things_in_sight(table_view.view)
    )
    entry = entry_page(words, scenario, value, is_a_game=True)
    return [*entry, look_up_menu(words, game_id, things), _way_back(words, game_id)]


def look_up_menu(words: Words, game_id: int, things: Iterable[str]) -> Menu:
    choices = [Choice(name(words, thing), thing) for thing in dict.fromkeys(things)]
    return Menu(
        words("classic.panel.look_up"), Control(game_id, Verb.HELP, LOOK_UP), choices[: limits.OPTIONS]
    )


def things_in_sight(view: View) -> list[str]:
    """The words and cards on the viewer's panel, those most in need of explaining first."""
    heroes = view.seats[view.own.seat].heroes if view.own else ()
    shopping = view.turn is not None and view.turn.phase in MARKET_OPEN
    threats = [
        bearer_threat(view),
        *(() if shopping else (threat_at(view, each) for each in range(len(view.hall)))),
    ]
    marks = [trait for threat in threats for trait, amount in traits(threat).items() if amount]
    marks += ["armour" for threat in threats if threat.monster.armour]
    marks += [ability for hero in heroes for ability in abilities_of(view.scenario.hero(hero))]
    keys = [
        "ward",
        *([] if view.par is None else ["par"]),
        "bearer",
        *marks,
        "vp",
        "xp",
        "level",
        "force",
        "rest",
    ]
    glossary = [each for key in keys if (each := term(_TERMS.get(key, key))) in terms()]
    is_inside = view.turn is not None and not shopping and view.turn.phase is not Phase.CHOOSING
    glossary += [term("retreat")] if is_inside else []
    diseases = [view.scenario.basics.disease] if is_inside or {"disease", "harm"} & set(marks) else []
    cards = [card for card, stock in view.market.items() if stock] if shopping else view.hall
    return [
        *glossary,
        *diseases,
        *cards,
        *(view.own.hand if view.own else ()),
        *(each.hero for each in heroes),
    ]


def things_on_offer(offer: Offer | None) -> list[str]:
    glossary = [term(each) for each in ("bearer", "ward", "leader", "dark", "force")]
    return [*glossary, offer.featured, *offer.choices, *offer.on_sale] if offer else glossary


def _way_back(words: Words, game_id: int) -> Row:
    back = Button(words("shell.button.back"), Control(game_id, Verb.OPEN), ButtonStyle.primary)
    return Row([] if game_id == NO_GAME else [back])
