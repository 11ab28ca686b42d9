"""Sends queued notices to their channels, each once."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

import aiohttp
import discord

from cogs.kit.controls import Control, Verb
from cogs.kit.layout import lay_out, lay_out_plainly
from cogs.kit.screen import Button, Row, Screen, without_pictures
from cogs.screens import Screens
from renderers.kit.words import words_for
from thunderstone.storage.records import Notice, NoticeKind, Table
from thunderstone.tables.lobbies import Lobbies
from thunderstone.tables.outbox import Outbox, is_current
from thunderstone.tables.people import People
from thunderstone.tables.sights import LobbySight, Sight, Sights

# What a request raises when Discord, or the way to it, fails.
DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

_MISSING_PERMISSIONS = 50013
_CANNOT_EDIT = (10008, 30046)  # the message is gone, or old and edited too often
_HISTORY_SEARCHED = 100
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
    ) -> None:
        self._client = client
        self._outbox = outbox
        self._lobbies = lobbies
        self._sights = sights
        self._people = people
        self._screens = screens
        self._in_flight: set[int] = set()

    async def send_due(self, game_id: int | None = None) -> None:
        """For one game or for all. What fails for now stays queued."""
        for notice_id in await self._outbox.due(game_id):
            if notice_id in self._in_flight:
                continue
            self._in_flight.add(notice_id)
            try:
                if notice := await self._outbox.claim(notice_id):
                    done = await self._attempt(notice)
                    await (self._outbox.settle(notice) if done else self._outbox.retry_later(notice))
            finally:
                self._in_flight.discard(notice_id)

    async def _attempt(self, notice: Notice) -> bool:
        """Whether the notice is done with."""
        try:
            await self._send(notice)
        except (discord.Forbidden, discord.NotFound) as error:
            # Asking again after such answers gets a bot's address banned.
            log.warning("Game %d: Discord refused a post for good: %s", notice.game_id, error)
        except DISCORD_FAILURES as error:
            log.warning("Game %d: a post failed and will be tried again: %s", notice.game_id, error)
            return False
        except Exception:
            log.exception("Game %d: a post could not be made", notice.game_id)
            return False
        return True

    async def _send(self, notice: Notice) -> None:
        sight = await self._sights.look(notice.game_id, None)
        table = sight.table
        if not is_current(notice, table):
            return
        channel = self._client.get_partial_messageable(table.place.channel_id, guild_id=table.place.guild_id)
        if table.place.is_dm:
            await self._update_panel(notice, table, channel)
            return
        if notice.attempts > 1 and await self._is_posted(notice, channel):
            return
        screen = _marked(self._screen(notice, sight), notice)
        text_only = without_pictures(screen, words_for(table.language)("shell.no_attachments"))
        if screen != text_only and self._may_attach(table):
            try:
                await self._post(notice, table, channel, screen)
            except discord.Forbidden as error:
                if error.code != _MISSING_PERMISSIONS:
                    raise
            else:
                return
        await self._post(notice, table, channel, text_only)

    async def _update_panel(self, notice: Notice, table: Table, channel: discord.PartialMessageable) -> None:
        """Computers have played in a DM, and no tap is waiting to show it."""
        sight = await self._sights.look(table.id, table.host_id)
        assert not isinstance(sight, LobbySight)
        wanted = await self._people.preferences(table.host_id)
        screen = self._screens[table.game].panel(sight, words_for(table.language or wanted.language))
        screen = screen if wanted.pictures else without_pictures(screen)
        if table.message_id is not None:
            layout = await lay_out(screen)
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
        layout = await lay_out(screen)
        message = await channel.send(view=layout.view, files=layout.files, nonce=_nonce(notice))
        if old := await self._lobbies.remember_message(table.id, message.id):
            with suppress(*DISCORD_FAILURES):
                await channel.get_partial_message(old).delete()

    def _may_attach(self, table: Table) -> bool:
        """As far as is known: a thread can be missing from the cache, and then only trying tells."""
        guild = self._client.get_guild(table.place.guild_id or 0)
        channel = guild.get_channel(table.place.channel_id) if guild else None
        return channel is None or channel.permissions_for(channel.guild.me).attach_files

    async def _post(
        self, notice: Notice, table: Table, channel: discord.PartialMessageable, screen: Screen
    ) -> None:
        layout = await lay_out_plainly(screen)
        await channel.send(
            layout.content,
            view=layout.view,
            files=layout.files,
            nonce=_nonce(notice),
            allowed_mentions=discord.AllowedMentions(
                everyone=False, roles=False, users=[discord.Object(user) for user in _called(notice, table)]
            ),
        )

    def _screen(self, notice: Notice, sight: Sight) -> Screen:
        table = sight.table
        words = words_for(table.language)
        mentions = words.listing(f"<@{user}>" for user in _called(notice, table))
        if not isinstance(sight, LobbySight):
            post = self._screens[table.game].post(sight, words)
            return [*post, mentions] if notice.kind is NoticeKind.RESULT else post
        label = words("lobby.button.pick") if table.picking else words("shell.button.open", game=table.id)
        button = Button(label, Control(table.id, Verb.OPEN), discord.ButtonStyle.primary)
        return [words(f"lobby.notice.{notice.kind}", mentions=mentions, game=table.id), Row([button])]

    async def _is_posted(self, notice: Notice, channel: discord.PartialMessageable) -> bool:
        """An earlier attempt may have got through, and Discord remembers a nonce for minutes only."""
        since = datetime.fromtimestamp(notice.created_at - _CLOCK_SKEW_SECONDS, UTC)
        try:
            async for message in channel.history(limit=_HISTORY_SEARCHED, after=since):
                if message.author == self._client.user and _bears_mark(message, notice):
                    return True
        except discord.Forbidden:
            log.warning("Game %d: cannot read the channel's history, so a post may repeat", notice.game_id)
        return False


def _mark(notice: Notice) -> str:
    return f"{notice.kind}-{notice.turn}"


def _marked(screen: Screen, notice: Notice) -> Screen:
    """The first button's id carries the mark, by which the post is known again."""
    index, row = next((index, block) for index, block in enumerate(screen) if isinstance(block, Row))
    first, *others = row.buttons
    first = replace(first, control=replace(first.control, arg=_mark(notice)))
    return [*screen[:index], Row([first, *others]), *screen[index + 1 :]]


def _bears_mark(message: discord.Message, notice: Notice) -> bool:
    rows = [each for each in message.components if isinstance(each, discord.ActionRow)]
    control = Control.parse(rows[0].children[0].custom_id or "") if rows else None
    return control is not None and (control.game_id, control.arg) == (notice.game_id, _mark(notice))


def _nonce(notice: Notice) -> str:
    return f"{notice.id}-{notice.created_at}"


def _called(notice: Notice, table: Table) -> list[int]:
    """Those whom the table is waiting for; at the end, those who would otherwise wait for ever."""
    everyone = [person.user_id for person in table.people]
    match notice.kind:
        case NoticeKind.PICK:
            return [user for user in everyone if user != table.host_id]
        case NoticeKind.REOPENED:
            return [table.host_id]
        case NoticeKind.TURN:
            return [table.actor.user_id] if table.actor else []
        case NoticeKind.RESULT:
            return everyone if len(table.sitters) > 1 else []
