"""What holds for every computer player."""

import pickle
from itertools import product

import msgspec
import pytest

from tests.engine.classic.story import BEARER, FIREBALLS, GAME, RULES, SHIPPED, Story, new_game
from thunderstone.ai.classic.brain import ClassicBrain
from thunderstone.ai.classic.policies import POLICY_NAMES, make_policy
from thunderstone.engine.chance import key_from_seed
from thunderstone.engine.classic.actions import Buy, Fight
from thunderstone.engine.classic.catalogue.schema import DIFFICULTIES
from thunderstone.engine.classic.state import Ending
from thunderstone.engine.classic.turn.legality import check
from thunderstone.engine.classic.turn.play import Play
from thunderstone.engine.classic.turn.step import step

KEY = key_from_seed("policy")
TABLES = [(1, "coop"), (2, "competitive"), (3, "coop"), (3, "points"), (5, "competitive")]
MAX_ACTIONS = 2_000


def play_out(state, policies, rules=RULES):
    """Every move is checked."""
    play = Play(rules.scenario(state.config), state)
    for _ in range(MAX_ACTIONS):
        action = policies[state.active % len(policies)](play.scenario, state)
        check(play.scenario, state, action)
        step(play, action)
        if state.ending:
            return play
    pytest.fail("the game does not end")


@pytest.mark.parametrize("rules", [RULES, SHIPPED])
@pytest.mark.parametrize("name", ["random", "novice", "standard", "caretaker"])
def test_legal_moves_end_the_game_at_every_kind_of_table(name, rules):
    for (players, mode), difficulty in product(TABLES, DIFFICULTIES):
        state = new_game(players, mode=mode, difficulty=difficulty, length="full", rules=rules)
        play_out(state, [make_policy(name, KEY)], rules)
        assert rules.outcome(state) is not None


@pytest.mark.parametrize("name", POLICY_NAMES)
@pytest.mark.parametrize(("players", "mode"), TABLES[:2])
def test_no_choice_depends_on_anything_hidden(name, players, mode):
    policy, worlds = make_policy(name, KEY, rollouts=1), []

    def compared(scenario, state):
        world = SHIPPED.sample(SHIPPED.view(state, state.active), key_from_seed(str(len(worlds))))
        worlds.append(world)
        before = GAME.dump_state(state)
        action = policy(scenario, state)
        assert policy(scenario, world) == action
        assert GAME.dump_state(state) == before
        return action

    play_out(new_game(players, mode=mode, rules=SHIPPED), [compared], SHIPPED)
    assert len(worlds) > 20


@pytest.mark.parametrize("name", ["novice", "standard"])
def test_cards_are_judged_by_their_effects_and_not_their_names(name):
    renamed = GAME.rules(msgspec.json.encode(RULES.catalogue).replace(b'"fireball"', b'"fireballs"'))
    logs = [
        repr(play_out(new_game(seed=seed, rules=rules), [make_policy(name, KEY)], rules).events)
        for rules in (RULES, renamed)
        for seed in range(4)
    ]
    assert any("'fireballs'" in log for log in logs[4:])
    assert [log.replace("'fireballs'", "'fireball'") for log in logs[4:]] == logs[:4]


@pytest.mark.parametrize(("better", "worse"), [("novice", "random"), ("standard", "novice")])
def test_each_level_beats_the_one_below(better, worse):
    pair, wins = [make_policy(better, KEY), make_policy(worse, KEY)], [0, 0]
    for seed, swapped in product(range(10 if worse == "random" else 60), (0, 1)):
        state = play_out(new_game(2, seed, rules=SHIPPED), pair[::-1] if swapped else pair, SHIPPED).state
        if state.ending is Ending.VICTORY:
            wins[state.active ^ swapped] += 1
    assert wins[0] > wins[1]


@pytest.mark.parametrize(("mode", "difficulty"), [("competitive", "legendary"), ("points", "hard")])
def test_the_experts_moves_are_legal_beyond_the_games_that_it_was_fitted_to(mode, difficulty):
    state = new_game(2, mode=mode, difficulty=difficulty, rules=SHIPPED)
    play_out(state, [make_policy("expert", KEY, rollouts=12), make_policy("standard", KEY)], SHIPPED)
    assert SHIPPED.outcome(state) is not None


def test_an_unknown_policy_is_refused():
    with pytest.raises(ValueError, match="novice"):
        make_policy("wizard", KEY)


@pytest.mark.parametrize("level", ClassicBrain.levels)
def test_a_brain_takes_the_stone_from_a_pickled_view(level):
    story = Story("dwarf", 3, hand=f"{FIREBALLS} fireball*2", hall=f"grey_ooze {BEARER}")
    brain, view = pickle.loads(pickle.dumps((ClassicBrain(), story.view)))
    action = pickle.loads(pickle.dumps(brain.choose(view, level, KEY, rollouts=4)))
    assert isinstance(action, Fight)
    assert story.play(action).state.ending is Ending.VICTORY


def test_only_the_expert_searches():
    assert [level for level in ClassicBrain.levels if ClassicBrain().searches(level)] == ["expert"]


def test_the_novice_buys_one_card_and_goes():
    story = Story(hand="lantern*5", hall="black_dragon*6")
    while story.state.turns_played == 1:
        action = ClassicBrain().choose(story.view, "novice", KEY)
        if isinstance(action, Buy):
            assert not story.gained
        story.play(action)
    assert story.owned().total() == 5 + 10 + 1
