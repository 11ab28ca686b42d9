"""Brings messages that are already out up to date: a lobby, a turn's post, or a DM's panel.

Each is read and edited under a lock, so it ends on the newest state in whatever order changes come.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial

import discord
from cachetools import LRUCache

from cogs.delivery.channels import NO_MENTIONS, Channels
from cogs.delivery.messages import mark
from cogs.kit.discord_errors import DISCORD_FAILURES, lasting_trouble
from cogs.kit.late_pictures import LatePictures
from cogs.kit.layout import Layout
from cogs.kit.locks import Locks
from cogs.kit.reply import Reply, is_slow_to_edit, send_or_send_text
from cogs.kit.screen import Screen, without_pictures
from cogs.notice_screens import GamePosts
from cogs.presenter import Presenter, delivery_warnings
from renderers.i18n import words_for
from renderers.kit.picture import Picture
from thunderstone.model.notices import NoticeKind, TurnPost
from thunderstone.model.people import Place
from thunderstone.model.table import Status, Table
from thunderstone.tables.lobby.lobbies import Lobbies
from thunderstone.tables.messages.outbox import Outbox, Post, Redraw
from thunderstone.tables.people import People
from thunderstone.tables.table_edit import post_digest
from thunderstone.tables.views import GameView, LobbyView, Views

_LOBBIES_REMEMBERED = 1000

log = logging.getLogger(__name__)


class Redraws:
    def __init__(
        self,
        channels: Channels,
        outbox: Outbox,
        lobbies: Lobbies,
        views: Views,
        people: People,
        presenter: Presenter,
        posts: GamePosts,
        late_pictures: LatePictures,
        epoch: str,
    ) -> None:
        self.panel_locks = Locks()  # by user and game
        self._channels = channels
        self._outbox = outbox
        self._lobbies = lobbies
        self._views = views
        self._people = people
        self._presenter = presenter
        self._posts = posts
        self._late_pictures = late_pictures
        self._epoch = epoch
        self._lobby_locks = Locks()
        self._lobbies_shown: LRUCache[int, int] = LRUCache(_LOBBIES_REMEMBERED)

    async def redraw(self, redraw: Redraw) -> None:
        """Make the edits and tick them off.

        One that Discord refuses is given up; other failures are raised.
        """
        current = None
        if redraw.notice.kind is NoticeKind.REDRAW_LOBBY:
            with _unless_refused(redraw.table):
                await self.lobby(redraw.table.id)
        else:
            for post in redraw.posts:
                with _unless_refused(redraw.table):
                    if post is redraw.posts[-1] and _is_current(post, redraw.table):
                        current = post  # an archived thread refuses edits only until its next post
                        current = await self._renew(post)
                    else:
                        await self._shrink(post, redraw.table)
        await self._outbox.redrawn(redraw, current)

    async def lobby(self, game_id: int, tapped: Reply | None = None) -> None:
        """Redraw a channel's lobby if it has changed; or in any case, through the reply to a tap on it."""
        async with self._lobby_locks.of(game_id):
            table = await self._views.table(game_id)
            table_view = None if table.has_begun else await self._views.look(game_id, None)
            table = table_view.table if table_view else table
            screen = self._presenter.lobby_message(table_view if isinstance(table_view, LobbyView) else table)
            if tapped:
                self.note_lobby((await tapped.in_place(screen)).id, screen)
            elif table.message_id is not None and self._lobbies_shown.get(table.message_id) != _digest(
                screen
            ):
                words = words_for(table.language)
                edit = partial(self._edit, table.place, table.message_id)
                await send_or_send_text(
                    self._channels.as_allowed(screen, table.place, words), edit, words, self._epoch
                )
                self.note_lobby(table.message_id, screen)

    def note_lobby(self, message_id: int, screen: Screen) -> None:
        """Remember what a lobby's message shows, so that it is not edited to the same again."""
        self._lobbies_shown[message_id] = _digest(screen)

    async def panel(self, post: Post) -> None:
        """Show a private table that has changed with no tap waiting, and tick the post off."""
        user_id = post.table.host_id
        async with self.panel_locks.of(user_id, post.table.id):
            table_view = await self._views.look(post.table.id, user_id)
            if table_view.table.place.is_dm:
                table, wanted = table_view.table, await self._people.preferences(user_id)
                words = words_for(table.language or wanted.language).about(table.game)
                warnings = delivery_warnings(replace(table, trouble=None), user_id, wanted, words)
                screen = self._presenter.panel(table_view, words, warnings)
                send = partial(self._edit_or_repost, table, mark(post.notice))
                await send_or_send_text(
                    screen if wanted.pictures else without_pictures(screen), send, words, self._epoch
                )
        await self._outbox.posted(post, ())

    async def adopt(self, table: Table, place: Place, message_id: int) -> None:
        """Make this the one message of a game in a DM, and delete the one before."""
        old = await self._lobbies.remember_message(table.id, place, message_id)
        if old not in (None, message_id):
            with suppress(*DISCORD_FAILURES):  # its buttons work either way
                await self._channels.at(table.place).get_partial_message(old).delete()

    async def _edit(self, place: Place, message_id: int, layout: Layout) -> discord.Message:
        await self._late_pictures.outdate(message_id)
        message = self._channels.at(place).get_partial_message(message_id)
        return await message.edit(view=layout.view, attachments=layout.files, allowed_mentions=NO_MENTIONS)

    async def _edit_or_repost(self, table: Table, nonce: str, layout: Layout) -> discord.Message:
        if table.message_id is not None and not is_slow_to_edit(table.message_id):
            with suppress(discord.NotFound):
                return await self._edit(table.place, table.message_id, layout)
            for file in layout.files:
                file.reset()
        message = await self._channels.at(table.place).send(view=layout.view, files=layout.files, nonce=nonce)
        await self.adopt(table, table.place, message.id)
        return message

    async def _renew(self, post: TurnPost) -> TurnPost:
        """Edit the current post, if what it says of the players and the clock has changed."""
        table_view, now = await self._views.look(post.game_id, None), self._views.now()
        table, shows = table_view.table, post_digest(table_view.table, now)
        if shows == post.shows or not _is_current(post, table):
            return post  # if the turn has just passed, another redraw is queued
        assert isinstance(table_view, GameView)
        assert table.actor is not None
        assert table.to_act is not None
        mentioned = () if table.occupants[table.to_act].availability.is_quiet(now) else (table.actor.user_id,)
        screen = self._posts.turn(
            replace(table_view, table=replace(table, last_posted_turn=post.previous_turn)), mentioned
        )
        screen = self._channels.as_allowed(screen, table.post_place, words_for(table.language))
        message = self._channels.at(table.post_place).get_partial_message(post.message_id)
        has_picture, pinged = False, []
        with suppress(discord.Forbidden):  # reading needs Read Message History, and editing does not
            before = await message.fetch()
            has_picture, pinged = (
                bool(before.attachments),
                [discord.Object(each.id) for each in before.mentions],
            )
        keeps_picture = has_picture and table.version == post.version
        if keeps_picture:
            screen = [block for block in screen if not isinstance(block, Picture)]
        layout = await self._channels.lay_out_plainly(screen)
        await message.edit(
            content=layout.content,
            view=layout.view,
            attachments=discord.utils.MISSING if keeps_picture else layout.files,
            # An edit notifies nobody, but a mention that it does not allow is no longer marked as one.
            allowed_mentions=discord.AllowedMentions(everyone=False, roles=False, users=pinged),
        )
        return replace(post, version=table.version, shows=shows)

    async def _shrink(self, post: TurnPost, table: Table) -> None:
        table_view = await self._views.look(table.id, None, last_turn=post.turn)
        assert isinstance(table_view, GameView)
        layout = await self._channels.lay_out_plainly(self._posts.past(table_view, post))
        message = self._channels.at(replace(table.place, channel_id=post.channel_id)).get_partial_message(
            post.message_id
        )
        await message.edit(
            content=layout.content, view=layout.view, attachments=[], allowed_mentions=NO_MENTIONS
        )


def _is_current(post: TurnPost, table: Table) -> bool:
    """Whether the table still waits where this post says. A lone player has one post for the whole game."""
    waits = (
        table.status is Status.RUNNING and table.actor is not None and not (table.stand_in or table.asleep)
    )
    return (
        waits
        and post.channel_id == table.post_place.channel_id
        and (post.turn == table.turn or not table.has_several_people)
    )


def _digest(screen: Screen) -> int:
    return hash(repr([block.alt if isinstance(block, Picture) else block for block in screen]))


@contextmanager
def _unless_refused(table: Table) -> Iterator[None]:
    """Ignore a refused edit: the message is gone or out of reach, and its buttons work either way."""
    try:
        yield
    except discord.HTTPException as error:
        if lasting_trouble(error) is None:
            raise
        log.info("Game %d: a message could not be redrawn: %s", table.id, error)
