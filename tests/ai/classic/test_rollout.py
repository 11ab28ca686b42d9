"""Play in which a try at the Bearer counts as a chance."""

from statistics import fmean

import pytest

from tests.engine.classic.story import BEARER, OOZE, RULES, Story, new_game, owned
from thunderstone.ai.classic.expert.rollout import Rollout, holds_the_win
from thunderstone.ai.classic.expert.turn_plans import following
from thunderstone.ai.classic.standard.player import Standard
from thunderstone.engine.classic.actions import EndTurn, Rest, Retreat
from thunderstone.engine.classic.state import Ending
from thunderstone.engine.classic.turn.play import Play
from thunderstone.engine.classic.turn.step import step

RESTING = (Rest(), EndTurn())


def after_a_round(story, moves=RESTING):
    game = Rollout(story.view.scenario, story.state, hands=600)
    for _ in story.state.players:
        game.play_turn(following(moves))
        if game.undecided:
            game.pass_turn()
    return game


def near_the_bearer(**table):
    """Four Fireballs slay it, and three do not."""
    return Story("dwarf", 3, hall=f"{OOZE}*3 {BEARER}", **table)


@pytest.mark.parametrize(
    ("piles", "chance"),
    [
        ({"draw": "fireball*4 disease*2"}, 2 / 6),  # the card left out must be a Disease
        ({"draw": "fireball*3", "discard": "fireball disease*3"}, 2 / 4),  # the last of a pile are certain
        ({"draw": "fireball*3 disease*9"}, 0),
    ],
)
def test_a_try_counts_the_hands_that_slay_and_goes_on_with_one_that_fails(piles, chance):
    story = near_the_bearer(**piles)
    cards = owned(story.state, 0)
    game = after_a_round(story)
    assert (*game.wins, game.undecided) == pytest.approx((chance, 1 - chance), abs=0.05)
    assert not holds_the_win(game.scenario, game.state)
    assert owned(game.state, 0) == cards


@pytest.mark.parametrize(("mode", "wins"), [("competitive", [1, 0]), ("coop", [1, 1])])
def test_a_sure_hand_ends_it_for_the_slayer_or_the_team(mode, wins):
    game = after_a_round(near_the_bearer(draw="fireball*9", players=2, mode=mode))
    assert (game.wins, game.undecided) == (wins, 0)


def test_a_kill_that_would_leave_the_village_ruined_is_no_win():
    game = after_a_round(near_the_bearer(draw="fireball*9", casualties="black_dragon*3"))
    assert (game.wins, game.undecided) == ([0], 1)


@pytest.mark.parametrize("moves", [RESTING, (Retreat(),)])
def test_an_escape_ends_it_for_all(moves):
    game = after_a_round(Story(hall=f"{BEARER} {OOZE}", players=2), moves)
    assert (game.wins, game.undecided) == ([0, 0], 0)


def test_under_points_an_escape_ends_it_for_the_leader():
    story = Story(hall=f"{BEARER} {OOZE}", players=2, mode="points")
    story.state.players[1].trophies = [OOZE]
    game = after_a_round(story)
    assert (game.wins, game.undecided) == ([0, 1], 0)


def test_its_chances_come_to_the_wins_of_real_games():
    real, rehearsed = [], []
    for seed in range(200):
        state = new_game(seed=seed)
        game = Rollout(RULES.scenario(state.config), state.clone(), hands=8)
        while state.ending is None:
            step(Play(game.scenario, state), Standard()(game.scenario, state))
        real.append(state.ending is Ending.VICTORY)
        while game.undecided:
            game.play_turn(Standard())
            if game.undecided:
                game.pass_turn()
        rehearsed += game.wins
    assert fmean(rehearsed) == pytest.approx(fmean(real), abs=0.07)
