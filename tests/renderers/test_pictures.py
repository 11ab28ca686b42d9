"""What the three pictures say, and that all of it can be read."""

import io
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest
from msgspec import structs
from PIL import Image

from renderers.classic.pictures import hall_picture, hand_picture, symbols, village_picture
from renderers.classic.pictures.cards import market_pile
from renderers.classic.pictures.facts import all_in, piles_of
from renderers.classic.pictures.hall import hall_scene
from renderers.classic.pictures.hand import hand_scene
from renderers.classic.pictures.monsters import WIDE, monster_tile
from renderers.classic.pictures.village import village_scene
from renderers.kit.picture import Nameplate
from renderers.kit.plates import Plate
from renderers.kit.scene import FILES
from renderers.kit.sprite import RASTERS
from renderers.kit.text import Scribe
from renderers.kit.words import Words, words_for
from tests.renderers.layouts import CATALOGUE, RULES, boxes, dealt, faults, nameplates, played_out, texts
from thunderstone.engine.classic.scenario import Resident, Scenario
from thunderstone.engine.classic.state import Ending, Phase
from thunderstone.engine.classic.view import view_of

WORDS = words_for()
SCRIBE = Scribe(WORDS)
EVERY_CARD = [*CATALOGUE.cards, *CATALOGUE.monsters]


def hall(state, players=None, words=WORDS):
    return hall_scene(RULES.view(state, None), players or nameplates(state), words)


def hand(state, words=WORDS):
    view = RULES.view(state, state.active)
    return hand_scene(view, view.own, words)


def village(state, words=WORDS):
    return village_scene(RULES.view(state, state.active), words)


def pictures(state, players=None, words=WORDS):
    view = RULES.view(state, state.active)
    seated = players or nameplates(state)
    return [hall_picture(view, seated, words), hand_picture(view, words), village_picture(view, words)]


def shopping(gold):
    state = dealt(1)
    state.turn.phase, state.player.hand = Phase.SHOPPING, ["torch"] * gold
    return state


def crowded():
    state = dealt(5, "legendary", "coop")
    state.bearer = "ember_tyrant"
    state.hall = ["eclipse", "young_fire_dragon", "pale_king", "headless_rider", "unchained_abyssal"]
    state.hall += [state.bearer, "rune_golem"]
    state.casualties = ["fire_dragon"] * 12
    state.turn.phase, state.player.hand = Phase.SHOPPING, EVERY_CARD[:25]
    return state


@pytest.mark.parametrize(
    ("players", "difficulty", "mode"),
    [
        (1, "legendary", "coop"),
        (2, "easy", "competitive"),
        (3, "hard", "coop"),
        (4, "normal", "competitive"),
        (5, "legendary", "coop"),
    ],
)
def test_a_whole_game_is_legible(players, difficulty, mode):
    states = list(played_out(dealt(players, difficulty, mode)))
    for state in [*states[::9], states[-1]]:
        assert faults(hall(state)) + faults(hand(state)) + faults(village(state)) == []
        assert all(0 < len(picture.alt) <= 1024 for picture in pictures(state))


@pytest.mark.parametrize("difficulty", ["normal", "legendary"])
def test_every_monster_is_legible_in_every_position(difficulty):
    state = dealt(2, difficulty, "coop")
    for monster in CATALOGUE.monsters:
        state.hall = [monster] * len(state.hall)
        assert faults(hall(state)) == []


@pytest.mark.parametrize("position", range(7))
def test_the_bearer_is_the_one_blue_tile(position):
    state = crowded()
    state.hall.remove(state.bearer)
    state.hall.insert(position, state.bearer)
    scene = hall(state)
    leaves = list(boxes(scene.parts))
    (blue,) = [
        box for box in leaves if isinstance(box.sprite, Plate) and box.sprite.top == symbols.STONE_BLUE
    ]
    inside = {getattr(box.sprite, "text", "") for box in leaves if blue.meets(box)}
    assert {"ABCDEFG"[position], "Ember Tyrant", "THE STONE", "Fire", "Armour 1", "Ward 1"} <= inside
    assert ("Escapes next: all lose" in texts(scene)) == (position == 0)
    assert faults(scene) == []


@pytest.mark.parametrize(
    ("monster", "expected"),
    [
        ("eclipse", ["Eclipse", "A", "8", "2", "7", "No magic", "Harm 6"]),
        ("rune_golem", ["Rune Golem", "A", "6", "7", "No weapons", "Armour 1"]),
        ("rot_sludge", ["Rot Sludge", "A", "4", "3", "Disease"]),
        ("doom_champion", ["Doom Champion", "A", "10", "9", "3 heroes"]),
        ("griffin", ["Griffin", "A", "6", "4", "Enchanted"]),
    ],
)
def test_a_tile_has_the_difficultys_numbers_and_every_trait(monster, expected):
    state = dealt(difficulty="hard")
    state.hall[0] = monster
    assert texts(monster_tile(SCRIBE, RULES.view(state, None), 0, WIDE)) == expected


