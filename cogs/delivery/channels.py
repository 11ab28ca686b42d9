"""Reaching a channel or a DM without an interaction, and laying out what goes there."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime

import discord

from cogs.kit.controls import Control
from cogs.kit.layout import PlainLayout, lay_out_plainly
from cogs.kit.screen import Screen, without_pictures
from renderers.i18n import Words
from thunderstone.model.people import Place
from thunderstone.storage.priority import BackgroundLimit

NO_MENTIONS = discord.AllowedMentions.none()  # a partial message does not take the client's default

_HISTORY_SEARCHED = 1000  # from the first attempt on, and it may be a later one that got through
_CLOCK_SKEW_SECONDS = 60
_BACKGROUND_DRAWINGS = 2  # so that a tap's picture never queues behind a backlog of posts


class Channels:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._drawing = BackgroundLimit(_BACKGROUND_DRAWINGS)

    def at(self, place: Place) -> discord.PartialMessageable:
        """The channel there. It is partial, because after a restart an archived thread is in no cache."""
        return self._client.get_partial_messageable(place.channel_id, guild_id=place.guild_id)

    async def dm(self, user_id: int) -> discord.DMChannel:
        return await self._client.create_dm(discord.Object(user_id))

    async def sent_before(
        self, channel: discord.abc.Messageable, tried_at: int | None, is_it: Callable[[Control], bool]
    ) -> discord.Message | None:
        """The post of an earlier attempt that got through, known by its first button.

        Discord remembers a nonce for minutes only. Without Read Message History the list is just empty, and
        the post is sent again.
        """
        if tried_at is None:
            return None
        since = datetime.fromtimestamp(tried_at - _CLOCK_SKEW_SECONDS, UTC)
        with suppress(discord.Forbidden):  # sending will show whether the bot may still post
            async for message in channel.history(limit=_HISTORY_SEARCHED, after=since):
                rows = [each for each in message.components if isinstance(each, discord.ActionRow)]
                if message.author == self._client.user and message.content and rows:
                    control = Control.parse(rows[0].children[0].custom_id or "")
                    if control and is_it(control):
                        return message
        return None

    def as_allowed(self, screen: Screen, place: Place, words: Words) -> Screen:
        """The screen without pictures, if the bot is known to lack Attach Files.

        An archived thread is in no cache. Unless its channel is known, only trying tells.
        """
        guild = self._client.get_guild(place.guild_id or 0)
        if guild is None:
            return screen
        channel = guild.get_channel_or_thread(place.channel_id) or guild.get_channel(place.parent_id or 0)
        if channel is None or channel.permissions_for(guild.me).attach_files:
            return screen
        return without_pictures(screen, words("shell.no_attachments"))

    async def lay_out_plainly(self, screen: Screen) -> PlainLayout:
        async with self._drawing.slot():
            return await lay_out_plainly(screen)
