"""What the Abyss's pictures and their alt text say. Only numbers that the rules fix are written out."""

import io

import pytest
from msgspec import structs
from PIL import Image

from renderers.abyss.names import card_name, name
from renderers.abyss.pictures import (
    card_picture,
    enemy_picture,
    heroes_picture,
    icons,
    map_picture,
    relic_picture,
    run_canvas,
    run_picture,
)
from renderers.abyss.pictures.act_map import PathLine
from renderers.abyss.pictures.emblems import card_emblem, emblem_of, emblems
from renderers.abyss.pictures.figures import Figure, figure_lines, final_figures
from renderers.abyss.pictures.panels import Gauge
from renderers.kit.drawing import common_icons
from renderers.kit.lettering.labels import Typesetter
from scripts.contact_sheet import descent
from tests.renderers.layouts import boxes, texts
from tests.renderers.runs import (
    BOOK,
    CATALOGUE,
    WORDS,
    emblems_in,
    fighting,
    forecast,
    pictured,
    reached,
    view_of,
)
from thunderstone.engine.abyss.catalogue import effects as fx
from thunderstone.engine.abyss.catalogue.compiled import Book
from thunderstone.engine.abyss.enums import Fate, Kind, Node, Phase, Resource, Status, Target
from thunderstone.engine.abyss.state import Device, Minion, Stop
from thunderstone.engine.abyss.view.types import Ending, Numbers
from thunderstone.engine.chance import Chance


def tile_of(scene, title):
    (tile,) = [part for part, _, _ in scene.parts if hasattr(part, "parts") and title in texts(part)]
    return tile


def with_fight(view, **changes):
    return structs.replace(view, fight=structs.replace(view.fight, **changes))


def test_all_content_has_an_emblem_of_its_own_and_none_is_left_over():
    sections = {
        "hero": CATALOGUE.heroes,
        "enemy": CATALOGUE.enemies,
        "card": CATALOGUE.cards,
        "relic": CATALOGUE.relics,
        "event": CATALOGUE.events,
        "kind": Kind,
        "node": set(Node) - {Node.BOSS},
    }
    drawn = {key for key in emblems() if key.partition(".")[0] in sections}
    assert drawn == {f"{section}.{each}" for section, ids in sections.items() for each in ids}


def test_content_without_an_emblem_or_a_name_still_draws():
    book = Book(structs.replace(CATALOGUE, cards={**CATALOGUE.cards, "new_card": CATALOGUE.cards["defend"]}))
    assert card_emblem(book, "new_card+") == emblems()["kind.skill"]
    assert card_picture(book, "new_card", WORDS).draw()
    for section in ("hero", "enemy", "relic", "event"):
        assert emblem_of(section, "new") == emblems()[f"fallback.{section}"]


def test_a_card_shows_its_final_numbers_and_its_copies():
    state = fighting(hand=["strike+", "defend", "strike+"])
    state.body.statuses = {Status.WEAK: 1, Status.FRAIL: 1, Status.DEXTERITY: 2}
    state.fight.enemies[0].statuses = {Status.VULNERABLE: 1}
    scene = pictured(state)
    assert texts(tile_of(scene, "Strike+")) == ["1", "Strike+", "10", "×2"]  # 9 × 3/4 × 3/2
    assert texts(tile_of(scene, "Defend")) == ["1", "Defend", "5"]  # (5 + 2) × 3/4
    assert "Strike+ ×2: 1 energy. Deal 10 damage." in run_picture(view_of(state), WORDS).picture.alt


def test_only_what_cannot_be_played_is_locked():
    state = fighting(hand=["strike", "heavy_blow", "mad_whisper"])
    state.fight.energy = 1
    locked = [
        common_icons.LOCK in emblems_in(tile_of(pictured(state), each))
        for each in ("Strike", "Heavy Blow", "Mad Whisper")
    ]
    assert locked == [False, True, True]
    assert run_picture(view_of(state), WORDS).picture.alt.count("not available") == 2


