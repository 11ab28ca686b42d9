"""What the pictures and their alt text say."""

import io
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest
from msgspec import structs
from PIL import Image

from renderers.classic.names import name as name_of
from renderers.classic.pictures import (
    card_picture,
    fight_picture,
    hall_picture,
    hand_picture,
    icons,
    lobby_picture,
    village_picture,
)
from renderers.classic.pictures.closeups import closeup_canvas
from renderers.classic.pictures.facts import hero_stats
from renderers.classic.pictures.hall import fight_canvas, fight_height
from renderers.classic.pictures.lobby import lobby_canvas
from renderers.classic.pictures.monsters import monster_tile
from renderers.classic.pictures.village import pile_tile, village_canvas, village_height
from renderers.classic.piles import piles_of
from renderers.i18n import LANGUAGES, Words, words_for
from renderers.kit.drawing import common_icons
from renderers.kit.drawing.canvas import FILES
from renderers.kit.drawing.sprite import RASTERS
from renderers.kit.lettering.labels import Typesetter
from renderers.kit.picture import Nameplate
from tests.engine.classic.story import BEARER, OOZE, SECOND, Story
from tests.renderers.layouts import (
    CATALOGUE,
    EVERY_CARD,
    RULES,
    boxes,
    dealt,
    faults,
    fight,
    hall,
    hand,
    nameplates,
    shopping,
    texts,
    village,
)
from thunderstone.engine.classic.catalogue import effects as fx
from thunderstone.engine.classic.catalogue.scenario import Scenario
from thunderstone.engine.classic.catalogue.schema import Sale
from thunderstone.engine.classic.state import Phase
from thunderstone.engine.classic.view.seat_view import view_of
from thunderstone.engine.game import Offer

WORDS = words_for()
SCRIBE = Typesetter(WORDS)
PLAIN = {"light": 0, "armour": 0, "harm": 0, "heroes": 1, "disease": False, "fire": False, "immune": None}


def pictures(state, players=None, words=WORDS):
    view = RULES.view(state, state.active)
    seated = players or nameplates(state)
    return [hall_picture(view, seated, words), fight_picture(view, words), village_picture(view, words)]


def tuned(state, seat=None, **changes):
    """A view in which some monsters or cards have other numbers, so that tuning the real ones is safe."""

    def changed(entries):
        return {name: structs.replace(entry, **changes.get(name, {})) for name, entry in entries.items()}

    catalogue = structs.replace(
        CATALOGUE, monsters=changed(CATALOGUE.monsters), cards=changed(CATALOGUE.cards)
    )
    return view_of(Scenario(catalogue, state.config), state, seat)


def crowded():
    state = dealt(5, "legendary", "coop")
    state.bearer = "ember_tyrant"
    state.hall = ["eclipse", "young_fire_dragon", "pale_king", "headless_rider", "unchained_abyssal"]
    state.hall += [state.bearer, "rune_golem"]
    state.casualties = ["fire_dragon"] * 12
    state.turn.phase, state.player.hand = Phase.SHOPPING, EVERY_CARD[:25]
    return state


def test_the_hall_reads_from_a_at_the_top_left():
    letters = [
        box for box in boxes(hall(crowded()).parts) if getattr(box.sprite, "text", "") in set("ABCDEFG")
    ]
    in_reading_order = sorted(letters, key=lambda box: (box.top, round(box.left / 100)))
    assert "".join(box.sprite.text for box in in_reading_order) == "ABCDEFG"


@pytest.mark.parametrize(
    ("position", "traits", "expected"),
    [
        (1, {"light": 2, "immune": "magic"}, ["6", "Dark 2", "No Magic"]),
        (2, {"light": 2}, ["6", "Dark 3"]),  # Rank II adds one
        (5, {}, ["6", "Dark 2"]),
        (1, {"armour": 2}, ["8", "incl. Armour 2"]),
        (1, {"disease": True, "harm": 6}, ["6", "Disease", "Harm 6"]),
        (1, {"heroes": 3}, ["6", "Party of 3"]),
    ],
)
def test_a_tile_adds_up_what_its_monster_asks_where_it_stands(position, traits, expected):
    state = dealt(difficulty="hard")  # a Griffin has 5 HP and 3 VP, and one more of each on Hard
    state.hall[position] = "griffin"
    shown = texts(monster_tile(SCRIBE, tuned(state, griffin=PLAIN | traits), position))
    assert shown[1 : 4 + len(expected)] == ["Griffin", "4 VP", *expected, "Needs hero level II"]


