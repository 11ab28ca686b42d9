"""`thunderstone run`."""

import re

import typer

from bot.cli.failure import fail, plain_failures
from bot.settings import ENV_FILE, TOKEN_NAME, Settings, load_settings

_WHERE = "Copy the token from the Bot page of your application at https://discord.com/developers/applications"
_TOKEN_SHAPE = re.compile(r"[\w-]+\.[\w-]+\.[\w-]+", re.ASCII)


def run() -> None:
    """Connect to Discord and run the bot, until Ctrl+C."""
    with plain_failures():
        settings = load_settings()
        token = _usable_token(settings)
        # Imported late, so that the other commands start without loading discord.py.
        from bot.serve import TokenRejected, Unreachable, serve

        try:
            serve(settings, token, typer.echo)
        except TokenRejected:
            fail(f"Discord rejected {TOKEN_NAME}. {_WHERE}; Reset Token shows a new one.")
        except Unreachable as error:
            fail(f"Could not reach Discord: {error}")


def _usable_token(settings: Settings) -> str:
    if settings.discord_token is None:
        place = f"{ENV_FILE} has no {TOKEN_NAME}" if ENV_FILE.exists() else f"{TOKEN_NAME} is not set"
        fail(f"{place}. {_WHERE} into {ENV_FILE}, as {TOKEN_NAME}=..., or try `thunderstone demo`.")
    token = settings.discord_token.get_secret_value()
    if not _TOKEN_SHAPE.fullmatch(token):
        fail(f"{TOKEN_NAME} is not a bot token, which is three parts joined by dots. {_WHERE}.")
    return token
