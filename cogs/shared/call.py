"""One command or tap, and how the present position is shown in answer to it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import discord

from cogs.delivery import DISCORD_FAILURES
from cogs.kit.controls import Control, Verb
from cogs.kit.reply import Reply
from cogs.kit.screen import Button, Row, Screen, with_note
from cogs.services import Services
from cogs.shared.lobby_screen import lobby_screen
from renderers.kit.words import DEFAULT_LANGUAGE, Words, words_for
from thunderstone.storage.records import Person, Place, Preferences, Table
from thunderstone.tables.sights import LobbySight, Sight

log = logging.getLogger(__name__)


def person_of(interaction: discord.Interaction) -> Person:
    user = interaction.user
    return Person(user.id, user.display_name, user.name)


def place_of(interaction: discord.Interaction) -> Place:
    assert interaction.channel_id is not None
    return Place(interaction.guild_id, interaction.channel_id)


async def preferences_of(interaction: discord.Interaction, services: Services) -> Preferences:
    language = words_for(interaction.locale.value).language
    return await services.people.greet(
        interaction.user.id, None if language == DEFAULT_LANGUAGE else language
    )


class Call:
    def __init__(self, interaction: discord.Interaction, services: Services, game: str | None) -> None:
        self.services = services
        self.reply = Reply(interaction, words_for(interaction.locale.value))
        self.preferences = Preferences()
        self.person = person_of(interaction)
        self.place = place_of(interaction)
        self.game = game  # a command knows its kind of game; a tap learns it from its table
        self.game_id: int | None = None
        self._client = interaction.client

    @property
    def words(self) -> Words:
        return self.reply.words

    def follow(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.reply.words, self.reply.wants_pictures = words_for(preferences.language), preferences.pictures

    async def look(self, game_id: int, *, last_turn: int | None = None) -> Sight:
        self.game_id = game_id
        sight = await self.services.sights.look(game_id, self.person.user_id, last_turn=last_turn)
        self.game = sight.table.game
        if self.is_in_dm_of(sight.table) and sight.table.language:
            self.reply.words = words_for(sight.table.language)
        return sight

    def present(self, sight: Sight, *, public: bool = False) -> Screen:
        table = sight.table
        screens = self.services.screens[table.game]
        if isinstance(sight, LobbySight):
            edition = self.services.editions[table.game]
            words = words_for(table.language) if public and not table.place.is_dm else self.words
            return lobby_screen(sight, edition, screens, words)
        return screens.panel(sight, self.words)

    async def show_present(self, game_id: int, note: str = "") -> None:
        """Computers whose turn it is play first. If they may take a while, the wait is shown as well."""
        sight, waiting = await self.look(game_id), None
        if sight.table.computer_to_act:
            if self.services.computers.keep_people_waiting(sight.table):
                waiting = await self.show(sight.table, with_note(self.present(sight), note))
            await self.services.computers.play(
                game_id, watched=sight.table.seat_of(self.person.user_id) is not None
            )
            sight = await self.look(game_id)
        screen = with_note(await self._with_lesson(sight, self.present(sight)), note)
        await (self.reply.revise(waiting, screen) if waiting else self.show(sight.table, screen))

    async def _with_lesson(self, sight: Sight, screen: Screen) -> Screen:
        table = sight.table
        if table.lessons is None or isinstance(sight, LobbySight):
            return screen
        teaching = self.services.screens[table.game].teaching(sight)
        lesson = teaching and await self.services.guide.lesson_for(
            table.id, teaching.moment, teaching.that_matter
        )
        if not lesson:
            return screen
        # Last, because right under a lesson it would be taken for "OK".
        skip = Button(self.words("shell.button.skip_guide"), Control(table.id, Verb.SKIP_GUIDE))
        return [*with_note(screen, self.words(f"{table.game}.lesson.{lesson}")), Row([skip])]

    async def show(self, table: Table, screen: Screen) -> discord.Message:
        """To the caller alone. A run in a DM keeps to one message, so a new one replaces the old."""
        message = await self.reply.privately(screen)
        if self.is_in_dm_of(table) and not message.flags.ephemeral and message.id != table.message_id:
            old = await self.services.lobbies.remember_message(table.id, message.id)
            if old is not None and old != message.id:
                with _tidying(table):
                    await self._message_at(table, old).delete()
        return message

    def is_in_dm_of(self, table: Table) -> bool:
        return table.place.is_dm and table.place == self.place

    async def edit_own_message(self, table: Table, screen: Screen) -> None:
        """The table's own message, when this call did not come from it."""
        if table.message_id is not None:
            layout = await self.reply.lay_out(screen, public=True)
            with _tidying(table):
                # A partial message does not take the client's default for mentions.
                await self._message_at(table, table.message_id).edit(
                    view=layout.view,
                    attachments=layout.files,
                    allowed_mentions=discord.AllowedMentions.none(),
                )

    def _message_at(self, table: Table, message_id: int) -> discord.PartialMessage:
        channel = self._client.get_partial_messageable(table.place.channel_id, guild_id=table.place.guild_id)
        return channel.get_partial_message(message_id)


@contextmanager
def _tidying(table: Table) -> Iterator[None]:
    """For touching an earlier message, which may be gone or too old. Its buttons work either way."""
    try:
        yield
    except DISCORD_FAILURES as error:
        log.info("Game %d: left an earlier message as it was: %s", table.id, error)
