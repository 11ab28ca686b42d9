"""How a game ends, and who wins."""

import math

import pytest

from tests.engine.classic.printed import DIFFICULTIES, MONSTERS
from tests.engine.classic.story import BEARER, FIREBALLS, OOZE, RULES, Story, hall_with_bearer
from thunderstone.engine.classic.actions import Banish, Buy, EndTurn, Enter, Rest, Retreat, Use
from thunderstone.engine.classic.state import Ending

STONE = MONSTERS[BEARER].vp


def about_to_slay(net, **given):
    """The kill will leave the slayer at `net`."""
    assert MONSTERS[OOZE].vp == 1
    return Story(level=3, hand=FIREBALLS, hall=BEARER, casualties=[OOZE] * (STONE - net), **given)


@pytest.mark.parametrize(
    ("players", "mode", "net", "winners"),
    [
        (1, "coop", -1, ()),
        (1, "coop", 0, (0,)),
        (3, "coop", 0, ()),
        (3, "coop", 1, (0, 1, 2)),
        (3, "competitive", 0, ()),
        (3, "competitive", 1, (0,)),
    ],
)
def test_the_stone_wins_only_with_enough_net(players, mode, net, winners):
    story = about_to_slay(net, players=players, mode=mode)
    story.fight()
    assert (story.outcome.winners, story.outcome.scores[0]) == (winners, net)
    assert story.view.ending is (Ending.VICTORY if winners else Ending.VILLAGE_RUINED)


@pytest.mark.parametrize(
    ("mode", "scores", "winners"), [("coop", (2, 2), (0, 1)), ("competitive", (-3, -3 - STONE + 5), ())]
)
def test_a_team_pools_its_vp_and_rivals_each_bear_all_the_casualties(mode, scores, winners):
    story = about_to_slay(-3, players=2, mode=mode)
    story.state.players[1].trophies = ["white_dragon"]
    story.fight()
    assert (story.outcome.scores, story.outcome.winners) == (scores, winners)


def test_a_later_seat_can_be_the_slayer():
    story = about_to_slay(1, players=3)
    story.state.players.reverse()
    story.state.active = 2
    story.fight()
    assert story.outcome.winners == (2,)


def test_the_kill_ends_the_game_at_once_and_counts_as_a_turn():
    story = Story(level=3, hand=FIREBALLS, hall=hall_with_bearer(1, 7), difficulty="legendary")
    turns, last_round = RULES.turn(story.state), story.view.round
    story.fight(1)
    assert (RULES.to_act(story.state), story.legal, story.view.turn) == (None, [], None)
    assert (RULES.turn(story.state), story.view.round, story.casualties) == (turns + 1, last_round, [])


@pytest.mark.parametrize(
    "turn",
    [
        (Rest(), EndTurn()),
        (Rest(), Buy(("dagger",))),
        (Rest(), Use("barkeep", "dagger")),
        (Enter(), Retreat()),
    ],
)
def test_the_bearer_s_escape_stops_the_turn_where_it_is(turn):
    story = Story(hand="barkeep lantern", xp=20, hall=hall_with_bearer(0), players=2)
    market, turns = story.view.market, RULES.turn(story.state)
    story.play(*turn)
    assert (story.view.ending, story.outcome.winners) == (Ending.BEARER_ESCAPED, ())
    assert (story.view.market, story.levels, story.view.active) == (market, [1], 0)
    assert RULES.turn(story.state) == turns + 1


def test_resting_before_the_bearer_warns_and_can_still_be_saved():
    story = Story(hand="banish", hall=hall_with_bearer(0)).play(Rest())
    assert (story.outcome, story.view.turn.ending_ahead) == (None, Ending.BEARER_ESCAPED)
    story.play(Banish("banish", 0))
    assert story.view.turn.ending_ahead is None
    assert story.play(EndTurn()).outcome is None


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("escapes", [1, 2, 3])
def test_casualties_are_multiplied_as_a_whole_and_rounded_down(difficulty, escapes):
    row = DIFFICULTIES[difficulty]
    vp = MONSTERS["quillik_goblin"].vp + row.vp
    view = Story(
        trophies="quillik_goblin", casualties=["quillik_goblin"] * escapes, difficulty=difficulty
    ).view
    points = math.floor(escapes * vp * row.casualties)
    assert (view.casualty_points, view.seats[0].vp, view.seats[0].net) == (points, vp, vp - points)
    assert view.escape_cost("quillik_goblin") == math.floor((escapes + 1) * vp * row.casualties) - points


@pytest.mark.parametrize(
    ("hero", "mode"), [("loredan", "competitive"), ("red_blade", "competitive"), ("dwarf", "coop")]
)
def test_slaying_the_bearer_robs_snuffs_and_feeds_nobody(hero, mode):
    story = Story(hero, 3, hand=f"{FIREBALLS} feast", hall=BEARER, players=2, mode=mode)
    assert story.fight().won
    other = story.state.players[1]
    assert (other.robbed, other.snuffed, other.fed, len(story.events)) == (0, 0, 0, 1)
