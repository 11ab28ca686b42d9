"""The dungeon's part of Cleanup: refill, restock, the Bearer's march and Legendary's advance."""

import pytest

from tests.engine.classic.printed import CARDS
from tests.engine.classic.story import BEARER, FIREBALLS, SIX, Story, hall_with_bearer
from thunderstone.engine.classic import events
from thunderstone.engine.classic.actions import Banish, Buy, EndTurn, Enter, Rest, Retreat
from thunderstone.engine.classic.state import Ending

SEVEN = [*SIX, "quillik_goblin"]
RATIONS = CARDS["rations"].copies


def kill(story, position):
    story.me.hand = ["fireball"] * 5
    assert story.fight(position).won
    return story.play(EndTurn())


def test_the_hall_shrinks_once_the_deck_is_out():
    story = Story(hall=hall_with_bearer(5), deck="griffin", players=2)
    assert [len(story.pass_turn().hall) for _ in range(3)] == [6, 5, 4]


@pytest.mark.parametrize(
    ("arrival", "restocks"),
    [("nixie", False), ("griffin", False), ("white_dragon", False), ("ogre_warlord", True), (BEARER, True)],
)
def test_level_3_or_the_bearer_restocks_the_market(arrival, restocks):
    story = Story(deck=arrival).play(Rest(), Buy(("rations",)), EndTurn())
    assert story.view.market["rations"] == (RATIONS if restocks else RATIONS - 1)


def test_the_market_is_restocked_once():
    story = Story(deck=f"ogre_warlord ruin {BEARER}")
    stock = [story.play(Rest(), Buy(("rations",)), EndTurn()).view.market["rations"] for _ in range(3)]
    assert stock == [RATIONS, RATIONS - 1, RATIONS - 2]


def test_a_restock_returns_to_the_starting_stock_not_to_every_copy():
    story = Story(deck="ogre_warlord")
    story.state.market, story.state.restock = {"spear": 0}, {"spear": 2}
    assert story.pass_turn().view.market == {"spear": 2}


def test_the_bearer_marches_by_swapping_with_the_monster_in_front():
    story = kill(Story(hand=FIREBALLS, hall=hall_with_bearer(2)), 3)
    assert story.hall == [SIX[0], BEARER, SIX[1], SIX[3], SIX[4], "cave_jelly"]
    assert ([event.position for event in story.logged(events.Marched)], story.casualties) == ([1], [])


def test_a_bearer_that_slid_forward_does_not_also_march():
    assert kill(Story(hall=hall_with_bearer(3)), 0).view.bearer_position == 2


def test_a_lone_player_has_six_turns_after_the_bearer_arrives():
    story = Story(deck=f"{BEARER} cave_jelly*8").pass_turn()
    positions = []
    while story.outcome is None:
        positions.append(story.view.bearer_position)
        kill(story, 4 if positions[-1] == 5 else 5)
    assert (positions, story.view.ending) == ([5, 4, 3, 2, 1, 0], Ending.BEARER_ESCAPED)


class TestLegendary:
    @pytest.mark.parametrize("position", [2, 6])
    def test_a_deep_kill_lets_the_front_monster_escape_and_two_arrive(self, position):
        story = kill(Story(hall=SEVEN, deck="griffin wraith", difficulty="legendary"), position)
        assert (story.casualties, story.hall[5:]) == ([SEVEN[0]], ["griffin", "wraith"])

    def test_a_deep_loss_lets_two_escape(self):
        story = Story(hall=SEVEN, difficulty="legendary")
        story.fight(2)
        assert story.play(EndTurn()).casualties == [SEVEN[2], SEVEN[0]]

    @pytest.mark.parametrize("position", [0, 1])
    def test_a_kill_in_rank_1_holds_the_hall(self, position):
        assert kill(Story(hall=SEVEN, difficulty="legendary"), position).casualties == []

    def test_a_loss_in_rank_1_holds_the_hall(self):
        story = Story(hall=SEVEN, difficulty="legendary")
        story.fight(1)
        assert story.play(EndTurn()).casualties == [SEVEN[1]]

    @pytest.mark.parametrize("turn", [(Rest(), EndTurn()), (Enter(), Retreat())])
    def test_a_rest_or_a_retreat_costs_one_monster_only(self, turn):
        assert Story(hall=SEVEN, difficulty="legendary").play(*turn).casualties == [SEVEN[0]]

    def test_a_banish_from_rank_1_does_not_hold_the_hall(self):
        story = Story(hand="banish", hall=SEVEN, difficulty="legendary").play(Banish("banish", 0))
        assert kill(story, 3).casualties == [SEVEN[1]]

    def test_holding_the_hall_lasts_one_turn(self):
        story = kill(Story(hall=SEVEN, difficulty="legendary"), 0)
        assert kill(story, 3).casualties == [SEVEN[1]]

    @pytest.mark.parametrize(("players", "difficulty"), [(2, "legendary"), (1, "easy"), (1, "hard")])
    def test_other_games_do_not_advance(self, players, difficulty):
        assert kill(Story(players=players, mode="coop", difficulty=difficulty), 3).casualties == []

    def test_the_advance_stands_in_for_the_march(self):
        story = kill(Story(hall=hall_with_bearer(1, 7), difficulty="legendary"), 4)
        assert (story.view.bearer_position, story.outcome) == (0, None)

    def test_the_bearer_marches_when_the_hall_is_held(self):
        story = kill(Story(hall=hall_with_bearer(0, 7), difficulty="legendary"), 1)
        assert story.view.ending is Ending.BEARER_ESCAPED

    def test_the_advance_can_carry_the_bearer_out(self):
        story = kill(Story(hall=hall_with_bearer(0, 7), difficulty="legendary"), 4)
        assert (story.casualties, story.view.ending) == ([BEARER], Ending.BEARER_ESCAPED)
        assert not story.logged(events.Arrived)
