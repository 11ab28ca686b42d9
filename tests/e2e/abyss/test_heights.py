"""Every screen of a run, at its fullest, fits a phone: measured in a browser, in each language."""

import pytest
from discord import ComponentType

from bot.demo import internals
from renderers.i18n import LANGUAGES, words_for
from scripts.camera import phone_camera
from tests.e2e.abyss.fullest import fullest_positions
from tests.e2e.abyss.staging import RULES, give_profile, pages_of, replace_state, use
from tests.e2e.phone_screen import needs_browser, too_tall

CATALOGUE = RULES.catalogue


async def screens_of_a_run(world, words):
    """In a server, where the note that a message is private takes a line more."""
    me, screens = world.member("Diver"), {}
    screens["first heroes"] = lobby = await me.command("abyss new")
    screens["first turn"] = await use(me, lobby, "occultist")
    first_card = next(label for label in screens["first turn"].labels if "⚡" in label)
    screens["first card"] = await me.tap(screens["first turn"], first_card)
    assert "⚠️" not in screens["first card"].text
    for name, position in fullest_positions(words).items():
        replace_state(world, position)
        screens[name] = shown = await me.command("abyss play")
        if name == "crowded fight":
            inspected = await use(me, shown, "inspect:")
            screens["inspect"], screens["inspect you"] = inspected, await use(me, inspected, "inspect:you")
        elif name == "map":
            screens["more"] = more = await use(me, shown, "menu:")
            screens["deck"] = (await pages_of(me, await use(me, more, "deck:")))[1]

    record = {"runs": 99, "wins": 99, "clean_wins": 99, "deepest": 21, "won_depth": len(CATALOGUE.depths)}
    talents = list(CATALOGUE.talents)
    give_profile(world, me, records=dict.fromkeys(CATALOGUE.heroes, record), unlocked=talents[:-1], echoes=99)
    question = await me.command("abyss new")
    lobby = await me.operate(question, question.all(ComponentType.button)[-1])
    screens["records"] = await use(me, lobby, "records:beside")
    screens["talents"] = await use(me, lobby, "talents:beside")
    screens["depths"] = await use(me, lobby, "abyss_walker")
    return screens


@needs_browser
@pytest.mark.parametrize("language", LANGUAGES)
async def test_every_screen_fits_a_phone(world, language):
    with internals.client_language("en-US" if language == "en" else language):
        screens = await screens_of_a_run(world, words_for(language))
    async with phone_camera(world) as camera:
        assert await too_tall(camera, screens) == {}
