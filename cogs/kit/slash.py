"""Declaring slash commands, with their texts taken from the locale tables."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import discord
from discord import app_commands
from discord.ext import commands

from cogs.kit import limits
from cogs.kit.typed import Names, containing, fold
from renderers.kit.words import LANGUAGES, words_for

Typed: TypeAlias = app_commands.Range[str, 1, limits.TYPED_TEXT]
Suggestions: TypeAlias = list[app_commands.Choice[str]]


def text(key: str) -> app_commands.locale_str:
    return app_commands.locale_str(words_for()(key), key=key)


class Translator(app_commands.Translator):
    """Descriptions and choices follow the client's language. Command names stay, as the docs give them."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        key = string.extras.get("key")
        return words_for(locale.value)(key) if key and locale.value in LANGUAGES else None


def suggest(typed: str, offers: Iterable[tuple[str, str]], aliases: Names | None = None) -> Suggestions:
    """Of these (label, value) pairs, those whose label holds what was typed, or a name with that alias."""
    wanted = [fold(each) for each in (typed, *containing(typed, aliases or {}))]
    return [
        app_commands.Choice(name=limits.clip(label, limits.OPTION_TEXT), value=value)
        for label, value in offers
        if any(each in fold(label) for each in wanted) and len(value) <= limits.OPTION_TEXT
    ][: limits.OPTIONS]


async def add_under(
    client: commands.AutoShardedBot, name: str, cogs: Iterable[commands.Cog], *, for_admins: bool = False
) -> None:
    """Make the cogs' commands the subcommands of `/name`. discord.py will not share a group between cogs."""
    contexts = app_commands.AppCommandContext(guild=True, dm_channel=not for_admins)
    # Installed by a user alone, it could be called in channels where it cannot post.
    installs = app_commands.AppInstallationType(guild=True, user=False)
    group = app_commands.Group(
        name=name,
        description=text(f"{name}.about"),
        allowed_contexts=contexts,
        allowed_installs=installs,
        default_permissions=discord.Permissions(manage_guild=True) if for_admins else None,
    )
    for cog in cogs:
        await client.add_cog(cog)
        for command in cog.get_app_commands():
            client.tree.remove_command(command.name)
            group.add_command(command)
            if isinstance(command, app_commands.Command):
                _describe(command, name)
    client.tree.add_command(group)


def _describe(command: app_commands.Command[Any, ..., Any], prefix: str) -> None:
    """An option's text is under its command's name, or else under its own."""

    def option_text(option: str) -> app_commands.locale_str:
        special = f"{prefix}.option.{command.name}_{option}"
        return text(special if special in words_for() else f"{prefix}.option.{option}")

    app_commands.describe(**{each.name: option_text(each.name) for each in command.parameters})(command)