@pytest.mark.parametrize(
    ("effects", "hits", "expected"),
    [
        ([fx.Hit(2, amount=6)], (6, 6), [(common_icons.SWORD, "6×2", None)]),
        ([fx.Hit(amount=9), fx.Hit(2, amount=3)], (9, 3, 3), [(common_icons.SWORD, "9+3+3", None)]),
        ([fx.Hit(amount=9), fx.Hit(3, amount=3)], (9, 3, 3, 3), [(common_icons.SWORD, "18", None)]),
        ([fx.Hit(amount=5, to=Target.ALL)], (5,), [(common_icons.SWORD, "5", Target.ALL)]),
        (
            [fx.Apply(Status.WEAK, Target.SELF, amount=2)],
            (),
            [(icons.KEYWORDS["weak"], "2", Target.SELF)],
        ),
        (
            [fx.Apply(Status.STRENGTH, Target.SELF, amount=2)],
            (),
            [(icons.KEYWORDS["strength"], "+2", None)],
        ),
        ([fx.Gain(Resource.SANITY, amount=-2)], (), [(icons.KEYWORDS["sanity"], "−2", None)]),
        ([fx.Gain(Resource.COMBO, amount=-99)], (), [(icons.KEYWORDS["combo"], "to 0", None)]),
        ([fx.AddCard("mad_whisper", amount=2)], (), [(icons.CURSE, "×2", None)]),
        (
            [fx.Summon(5, amount=4)],
            (),
            [
                (icons.KEYWORDS["minion"], "", None),
                (common_icons.SWORD, "4", None),
                (common_icons.HEART, "5", None),
            ],
        ),
    ],
)
def test_each_effect_has_its_sign_and_number(effects, hits, expected):
    figures = final_figures(WORDS, BOOK, Numbers(tuple(effects), hits, 0))
    assert [(figure.emblem, figure.amount, figure.reach) for figure in figures] == expected


def test_figures_lose_their_names_first_and_then_say_that_there_are_more():
    def shown(count):
        return figure_lines(Typesetter(WORDS), [Figure(icons.HEAL, "3", "Heal")] * count, room=70, most=1)

    assert (texts(shown(1)), texts(shown(3))) == (["Heal", "3"], ["3"] * 3)
    assert [icons.MORE in emblems_in(shown(count)) for count in (3, 9)] == [False, True]


@pytest.mark.parametrize("target", [1, 2, 3])
def test_the_target_is_marked_in_words_above_its_letter(target):
    state = fighting(enemies=["wall_rat"] * 3)
    state.fight.target, letter = target, "ABC"[target - 1]
    labels = {getattr(box.sprite, "text", None): box for box in boxes(pictured(state).parts)}
    assert min("ABC", key=lambda each: abs(labels[each].left - labels["TARGET"].left)) == letter
    assert f"{letter}, Wall Rat (your target): HP 40 of 50." in run_picture(view_of(state), WORDS).picture.alt
    assert "TARGET" not in texts(pictured(fighting()))


def test_a_fight_shows_both_sides_and_what_ending_the_turn_would_cost():
    state = fighting("occultist")
    state.body.hp, state.body.max_hp, state.body.block, state.resource = 30, 60, 11, 7
    state.fight.enemies[0].block, state.fight.enemies[0].statuses = 17, {Status.POISON: 23}
    view = view_of(state)
    enemy = structs.replace(view.fight.enemies[0], intent=Numbers((fx.Hit(2, amount=13),), (13, 13), 0))
    view = with_fight(view, enemies=(enemy,), end_turn=forecast(15))
    scene, alt = run_canvas(view, WORDS), run_picture(view, WORDS).picture.alt
    assert {"13×2", "40/50", "17", "Poison", "23", "30/60", "11", "Sanity", "End turn: −15 HP"} <= set(
        texts(scene)
    )
    gauges = [box.sprite for box in boxes(scene.parts) if isinstance(box.sprite, Gauge)]
    assert [(gauge.share, gauge.at_risk) for gauge in gauges[:2]] == [(0.8, 0), (0.5, 0.25)]
    assert "Wall Rat: HP 40 of 50, Block 17, Poison 23." in alt
    assert "Block 11, Sanity 7." in alt
    assert "End turn: you die?" in texts(
        run_canvas(with_fight(view, end_turn=forecast(30, Fate.SLAIN, certain=False)), WORDS)
    )


