"""Posts each server's daily board once, and edits it after that."""

import logging

import discord

from cogs.daily_screens import DailyVerb, board_message
from cogs.delivery.channels import NO_MENTIONS, Channels
from cogs.kit.controls import Control
from cogs.kit.discord_errors import DISCORD_FAILURES, lasting_trouble, least_wait
from cogs.kit.pending_tasks import PendingTasks
from renderers.i18n import words_for
from thunderstone.model.daily import BoardMessage
from thunderstone.model.people import Place
from thunderstone.tables.daily.boards import Boards, OwedBoard

log = logging.getLogger(__name__)


class BoardDelivery:
    def __init__(self, channels: Channels, boards: Boards, tasks: PendingTasks) -> None:
        self._channels = channels
        self._boards = boards
        self._tasks = tasks

    async def send_due(self) -> None:
        """Start bringing each outdated board up to date, in a task of its own."""
        for day, guild_id in await self._boards.due():
            self._tasks.start(f"Server {guild_id}: the board of day {day}", self._keep_up(day, guild_id))

    async def _keep_up(self, day: int, guild_id: int) -> None:
        """Changes that come while one edit is under way make one more edit between them."""
        while owed := await self._boards.claim(day, guild_id):
            try:
                message_id = await self._show(owed)
            except DISCORD_FAILURES as error:
                log.warning("Server %d: Discord did not take its daily board: %s", guild_id, error)
                if lasting_trouble(error) is None:
                    await self._boards.retry_later(owed, least_wait(error))
                    return
                message_id = owed.message.message_id  # one that a moderator has deleted is not posted again
            await self._boards.shown(owed, message_id)

    async def _show(self, owed: OwedBoard) -> int | None:
        stored = owed.message
        if stored.channel_id is None:
            return None
        channel = self._channels.at(Place(stored.guild_id, stored.channel_id))
        layout = await self._channels.lay_out_plainly(board_message(owed.board, words_for(stored.language)))
        if message_id := stored.message_id or await self._sent_before(stored, channel):
            await channel.get_partial_message(message_id).edit(
                content=layout.content, view=layout.view, allowed_mentions=NO_MENTIONS
            )
            return message_id
        message = await channel.send(
            layout.content,
            view=layout.view,
            nonce=f"{stored.day:x}-{stored.guild_id:x}",
            allowed_mentions=NO_MENTIONS,
            silent=True,
        )
        return message.id

    async def _sent_before(self, stored: BoardMessage, channel: discord.abc.Messageable) -> int | None:
        def is_its_button(first: Control) -> bool:
            return first.verb in tuple(DailyVerb) and first.arg == str(stored.day)

        earlier = await self._channels.sent_before(channel, stored.tried_at, is_its_button)
        return earlier.id if earlier else None
