"""Running the bot against Discord, until it is told to stop."""

import asyncio
import logging
import signal
from collections.abc import Callable
from contextlib import suppress

import aiohttp
import discord

from bot.app import PERMISSIONS, create_bot
from bot.settings import Settings


class TokenRejected(Exception):
    pass


class Unreachable(Exception):
    pass


def serve(settings: Settings, token: str, say: Callable[[str], None]) -> None:
    discord.utils.setup_logging()
    # The bot has no use for voice, so the advice to install its libraries is noise.
    logging.getLogger("discord.client").addFilter(lambda record: "voice will NOT" not in record.getMessage())
    try:
        with suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(_serve(settings, token, say))
    except discord.LoginFailure:
        raise TokenRejected from None
    except (aiohttp.ClientError, OSError, discord.HTTPException, discord.GatewayNotFound) as error:
        raise Unreachable(str(error)) from None


async def _serve(settings: Settings, token: str, say: Callable[[str], None]) -> None:
    task = asyncio.current_task()
    assert task is not None
    with suppress(NotImplementedError):  # Windows has no such signal handlers
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    async with create_bot(settings) as bot:
        await bot.login(token)
        assert bot.application_id is not None
        invite = discord.utils.oauth_url(bot.application_id, permissions=PERMISSIONS)
        say(f"Games are kept in {settings.data_dir}")
        say(f"Invite the bot to a server: {invite}")
        await bot.connect()
