"""The turn by slash commands, and what people type into them."""

import pytest

from bot.demo.world import open_lobby
from tests.e2e.staging import (
    BEARER,
    arrange,
    at_turn,
    editing,
    game,
    nothing_changes,
    options_of,
    start,
    state,
)


async def suggestions(phone, command, option, typed="", **filled):
    choices = await phone.actor.autocomplete(
        phone.channel, f"thunderstone {command}", option, typed, **filled
    )
    return {choice["name"]: choice["value"] for choice in choices}


async def test_the_commands_that_exist(world):
    offered = world.in_dm("Player").actor.available_commands()
    names = (
        "new join leave start hand hall village log dungeon attack retreat rest use buy end undo card help"
        " stats settings plan games table daily"
    )
    assert sorted(each for each in offered if each.startswith("thunderstone")) == sorted(
        f"thunderstone {name}" for name in names.split()
    )


async def test_a_round_by_commands(world):
    (me, rival), _ = await at_turn(world)
    answer = await me.command("attack", target="b")
    assert answer.ephemeral
    assert "Defeated Bloodskull Orc" in answer.text
    assert "Bought Spear" in (await me.command("buy", card="Spear · 3 gold")).text
    await me.command("undo")
    await me.command("buy", card="2 Dagger, short sword")
    assert state(world).turn.gained == ["bloodskull_orc", "dagger", "dagger", "short_sword"]
    await me.command("end")
    await rival.command("rest")
    await rival.command("end")
    await me.command("dungeon")
    await me.command("retreat")
    assert game(world)["turn"] == 3
    assert state(world).casualties == ["grey_ooze", "nixie"]


async def test_targets_and_cards_are_read_as_people_type_them(world):
    (me, _), _ = await at_turn(world, hand=["dagger", "dagger", "torch", "starter_rations", "short_sword"])
    for target, cards, committed in [
        ("A", "dagger", ["dagger"]),
        ("\uff41", "DAGGER ×2 + torch", ["torch", "dagger", "dagger"]),
        ("  grey  OOZE ", "dagger dagger rations", ["starter_rations", "dagger", "dagger"]),
        ("ooze", "2x dagger\uff0cshort sword", ["dagger", "dagger", "short_sword"]),
        ("A · Grey Ooze · ✅ Wins", "Dagger and torch", ["torch", "dagger"]),
        ("grey_ooze", "sword;", ["short_sword"]),
    ]:
        assert "Defeated Grey Ooze" in (await me.command("attack", target=target, cards=cards)).text
        assert state(world).turn.committed == committed
        await me.command("undo")


async def test_attack_takes_a_leader_or_finds_one(world):
    (me, *_), _ = await at_turn(
        world, 3, heroes=[("elf", 1), ("dwarf", 1)], hand=["warhammer", "dagger", "dagger"]
    )
    await me.command("attack", target="A", leader="elf")
    assert state(world).turn.committed == ["dagger", "dagger"]
    await me.command("undo")
    assert "Defeated Grey Ooze" in (await me.command("attack", target="A", cards="warhammer")).text


async def test_naming_a_card_that_commits_itself_is_no_mistake(world):
    (me, _), _ = await at_turn(world, hand=["arcane_energy", "dagger"])
    assert "Defeated" in (await me.command("attack", target="A", cards="arcane energy, dagger")).text


async def test_commands_ask_before_a_loss_as_buttons_do(world):
    (me, _), _ = await at_turn(world, hall=[BEARER, "grey_ooze"])
    with nothing_changes(world):
        assert "The Bearer would escape" in (await me.command("rest")).text
        question = await me.command("attack", target="B", cards="none")
    assert "Lost to Grey Ooze" in (await me.tap(question, "Do it anyway")).text


