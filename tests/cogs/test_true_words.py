"""Positions in which a screen could easily say what is not so."""

import pytest

from cogs.classic.screens.context import ClassicVerb
from cogs.game_screens import ChosenAction
from cogs.kit.controls import Control
from cogs.kit.screen import Menu, Row, without_pictures
from renderers.classic import log_text, result_text, status_text
from renderers.classic.pictures.hall import hall_canvas
from renderers.i18n import words_for
from renderers.tables.refusal_text import word_refusal
from tests.cogs.positions import SCREENS, WORDS, sight_of
from tests.engine.classic.story import BEARER, FIREBALLS, OOZE, SIX, Story, hall_with_bearer
from tests.renderers.layouts import nameplates, texts
from thunderstone.engine.classic.actions import EndTurn, Enter, Fight, Rest, Use
from thunderstone.engine.classic.state import Ending


def table_view(given, seat=None):
    return sight_of(given.state, given.events, seat, given.rules)


def panel(given, words=WORDS):
    return SCREENS.panel(table_view(given), words)


def answer(given, verb, arg="", seat=None):
    return SCREENS.answer(table_view(given, seat), WORDS, Control(1, verb, arg), ())


def text(screen):
    """All that it says with pictures off, on its buttons too."""
    labels = [each.label for block in screen if isinstance(block, Row) for each in block.buttons]
    return "\n".join([*(block for block in without_pictures(screen) if isinstance(block, str)), *labels])


def choices(given):
    return {each.value: each for block in panel(given) if isinstance(block, Menu) for each in block.choices}


def banishable(given):
    return [int(value[-1]) for value in choices(given) if value.startswith("banish.")]


def test_pawning_a_lantern_from_the_hand_says_that_gold_falls():
    given = Story(hand="pawnbroker lantern*2").play(Story().attack(0, ""))
    before = given.gold  # the Pawnbroker gives 1 and a Lantern 3; the sale brings 2
    label = choices(given)["use.pawnbroker.lantern"].label
    assert label == f"Pawnbroker: destroy Lantern · leaves {before - 2} gold"


def test_a_barkeeps_card_costs_its_gold_and_the_other_villagers():
    choice = choices(Story(hand="barkeep trainer lantern").play(Rest()))["use.barkeep.spear"]
    assert choice.label.startswith("Spear · leaves 4 gold")
    assert choice.description.startswith("Gives up using Trainer.")


def test_a_second_pawnbroker_is_given_up_after_a_fight_and_the_refusal_says_why():
    given = Story(hand="pawnbroker*2 torch*2").play(Story().attack(0, ""))
    assert choices(given)["use.pawnbroker.torch"].description == "Gives up using Pawnbroker."
    refusal = given.play(Use("pawnbroker", "torch")).refusal(Use("pawnbroker", "torch"))
    assert "once after a fight" in word_refusal(WORDS, refusal, SCREENS.name)


def test_a_second_barkeep_is_not_given_up():
    assert "Gives up" not in choices(Story(hand="barkeep*2").play(Rest()))["use.barkeep.spear"].description


def test_a_trainer_gives_up_a_town_guards_offer():
    offered = choices(Story(hand="town_guard trainer").play(Rest(), Use("town_guard")))
    assert offered["use.trainer.militia"].description.startswith("Gives up the offer to draw 3.")
    assert "Gives up" not in offered["discard.militia"].description


def test_a_discard_promises_only_the_cards_that_are_left():
    given = Story(hand="town_guard", draw="militia*3").play(Rest(), Use("town_guard"))
    assert choices(given)["discard.militia"].label.startswith("Discard Militia to draw 1 ")


@pytest.mark.parametrize(
    ("hall", "players", "offered"),
    [
        (SIX, 1, [0, 1, 2, 3, 4]),
        ([*SIX[:4], OOZE, OOZE], 1, [0, 1, 2, 3]),
        (hall_with_bearer(5), 2, [0, 1, 2, 3, 4]),
        (hall_with_bearer(5), 1, [0, 1, 2, 3, 4, 5]),  # alone, that keeps it from marching
    ],
)
def test_banish_is_offered_only_where_it_changes_something(hall, players, offered):
    assert banishable(Story(hand="banish", hall=hall, players=players)) == offered


def test_a_typed_banish_that_moves_nothing_is_asked_about():
    assert "leave the hall as it is" in text(answer(Story(hand="banish"), ClassicVerb.DO, "banish.banish.5"))


def test_the_only_move_is_not_asked_about_though_it_loses_the_game():
    alone = Story(hand="militia", hall=BEARER, deck="")
    assert isinstance(answer(alone, ClassicVerb.DO, "rest"), ChosenAction)
    assert isinstance(answer(alone.play(Enter()), ClassicVerb.DO, "retreat"), ChosenAction)


@pytest.mark.parametrize(("hand", "hall"), [("militia", f"{BEARER} {OOZE}"), ("goodberries", BEARER)])
def test_losing_the_game_is_asked_about_while_a_fight_or_a_draw_is_left(hand, hall):
    assert "Are you sure?" in text(answer(Story(hand=hand, hall=hall, deck=""), ClassicVerb.DO, "rest"))


@pytest.mark.parametrize(("difficulty", "cost"), [("easy", "−1 VP"), ("legendary", "−4 VP")])
def test_an_escape_has_one_price_before_and_after(difficulty, cost):
    given = Story(hall=["nixie", *SIX[:5]], players=2, difficulty=difficulty)  # a Nixie is worth 2 VP
    assert f"A escapes, all {cost}" in text(panel(given))
    assert f"Nixie escaped ({cost} for all)" in text(panel(given.pass_turn()))


