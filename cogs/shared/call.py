"""One command or tap, and how the present position is shown in answer to it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import discord

from cogs.delivery import DISCORD_FAILURES
from cogs.kit.controls import Control, Verb
from cogs.kit.reply import Reply
from cogs.kit.screen import Button, Row, Screen, lines, with_note
from cogs.services import Services
from cogs.shared.lobby_screen import lobby_screen
from renderers.kit.clock import table_notes
from renderers.kit.words import DEFAULT_LANGUAGE, Words, words_for
from thunderstone.storage.records import Person, Place, Preferences, Table
from thunderstone.tables.deadlines import is_back
from thunderstone.tables.sights import LobbySight, Sight


def person_of(interaction: discord.Interaction) -> Person:
    user = interaction.user
    return Person(user.id, user.display_name, user.name)


def place_of(interaction: discord.Interaction) -> Place:
    assert interaction.channel_id is not None
    parent_id = interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None
    return Place(interaction.guild_id, interaction.channel_id, parent_id)


async def preferences_of(interaction: discord.Interaction, services: Services) -> Preferences:
    language = words_for(interaction.locale.value).language
    return await services.people.greet(
        interaction.user.id, None if language == DEFAULT_LANGUAGE else language
    )


class Call:
    def __init__(self, interaction: discord.Interaction, services: Services, game: str | None) -> None:
        self.services = services
        self.reply = Reply(interaction, words_for(interaction.locale.value), services.epoch)
        self.preferences = Preferences()
        self.person = person_of(interaction)
        self.place = place_of(interaction)
        self.game = game  # a command knows its kind of game; a tap learns it from its table
        self.game_id: int | None = None
        self._interaction = interaction

    @property
    def words(self) -> Words:
        return self.reply.words.about(self.game)

    @property
    def picked_a_bot(self) -> bool:
        resolved = dict(self._interaction.data or {}).get("resolved")
        users = resolved.get("users", {}) if isinstance(resolved, dict) else {}
        return any(user.get("bot") for user in users.values())

    async def change_preferences(self, change: Callable[[Preferences], Preferences]) -> None:
        self.follow(await self.services.people.change(self.person.user_id, change))

    def follow(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.reply.words, self.reply.wants_pictures = words_for(preferences.language), preferences.pictures

    async def look(self, game_id: int, *, last_turn: int | None = None) -> Sight:
        self.game_id = game_id
        sight = await self.services.sights.look(game_id, self.person.user_id, last_turn=last_turn)
        if is_back(sight.table, self.person.user_id):
            await self.services.deadlines.welcome_back(game_id, self.person.user_id)
            sight = await self.services.sights.look(game_id, self.person.user_id, last_turn=last_turn)
        self.game = sight.table.game
        self.reply.needs_to_post &= not sight.table.is_private and sight.table.place == self.place
        if self.is_in_dm_of(sight.table) and sight.table.language:
            self.reply.words = words_for(sight.table.language)
        return sight

    def present(self, sight: Sight, *, public: bool = False) -> Screen:
        table = sight.table
        screens = self.services.screens[table.game]
        if isinstance(sight, LobbySight):
            edition = self.services.editions[table.game]
            words = words_for(table.language) if public and not table.is_private else self.words
            return lobby_screen(sight, edition, screens, words)
        notes = table_notes(self.words, table, self.services.sights.now())
        return with_note(screens.panel(sight, self.words), lines(*notes))

    async def show_present(self, game_id: int, note: str = "") -> None:
        """Turns that play themselves come first. If they may take a while, the wait is shown as well."""
        sight, waiting = await self.look(game_id), None
        if sight.table.plays_itself:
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
        # Above the lesson, where it is not taken for "OK" and moves no other button.
        skip = Button(self.words("shell.button.skip_guide"), Control(table.id, Verb.SKIP_GUIDE))
        return with_note(screen, Row([skip]), self.words(f"{table.game}.lesson.{lesson}"))

    async def show(self, table: Table, screen: Screen) -> discord.Message:
        """To the caller alone. A run in a DM keeps to one message, so a new one replaces the old."""
        message = await self.reply.privately(with_note(screen, await self._bad_news(table)))
        if self.is_in_dm_of(table) and not message.flags.ephemeral and message.id != table.message_id:
            await self.services.delivery.adopt(table, self.place, message.id)
        return message

    async def _bad_news(self, table: Table) -> str:
        """What could not be said any other way."""
        seated = table.seat_of(self.person.user_id) is not None
        news = [self.words(f"trouble.{table.trouble}")] if table.trouble and seated else []
        if self.preferences.dms_refused:
            news.append(self.words("trouble.dms_refused"))
            await self.services.people.change(
                self.person.user_id, lambda known: replace(known, dms_refused=False)
            )
        return lines(*news)

    def is_in_dm_of(self, table: Table) -> bool:
        return self.place.is_dm and (table.place == self.place or table.run)

    async def edit_own_message(self, table: Table, screen: Screen) -> None:
        """The table's own message, when this call did not come from it."""
        if table.message_id is not None:
            layout = await self.reply.lay_out(screen, public=True)
            with suppress(*DISCORD_FAILURES):  # it may be gone or too old; its buttons work either way
                # A partial message does not take the client's default for mentions.
                await (
                    self.services.delivery.channel(table.place)
                    .get_partial_message(table.message_id)
                    .edit(
                        view=layout.view,
                        attachments=layout.files,
                        allowed_mentions=discord.AllowedMentions.none(),
                    )
                )
