"""Asks Discord who is on a server, and who can see a channel.

Fetching one member needs no privileged intent.
"""

import discord

from cogs.kit.discord_errors import UNKNOWN_MEMBER, UNKNOWN_USER, lasting_trouble
from thunderstone.model.people import Place


class DiscordRoster:
    """A failure that should pass is raised, so that nobody is let in or shut out by an outage."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def is_member(self, guild_id: int, user_id: int) -> bool:
        try:
            await self._client.http.get_member(guild_id, user_id)
        except discord.HTTPException as error:
            return _may_be_a_member(error)
        return True

    async def can_see(self, place: Place, user_id: int) -> bool:
        guild = self._client.get_guild(place.guild_id or 0)
        if guild is None:
            return True
        try:
            member = await guild.fetch_member(user_id)
        except discord.HTTPException as error:
            return _may_be_a_member(error)
        # A thread is seen through its channel, and a mention adds a member even to a private one.
        channel = guild.get_channel_or_thread(place.channel_id) or guild.get_channel(place.parent_id or 0)
        channel = channel.parent if isinstance(channel, discord.Thread) else channel
        if channel is None or not channel.permissions_for(guild.me).view_channel:
            return True  # Discord gives a channel that is hidden from the bot as hidden from everybody
        return channel.permissions_for(member).view_channel

    async def visible_channels(self, guild_id: int, user_id: int, channel_ids: set[int]) -> set[int]:
        """Private and archived threads are left out: the bot does not know who is in them."""
        guild = self._client.get_guild(guild_id)
        if guild is None:
            return set()
        try:
            member = await guild.fetch_member(user_id)
        except discord.HTTPException as error:
            _may_be_a_member(error)
            return set()

        def is_visible(channel_id: int) -> bool:
            channel = guild.get_channel_or_thread(channel_id)
            if isinstance(channel, discord.Thread):
                channel = None if channel.is_private() else channel.parent
            return channel is not None and channel.permissions_for(member).view_channel

        return set(filter(is_visible, channel_ids))


def _may_be_a_member(error: discord.HTTPException) -> bool:
    """False for an unknown member. A server that the bot has lost says nothing about its members."""
    if lasting_trouble(error) is None:
        raise error
    return error.code not in (UNKNOWN_MEMBER, UNKNOWN_USER)
