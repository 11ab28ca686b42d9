"""Answering one interaction: acknowledge at once, then put a screen in the right place."""

from contextlib import suppress

import discord

from cogs.kit.layout import Layout, lay_out
from cogs.kit.screen import Screen, without_pictures
from renderers.kit.words import Words


class Reply:
    def __init__(self, interaction: discord.Interaction, words: Words, epoch: str) -> None:
        self.words = words
        self.wants_pictures = True
        self._interaction = interaction
        self._epoch = epoch
        self._tapped = interaction.message
        self._in_dm = interaction.guild_id is None
        self.needs_to_post = not self._in_dm
        # A command's "thinking" message is waiting to be filled; this is whether it is ephemeral.
        self._placeholder_hidden: bool | None = None

    @property
    def on_private_message(self) -> bool:
        """A reminder in a DM is not one: it is a plain message, which cannot become a panel."""
        tapped = self._tapped
        return tapped is not None and (tapped.flags.ephemeral or (self._in_dm and not tapped.content))

    @property
    def on_public_message(self) -> bool:
        return self._tapped is not None and not self.on_private_message

    async def acknowledge(self, *, hidden: bool | None = None) -> None:
        """By default a command's answer is ephemeral in a server, and ordinary in a DM."""
        if self._tapped is not None:
            await self._interaction.response.defer()
            return
        hidden = not self._in_dm if hidden is None else hidden
        await self._interaction.response.defer(ephemeral=hidden, thinking=True)
        self._placeholder_hidden = hidden

    async def in_place(self, screen: Screen) -> discord.Message:
        """Replace the tapped message, or fill a command's placeholder."""
        public = self.on_public_message or self._placeholder_hidden is False
        layout = await self.lay_out(screen, public=public)
        message = await self._interaction.edit_original_response(view=layout.view, attachments=layout.files)
        self._placeholder_hidden = None
        return message

    async def privately(self, screen: Screen) -> discord.Message:
        """In place if only this player can see that; otherwise in a new message."""
        return await (self.in_place(screen) if self.on_private_message else self.aside(screen))

    async def aside(self, screen: Screen) -> discord.Message:
        """For this player alone, leaving the tapped message as it is."""
        if self._placeholder_hidden is None:
            return await self._follow_up(screen, hidden=True)
        if self._placeholder_hidden or self._in_dm:
            return await self.in_place(screen)
        # A first follow-up would only fill the public placeholder, so that has to be finished first.
        await self.in_place(["…"])
        message = await self._follow_up(screen, hidden=True)
        await self._interaction.delete_original_response()
        return message

    async def publicly(self, screen: Screen) -> discord.Message:
        """In a new, lasting message."""
        if self._placeholder_hidden is False:
            return await self.in_place(screen)
        return await self._follow_up(screen, hidden=False)

    async def revise(self, message: discord.Message, screen: Screen) -> None:
        """Change a private message that this reply has already made."""
        layout = await self.lay_out(screen, public=False)
        with suppress(discord.NotFound):  # a command has since replaced it
            await message.edit(view=layout.view, attachments=layout.files)

    async def _follow_up(self, screen: Screen, *, hidden: bool) -> discord.Message:
        layout = await self.lay_out(screen, public=not hidden)
        followup = self._interaction.followup
        return await followup.send(view=layout.view, files=layout.files, ephemeral=hidden, wait=True)

    async def lay_out(self, screen: Screen, *, public: bool) -> Layout:
        """One player's setting never takes the pictures from a message that others see."""
        if not self.wants_pictures and (self._in_dm or not public):
            screen = without_pictures(screen)
        elif not self.may_attach:
            screen = without_pictures(screen, self.words("shell.no_attachments"))
        return await lay_out(
            [*screen, self._missing_permissions() if self.needs_to_post else ""], self._epoch
        )

    def _missing_permissions(self) -> str:
        """Answers to taps need no permission, so without this warning a table would stall in silence."""
        allowed, words = self._interaction.app_permissions, self.words
        in_thread = isinstance(self._interaction.channel, discord.Thread)
        needed = ("view_channel", "send_messages_in_threads" if in_thread else "send_messages")
        missing = [words(f"permission.{name}") for name in needed if not getattr(allowed, name)]
        return words("shell.cannot_post", permissions=words.listing(missing)) if missing else ""

    @property
    def may_attach(self) -> bool:
        return self._in_dm or self._interaction.app_permissions.attach_files
