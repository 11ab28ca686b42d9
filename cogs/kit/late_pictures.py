"""Under a backlog, a private message gets its text and buttons first, and its pictures in a later edit."""

import asyncio
import logging

import discord
from cachetools import LRUCache

from cogs.kit import painters
from cogs.kit.discord_errors import DISCORD_FAILURES
from cogs.kit.layout import Layout, Send, lay_out
from cogs.kit.locks import Locks
from cogs.kit.pending_tasks import PendingTasks
from cogs.kit.screen import Screen, with_note, without_pictures
from cogs.kit.throttle import Throttle

_MESSAGES_REMEMBERED = 5000  # a picture is dropped if its message has been forgotten
_LONGEST_WAIT_SECONDS = 1  # for each picture, so that some get through a crowd that lasts

log = logging.getLogger(__name__)


class LatePictures:
    """Whatever edits a private message calls `outdate` first, so that no late edit can undo a newer one."""

    def __init__(self, tasks: PendingTasks, throttle: Throttle, epoch: str) -> None:
        self._throttle = throttle
        self._tasks = tasks
        self._epoch = epoch
        # By message: the layout that is owed pictures, or None once anything else has been sent there.
        self._owed: LRUCache[int, Layout | None] = LRUCache(_MESSAGES_REMEMBERED)
        self._editing = Locks()
        self._drawing = asyncio.Lock()  # one at a time, to leave the machine to the taps

    @property
    def are_needed(self) -> bool:
        """Whether drawing now would keep this player, or many others, from their buttons."""
        return painters.are_behind() or self._throttle.is_crowded

    async def outdate(self, message_id: int) -> None:
        """Drop the pictures that a message is owed; or wait for them, if they are already on their way."""
        self._owed[message_id] = None
        async with self._editing.of(message_id):
            pass

    async def send_text_first(
        self, screen: Screen, note: str, send: Send, replacing: int | None
    ) -> discord.Message:
        """Send a screen with a note and no pictures, and start drawing them.

        `replacing` is the message edited.
        """
        text_only = await lay_out(with_note(without_pictures(screen), note), self._epoch)
        if replacing is not None:
            self._owed[replacing] = text_only
        message = await send(text_only)
        if replacing is None:
            self._owed.setdefault(message.id, text_only)  # unless a tap on it has been answered already
        self._tasks.add(asyncio.create_task(self._add_pictures(message, screen, text_only)))
        return message

    async def _add_pictures(self, message: discord.Message, screen: Screen, text_only: Layout) -> None:
        with painters.owing():
            async with self._drawing:
                await self._throttle.wait_for_calm(_LONGEST_WAIT_SECONDS)
                if self._owed.get(message.id) is not text_only:
                    return
                layout = await lay_out(screen, self._epoch)
        layout.keep_menus_of(text_only)
        async with self._editing.of(message.id):
            if self._owed.get(message.id) is not text_only:
                return
            self._owed[message.id] = None
            try:
                await message.edit(view=layout.view, attachments=layout.files)
            except DISCORD_FAILURES as error:
                log.info("A message stays without its picture: %s", error)
