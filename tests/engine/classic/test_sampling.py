"""Worlds invented from a view."""

import pickle
from collections import Counter

import pytest
from msgspec import structs

from tests.engine.classic.story import BEARER, RULES, Story, new_game
from tests.engine.classic.subject import CLASSIC
from thunderstone.engine.chance import key_from_seed
from thunderstone.engine.classic.actions import Banish, Buy, Rest

KEYS = [key_from_seed(f"world {index}") for index in range(200)]


def tiers(state, monsters):
    return Counter(RULES.scenario(state.config).monsters[name].tier for name in monsters)


def test_a_sampled_dungeon_keeps_its_stacks_and_uses_no_monster_too_often():
    for step in CLASSIC.steps(every=53):
        state, scenario = step.before, RULES.scenario(step.before.config)
        world = RULES.sample(RULES.view(state, step.seat), KEYS[0])
        real, sampled = ([name for name in each.deck if name != state.bearer] for each in (state, world))
        depth = 0
        for stack in reversed(scenario.dungeon.stacks):
            depth += sum(stack)
            assert tiers(state, sampled[:depth]) == tiers(state, real[:depth])
        slain = [name for player in world.players for name in player.trophies]
        for name, count in Counter(world.deck + world.hall + world.casualties + slain).items():
            assert count <= scenario.monsters[name].copies


@pytest.mark.parametrize("deck_size", [30, 3])
def test_the_bearer_may_be_anywhere_that_is_left_of_its_window(deck_size):
    view = Story(deck=f"cave_jelly*{deck_size - 1}", players=2).view
    depths = {RULES.sample(view, key).deck.index(BEARER) for key in KEYS}
    assert depths == set(range(min(deck_size, view.scenario.bearer_window)))


def test_a_world_owes_nothing_to_the_game_s_key_or_to_hidden_order():
    state = new_game(2)
    worlds = [RULES.sample(RULES.view(state, state.active), key) for key in KEYS[:20]]
    assert [world.chance.key for world in worlds] == KEYS[:20]
    assert len({tuple(world.player.draw) for world in worlds}) == len(worlds)
    assert len({tuple(sorted(world.players[1 - state.active].hand)) for world in worlds}) > 1


def test_a_turn_in_progress_carries_over():
    story = Story(hand="banish lantern*2", hall=f"nixie*2 {BEARER}")
    story.play(Banish("banish", 2), Rest(), Buy(("dagger",)))
    world = RULES.sample(story.view, KEYS[0])
    assert (world.turn, world.bearer_banished) == (story.state.turn, True)


def test_views_pickle_and_share_one_scenario_afterwards():
    view = Story(hand="spear torch").view
    first, second = (pickle.loads(pickle.dumps(view)) for _ in range(2))
    assert first.scenario is second.scenario
    assert first.scenario.catalogue == view.scenario.catalogue
    assert structs.replace(first, scenario=view.scenario) == view
