"""Plays on the simulated Discord, and photographs the READMEs' screens as a phone shows them.

It needs Chromium.
"""

import asyncio
import tempfile
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from unittest.mock import patch

from discord import ComponentType
from PIL import Image

from bot.demo.internals import client_language
from bot.demo.phone import Phone
from bot.demo.shown import Shown
from bot.demo.world import World, open_lobby, simulated_discord
from bot.settings import Settings
from renderers.i18n import Words, words_for
from scripts.camera import Camera, phone_camera
from tests.e2e.abyss import staging as abyss
from thunderstone import paths
from thunderstone.ai.abyss.policies import choose
from thunderstone.engine.abyss.enums import Phase
from thunderstone.engine.chance import key_from_seed

FILES = {"en": "table.webp", "zh-TW": "table.zh-TW.webp"}
SCALE = 2
GAP = 16 * SCALE
MID_GAME_TURN = 15


async def follow_hints(phone: Phone, panel: Shown, words: Words) -> None:
    """Play the rest of a turn."""
    while panel.button(words("classic.button.hint")):
        hint = await phone.tap(panel, words("classic.button.hint"))
        panel = await phone.tap(hint, words("classic.button.do_it"))
        if panel.button(words("classic.button.go_ahead")):
            panel = await phone.tap(panel, words("classic.button.go_ahead"))


async def a_turn(world: World, words: Words) -> list[Shown]:
    """From the middle of a three-player game: a choice of fights, the shopping, and the next post."""
    host, *_ = phones = await open_lobby(world, 3, dm=False, speaking=words.language, seed="first look")
    for _ in range(2):
        await host.command("start")
    fight, turns = words("classic.button.fight", letter=""), 0
    while True:
        post = host.latest(public=True)
        phone = next(each for each in phones if each.actor.id in post.stored.ping_user_ids)
        panel = await phone.tap(post, words("shell.button.play"))
        wins = [label for label in panel.labels if label.startswith(fight)]
        if turns >= MID_GAME_TURN and len(wins) in (2, 3) and not panel.all(ComponentType.select):
            market = await phone.tap(panel, wins[-1])
            await follow_hints(phone, market, words)
            return [panel, market, host.latest(public=True)]
        await follow_hints(phone, panel, words)
        turns += 1


async def a_run(world: World) -> list[Shown]:
    """From the reference player's first act of the Abyss: its most varied hand, a reward and the shop."""
    phone = world.in_dm("Player 1")
    with patch("secrets.token_bytes", return_value=key_from_seed("first look")):
        heroes = await phone.command("abyss new")
    shown = await abyss.use(phone, heroes, "occultist")
    turns, rewards = [], []
    while (view := abyss.view(world)).phase is not Phase.SHOP:
        if view.fight and not view.fight.cards_played:
            variety = {*(held.card for held in view.fight.hand), *(each.enemy for each in view.fight.enemies)}
            turns.append((len(variety), shown))
        elif view.phase is Phase.REWARD:
            rewards.append(shown)
        shown = await abyss.act(phone, shown, choose(view))
    return [max(turns, key=lambda turn: turn[0])[1], rewards[-1], shown]


async def save(camera: Camera, screens: Sequence[Shown], name: str) -> None:
    images = [Image.open(BytesIO(await camera.photograph(each))) for each in screens]
    width, height = images[0].width + GAP, max(image.height for image in images)
    sheet = Image.new("RGBA", (width * len(images) - GAP, height))
    for index, image in enumerate(images):
        sheet.paste(image, (index * width, 0))
    sheet.save(paths.ROOT / "docs" / name, quality=80)


async def main(folder: Path) -> None:
    for language, name in FILES.items():
        async with simulated_discord(Settings(data_dir=folder / language)) as world:
            with client_language("en-US" if language == "en" else language):
                screens = await a_turn(world, words_for(language))
            async with phone_camera(world, scale=SCALE, language=language) as camera:
                await save(camera, screens, name)
    async with (
        simulated_discord(Settings(data_dir=folder / "abyss")) as world,
        phone_camera(world, scale=SCALE) as camera,
    ):
        await save(camera, await a_run(world), "abyss.webp")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        asyncio.run(main(Path(name)))