@pytest.mark.parametrize(
    ("hand", "monster", "shown", "said"),
    [
        ("dagger torch", OOZE, "With Dagger", "Your hero wins, using Dagger · 2 gold to spend"),
        ("torch", OOZE, "1 damage short", "1 damage short"),
        ("dagger", "doom_outrider", "Needs a party of 2", "Needs a party of 2"),
        ("dagger", "griffin", "Needs hero level II", "Needs hero level II"),
    ],
)
def test_the_picture_and_its_text_say_how_the_hand_fares(hand, monster, shown, said):
    view = Story(hand=hand, hall=[monster]).view
    picture = fight_picture(view, WORDS)
    assert shown in "|".join(texts(fight_canvas(view, WORDS)))
    assert said in picture.text
    assert said in picture.alt


def test_of_two_heroes_a_win_names_the_one_who_leads():
    view = Story(hero="elf", second=("dwarf", 2), hand="spear", hall=["griffin"]).view  # only level II may
    assert "Dwarf + Spear" in texts(fight_canvas(view, WORDS))
    assert "Dwarf wins, using Spear" in fight_picture(view, WORDS).text


@pytest.mark.parametrize("rules", [RULES, SECOND])
@pytest.mark.parametrize("cards", [1, 5, 6, 11])
def test_a_pictures_height_is_known_before_it_is_laid_out(rules, cards):
    given = Story(hand=" ".join(list(CATALOGUE.cards)[:cards]), rules=rules)
    if rules is SECOND:
        given.state.market = dict(islice(given.state.market.items(), 7))
    assert fight_height(given.view) == fight_canvas(given.view, WORDS).height
    assert village_height(given.view) == village_canvas(given.view, WORDS).height


def test_the_bearer_is_named_with_the_viewers_own_ward():
    given = Story(players=2, rules=SECOND)
    given.state.round_scores = (0, 7)  # at 3 points to a Ward, rounded up
    hp = given.view.scenario.monsters[BEARER].hp
    behind, ahead = (texts(fight_canvas(SECOND.view(given.state, seat), WORDS)) for seat in (0, 1))
    assert {"Bearer: Ember Tyrant", f"HP {hp} + Armour 2 + Ward 3 = {hp + 5}", "Dark 2"} <= set(behind)
    assert f"HP {hp} + Armour 2 = {hp + 2}" in ahead


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_monsters_that_have_just_arrived_are_marked(language):
    state, words = crowded(), words_for(language)
    shown = texts(fight(state, words, (2, 6)))
    letters = [each for each in shown if each in set("ABCDEFG") or each == words("picture.hall.new")]
    assert [letters[index - 1] for index, each in enumerate(letters) if len(each) > 1] == ["C", "G"]


def test_only_the_front_monster_is_flagged_with_what_its_escape_costs():
    state = crowded()
    flags = [text for text in texts(hall(state)) if text.startswith("Escapes")]
    assert flags == [f"Escapes on a Rest: −{2 * CATALOGUE.monsters['eclipse'].vp} VP"]


def test_only_a_leader_is_crowned():
    def crowns(state):
        return [getattr(box.sprite, "emblem", None) for box in boxes(hall(state).parts)].count(icons.LEADER)

    state = dealt(3)
    assert crowns(state) == 0
    state.players[1].trophies = ["griffin"]
    assert crowns(state) == 1


@pytest.mark.parametrize("seats", range(1, 6))
@pytest.mark.parametrize("name", ["W" * 32, "龍" * 32, "🐉" * 32, "\ufdfd" * 32, "a\n\u202eb\x00\ud800", ""])
def test_odd_names_stay_in_their_seats_and_in_the_alt_limit(name, seats):
    state = crowded() if seats == 5 else dealt(seats)
    players = [Nameplate(name, "")] * seats
    alt = hall_picture(RULES.view(state, None), players, WORDS).alt
    assert faults(hall(state, players), may_shorten=True) == []
    assert len(alt.encode("utf-16-le")) <= 2 * 1024
    assert alt.isprintable()


def test_a_hand_groups_duplicates_and_shows_a_card_that_joined_the_fight_once():
    state = dealt()
    state.player.hand = ["militia"] * 3 + ["disease", "arcane_energy"]
    before = texts(hand(state))
    assert ({"×3", "No effect"} <= set(before), before.count("Arcane Energy")) == (True, 1)
    state.turn.committed, state.turn.phase = [state.player.hand.pop()], Phase.DUNGEON
    assert texts(hand(state)) == before


def test_an_onlooker_has_no_hand():
    with pytest.raises(ValueError, match="onlooker"):
        hand_picture(RULES.view(dealt(), None), WORDS)


def test_the_market_marks_what_is_too_dear_at_this_turns_prices():
    state = shopping(gold=1)
    state.turn.light_discount = 3
    piles = piles_of(RULES.view(state, 0))
    affordable = {pile.card: pile.price for pile in piles if not pile.too_dear}
    prices = RULES.view(state, 0).turn.prices
    assert affordable == {card: price for card, price in prices.items() if price <= 1}
    assert prices["lantern"] < CATALOGUE.cards["lantern"].sale.cost
    locks = [
        box for box in boxes(village(state).parts) if getattr(box.sprite, "emblem", None) == common_icons.LOCK
    ]
    assert len(locks) == sum(pile.too_dear and pile.stock > 0 for pile in piles)


