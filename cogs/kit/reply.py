"""Answering one interaction: acknowledge at once, then put a screen in the right place."""

from contextlib import suppress
from datetime import timedelta

import discord

from cogs.kit.discord_errors import may_pass_as_text, why_no_pictures
from cogs.kit.late_pictures import LatePictures
from cogs.kit.layout import Send, lay_out
from cogs.kit.permissions import posting_problem
from cogs.kit.screen import Screen, has_pictures, without_files, without_pictures
from renderers.i18n import Words

# Discord slows the edits of an older message to a few in six seconds.
QUICK_EDITS_FOR = timedelta(hours=1)


def is_slow_to_edit(message_id: int) -> bool:
    return discord.utils.utcnow() - discord.utils.snowflake_time(message_id) >= QUICK_EDITS_FOR


class Reply:
    def __init__(
        self, interaction: discord.Interaction, words: Words, epoch: str, late_pictures: LatePictures
    ) -> None:
        self.words = words
        self.wants_pictures = True
        self.tapped = interaction.message
        self._interaction = interaction
        self._epoch = epoch
        self._late_pictures = late_pictures
        self._original_id = self.tapped.id if self.tapped else None  # of what `in_place` edits, if known
        self._in_dm = interaction.guild_id is None
        self.needs_to_post = not self._in_dm
        # A command's "thinking" message is waiting to be filled; this is whether it is ephemeral.
        self._placeholder_hidden: bool | None = None

    @property
    def on_private_message(self) -> bool:
        """Whether the tap was on a message that can become a panel. A reminder in a DM cannot."""
        tapped = self.tapped
        return tapped is not None and (tapped.flags.ephemeral or (self._in_dm and not tapped.content))

    @property
    def on_public_message(self) -> bool:
        return self.tapped is not None and not self.on_private_message

    @property
    def may_attach(self) -> bool:
        return self._in_dm or self._interaction.app_permissions.attach_files

    async def acknowledge(self, *, hidden: bool | None = None) -> None:
        """Tell Discord that an answer will come. By default a command's is ephemeral, except in a DM."""
        if self.tapped is not None:
            await self._interaction.response.defer()
            return
        hidden = not self._in_dm if hidden is None else hidden
        await self._interaction.response.defer(ephemeral=hidden, thinking=True)
        self._placeholder_hidden = hidden

    async def in_place(self, screen: Screen) -> discord.Message:
        """Replace the tapped message, or fill a command's placeholder."""
        edit = self._interaction.edit_original_response
        public = self.on_public_message or self._placeholder_hidden is False
        message = await self._send(
            screen,
            lambda laid: edit(view=laid.view, attachments=laid.files),
            self._original_id,
            public=public,
        )
        self._placeholder_hidden, self._original_id = None, message.id
        return message

    async def privately(self, screen: Screen) -> discord.Message:
        """Answer in place if only this player can see that; otherwise in a new message."""
        return await (self.in_place(screen) if self.on_private_message else self.aside(screen))

    async def aside(self, screen: Screen) -> discord.Message:
        """Answer this player alone, leaving the tapped message as it is."""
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
        """Answer in a new, lasting message."""
        if self._placeholder_hidden is False:
            return await self.in_place(screen)
        return await self._follow_up(screen, hidden=False)

    async def revise(self, message: discord.Message, screen: Screen) -> None:
        """Change a private message that this reply has already made."""
        with suppress(discord.NotFound):  # a command has since replaced it
            await self._send(
                screen,
                lambda laid: message.edit(view=laid.view, attachments=laid.files),
                message.id,
                public=False,
            )

    async def _follow_up(self, screen: Screen, *, hidden: bool) -> discord.Message:
        send = self._interaction.followup.send
        return await self._send(
            screen,
            lambda laid: send(view=laid.view, files=laid.files, ephemeral=hidden, wait=True),
            None,
            public=not hidden,
        )

    async def _send(
        self, screen: Screen, send: Send, replacing: int | None, *, public: bool
    ) -> discord.Message:
        is_private = self._in_dm or not public
        # One player's setting never takes the pictures from a message that others see.
        if is_private and not self.wants_pictures:
            screen = without_pictures(screen)
        elif not self.may_attach:
            screen = without_pictures(screen, self.words("shell.no_attachments"))
        screen = [*screen, posting_problem(self._interaction, self.words) if self.needs_to_post else ""]
        if is_private and replacing is not None:
            await self._late_pictures.outdate(replacing)
        if is_private and has_pictures(screen) and self._late_pictures.are_needed:
            note = self.words("shell.picture_follows")
            return await self._late_pictures.send_text_first(screen, note, send, replacing)
        return await send_or_send_text(screen, send, self.words, self._epoch)


async def send_or_send_text(screen: Screen, send: Send, words: Words, epoch: str) -> discord.Message:
    """Lay a screen out and send it. If Discord refuses it with files, try once without."""
    layout = await lay_out(screen, epoch)
    try:
        return await send(layout)
    except discord.HTTPException as error:
        if not (layout.files and may_pass_as_text(error)):
            raise
        return await send(await lay_out(without_files(screen, words(why_no_pictures(error))), epoch))