def test_an_intent_says_that_armor_is_counted_and_whom_a_status_lands_on():
    state = fighting(enemies=["lantern_wraith"])
    assert ["(Armor counted)" in texts(pictured(state)), "to you" in texts(pictured(state))] == [False, True]
    state.body.statuses = {Status.ARMOR: 2}
    assert "(Armor counted)" in texts(pictured(state))


def test_an_intent_says_that_it_counts_the_vulnerable_that_an_earlier_enemy_gives():
    exposer, step = next(
        (name, step)
        for name, enemy in CATALOGUE.enemies.items()
        for step, move in enumerate(enemy.moves)
        if any(getattr(each, "status", None) is Status.VULNERABLE for each in move)
    )
    state = fighting(enemies=[exposer, "wall_rat"])
    state.fight.enemies[0].step = step
    assert "(Vulnerable counted)" in texts(pictured(state))


def test_minions_and_devices_fill_their_slots():
    summoner, engineer = fighting("summoner"), fighting("engineer")
    summoner.fight.minions = (Minion(14, 2, 17, "call_spawn"),)
    engineer.fight.devices = (Device("turret", (fx.Damage(amount=19),)),) * 2
    assert texts(tile_of(pictured(summoner), "2/17")) == ["Call Spawn", "14", "2/17"]
    assert texts(pictured(summoner)).count("Minion") == 2
    assert [texts(pictured(engineer)).count(each) for each in ("19", "Device", "Minion")] == [2, 1, 0]


def test_a_fight_keeps_its_height_as_statuses_come_and_cards_go():
    calm, busy = fighting(), fighting(hand=["strike", "defend"], enemies=["wall_rat"] * 3)
    for fighter in (busy.body, *busy.fight.enemies):
        fighter.statuses = dict.fromkeys(Status, 3)
    assert pictured(calm).height == pictured(busy).height == run_picture(view_of(busy), WORDS).height


def test_the_order_of_the_draw_pile_and_the_key_change_no_picture():
    for state in descent("investigator")[::9]:
        twin = state.clone()
        twin.chance = Chance(bytes(32))
        if twin.fight:
            twin.fight.draw.reverse()
        assert pictured(twin) == pictured(state)
        assert run_picture(view_of(twin), WORDS).picture == run_picture(view_of(state), WORDS).picture


@pytest.mark.parametrize(
    ("lane", "ways"),
    [
        (0, "Elite on the left, Event in the middle"),
        (1, "Elite on the left, Event in the middle, Rest on the right"),
        (2, "Event in the middle, Rest on the right"),
    ],
)
def test_the_map_shows_where_you_are_and_where_you_can_go(lane, ways):
    state, count = reached(Phase.MAP), ways.count(",") + 1
    state.floors = ((Node.FIGHT,) * 3, (Node.ELITE, Node.EVENT, Node.REST), (Node.BOSS,))
    state.path = (lane,)
    scene, alt, boss = (
        pictured(state),
        map_picture(view_of(state), WORDS).alt,
        name(WORDS, "enemy", state.boss),
    )
    (here,) = [box for box in boxes(scene.parts) if getattr(box.sprite, "text", "") == "YOU"]
    assert here.left * 3 // 380 == lane
    assert emblems_in(scene).count(common_icons.DOWNWARD) == count
    assert sum(isinstance(part.sprite, PathLine) for part in scene.parts) == count
    assert f"Floor 2: {ways}." in alt
    assert boss in texts(scene)
    assert boss in alt


