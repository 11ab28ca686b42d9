"""What Thunderstone adds to the lobby: how to win, the length, the Bearer, the village and the heroes."""

from cogs.classic.screens.reference import look_up_menu, rules_button, scenario_of, things_on_offer
from cogs.kit import limits
from cogs.kit.screen import Row, Screen, lines, small
from renderers.classic.pictures import lobby_picture
from renderers.classic.rules_text import hero_summary
from renderers.i18n import Words
from renderers.tables.clock_text import stamp
from renderers.tables.player_text import nameplates
from thunderstone.engine.classic.catalogue.scenario import Scenario
from thunderstone.engine.classic.catalogue.schema import HeroId
from thunderstone.model.availability import DAY
from thunderstone.tables.lobby.seat_order import in_time_zone_order, round_seconds
from thunderstone.tables.views import LobbyView

_TURNS_WITH_THE_BEARER = 5  # about how long it stands in the hall


def describe_lobby(table_view: LobbyView, words: Words) -> Screen:
    """While people join, how the game is won and how long it takes. Then what they pick a hero for."""
    scenario, table, offer = scenario_of(table_view), table_view.table, table_view.offer
    # Until others join, the host of a channel's lobby is told of the game that they set up.
    mode = scenario.config.mode_name if offer else table.options["mode"]
    goal = words(f"classic.lobby.goal.{mode}")
    if offer is None:
        ward = words("classic.lobby.ward") if scenario.points_per_ward else ""
        return [lines(words.sentences([goal, ward]), small(_length(table_view, scenario, words)))]
    seats = zip(table.occupants, nameplates(words, table), strict=True)
    taken = {pick: plate for occupant, plate in seats for pick in occupant.picks if pick}
    two_heroes = words("classic.lobby.two_heroes") if offer.picks_each > 1 else ""
    return [small(goal), lobby_picture(scenario, offer, taken, words), small(two_heroes)]


def lobby_reference(table_view: LobbyView, words: Words) -> Screen:
    game_id, length = table_view.table.id, _length(table_view, scenario_of(table_view), words)
    menu = look_up_menu(words, game_id, things_on_offer(table_view.offer))
    return [small(length), menu, Row([rules_button(words, game_id)])]


def _length(table_view: LobbyView, scenario: Scenario, words: Words) -> str:
    table, players = table_view.table, scenario.config.players
    until_bearer = scenario.dungeon.size - scenario.bearer_window / 2 - scenario.difficulty.hall_size
    turns = round((until_bearer + _TURNS_WITH_THE_BEARER) / players)
    facts = [words("classic.lobby.turns", turns=turns, count=players)]
    if table.has_several_people and any(each.availability.zone for each in table.occupants):
        # From midnight, so that the lobby reads the same all day.
        start = table_view.now - table_view.now % DAY
        ends = start + DAY + turns * round_seconds(in_time_zone_order(table.occupants, start), start)
        facts.append(words("classic.lobby.ends", date=stamp(ends, "D")))
    return words.facts(facts)


def describe_hero(table_view: LobbyView, words: Words, hero_id: HeroId | None, slot: int) -> str:
    """A line for a pick's menu. Only the main hero, in slot 0, brings its XP."""
    scenario = scenario_of(table_view)
    if hero_id is None:
        return words("classic.lobby.lone_hero", xp=scenario.basics.lone_hero_xp)
    hero = scenario.catalogue.heroes[hero_id]
    head_start = (
        words("classic.lobby.head_start", xp=hero.starting_xp) if hero.starting_xp and not slot else ""
    )
    full, brief = (
        words.facts([head_start, hero_summary(words, scenario, hero, with_force=each)])
        for each in (True, False)
    )
    return full if len(full) <= limits.OPTION_TEXT else brief
