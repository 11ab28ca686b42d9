"""`thunderstone run`."""

import asyncio
import logging
import re
import signal
from contextlib import suppress

import aiohttp
import discord
import typer

from bot.app import PERMISSIONS, create_bot
from bot.cli.failure import fail, plain_failures
from bot.settings import ENV_FILE, TOKEN_NAME, Settings, load_settings

_WHERE = "Copy the token from the Bot page of your application at https://discord.com/developers/applications"
_TOKEN_SHAPE = re.compile(r"[\w-]+\.[\w-]+\.[\w-]+", re.ASCII)


def run() -> None:
    """Connect to Discord and run the bot, until Ctrl+C."""
    with plain_failures():
        settings = load_settings()
        token = _usable_token(settings)
        discord.utils.setup_logging()
        # The bot has no use for voice, so the advice to install its libraries is noise.
        logging.getLogger("discord.client").addFilter(
            lambda record: "voice will NOT" not in record.getMessage()
        )
        try:
            with suppress(KeyboardInterrupt, asyncio.CancelledError):
                asyncio.run(_serve(settings, token))
        except discord.LoginFailure:
            fail(f"Discord rejected {TOKEN_NAME}. {_WHERE}; Reset Token shows a new one.")
        except (aiohttp.ClientError, OSError, discord.HTTPException, discord.GatewayNotFound) as error:
            fail(f"Could not reach Discord: {error}")


def _usable_token(settings: Settings) -> str:
    if settings.discord_token is None:
        place = f"{ENV_FILE} has no {TOKEN_NAME}" if ENV_FILE.exists() else f"{TOKEN_NAME} is not set"
        fail(f"{place}. {_WHERE} into {ENV_FILE}, as {TOKEN_NAME}=..., or try `thunderstone demo`.")
    token = settings.discord_token.get_secret_value()
    if not _TOKEN_SHAPE.fullmatch(token):
        fail(f"{TOKEN_NAME} is not a bot token, which is three parts joined by dots. {_WHERE}.")
    return token


async def _serve(settings: Settings, token: str) -> None:
    task = asyncio.current_task()
    assert task is not None
    with suppress(NotImplementedError):  # Windows has no such signal handlers
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    async with create_bot(settings) as bot:
        await bot.login(token)
        assert bot.application_id is not None
        typer.echo(f"Games are kept in {settings.data_dir}")
        invite = discord.utils.oauth_url(bot.application_id, permissions=PERMISSIONS)
        typer.echo(f"Invite the bot to a server: {invite}")
        await bot.connect()