def test_the_shop_prices_everything_and_locks_what_is_too_dear():
    state = reached(Phase.SHOP)
    state.gold, view = 0, view_of(state)
    for ware in view.stop.cards:
        assert f"{ware.price} gold" in run_picture(view, WORDS).picture.alt
        assert {card_name(WORDS, ware.id), str(ware.price)} <= set(texts(run_canvas(view, WORDS)))
    assert texts(tile_of(run_canvas(view, WORDS), "Remove")) == ["Remove", "75"]
    assert (
        emblems_in(pictured(state)).count(common_icons.LOCK)
        == len(state.stop.cards) + len(state.stop.relics) + 3
    )
    state.gold = 999
    assert common_icons.LOCK not in emblems_in(pictured(state))


def test_a_reward_shows_its_gold_its_relic_and_its_cards():
    state = reached(Phase.REWARD)
    state.stop = Stop(cards=("heavy_blow", "block_master"), gold=43, found="stone_charm")
    for said in (" ".join(texts(pictured(state))), run_picture(view_of(state), WORDS).picture.alt):
        for fact in (
            "+43 gold",
            "Found: Stone Charm",
            "Heavy Blow",
            "Uncommon Attack",
            "Deal 8 damage. Apply 1 Weak.",
        ):
            assert fact in said


def test_an_event_states_each_choice_and_locks_a_price_that_would_kill():
    state = reached(Phase.EVENT)
    state.stop, state.body.hp = Stop(event="confessor"), 1
    view = view_of(state)
    assert {WORDS(f"abyss.choice.confessor.{each.id}") for each in view.stop.choices} <= set(
        texts(pictured(state))
    )
    assert (
        emblems_in(pictured(state)).count(common_icons.LOCK)
        == sum(bool(each.illegal) for each in view.stop.choices)
        > 0
    )


@pytest.mark.parametrize(
    ("phase", "fate", "title", "story"),
    [
        (Phase.OVER, Fate.WON, "Victory", "came back alive"),
        (Phase.OVER, Fate.SLAIN, "Lost to the Deep", "slain by Wall Rat ×2"),
        (Phase.OVER, Fate.OUTLASTED, "Lost to the Deep", "ran out of time"),
        (Phase.FALLEN, Fate.SLAIN, "Fallen", "slain by"),
    ],
)
def test_an_ending_says_what_happened(phase, fate, title, story):
    ending = Ending(fate, ("wall_rat",) * 2)
    view = structs.replace(view_of(reached(Phase.OVER)), phase=phase, ending=ending, cleared=9, echoes=14)
    scene = run_canvas(view, WORDS)
    for said in (" ".join(texts(scene)), run_picture(view, WORDS).picture.alt):
        assert said.startswith(title)
        assert story in said
    assert ("14" in texts(scene), "Echoes" in texts(scene)) == (phase is Phase.OVER,) * 2
    assert emblems_in(scene).count(common_icons.PIP) == 9


def test_every_kind_of_picture_is_a_small_jpeg_with_alt_text():
    phases = {state.phase: state for state in descent("soldier")}
    pictures = [run_picture(view_of(state), WORDS).picture for state in phases.values()]
    pictures += [
        heroes_picture(BOOK, WORDS),
        card_picture(BOOK, "strike+", WORDS),
        relic_picture(BOOK, "black_tome", WORDS),
        enemy_picture(BOOK, "brood_mother", WORDS),
    ]
    for picture in pictures:
        image = Image.open(io.BytesIO(file := picture.draw()))
        assert (image.format, image.width, len(file) <= 150_000, bool(picture.alt)) == (
            "JPEG",
            912,
            True,
            True,
        )
    assert "Deal 6 damage. Strike+" in pictures[-3].alt


def test_in_a_hand_of_five_a_card_with_many_effects_still_names_each():
    scene = pictured(fighting(hand=["field_dressing", "strike", "defend", "block", "heavy_blow"]))
    assert {"Heal", "Bleed", "Poison", "Exhaust"} <= set(texts(scene))


@pytest.mark.parametrize(("count", "told"), [(1, "Whale-oil Lamp"), (9, "9 relics")])
def test_relics_are_named_while_they_fit_and_then_counted(count, told):
    state = fighting(hand=["strike"])
    state.relics = tuple(CATALOGUE.relics)[:count]
    assert told in texts(pictured(state))
