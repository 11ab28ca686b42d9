"""What is revealed, and to whom."""

import pytest

from tests.engine.classic.story import BEARER, FIREBALLS, RULES, Story, hall_with_bearer
from thunderstone.engine.classic import events
from thunderstone.engine.classic.actions import (
    Banish,
    Buy,
    Discard,
    EndTurn,
    Enter,
    Fight,
    Rest,
    Retreat,
    Train,
    Use,
)

HAND = "banish trainer barkeep pawnbroker town_guard torch lantern"


@pytest.mark.parametrize(
    ("given", "actions"),
    [
        ({"hero": "amazon", "level": 2}, [Enter()]),
        ({"hero": "amazon", "level": 2}, [Fight(0)]),
        ({"hand": "goodberries*2", "draw": "torch"}, [Enter()]),
        ({}, [Rest(), Use("town_guard")]),
        ({}, [Rest(), Use("town_guard"), Discard("torch")]),
        ({"deck": "", "hall": hall_with_bearer(5)}, [Rest(), EndTurn()]),
        ({"hand": "", "draw": ""}, [Rest(), EndTurn()]),
        ({}, [Enter(), Retreat()]),
    ],
)
def test_a_drawn_card_or_a_new_monster_is_a_revelation(given, actions):
    assert Story(**{"hand": HAND, **given}).play(*actions).revealed


@pytest.mark.parametrize(
    ("given", "actions"),
    [
        ({}, [Enter()]),
        ({"hand": "goodberries", "draw": ""}, [Enter()]),
        ({}, [Fight(0)]),
        ({"hand": FIREBALLS, "level": 3, "hall": BEARER}, [Fight(0)]),
        ({}, [Banish("banish", 0)]),
        ({}, [Train("dwarf")]),
        ({}, [Rest()]),
        ({"draw": ""}, [Rest(), Use("town_guard")]),
        ({}, [Rest(), Use("trainer", "torch")]),
        ({}, [Rest(), Use("pawnbroker")]),
        ({}, [Rest(), Use("barkeep", "spear")]),
        ({}, [Rest(), Buy(("spear",))]),
    ],
)
def test_anything_else_can_be_taken_back(given, actions):
    assert not Story(**{"hand": HAND, **given}).play(*actions).revealed


def audience(event):
    return [seat for seat in (0, 1, None) if event.visible_to(seat)]


def test_draws_and_discards_are_seen_by_their_seat_alone():
    story = Story(hand="town_guard", draw="spear torch lantern*3", players=2).play(Rest(), Use("town_guard"))
    patrolled, drew = story.events
    assert (audience(patrolled), audience(drew), drew.cards) == ([0, 1, None], [0], ("spear", "torch"))
    discarded, drew = story.play(Discard("spear")).events
    assert (audience(discarded), audience(drew), discarded.card) == ([0], [0], "spear")


def test_a_draw_at_the_start_of_a_turn_is_kept_from_the_player_who_ended_the_last():
    (drew,) = Story.at_start_of_turn(hand="antidote", draw="spear").logged(events.Drew)
    assert (audience(drew), drew.cards) == ([0], ("spear",))


def test_only_a_seat_s_own_view_holds_its_cards():
    story = Story(hand="spear lantern", players=2).play(Rest(), Buy(("dagger",)))
    onlooker, waiting = RULES.view(story.state, None), RULES.view(story.state, 1)
    assert (onlooker.own, onlooker.turn, waiting.turn) == (None, None, None)
    assert (waiting.own.hand, waiting.own.gained, waiting.own.gold) == (("militia",) * 5, (), 5)


def test_a_waiting_player_sees_their_own_piles_and_nothing_of_the_turn_in_play():
    story = Story(hand="arcane_energy", xp=3, trophies="nixie", players=2).play(Enter())
    waiting = story.state.players[1]
    waiting.hand, waiting.draw, waiting.discard = ["goodberries", "torch"], ["spear"], ["lantern"]
    view = RULES.view(story.state, 1)
    assert (view.own.draw, view.own.discard, view.own.played) == (("spear",), ("lantern",), ())
    assert (view.own.band.hand, view.own.band.committed) == (("torch",), ("goodberries",))
    assert [(seat.xp, seat.trophies) for seat in view.seats] == [(3, ("nixie",)), (0, ())]