def test_a_panel_with_no_room_for_the_recap_still_says_what_escapes_cost():
    given = Story(hall=["nixie", *SIX[:5]], players=2)  # a Nixie is worth 2 VP
    given.state.active = 1
    given.pass_turn()
    crowded = SCREENS.panel(table_view(given), WORDS, note="A long note.\n" * 20)
    assert "A monster escaped: −2 VP for all." in crowded[0]


def test_a_panel_with_no_room_for_the_recap_still_says_that_the_bearer_has_come():
    given = Story(players=2)
    given.state.active, given.state.deck = 1, [BEARER]
    crowded = SCREENS.panel(table_view(given.pass_turn()), WORDS, note="A long note.\n" * 20)
    assert "The Bearer has entered the hall!" in crowded[0]


def test_a_crowded_panel_names_the_card_that_was_drawn():
    given = Story(hand="arcane_energy militia*4", draw="torch*5").play(Enter())
    assert "Drew Torch." in SCREENS.panel(table_view(given), WORDS, note="A long note.\n" * 20)[0]


def test_a_win_that_loses_the_game_says_so_without_the_picture():
    given = Story(hand=FIREBALLS, hall=hall_with_bearer(0), casualties="griffin*9")
    assert "Loses you the game" in text(panel(given))


def test_a_plan_marks_the_cards_that_its_gold_would_not_buy():
    waiting = Story(players=2)
    screen = answer(waiting, ClassicVerb.PLAN, seat=1)
    buys = [block for block in screen if isinstance(block, Menu)][-1]
    gold = int(buys.placeholder.rstrip(")").split()[-1])
    marked = {each.value: each.description.startswith("Too dear") for each in buys.choices}
    assert marked == {card: waiting.view.scenario.cards[card].cost > gold for card in marked}
    assert set(marked.values()) == {True, False}


def test_a_panel_names_the_antidote_that_played_itself():
    given = Story(draw="antidote militia*9").pass_turn()
    assert "Antidote played itself, and drew a card." in text(panel(given))


def test_an_old_escape_whose_rounded_cost_cannot_be_known_is_given_none():
    given = Story(casualties=OOZE, difficulty="easy").pass_turn()  # the first cost 0, and the second 1
    assert log_text.tell(WORDS, given.view, given.events)[0].text.startswith("Grey Ooze escaped.")
    assert "escaped (−1 VP)" in log_text.tell(WORDS, given.view, given.events, are_latest=True)[0].text


@pytest.mark.parametrize(
    ("deck", "in_text", "in_picture"),
    [
        (45, "It comes after 35–44 more monsters", "comes after 35–44 more monsters"),
        (10, "It comes after 0–9 more monsters", "comes after 0–9 more monsters"),
    ],
)
def test_the_text_and_the_picture_count_down_alike(deck, in_text, in_picture):
    given = Story(players=3, deck=f"{OOZE}*{deck - 1}")  # and the Bearer, among the last 10
    assert in_text in status_text.bearer_timing(WORDS, given.view)
    assert in_picture in texts(hall_canvas(given.view, nameplates(given.state), WORDS))


def test_a_bearer_that_has_just_moved_up_to_a_does_not_escape_this_turn():
    given = Story(hand=FIREBALLS, hall=hall_with_bearer(1)).play(Fight(0))
    assert "The Bearer is at A and can escape next turn" in text(panel(given))
    assert "escapes this turn" in text(panel(given.play(EndTurn())))


def test_a_waiting_hand_is_worth_what_its_turn_begins_with():
    given = Story(players=2, difficulty="easy")
    given.state.players[1].robbed = 2  # five Militia give 5, and Easy 1 more
    assert "Your next hand gives 4 gold" in text(SCREENS.panel(table_view(given, 1), WORDS))
    assert given.pass_turn().gold == 4


def test_without_pictures_the_text_has_levels_and_the_heroes_numbers():
    given = Story(hall=[OOZE, "griffin", "white_dragon", BEARER])
    lines = [line for line in text(answer(given, ClassicVerb.HALL)).splitlines() if "XP," in line]
    assert [line.split(" · ")[-2] for line in lines] == ["Level 1", "Level 2", "Roamer", "Level 3"]
    assert "Dwarf I · Attack 2, Force 6" in text(answer(given, ClassicVerb.DECK))


def test_chinese_has_one_word_for_escapes_in_the_score_the_log_and_the_picture():
    given, words = Story().pass_turn(), words_for("zh-TW")
    shown = text(panel(given, words))
    assert "灰泥怪逃脫（−1 VP）" in shown
    assert "0 VP − 逃脫 1" in status_text.score_explained(words, given.view)[0]
    assert "休養就逃脫：−1 VP" in texts(
        hall_canvas(given.rules.view(given.state, None), nameplates(given.state), words)
    )


def test_equal_scores_share_a_place_in_rows_that_are_no_markdown_list():
    given = Story(players=4, trophies="griffin")
    for rival in given.state.players[2:]:
        rival.trophies = [OOZE]
    given.state.ending = Ending.BEARER_ESCAPED
    rows = result_text.ranking(WORDS, given.view, list("ABCD"))[:4]
    assert [row[:4] for row in rows] == ["#1 A", "#2 C", "#2 D", "#4 B"]


@pytest.mark.parametrize(("position", "told"), [(1, "next turn"), (2, "in 2 turns"), (3, "in 3 turns")])
def test_the_bearers_countdown_skips_no_number(position, told):
    assert f"can escape {told}" in text(panel(Story(hall=hall_with_bearer(position))))
