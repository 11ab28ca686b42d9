"""The log tells a move in few words."""

import pytest

from renderers.abyss import log_text
from renderers.i18n import words_for
from tests.renderers.runs import BOOK
from thunderstone.engine.abyss.enums import Status
from thunderstone.engine.abyss.events import Acted, Applied, DamageKind, Drew, Hurt, Played

RAT, AT = "wall_rat", {"turn": 0, "seat": 0}


def hurt(who, lost, absorbed=0, harm=DamageKind.HIT, number=1):
    return Hurt(who=who, harm=harm, lost=lost, absorbed=absorbed, number=number if who else 0, **AT)


@pytest.mark.parametrize(
    ("blows", "told"),
    [
        (
            [hurt(None, 0, 6), hurt(RAT, 3), hurt(None, 3, 3), hurt(RAT, 3, harm=DamageKind.BURN)],
            "you take 3 (after 9 blocked); it takes 6 (3 from Burn)",
        ),
        ([hurt(None, 0, 4), hurt(None, 0, 4)], "you block 8"),
        (
            [hurt(None, 4), hurt(None, 4), hurt(RAT, 2, harm=DamageKind.POISON)],
            "you take 8; it takes 2 (Poison)",
        ),
    ],
)
def test_the_blows_of_an_enemys_move_are_added_up(blows, told):
    assert log_text.log_lines(words_for(), BOOK, [Acted(enemy=RAT, number=1, **AT), *blows]) == [
        f"**Wall Rat**: {told}"
    ]


def test_what_was_blocked_whole_is_not_laid_to_another_source():
    burn = Hurt(who=None, harm=DamageKind.BURN, lost=0, absorbed=4, **AT)
    bleed = Hurt(who=None, harm=DamageKind.BLEED, lost=2, absorbed=0, **AT)
    assert log_text.log_lines(words_for(), BOOK, [burn, bleed]) == ["You take 2 (Bleed, 4 from Burn blocked)"]


def test_a_cards_draws_are_added_up():
    events = [Played(card="strike", slot=0, forced=False, **AT), Drew(count=1, **AT), Drew(count=1, **AT)]
    assert log_text.log_lines(words_for(), BOOK, events) == ["**Strike**: you draw 2"]


def test_blows_stored_before_enemies_had_numbers_stay_apart():
    events = [
        Played(card="strike", slot=0, forced=False, **AT),
        hurt(RAT, 6, number=0),
        hurt(RAT, 6, number=0),
    ]
    assert log_text.log_lines(words_for(), BOOK, events) == ["**Strike**: Wall Rat takes 6 ×2"]


def test_the_gist_of_a_round_keeps_what_befell_the_hero():
    acted = Acted(enemy=RAT, number=1, **AT)
    poisoned, armored = (
        Applied(who=None, status=each, amount=4, **AT) for each in (Status.POISON, Status.ARMOR)
    )
    events = [acted, hurt(None, 6), poisoned, acted, hurt(None, 4), hurt(RAT, 2), armored]
    assert log_text.gists(words_for(), BOOK, events) == [
        "You take 10, get 4 Poison; Wall Rat takes 2",
        "You take 10, get 4 Poison",
        "You take 10",
    ]