@pytest.mark.parametrize("seat", [None, 0, 1])
def test_a_closed_market_locks_nothing(seat):
    view = RULES.view(dealt(), seat)
    assert not any(pile.too_dear for pile in piles_of(view))


@pytest.mark.parametrize(
    ("effects", "stock", "expected"),
    [
        (
            (fx.Attack(3), fx.NeedsForce(6)),
            2,
            "Spear|Cost|5|Attack +3|Needs Force 6|2 gold when drawn · +1 XP|2 left",
        ),
        ((fx.Magic(4),), 3, "Spear|Cost|5|Magic +4|Bearer immune|2 gold"),
    ],
)
def test_what_a_pile_says(effects, stock, expected):
    state = shopping(gold=9)
    state.market, state.bearer = {"spear": stock}, "night_sovereign"
    view = tuned(state, 0, spear={"effects": effects, "gold": 2, "sale": Sale("weapons", 3, cost=5, xp=1)})
    assert "|".join(texts(pile_tile(SCRIBE, view.scenario, *piles_of(view)))) == expected


def test_a_market_of_24_piles_is_described_in_full():
    state = shopping(gold=0)
    state.market = dict.fromkeys(list(CATALOGUE.cards)[:24], 12)
    alt = village_picture(RULES.view(state, 0), WORDS).alt
    assert alt.count(" costs ") == 24
    assert len(alt) <= 1024


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_busiest_halls_are_described_to_the_end(language):
    state, words = crowded(), words_for(language)
    state.turn.phase, state.player.hand = Phase.CHOOSING, EVERY_CARD[6:11]
    public, private, _ = pictures(state, words=words)
    assert all(name_of(words, monster) in public.alt for monster in state.hall)
    assert all(name_of(words, thing) in private.alt for thing in (*state.hall, *state.player.hand))
    assert "Eve" in public.alt
    assert "**" not in public.alt + private.alt


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("offered", [4, 8, 10])
def test_the_lobby_names_the_bearer_the_village_the_heroes_and_who_took_them(offered, language):
    state, words = dealt(), words_for(language)
    scenario, offer = (
        RULES.scenario(state.config),
        Offer(tuple(CATALOGUE.heroes)[:offered], 1, state.bearer, ("spear",)),
    )
    taken = {offer.choices[1]: Nameplate("Ada", "ada")}
    shown, alt = (
        texts(lobby_canvas(scenario, offer, taken, words)),
        lobby_picture(scenario, offer, taken, words).alt,
    )
    names = [name_of(words, thing) for thing in ("spear", *offer.choices)]
    assert shown.index(names[2]) < shown.index("Ada") < shown.index(names[3])
    assert all(name in shown and name in alt for name in [*names, "Ada"])
    assert name_of(words, state.bearer) in shown[0]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_card_up_close_is_named_and_described(language):
    scenario, words = RULES.scenario(dealt().config), words_for(language)
    for thing in (*EVERY_CARD, *CATALOGUE.heroes):
        assert name_of(words, thing) in texts(closeup_canvas(scenario, thing, words))
        assert card_picture(scenario, thing, words).alt.startswith(name_of(words, thing))


def test_a_hero_up_close_has_all_three_levels():
    scenario = RULES.scenario(dealt().config)
    shown = texts(closeup_canvas(scenario, "elf", WORDS))
    levels = CATALOGUE.heroes["elf"].levels
    stats = [f"{stat.title()} {amount}" for level in levels for stat, amount in hero_stats(level).items()]
    assert [text for text in shown if text in stats] == stats
    assert "III · Magic 3" in card_picture(scenario, "elf", WORDS).alt


def test_every_word_comes_from_the_locale():
    templates = {
        key: text if key.startswith("join.") else "雷霆之石" if key.startswith("classic.name.") else "雷霆"
        for key, text in WORDS.templates.items()
    }
    words, state = Words("zh-TW", templates), shopping(gold=3)
    state.player.hand = EVERY_CARD[:25]
    for scene in (hall(state, [Nameplate("龍", "")], words), hand(state, words), village(state, words)):
        assert not any(character.islower() for text in texts(scene) for character in text)


def test_the_same_view_gives_the_same_bytes_from_cold_caches_and_many_threads():
    state = dealt()
    state.market = dict(islice(state.market.items(), 4))
    expected = [picture.draw() for picture in pictures(state)]
    FILES.clear()
    for cache in RASTERS:
        cache.clear()
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda picture: picture.draw(), pictures(state) * 2)) == expected * 2


def test_the_busiest_hall_is_a_small_jpeg_as_wide_as_a_phone_shows():
    file = pictures(crowded())[0].draw()
    image = Image.open(io.BytesIO(file))
    assert (image.format, image.width) == ("JPEG", 912)
    assert len(file) <= 150_000