@pytest.mark.parametrize(("monster", "level"), [("nixie", 1), ("wraith", 2), ("ruin", 3), ("eclipse", 0)])
def test_a_tile_has_a_pip_for_each_level(monster, level):
    state = dealt()
    state.hall[0] = monster
    tile = monster_tile(SCRIBE, RULES.view(state, None), 0, WIDE)
    signs = [getattr(box.sprite, "emblem", None) for box in boxes(tile.parts)]
    assert (signs.count(symbols.PIP), symbols.ROAMER in signs) == (level, level == 0)


def test_too_many_traits_for_words_become_signs():
    state = dealt(1)
    horror = structs.replace(
        CATALOGUE.monsters["ember_tyrant"], harm=7, heroes=3, disease=True, immune="magic"
    )
    catalogue = structs.replace(CATALOGUE, monsters={**CATALOGUE.monsters, "horror": horror})
    state.hall[0] = "horror"
    view = view_of(Scenario(catalogue, state.config), state, None)
    assert texts(monster_tile(SCRIBE, view, 0, WIDE))[-4:] == ["1", "2", "7", "3"]
    assert faults(hall_scene(view, nameplates(state), WORDS)) == []


def test_only_the_front_monster_is_flagged_with_what_its_escape_costs():
    state = crowded()
    shown = texts(hall(state))
    assert [text for text in shown if text.startswith("Escapes")] == ["Escapes next: −12 VP"]
    assert {"Escaped: 12", "−168 VP", "−168", "Round 1", f"Deck {len(state.deck)}"} <= set(shown)


@pytest.mark.parametrize("monsters", range(8))
def test_a_hall_that_is_running_out_shows_its_gaps(monsters):
    state = crowded()
    state.hall, state.deck = state.hall[:monsters], []
    assert texts(hall(state)).count("Empty") == 7 - monsters
    assert faults(hall(state)) == []


@pytest.mark.parametrize("ending", Ending)
def test_a_finished_hall_says_how_it_ended_and_marks_only_winners(ending):
    state = dealt(3, mode="coop")
    state.ending, state.turns_played = ending, 30
    state.player.trophies = ["fire_dragon"] * 20
    scene = hall(state)
    signs = [getattr(box.sprite, "emblem", None) for box in boxes(scene.parts)]
    assert WORDS(f"picture.ending.{ending}") in texts(scene)
    assert not any(text.startswith("Escapes") for text in texts(scene))
    assert (signs.count(symbols.WINNER), signs.count(symbols.TO_PLAY)) == (3 * (ending is Ending.VICTORY), 0)
    assert faults(scene) == []


def test_the_hall_is_the_same_for_every_viewer():
    for state in islice(played_out(dealt(3)), 0, 60, 7):
        views = [RULES.view(state, seat) for seat in (None, 0, 1, 2)]
        assert len({hall_scene(view, nameplates(state), WORDS) for view in views}) == 1
        assert len({hall_picture(view, nameplates(state), WORDS).alt for view in views}) == 1


@pytest.mark.parametrize("seats", range(1, 6))
@pytest.mark.parametrize("name", ["W" * 32, "龍" * 32, "🐉" * 32, "\ufdfd" * 32, "a\n\u202eb\x00\ud800", ""])
def test_odd_names_stay_in_their_seats_and_in_the_alt_limit(name, seats):
    state = crowded() if seats == 5 else dealt(seats)
    players = [Nameplate(name, "")] * seats
    alt = hall_picture(RULES.view(state, None), players, WORDS).alt
    assert faults(hall(state, players), may_shorten=True) == []
    assert len(alt.encode("utf-16-le")) <= 2 * 1024
    assert alt.isprintable()


@pytest.mark.parametrize("different", [1, 4, 5, 6, 10, 25])
def test_every_card_is_legible_in_hands_of_every_size(different):
    state = shopping(gold=0)  # after the fight, so that the view has no parties to try
    for first in range(0, len(EVERY_CARD), different):
        state.player.hand = EVERY_CARD[first : first + different] * 2
        assert faults(hand(state)) == []


@pytest.mark.parametrize("hero", CATALOGUE.heroes)
def test_every_hero_is_legible_alone_and_in_company(hero):
    for players in (1, 3, 5):
        state = dealt(players)
        state.player.snuffed, state.player.xp = 1, 12
        for level in (1, 2, 3):
            state.player.heroes[0] = Resident(hero, level)
            assert faults(hand(state)) + faults(hall(state)) == []


def test_a_hand_groups_duplicates_and_is_only_as_tall_as_it_needs():
    state = dealt()
    heights = []
    for cards in ([], ["militia"] * 3 + ["disease", "griffin"], EVERY_CARD[:5], EVERY_CARD[:6]):
        state.player.hand = cards
        heights.append(hand(state).wall.height)
        shown = texts(hand(state))
        assert ("No cards in hand" in shown) == (not cards)
        assert ({"×3", "No effect", "3 VP"} <= set(shown)) == ("griffin" in cards)
    assert heights[0] < heights[1] <= heights[2] < 250 < heights[3]


