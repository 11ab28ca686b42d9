"""Each of Thunderstone's screens fits a phone, in every language and at its most crowded."""

import re

import pytest

from bot.demo.internals import client_language
from renderers.i18n import LANGUAGES, words_for
from scripts.camera import phone_camera
from tests.e2e.guide import do_as_told
from tests.e2e.phone_screen import needs_browser, too_tall
from tests.e2e.staging import BEARER, MIGHTY, arrange, editing, sql, state

pytestmark = [needs_browser, pytest.mark.shipped_cards]

NAMES = [f"Wilhelmina Wolfeschlegelstein {number}" for number in range(5)]
SIX_WINS = [
    "young_fire_dragon",
    "unchained_abyssal",
    "quillik_goblin",
    "rot_sludge",
    "bloodskull_orc",
    "nixie",
]
TOUGH = ["eclipse", "thousand_eyes", "headless_rider", "rune_golem", "doom_champion", "rift_maw"]
VETERANS = [("holy_grail", 3), ("dwarf", 3)]
VILLAGERS = ["barkeep", "trainer", "pawnbroker", "lantern", "lantern"]


def locale(language):
    return "en-US" if language == "en" else language


async def late_in_a_game_of_five(world, language, game_id):
    """The screens of one game, by name."""
    words, screens = words_for(language), {}
    host, *guests = phones = [world.member(name) for name in NAMES]
    await host.command("new", pace="1d")
    for guest in guests:
        await guest.command("join", game=str(game_id))
    screens["lobby"] = lobby = next(
        each
        for each in reversed(host.messages())
        if each.button(words("lobby.button.start")) and not each.ephemeral
    )
    screens["lobby, more"] = await host.tap(lobby, words("lobby.button.more"))
    screens["picks"] = await host.tap(lobby, words("lobby.button.start"))
    main_hero = words("lobby.pick.first")
    hero = screens["picks"].menu(main_hero)["options"][0]["label"]
    screens["one pick made"] = await host.choose(screens["picks"], main_hero, hero)
    await host.command("start")

    def stage(**position):
        """Keep the village as it was dealt."""
        market = state(world, game_id).market
        arrange(world, game_id, **position)
        with editing(world, game_id) as staged:
            staged.market, staged.round_scores = market, (12, 45, 38, 27, 31)
            staged.players[1].trophies = ["fire_dragon"] * 15
            staged.casualties = ["griffin"] * 9

    stage(hall=SIX_WINS, heroes=VETERANS, hand=MIGHTY)
    for phone in phones:
        with editing(world, game_id) as staged:
            staged.player.hand, staged.player.heroes = list(MIGHTY), staged.players[0].heroes
            staged.hall, staged.player.xp = list(SIX_WINS), 0
        await phone.command("attack", target="B")
        await phone.command("end")
    screens["post"] = host.latest(public=True)
    screens["waiting"] = waiting = await guests[0].command("hand")
    screens["plan"] = await guests[0].tap(waiting, words("classic.plan.button.open"))

    for name, position in {
        "six wins": {"hall": SIX_WINS, "hand": MIGHTY},
        "five wins": {"hall": [*SIX_WINS[:5], "doom_champion"], "hand": MIGHTY},
        "no win": {"hall": TOUGH, "hand": ["militia", "torch", "disease", "dagger", "starter_rations"]},
        "draws, Banish": {
            "hall": [*SIX_WINS[:5], "doom_champion"],
            "hand": [*MIGHTY, "banish", "goodberries"],
        },
        "the Bearer at A": {"hall": [BEARER, *SIX_WINS[:5]], "hand": [*MIGHTY, *VILLAGERS, "spear"]},
    }.items():
        stage(heroes=VETERANS, **position)
        screens[f"fight, {name}"] = await host.command("hand")
    screens["more"] = await host.tap(screens["fight, the Bearer at A"], words("classic.button.more"))
    stage(heroes=VETERANS, hall=SIX_WINS, hand=MIGHTY)
    screens["fight, refused"] = await host.command("end")
    await host.command("attack", target="B")
    screens["fight, undone"] = await host.command("undo")
    sql(world, "UPDATE games SET trouble = 'no_access' WHERE id = ?", game_id)
    screens["fight, channel refused"] = await host.command("hand")
    assert "⚠️" in screens["fight, channel refused"].text
    sql(world, "UPDATE games SET trouble = NULL WHERE id = ?", game_id)
    stage(hall=TOUGH, heroes=[("holy_grail", 1), ("dwarf", 3)], hand=VILLAGERS)
    with editing(world, game_id) as staged:
        staged.player.xp = 30
    screens["market"] = await host.command("rest")
    stage(hall=[BEARER], heroes=VETERANS, hand=MIGHTY * 2)
    with editing(world, game_id) as staged:
        staged.player.trophies = ["fire_dragon"] * 10
    await host.command("attack", target="A")
    assert sql(world, "SELECT status FROM games WHERE id = ?", game_id) == [{"status": "finished"}]
    screens["result"] = host.latest(public=True)
    return screens


async def test_every_screen_fits_late_in_a_game_of_five(world):
    screens = {}
    for game_id, language in enumerate(LANGUAGES, 1):
        with client_language(locale(language)):
            shown = await late_in_a_game_of_five(world, language, game_id)
        screens |= {f"{language}: {name}": each for name, each in shown.items()}
    async with phone_camera(world) as camera:
        assert await too_tall(camera, screens) == {}


async def test_the_first_lobby_and_every_lesson_fit(world):
    me, screens, taught = world.in_dm("Newcomer"), {}, set()

    async def note(name):
        for language in reversed(LANGUAGES):
            with client_language(locale(language)):
                screens[f"{language}: {name}"] = shown = await me.command("hand")
            assert bool(re.search("Score|Normal", shown.text)) == (language == "en")
        return screens[f"en: {name}"]

    await me.command("new")
    panel = await me.tap(await note("lobby"), "Guided game")
    while "👉" in panel.text:
        if (lesson := panel.text.partition("🎓")[2][:12]) and lesson not in taught:
            taught.add(lesson)
            panel = await note(lesson)
        panel = await do_as_told(me, panel)
    assert "You win" in (await note("result")).text
    assert len(taught) >= 10
    async with phone_camera(world) as camera:
        assert await too_tall(camera, screens) == {}