async def test_use_covers_every_card_that_is_used_by_choice(world):
    hand = ["banish", "town_guard", "trainer", "barkeep", "pawnbroker", "disease", "militia"]
    (me, *_), _ = await at_turn(world, 3, hand=hand, heroes=[("sevin", 1), ("elf", 1)], draw=["torch"] * 9)
    await me.command("use", card="banish", on="grey ooze")
    await me.command("rest")
    await me.command("use", card="guard")
    await me.command("use", card="guard", on="disease")
    await me.command("use", card="trainer", on="militia")
    await me.command("use", card="elf")
    await me.command("use", card="pawnbroker")
    panel = await me.command("use", card="barkeep", on="polearm")
    assert "10 gold to spend" in panel.text
    assert "XP 2/4" in panel.everything
    assert state(world).player.trainee == 1
    assert state(world).casualties == ["bloodskull_orc"]


REFUSED_BEFORE_ACTING = [
    ("buy", {"card": "spear"}, "Fight or Rest first"),
    ("end", {}, "Fight or Rest first"),
    ("retreat", {}, "not in the dungeon"),
    ("attack", {"target": "G"}, "the hall holds 5"),
    ("attack", {"target": "z"}, "the hall holds 5"),
    ("attack", {"target": "A", "cards": "2 militia dagger"}, "takes 2 of Militia"),
    ("attack", {"target": "nixie"}, "Nixie stands at B, C"),
    ("attack", {"target": "wraith"}, "Wraith is not in the hall"),
    ("attack", {"target": "griffin"}, "Griffin is level 2"),
    ("attack", {"target": "E"}, "Night Sovereign is level 3"),
    ("attack", {"target": "A", "leader": "elf"}, "Elf is not one of your heroes"),
    ("attack", {"target": "A", "cards": "3 dagger"}, "takes 3 of Dagger"),
    ("attack", {"target": "A", "cards": "spear"}, "Spear is not in your hand"),
    ("use", {"card": "torch"}, "nothing to use by choice"),
    ("use", {"card": "banish"}, "needs a monster"),
    ("hand", {"game": "7"}, "no game “7”"),
    ("rest", {"game": "9" * 99}, "no game “999"),
    ("rest", {"game": "1; DROP TABLE games"}, "no game “1; DROP TABLE games”"),
]
REFUSED_AT_THE_MARKET = [
    ("buy", {"card": "xyzzy"}, "Nothing is called “xyzzy”"),
    ("buy", {"card": "firebal1"}, "Did you mean Fireball?"),
    ("buy", {"card": "short dagger"}, "Nothing is called “short dagger”"),
    ("buy", {"card": "sword"}, "could be Short Sword, Flaming Sword"),
    ("buy", {"card": "**@everyone**"}, "Nothing is called “\\*\\*@\u200beveryone\\*\\*”"),
    ("buy", {"card": "fireball, fireball"}, "costs 10 gold (Fireball ×2), and you have 6"),
    ("buy", {"card": "spear"}, "Spear is sold out"),
    ("buy", {"card": "99 rations"}, "only 3 of Rations"),
    ("buy", {"card": "militia"}, "Militia is not sold"),
    ("buy", {"card": " , "}, "at least one card"),
    ("attack", {"target": "A", "cards": "dagger"}, "You chose to Rest"),
    ("dungeon", {}, "You chose to Rest"),
    ("rest", {}, "You chose to Rest"),
]


@pytest.mark.parametrize(
    ("resting", "cases"), [(False, REFUSED_BEFORE_ACTING), (True, REFUSED_AT_THE_MARKET)]
)
async def test_bad_input_gets_a_private_reason_and_changes_nothing(world, resting, cases):
    hall = ["grey_ooze", "nixie", "nixie", "griffin", BEARER]
    (me, _), _ = await at_turn(
        world, hall=hall, hand=["dagger", "dagger", "torch", "banish", "militia"], spear=0
    )
    if resting:
        await me.command("rest")
    for command, options, reason in cases:
        with nothing_changes(world):
            answer = await me.command(command, **options)
        assert answer.ephemeral
        assert reason in answer.text


