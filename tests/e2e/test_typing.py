"""Typed cards, monsters and heroes are understood or asked about, never guessed."""

from tests.e2e.staging import BEARER, at_turn, nothing_changes, state
from tests.e2e.test_commands import suggestions

DAGGERS, AND_SPEAR = ["dagger", "dagger"], ["dagger", "spear"]
LISTS = [
    (DAGGERS, ["2 Daggers", "Dagger 2", "x2 Dagger", "daggerx2", "two daggers", "Dagger · 1 gold x2"]),
    (DAGGERS, ["2把匕首", "兩張匕首", "匕首两把"]),
    (AND_SPEAR, ["Dagger · 1 gold, Spear", "Dagger · 1 gold Spear · 3 gold", "匕首 · 1 金幣、矛"]),
    (AND_SPEAR, ["Dagger/Spear", "a dagger and a spear", "the dagger & the spear.", "匕首跟矛", "匕首矛"]),
    ([*DAGGERS, "spear"], ["2 dagger spear", "dagger x2 spear", "dagger 2 spear 1", "兩把匕首一支矛"]),
    (["dagger", "short_sword"], ["short sword dagger"]),
]


async def at_market(world):
    (me, _), _ = await at_turn(world, hand=["lantern"] * 5)
    await me.choose(await me.command("settings"), "Pictures", "Pictures: off")
    await me.command("rest")
    return me


async def test_a_list_is_bought_as_people_write_it(world):
    me = await at_market(world)
    for bought, texts in LISTS:
        for typed in texts:
            await me.command("buy", card=typed)
            assert sorted(state(world).turn.gained) == bought, typed
            await me.command("undo")


async def test_a_list_with_an_unclear_part_buys_nothing(world):
    me = await at_market(world)
    for typed, reason in [
        ("Dagger · 1 gold, Speer", "Did you mean Spear?"),
        ("Dagger · xyzzy", "Nothing is called “xyzzy”"),
        ("dagger 2 spear", "How many of each"),
        ("spear, daggers", "How many of each is “daggers”"),
        ("2 dagger 3", "How many of each"),
        ("dagger, 2", "How many of each"),
        ("0 dagger", "Nothing is called"),
        ("-1 dagger", "Nothing is called"),
        ("1.5 daggers", "Nothing is called"),
        ("100 daggers", "Nothing is called"),
        ("all", "Nothing is called “all”"),
    ]:
        with nothing_changes(world):
            assert reason in (await me.command("buy", card=typed)).text, typed


async def test_suggestions_continue_a_list_and_never_drop_a_part_of_it(world):
    me = await at_market(world)
    for typed, offered in [
        ("Dagger · 1 gold", ["Dagger · 1 gold"]),
        ("Dagger · 1 gold, spe", ["Dagger, Spear"]),
        ("2 daggers and firbal", ["Dagger ×2, Fireball"]),
        ("匕首、兩把短", ["Dagger, Short Sword ×2"]),
        ("flaming swrod", ["Flaming Sword · 5 gold"]),
        ("sword 2", []),
        ("dagger x2", ["Dagger ×2"]),
        ("dagger spear", ["Dagger, Spear"]),
        ("dagger spe", []),
        ("dagger矛x", []),
        ("xyzzy, spe", []),
    ]:
        assert list(await suggestions(me, "buy", "card", typed)) == offered, typed
    after_a_comma = await suggestions(me, "buy", "card", "Spear,")
    assert {"Spear, Dagger", "Spear ×2"} <= set(after_a_comma.values())


async def test_a_party_is_suggested_from_what_is_left_in_hand(world):
    (me, _), _ = await at_turn(world, hand=["dagger", "dagger", "torch"])
    assert set(await suggestions(me, "attack", "cards", "torch, dagger, ")) == {"Torch, Dagger ×2"}


async def test_a_target_is_its_letter_or_its_name_and_they_must_agree(world):
    hall = ["grey_ooze", "nixie", "nixie", "young_fire_dragon", BEARER]
    (me, _), _ = await at_turn(world, hall=hall)
    await me.choose(await me.command("settings"), "Pictures", "Pictures: off")
    for target, reason in [
        ("Fire Dragon", "Fire Dragon is not in the hall"),
        ("a nixie", "A is Grey Ooze"),
        ("B · Grey Ooze · ✅ Your hero wins, using Dagger", "B is Nixie"),
        ("A, B", "A is Grey Ooze"),
        ("oze", "Did you mean Grey Ooze?"),
    ]:
        with nothing_changes(world):
            assert reason in (await me.command("attack", target=target)).text, target
    for target in ("C nixie", "Nixie (c)", "nixie at C", "C水妖", "c."):
        await me.command("attack", target=target, leader="Sevin I")
        assert state(world).turn.gained == ["nixie"], target
        await me.command("undo")


async def test_use_takes_a_suggestions_label_but_not_a_list(world):
    (me, _), _ = await at_turn(world, hand=["barkeep", "lantern"])
    await me.command("rest")
    with nothing_changes(world):
        answer = await me.command("use", card="Barkeep", on="Spear · 3 gold, Dagger")
    assert "Nothing is called" in answer.text
    await me.command("use", card="Barkeep", on="Spear · 3 gold")
    assert state(world).turn.gained == ["spear"]


async def test_card_suggests_through_a_typo_and_asks_about_a_doubtful_one(world):
    me = world.member("Reader")
    for typed, first in [
        ("firbal", "Fireball"),
        ("warhm", "Warhammer"),
        ("Lite", "Light"),
        ("light", "Light"),
    ]:
        assert next(iter(await suggestions(me, "card", "name", typed))) == first
    assert "Did you mean one of these: Light, " in (await me.command("card", name="Lite")).text
    assert "### Fireball" in (await me.command("card", name="firbal")).text
    assert "### Sevin" in (await me.command("card", name="Sevin II")).text
