"""Follows what a server's admins change in Discord itself: permissions, channels and threads."""

import discord
from discord.ext import commands

from cogs.services import Services


class ServerEvents(commands.Cog):
    """Whatever uses the database counts as a pending task, so that a stop does not close it meanwhile."""

    def __init__(self, services: Services) -> None:
        self._services = services

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def on_server_seen(self, guild: discord.Guild) -> None:
        """Catch up on a server. Anything may have changed while the bot was away."""
        await self._forget_lost_channels(guild, {each.id for each in guild.channels})
        await self._retry_posts(guild)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        existing = {each.id for each in channel.guild.channels} - {channel.id}
        await self._forget_lost_channels(channel.guild, existing)

    @commands.Cog.listener()
    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        if before.permissions_for(after.guild.me) != after.permissions_for(after.guild.me):
            await self._retry_posts(after.guild)

    @commands.Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions and after in after.guild.me.roles:
            await self._retry_posts(after.guild)

    @commands.Cog.listener()
    async def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        """Retry posts when the bot's roles change.

        Without the members intent, no other member is reported.
        """
        if after == after.guild.me:
            await self._retry_posts(after.guild)

    @commands.Cog.listener()
    async def on_thread_update(self, before: discord.Thread, after: discord.Thread) -> None:
        if before.locked and not after.locked:
            await self._retry_posts(after.guild)

    @commands.Cog.listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        """Retry posts when the bot joins a thread, or an archived one is opened again."""
        await self._retry_posts(thread.guild)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, update: discord.RawThreadUpdateEvent) -> None:
        """The raw events come also for archived threads, which are in no cache."""
        if update.data["thread_metadata"].get("locked"):
            await self._leave_thread(update.thread_id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, deletion: discord.RawThreadDeleteEvent) -> None:
        await self._leave_thread(deletion.thread_id)

    async def _forget_lost_channels(self, guild: discord.Guild, existing: set[int]) -> None:
        self._services.pending_tasks.add()
        await self._services.admins.forget_lost_channels(guild.id, existing)

    async def _leave_thread(self, thread_id: int) -> None:
        services = self._services
        services.pending_tasks.add()
        for game_id in await services.threads.played_in(thread_id):
            with services.quarantine.guarding(game_id):
                await services.threads.leave(game_id)
                services.pending_tasks.start(f"Game {game_id}: leaving its thread", services.advance(game_id))

    async def _retry_posts(self, guild: discord.Guild) -> None:
        self._services.pending_tasks.add()
        await self._services.undelivered.access_changed(guild.id)
