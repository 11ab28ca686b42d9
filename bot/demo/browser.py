"""The simulated Discord as a page on this computer, open on a lobby."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime

import simcord

from bot.demo import internals
from bot.demo.world import open_lobby, simulated_discord
from bot.settings import Settings
from renderers.i18n import DEFAULT_LANGUAGE

_STEP_SECONDS = 1
# Of the simulator's own tools, only "Viewing as" is left.
_STYLE = """
.preview-toolbar > :not(.viewer-control), .messages-sidebar, .drawer-scrim { display: none !important; }
.preview-shell { --toolbar-height: 44px !important; }
.viewer-control select { max-width: 12rem !important; }
/* The page turns any button under the pointer blue, which here means "advised". */
.button-style-2:is(:hover, :active):enabled { background: #42434a !important; }
.button-style-3:is(:hover, :active):enabled { background: #006c37 !important; }
.button-style-4:is(:hover, :active):enabled { background: #a9232e !important; }
/* Opening a menu reloads every picture, and each must keep its size or the menu scrolls away. */
.attachment-media, .attachment-image { width: 100%; }
:is(.attachment-media, .gallery-item) .media-lightbox-trigger { width: 100%; }
.media-lightbox-trigger:disabled img { content: linear-gradient(transparent, transparent); }
/* Where the page has not been told the size, the usual shape is near enough. */
.media-lightbox-trigger:disabled img:not([height]) { aspect-ratio: 4 / 3; }
"""


@asynccontextmanager
async def serve(
    settings: Settings, players: int, *, dm: bool, language: str, abyss: bool = False
) -> AsyncIterator["simcord.Preview"]:
    locale = "en-US" if language == DEFAULT_LANGUAGE else language
    with internals.client_language(locale), internals.trusting_own_pictures(), internals.extra_style(_STYLE):
        async with simulated_discord(settings, start=datetime.now(UTC)) as world:
            if abyss:
                phones = [world.in_dm("Player 1")]
                await phones[0].command("abyss new")
            else:
                phones = await open_lobby(world, players, dm=dm, speaking=language)
            viewers = [phone.actor for phone in phones]
            async with world.env.preview(
                phones[0].channel, viewers=viewers, layout="channel", locale=locale
            ) as page:
                yield page


async def keep_time(page: "simcord.Preview") -> None:
    """Move the simulated clock on with the real one, for ever."""
    lock, loop = asyncio.Lock(), asyncio.get_running_loop()
    with internals.locking_page_actions(page, lock):
        last = loop.time()
        while True:
            await asyncio.sleep(_STEP_SECONDS)
            async with lock:
                now = loop.time()
                await let_time_pass(page, now - last)
                last = now


async def let_time_pass(page: "simcord.Preview", seconds: float) -> None:
    """Advance the simulated clock, and show whatever the bot sends meanwhile."""
    changes = internals.changes_so_far(page.env)
    await page.env.advance_time(seconds)
    # Only then, because the page refuses a tap that was made just before a refresh.
    if internals.changes_so_far(page.env) != changes:
        await page.refresh()