async def test_the_wrong_person_or_place_is_told_privately(world):
    onlooker = world.member("Onlooker")
    assert "no game here" in (await onlooker.command("rest")).text
    assert "No open table" in (await onlooker.command("join")).text
    host, guest = await open_lobby(world, 2, dm=False)
    assert "has not begun" in (await host.command("rest")).text
    await start(host)
    arrange(world)
    with nothing_changes(world):
        for command in ("rest", "end", "undo", "dungeon"):
            answer = await guest.command(command)
            assert (answer.ephemeral, answer.labels) == (True, ["Open game 1"])
            assert "It is Player 1’s turn" in answer.text
            assert "not at this table" in (await onlooker.command(command)).text


async def test_a_command_means_the_game_where_it_is_my_turn_or_else_asks(world):
    (me, rival), _ = await at_turn(world)
    await me.command("new")
    await rival.command("join")
    await start(me)
    arrange(world, 2)
    with nothing_changes(world):
        question = await me.command("rest")
    assert [label[:21] for label in options_of(question, "Open")] == [
        "Game 1: Player 1’s tu",
        "Game 2: Player 1’s tu",
    ]
    assert "Your turn · game 2" in (await me.choose(question, "Open", "Game 2")).text
    assert list((await suggestions(me, "rest", "game")).values()) == ["1", "2"]

    with editing(world, 1) as staged:
        staged.active = 1
    assert "game 2" in (await me.command("rest")).text
    assert "game 1" in (await me.command("hand", game=options_of(question, "Open")[0])).text
    me.channel = world.guild.create_text_channel("elsewhere")
    assert "no game here" in (await me.command("end")).text
    await me.command("end", game="#2")
    assert game(world, 2)["turn"] == 1
    assert "game 2" in rival.latest(public=True).text


async def test_autocomplete_offers_what_fits_the_turn(world):
    (me, rival), _ = await at_turn(world, hand=["banish", "trainer", "dagger", "torch"])
    targets = await suggestions(me, "attack", "target")
    assert list(targets.values()) == list("ABCDEF")
    assert next(iter(targets)).startswith("A · Grey Ooze · ✅ Your hero wins, using Dagger")
    assert await suggestions(me, "attack", "leader") == {"Sevin": "Sevin"}
    assert list(await suggestions(me, "attack", "cards", "Dagger, to")) == ["Dagger, Torch"]
    assert list(await suggestions(me, "use", "card")) == ["Banish"]
    assert await suggestions(me, "use", "on", "nix", card="banish") == {"C · Nixie": "C"}
    assert await suggestions(rival, "attack", "target") == {}
    await me.command("rest")
    assert list(await suggestions(me, "use", "on", card="Trainer")) == ["Torch", "Dagger", "Banish"]
    assert await suggestions(me, "buy", "card", "FIREB") == {"Fireball · 5 gold": "Fireball"}
    assert len(await suggestions(world.member("Onlooker"), "card", "name")) == 25


@pytest.mark.parametrize(
    ("typed", "facts"),
    [
        ("firebal", ["Spell · costs 5 · no gold", "Magic +3. Light +2."]),
        ("warhamer", ["Attack +3. Needs Force 6."]),
        ("SEVIN", ["Fighter", "II · Attack 3, Light 1, Force 6", "Light discount: after a win"]),
        ("white dragon", ["Dragon · Roamer", "HP 7 · 5 VP · Dark 2"]),
    ],
)
async def test_card_looks_up_anything_without_a_game(world, typed, facts):
    answer = await world.member("Reader").command("card", name=typed)
    assert answer.ephemeral
    assert [fact for fact in facts if fact not in answer.everything] == []


async def test_card_gives_the_numbers_of_the_game_being_played(world):
    (me, _), _ = await at_turn(world, options={"difficulty": "hard"})
    assert "HP 8 · 6 VP" in (await me.command("card", name="white dragon")).everything


async def test_help_is_private_and_says_how_to_start(world):
    answer = await world.member("Reader").command("help")
    assert answer.ephemeral
    assert "/thunderstone new" in answer.text
