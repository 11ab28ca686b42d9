"""Puts a post in its channel or a nudge before its person, unless an earlier attempt already has."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

import discord

from cogs import notice_screens
from cogs.delivery.channels import Channels
from cogs.kit.discord_errors import lasting_trouble, may_pass_as_text, why_no_pictures
from cogs.kit.screen import Row, Screen, without_pictures
from cogs.notice_screens import GamePosts
from renderers.i18n import Words, words_for
from thunderstone.model.notices import Notice, NoticeKind
from thunderstone.model.people import DmRefusal
from thunderstone.model.table import Trouble
from thunderstone.storage.errors import Damaged
from thunderstone.tables.access import Roster
from thunderstone.tables.messages.outbox import Nudge, Outbox, Post
from thunderstone.tables.messages.undelivered import Undelivered
from thunderstone.tables.records.exports import Exports
from thunderstone.tables.views import GameView, Views


class Messages:
    def __init__(
        self,
        channels: Channels,
        outbox: Outbox,
        undelivered: Undelivered,
        views: Views,
        exports: Exports,
        roster: Roster,
        posts: GamePosts,
    ) -> None:
        self._channels = channels
        self._outbox = outbox
        self._undelivered = undelivered
        self._views = views
        self._exports = exports
        self._roster = roster
        self._posts = posts

    async def post(self, post: Post) -> None:
        """Send a post and tick it off. Raises what Discord does."""
        channel, words = self._channels.at(post.place), words_for(post.table.language)
        if earlier := await self._sent_before(post.notice, channel):
            mentioned = [user for user in post.recipients if notice_screens.mention(user) in earlier.content]
            await self._outbox.posted(post, mentioned, earlier.id)
        elif screen := await self._screen(post, words):
            screen = self._channels.as_allowed(screen, post.place, words)
            try:
                message = await self._send(post.notice, channel, screen, post.mentioned)
            except discord.HTTPException as error:
                text_only = without_pictures(screen, words(why_no_pictures(error)))
                if text_only == screen or not may_pass_as_text(error):
                    raise
                message = await self._send(post.notice, channel, text_only, post.mentioned)
            await self._outbox.posted(post, post.mentioned, message.id)

    async def nudge(self, nudge: Nudge) -> bool:
        """Send a nudge and tick it off; or return False if their DM refused it.

        Raises what the channel does.
        """
        sees_channel = nudge.table.trouble is not None or await self._roster.can_see(
            nudge.table.place, nudge.user_id
        )
        in_dm = nudge.by_dm or not sees_channel
        words = words_for(nudge.preferences.language if in_dm else nudge.table.language)
        try:
            channel = (
                await self._channels.dm(nudge.user_id) if in_dm else self._channels.at(nudge.table.post_place)
            )
            screen = notice_screens.nudge_screen(nudge, words, in_dm=in_dm)
            await self.send_once(nudge.notice, channel, screen, [nudge.user_id])
        except discord.HTTPException as error:
            if not (in_dm and (trouble := lasting_trouble(error))):
                raise
            why = DmRefusal.NO_SHARED_SERVER if trouble is Trouble.NO_SHARED_SERVER else DmRefusal.CLOSED
            await self._undelivered.dm_refused(nudge, why, sees_channel=sees_channel)
            return False
        await self._outbox.nudged(nudge)
        return True

    async def send_once(
        self, notice: Notice, channel: discord.abc.Messageable, screen: Screen, mentioned: Collection[int]
    ) -> None:
        if not await self._sent_before(notice, channel):
            await self._send(notice, channel, screen, mentioned)

    async def _screen(self, post: Post, words: Words) -> Screen | None:
        """The post's screen, or None if the turn has passed since the notice was claimed."""
        table = post.table
        if post.notice.kind not in (NoticeKind.TURN, NoticeKind.RESULT):
            return notice_screens.table_post(post, words)
        table_view = await self._views.look(table.id, None)
        assert isinstance(table_view, GameView)
        if post.notice.kind is NoticeKind.RESULT:
            result_hash = ""
            with suppress(Damaged):  # the result stands without it
                result_hash = await self._exports.hash(table.id)
            return self._posts.result(table_view, post.mentioned, result_hash)
        if (table_view.table.turn, table_view.table.actor) != (table.turn, table.actor):
            return None
        return self._posts.turn(replace(table_view, table=table), post.mentioned)

    async def _send(
        self, notice: Notice, channel: discord.abc.Messageable, screen: Screen, mentioned: Collection[int]
    ) -> discord.Message:
        layout = await self._channels.lay_out_plainly(_marked(screen, notice))
        users = [discord.Object(user) for user in mentioned]
        return await channel.send(
            layout.content,
            view=layout.view,
            files=layout.files,
            nonce=mark(notice),
            allowed_mentions=discord.AllowedMentions(everyone=False, roles=False, users=users),
        )

    async def _sent_before(self, notice: Notice, channel: discord.abc.Messageable) -> discord.Message | None:
        return await self._channels.sent_before(
            channel, notice.tried_at, lambda first: first.arg == mark(notice)
        )


def mark(notice: Notice) -> str:
    return f"{notice.id}-{notice.created_at}"


def _marked(screen: Screen, notice: Notice) -> Screen:
    """The screen with the notice's mark in its first button's id, by which the message is known again."""
    index, row = next((index, block) for index, block in enumerate(screen) if isinstance(block, Row))
    first, *others = row.buttons
    first = replace(first, control=replace(first.control, arg=mark(notice)))
    return [*screen[:index], Row([first, *others]), *screen[index + 1 :]]
