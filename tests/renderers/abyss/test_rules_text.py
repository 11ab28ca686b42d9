"""Rules text says what the data does."""

import re

import pytest
from msgspec import Struct, structs

from cogs.kit.limits import OPTION_TEXT
from renderers.abyss import rules_text
from renderers.i18n import LANGUAGES, words_for
from renderers.tables.refusal_text import refusal_key
from tests.engine.abyss.printed import SHIPPED
from thunderstone.engine.abyss.catalogue import effects as fx
from thunderstone.engine.abyss.enums import Counter, Kind, Moment, Node, Resource, Status, Target, upgraded
from thunderstone.engine.abyss.refusals import Illegal, Unavailable

BOOK, CATALOGUE = SHIPPED.book, SHIPPED.catalogue
ENGLISH, SIMPLIFIED = words_for(), words_for("zh-CN")


@pytest.mark.parametrize(
    ("card", "english", "simplified"),
    [
        ("heavy_blow+", "Deal 11 damage. Apply 1 Weak.", "造成 11 点伤害。给予 1 层虚弱。"),
        (
            "block_master",
            "Gain 10 Block. Next turn, draw 1 card.",
            "获得 10 点格挡。下回合开始时，抽 1 张牌。",
        ),
        ("restore_sanity+", "Restore 5 Sanity. Draw 1 card.", "恢复 5 点理智。抽 1 张牌。"),
        ("combo_master", "Whenever you play an Attack, gain 1 Combo.", "每当你打出攻击牌，获得 1 点连击。"),
        (
            "final_combo+",
            "Deal X×4 damage. Spends all your energy and Combo as X.",
            "造成 X×4 点伤害。花费所有能量与连击作为 X。",
        ),
        (
            "sanity_collapse",
            "If your Sanity is below 10, your Spells deal double damage.",
            "若你的理智低于 10，你的法术伤害加倍。",
        ),
    ],
)
def test_the_sample_cards(card, english, simplified):
    assert rules_text.card_text(ENGLISH, BOOK, card) == english
    assert rules_text.card_text(SIMPLIFIED, BOOK, card) == simplified


@pytest.mark.parametrize(
    ("effects", "text"),
    [
        ([fx.Block(amount=4), fx.Apply(Status.ARMOR, Target.SELF, amount=2)], "Gain 4 Block and 2 Armor."),
        ([fx.Gain(Resource.COMBO, amount=-10)], "Lose all your Combo."),
        ([fx.Discard(amount=10)], "Discard your hand."),
        ([fx.Summon(1, amount=2)] * 2, "Summon a Minion with 2 attack and 1 HP, twice."),
        ([fx.Draw(per=fx.Per(Counter.MINIONS, every=2))], "Draw 1 card for every 2 Minions you have."),
        (
            [fx.Hit(2, amount=3, per=fx.Per(Counter.POISON, on_target=True))],
            "Deal 3 damage twice, each hit +1 for each Poison on the target.",
        ),
        (
            [
                fx.Attach(
                    fx.Trigger(Moment.CARD_PLAYED, (fx.Draw(amount=2),), fx.CardIs(Kind.SKILL)), once=True
                )
            ],
            "The next time you play a Skill, draw 2 cards.",
        ),
    ],
)
def test_effects_read_as_a_person_would_put_them(effects, text):
    assert rules_text.effects_text(ENGLISH, BOOK, effects) == text


def amounts(part):
    """Those above 1, which no wording spells out, and below the sizes that mean "all"."""
    if isinstance(part, tuple):
        return {amount for each in part for amount in amounts(each)}
    if not isinstance(part, Struct):
        return set()
    means_all = isinstance(part, fx.Gain | fx.Discard) and abs(part.amount) >= 9
    own = {abs(getattr(part, field, 0)) for field in ("amount", "rite", "hp", "every")} - {0, 1}
    return (set() if means_all else own) | amounts(structs.astuple(part))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_text_holds_its_numbers_and_is_one_clean_language(language):
    words = words_for(language)
    texts = [
        *((rules_text.card_text(words, BOOK, key), each) for key, each in BOOK.cards.items()),
        *((rules_text.relic_text(words, BOOK, key), each) for key, each in CATALOGUE.relics.items()),
        *((rules_text.talent_text(words, BOOK, key), each) for key, each in CATALOGUE.talents.items()),
        *(
            (rules_text.effects_text(words, BOOK, each), each)
            for event in CATALOGUE.events.values()
            for each in event.choices.values()
        ),
        *(
            (rules_text.move_text(words, BOOK, each), each)
            for enemy in CATALOGUE.enemies.values()
            for each in enemy.moves
        ),
        *(
            (rules_text.passive_text(words, BOOK, key), each.triggers)
            for key, each in CATALOGUE.enemies.items()
            if each.triggers
        ),
    ]
    stray = r"[_{}A-WYZa-z]|[一-鿿] [一-鿿]" if language.startswith("zh") else r"[_{}]|  |^[a-z]"
    for text, data in texts:
        assert text.endswith((".", "。"))
        assert not re.search(stray, text), text
        assert amounts(data) <= set(map(int, re.findall(r"\d+", text))), text


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_card_fits_an_option_of_a_menu_even_after_an_upgrades_arrow(language):
    texts = [rules_text.card_text(words_for(language), BOOK, card) for card in BOOK.cards]
    assert [text for text in texts if len(f"→ {text}") > OPTION_TEXT] == []


def test_every_upgrade_shows():
    def printed(card):
        return rules_text.cost_text(BOOK, card), rules_text.card_text(ENGLISH, BOOK, card)

    upgradable = [card for card in CATALOGUE.cards if upgraded(card) in BOOK.cards]
    assert [card for card in upgradable if printed(card) == printed(upgraded(card))] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_whatever_a_new_card_may_use_has_its_own_words(language):
    conditions = [
        *(kind(counter, value) for kind in (fx.Below, fx.AtLeast) for counter in Counter for value in (1, 3)),
        *map(fx.CardIs, Kind),
        *map(fx.NodeIs, Node),
    ]
    effects = [
        *(fx.Draw(amount=1, when=each) for each in conditions),
        *(fx.Block(per=fx.Per(counter, every=2)) for counter in Counter),
        *(fx.Hit(amount=2, to=to) for to in Target if to is not Target.SELF),  # which is refused
        *(fx.LoseHp(amount=2, to=to) for to in Target),
        *(fx.Apply(Status.WEAK, to, amount=amount) for to in Target for amount in (1, -1)),
        *(fx.Attach(fx.Trigger(moment, (fx.Heal(amount=1),))) for moment in Moment),
        *(
            fx.Remove(pick, among)
            for pick in (fx.Pick.CHOSEN, fx.Pick.OLDEST)
            for among in fx.Among
            if among != "strike"
        ),
    ]
    for wording in (rules_text.effects_text, rules_text.move_text):
        texts = [wording(words_for(language), BOOK, [effect]) for effect in effects]
        assert len(set(texts)) == len(effects)


def test_every_refusal_is_worded():
    assert [why for why in Unavailable if refusal_key(Illegal(why).refusal()) not in ENGLISH] == []


def test_an_enemys_move_keeps_its_two_numbers_apart():
    move = [fx.Hit(4, amount=6), fx.Apply(Status.WEAK, amount=1)]
    assert rules_text.move_text(ENGLISH, BOOK, move) == "Attacks 4 times for 6 and gives you 1 Weak."
