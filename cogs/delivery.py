"""Sends queued notices, each once."""

import logging
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from http import HTTPStatus

import aiohttp
import discord

from cogs import notices
from cogs.kit.controls import Control
from cogs.kit.layout import lay_out, lay_out_plainly
from cogs.kit.screen import Row, Screen, without_pictures
from cogs.screens import Screens
from renderers.kit.words import words_for
from thunderstone.engine.game import Refusal
from thunderstone.storage.records import Notice, NoticeKind, Place, Table, Trouble
from thunderstone.tables.lobbies import Lobbies
from thunderstone.tables.outbox import Nudge, Outbox, Post
from thunderstone.tables.people import People
from thunderstone.tables.sights import LobbySight, Sights

# What a request raises when Discord, or the way to it, fails.
DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

_MISSING_PERMISSIONS = 50013
_CANNOT_EDIT = (10008, 30046)  # the message is gone, or old and edited too often
_TROUBLES = {
    10003: Trouble.CHANNEL_GONE,
    10004: Trouble.CHANNEL_GONE,
    50001: Trouble.NO_ACCESS,
    50007: Trouble.DMS_CLOSED,
    _MISSING_PERMISSIONS: Trouble.NO_ACCESS,
    50083: Trouble.THREAD_LOCKED,  # a post reopens an archived thread, unless it may not
    160005: Trouble.THREAD_LOCKED,
    200000: Trouble.AUTOMOD,
}
_PASSING = (HTTPStatus.UNAUTHORIZED, HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
_HISTORY_SEARCHED = 1000  # from the first attempt on, and it may be a later one that got through
_CLOCK_SKEW_SECONDS = 60

log = logging.getLogger(__name__)


class Delivery:
    def __init__(
        self,
        client: discord.Client,
        outbox: Outbox,
        lobbies: Lobbies,
        sights: Sights,
        people: People,
        screens: Mapping[str, Screens],
        epoch: str,
    ) -> None:
        self._client = client
        self._outbox = outbox
        self._lobbies = lobbies
        self._sights = sights
        self._people = people
        self._screens = screens
        self._epoch = epoch
        self._in_flight: set[int] = set()

    async def send_due(self, game_id: int | None = None) -> None:
        """One table's posts, or else everything. What fails for now stays queued."""
        tried: set[int] = set()
        # Sending one can make another due, so it looks again.
        while due := [each for each in await self._outbox.due(game_id) if each not in tried]:
            for notice_id in due:
                tried.add(notice_id)
                if notice_id not in self._in_flight:
                    await self._deliver(notice_id)

    async def adopt(self, table: Table, place: Place, message_id: int) -> None:
        """A game in a DM keeps to one message, so a new one replaces the old."""
        old = await self._lobbies.remember_message(table.id, place, message_id)
        if old not in (None, message_id):
            with suppress(*DISCORD_FAILURES):  # its buttons work either way
                await self.channel(table.place).get_partial_message(old).delete()

    def channel(self, place: Place) -> discord.PartialMessageable:
        """Partial, because after a restart an archived thread is in no cache."""
        return self._client.get_partial_messageable(place.channel_id, guild_id=place.guild_id)

    async def _deliver(self, notice_id: int) -> None:
        self._in_flight.add(notice_id)
        try:
            if errand := await self._outbox.claim(notice_id):
                await self._attempt(errand)
        finally:
            self._in_flight.discard(notice_id)

    async def _attempt(self, errand: Post | Nudge) -> None:
        game_id = errand.table.id
        try:
            await (self._post(errand) if isinstance(errand, Post) else self._nudge(errand))
        except Refusal:
            await self._outbox.drop(errand, Trouble.UNREADABLE)
        except DISCORD_FAILURES as error:
            if trouble := _for_good(error):
                # Asking again after such answers gets a bot's address banned.
                log.warning("Game %d: Discord refused a post for good: %s", game_id, error)
                await self._outbox.drop(errand, trouble)
            else:
                log.warning("Game %d: a post failed and will be tried again: %s", game_id, error)
                await self._outbox.retry_later(errand.notice)
        except Exception:
            log.exception("Game %d: a post could not be made", game_id)
            await self._outbox.retry_later(errand.notice)

    async def _post(self, post: Post) -> None:
        notice, table, mentioned = post.notice, post.table, post.mentioned
        if table.is_private:
            await self._update_panel(notice, table)
        elif earlier := await self._sent_before(notice, self.channel(table.place)):
            mentioned = tuple(user for user in post.called if notices.mention(user) in earlier.content)
        elif screen := await self._screen(post):
            await self._send_with_pictures_if_allowed(post, screen)
        await self._outbox.posted(post, mentioned)

    async def _screen(self, post: Post) -> Screen | None:
        """None if the turn has passed since the notice was claimed."""
        words = words_for(post.table.language)
        if post.notice.kind not in (NoticeKind.TURN, NoticeKind.RESULT):
            return notices.table_post(post, words)
        sight = await self._sights.look(post.table.id, None)
        if (sight.table.turn, sight.table.actor) != (post.table.turn, post.table.actor):
            return None
        return notices.game_post(post, sight, self._screens[post.table.game], words, self._sights.now())

    async def _send_with_pictures_if_allowed(self, post: Post, screen: Screen) -> None:
        channel = self.channel(post.table.place)
        text_only = without_pictures(screen, words_for(post.table.language)("shell.no_attachments"))
        if screen != text_only and self._may_attach(post.table):
            try:
                await _send(post.notice, channel, screen, post.mentioned)
            except discord.Forbidden as error:
                if error.code != _MISSING_PERMISSIONS:
                    raise
            else:
                return
        await _send(post.notice, channel, text_only, post.mentioned)

    async def _nudge(self, nudge: Nudge) -> None:
        in_dm = nudge.preferences.dm_reminders
        words = words_for(nudge.preferences.language if in_dm else nudge.table.language)
        try:
            channel = (
                await self._client.create_dm(discord.Object(nudge.user_id))
                if in_dm
                else self.channel(nudge.table.place)
            )
            if not await self._sent_before(nudge.notice, channel):
                screen = notices.nudge_screen(nudge, words, in_dm=in_dm)
                await _send(nudge.notice, channel, screen, [nudge.user_id])
        except discord.HTTPException as error:
            if not (in_dm and _for_good(error)):
                raise
            await self._outbox.stop_dms(nudge.user_id)
        else:
            await self._outbox.nudged(nudge)

    async def _update_panel(self, notice: Notice, table: Table) -> None:
        """Computers have played in a DM, and no tap is waiting to show it."""
        sight, channel = await self._sights.look(table.id, table.host_id), self.channel(table.place)
        if isinstance(sight, LobbySight):
            return
        wanted = await self._people.preferences(table.host_id)
        screen = self._screens[table.game].panel(sight, words_for(table.language or wanted.language))
        screen = screen if wanted.pictures else without_pictures(screen)
        if table.message_id is not None:
            layout = await lay_out(screen, self._epoch)
            try:
                await channel.get_partial_message(table.message_id).edit(
                    view=layout.view,
                    attachments=layout.files,
                    allowed_mentions=discord.AllowedMentions.none(),
                )
            except discord.HTTPException as error:
                if error.code not in _CANNOT_EDIT:
                    raise
            else:
                return
        layout = await lay_out(screen, self._epoch)
        message = await channel.send(view=layout.view, files=layout.files, nonce=_mark(notice))
        await self.adopt(table, table.place, message.id)

    def _may_attach(self, table: Table) -> bool:
        """As far as is known: a thread can be missing from the cache, and then only trying tells."""
        guild = self._client.get_guild(table.place.guild_id or 0)
        channel = guild.get_channel(table.place.channel_id) if guild else None
        return channel is None or channel.permissions_for(channel.guild.me).attach_files

    async def _sent_before(self, notice: Notice, channel: discord.abc.Messageable) -> discord.Message | None:
        """An earlier attempt may have got through, and Discord remembers a nonce for minutes only."""
        if notice.tried_at is None:
            return None
        since = datetime.fromtimestamp(notice.tried_at - _CLOCK_SKEW_SECONDS, UTC)
        try:
            async for message in channel.history(limit=_HISTORY_SEARCHED, after=since):
                if message.author == self._client.user and _bears_mark(message, notice):
                    return message
        except discord.Forbidden:
            log.warning("Game %d: cannot read the channel's history, so a post may repeat", notice.game_id)
        return None


def _for_good(error: Exception) -> Trouble | None:
    if isinstance(error, discord.HTTPException) and error.status // 100 == 4 and error.status not in _PASSING:
        return _TROUBLES.get(error.code, Trouble.REFUSED)
    return None


async def _send(
    notice: Notice, channel: discord.abc.Messageable, screen: Screen, mentioned: Collection[int]
) -> None:
    layout = await lay_out_plainly(_marked(screen, notice))
    users = [discord.Object(user) for user in mentioned]
    await channel.send(
        layout.content,
        view=layout.view,
        files=layout.files,
        nonce=_mark(notice),
        allowed_mentions=discord.AllowedMentions(everyone=False, roles=False, users=users),
    )


def _mark(notice: Notice) -> str:
    return f"{notice.id}-{notice.created_at}"


def _marked(screen: Screen, notice: Notice) -> Screen:
    """The first button's id carries the mark, by which the message is known again."""
    index, row = next((index, block) for index, block in enumerate(screen) if isinstance(block, Row))
    first, *others = row.buttons
    first = replace(first, control=replace(first.control, arg=_mark(notice)))
    return [*screen[:index], Row([first, *others]), *screen[index + 1 :]]


def _bears_mark(message: discord.Message, notice: Notice) -> bool:
    rows = [each for each in message.components if isinstance(each, discord.ActionRow)]
    control = Control.parse(rows[0].children[0].custom_id or "") if rows else None
    return control is not None and control.arg == _mark(notice)