def test_totals_follow_the_leader_who_can_lift_the_hammer():
    state = dealt(3)
    state.player.heroes = [Resident("loredan", 2), Resident("dwarf", 1)]
    state.player.hand, state.player.snuffed = ["warhammer", "fireball", "militia"], 1
    view = RULES.view(state, state.active)
    totals = {"attack": 5, "magic": 3, "light": 1, "force": 6, "heroes": 2}
    assert all_in(view.scenario, view.own) == (Resident("dwarf", 1), totals)
    assert "5 Attack 3 Magic 1 Light 6 Force 2 Heroes 3 Gold" in " ".join(texts(hand(state)))


def test_a_card_that_committed_itself_is_shown_once():
    state = dealt()
    state.player.hand = ["arcane_energy"]
    before = texts(hand(state))
    state.player.hand, state.turn.committed, state.turn.phase = [], ["arcane_energy"], Phase.DUNGEON
    after = texts(hand(state))
    assert (before.count("Arcane Energy"), "Played" in before) == (1, False)
    assert (after.count("Arcane Energy"), "Played" in after) == (1, True)


def test_an_onlooker_has_no_hand():
    with pytest.raises(ValueError, match="onlooker"):
        hand_picture(RULES.view(dealt(), None), WORDS)


def test_the_market_marks_what_is_too_dear_at_this_turns_prices():
    state = shopping(gold=1)
    state.turn.light_discount = 3
    piles = piles_of(RULES.view(state, 0))
    affordable = {pile.card: pile.price for pile in piles if not pile.too_dear}
    assert affordable == {"dagger": 1, "rations": 0, "lantern": 0, "lightstone_gem": 1}
    locks = [
        box for box in boxes(village(state).parts) if getattr(box.sprite, "emblem", None) == symbols.LOCK
    ]
    assert len(locks) == sum(pile.too_dear and pile.stock > 0 for pile in piles)
    assert "Your Gold" in texts(village(state))


@pytest.mark.parametrize("seat", [None, 0, 1])
def test_a_closed_market_shows_no_gold_and_locks_nothing(seat):
    view = RULES.view(dealt(), seat)
    assert "Your Gold" not in texts(village_scene(view, WORDS))
    assert not any(pile.too_dear for pile in piles_of(view))


@pytest.mark.parametrize(
    ("card", "stock", "expected"),
    [
        ("warhammer", 2, ["Warhammer", "Needs Force 6", "5", "×2", "+3", "+2"]),
        ("trainer", 3, ["Trainer", "Rest: +2 XP", "3", "×3", "+1", "+2"]),
        ("spear", 0, ["Spear", "Weapon", "SOLD OUT"]),
    ],
)
def test_what_a_pile_says(card, stock, expected):
    state = shopping(gold=9)
    state.market = {card: stock}
    view = RULES.view(state, 0)
    assert texts(market_pile(SCRIBE, view.scenario, *piles_of(view))) == expected


def test_a_market_of_24_piles_is_legible_and_described_in_full():
    state = shopping(gold=0)
    state.market = dict.fromkeys([*state.market, "hero_card_3", "torch"], 12)
    alt = village_picture(RULES.view(state, 0), WORDS).alt
    assert faults(village(state)) == []
    assert alt.count(" costs ") == 24
    assert len(alt) <= 1024


def test_alt_text_says_what_is_pictured():
    state = crowded()
    state.active, state.players[0].hand, state.market["spear"] = 0, ["torch", "torch", "disease"], 0
    of_hall, of_hand, of_village = (picture.alt for picture in pictures(state))
    assert "A, Rank I: Eclipse, Roamer, HP 9, VP 6, Light 2, No magic, Harm 6." in of_hall
    assert "F, Rank III: Ember Tyrant, holds the Stone, Level 3" in of_hall
    assert "Ada to play." in of_hall
    assert of_hall.endswith("net −168.")
    assert of_hand.startswith("Your hand: Torch ×2, Disease. You have 2 Gold.")
    assert "Spear is sold out." in of_village


def test_every_word_comes_from_the_locale_and_chinese_fits():
    templates = {
        key: text if key.startswith("join.") else "雷霆之石" if key.startswith("classic.name.") else "雷霆"
        for key, text in WORDS.templates.items()
    }
    words, state = Words("zh-TW", templates), shopping(gold=3)
    state.player.hand = EVERY_CARD[:25]
    for scene in (hall(state, [Nameplate("龍", "")], words), hand(state, words), village(state, words)):
        assert faults(scene) == []
        assert not any(character.islower() for text in texts(scene) for character in text)


def test_the_same_view_gives_the_same_bytes_from_cold_caches_and_many_threads():
    state = dealt()
    state.market = dict(islice(state.market.items(), 4))
    expected = [picture.draw() for picture in pictures(state)]
    FILES.clear()
    RASTERS.clear()
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda picture: picture.draw(), pictures(state) * 2)) == expected * 2


def test_the_busiest_hall_is_a_small_webp_at_three_times_a_phones_width():
    file = pictures(crowded())[0].draw()
    image = Image.open(io.BytesIO(file))
    assert (image.format, image.width) == ("WEBP", 1140)
    assert len(file) <= 150_000
