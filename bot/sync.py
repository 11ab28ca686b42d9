"""Telling Discord the slash commands, when it holds others."""

import logging
from collections.abc import Iterable
from typing import Any, TypeAlias

from discord.ext import commands
from discord.http import Route

from cogs.kit.discord_errors import DISCORD_FAILURES

Payload: TypeAlias = dict[str, Any]

# What a bot can set, on a command, an option or a choice. Discord adds ids and the like, and derives
# `dm_permission` from `contexts`.
_SETTABLE = (
    "type", "name", "name_localizations", "description", "description_localizations", "value",
    "options", "choices", "required", "autocomplete", "channel_types",
    "min_value", "max_value", "min_length", "max_length",
    "default_member_permissions", "nsfw", "contexts", "integration_types",
)  # fmt: skip
# Where we give none, Discord fills these in from the application's own settings.
_INHERITED = ("contexts", "integration_types")
_ENTRY_POINT = 4  # the type of command that Discord adds when Activities are enabled

log = logging.getLogger(__name__)


async def sync_commands(bot: commands.AutoShardedBot) -> list[Payload]:
    """Bring Discord's commands up to date, and return those that it then holds.

    A failure is raised only if Discord is known to hold no commands, so that nobody could play.
    """
    tree = bot.tree
    assert tree.translator is not None
    ours = [await command.get_translated_payload(tree, tree.translator) for command in tree.get_commands()]
    held = await _held(bot)
    # Discord refuses a list that leaves it out, and `tree.sync` knows nothing of it.
    entry_points = [
        _plain(each) | {field: each[field] for field in ("id", "handler") if field in each}
        for each in held or ()
        if each["type"] == _ENTRY_POINT
    ]
    if held is not None and same_commands(ours + entry_points, held):
        return held
    try:
        held = list(await bot.http.request(_route(bot, "PUT"), json=ours + entry_points))
    except DISCORD_FAILURES as error:
        if held is not None and len(held) == len(entry_points):
            raise
        log.warning("Could not update the commands. Discord keeps its own until the next start: %s", error)
    else:
        log.info("Updated the commands on Discord")
    return held or []


def same_commands(ours: Iterable[Payload], held: Iterable[Payload]) -> bool:
    wanted, found = ({(each["type"], each["name"]): _plain(each) for each in side} for side in (ours, held))
    return wanted.keys() == found.keys() and all(
        {field: found[key][field] for field in _INHERITED if field in found[key]} | command == found[key]
        for key, command in wanted.items()
    )


async def _held(bot: commands.AutoShardedBot) -> list[Payload] | None:
    # Not `tree.fetch_commands`, which cannot ask for the translations.
    try:
        return list(await bot.http.request(_route(bot, "GET"), params={"with_localizations": "true"}))
    except DISCORD_FAILURES as error:
        log.warning("Could not read the commands that Discord holds: %s", error)
        return None


def _route(bot: commands.AutoShardedBot, method: str) -> Route:
    return Route(method, "/applications/{application_id}/commands", application_id=bot.application_id)


def _plain(payload: Payload) -> Payload:
    """The value without what is absent, null, false or empty, which are all one to Discord. Zero is kept."""
    plain: Payload = {}
    for field in _SETTABLE:
        value = payload.get(field)
        if value is False or value in (None, "", [], {}):
            continue
        match field:
            case "options" | "choices":
                plain[field] = [_plain(each) for each in value]
            case "contexts" | "integration_types" | "channel_types":
                plain[field] = sorted(value)
            case "default_member_permissions":
                plain[field] = int(value)  # sent as a number, returned as a string
            case _:
                plain[field] = value
    return plain
