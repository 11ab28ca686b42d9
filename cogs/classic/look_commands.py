"""`hand`, `hall`, `village`, `log`, `card` and `help`."""

from collections.abc import Callable

import discord
from discord import app_commands

from cogs.classic import pages
from cogs.classic.base import ClassicCog
from cogs.classic.reading import everything
from cogs.classic.scene import Scene
from cogs.kit.screen import Screen, lines
from cogs.kit.slash import Suggestions, Typed, suggest, text
from cogs.kit.typed import resolve
from cogs.shared.table import find, look_at_game, show_log
from renderers.classic.cards import entry
from renderers.kit.words import words_for
from thunderstone.engine.classic.catalogue import Catalogue
from thunderstone.engine.classic.game import Classic
from thunderstone.engine.classic.scenario import Config, Scenario
from thunderstone.tables.finder import Purpose


class LookCommands(ClassicCog):
    @app_commands.command(description=text("thunderstone.hand"))
    async def hand(self, interaction: discord.Interaction, game: Typed | None = None) -> None:
        async with self.answering(interaction) as call:
            await call.show_present((await find(call, game, Purpose.LOOK)).id)

    @app_commands.command(description=text("thunderstone.hall"))
    async def hall(self, interaction: discord.Interaction, game: Typed | None = None) -> None:
        await self._show(interaction, game, pages.hall_page)

    @app_commands.command(description=text("thunderstone.village"))
    async def village(self, interaction: discord.Interaction, game: Typed | None = None) -> None:
        await self._show(interaction, game, pages.village_page)

    @app_commands.command(description=text("thunderstone.log"))
    async def log(self, interaction: discord.Interaction, game: Typed | None = None) -> None:
        async with self.answering(interaction) as call:
            await show_log(call, (await find(call, game, Purpose.LOOK)).id)

    @app_commands.command(description=text("thunderstone.card"))
    async def card(self, interaction: discord.Interaction, name: Typed) -> None:
        async with self.answering(interaction, hidden=True) as call:
            scenario = await self._scenario(interaction)
            thing = resolve(name, everything(call.words, scenario), forgive_typos=True)
            await call.reply.aside([lines(*entry(call.words, scenario, thing))])

    @card.autocomplete("name")
    async def _suggest_anything(self, interaction: discord.Interaction, typed: str) -> Suggestions:
        names = everything(words_for(), await self._scenario(interaction))
        return suggest(typed, ((name, name) for name in sorted(names.values())))

    @app_commands.command(description=text("thunderstone.help"))
    async def help(self, interaction: discord.Interaction) -> None:
        async with self.answering(interaction, hidden=True) as call:
            await call.reply.aside([call.words("classic.help.text")])

    async def _show(
        self, interaction: discord.Interaction, game: str | None, page: Callable[[Scene], Screen]
    ) -> None:
        async with self.answering(interaction) as call:
            sight = await look_at_game(call, (await find(call, game, Purpose.LOOK)).id)
            await call.show(sight.table, page(Scene(sight, call.words)))

    async def _scenario(self, interaction: discord.Interaction) -> Scenario:
        """The numbers of the game being played here, or else those of a new solo game."""
        if scene := await self.peek(interaction):
            return scene.view.scenario
        catalogue = self.services.editions[Classic.id].rules.catalogue
        assert isinstance(catalogue, Catalogue)
        defaults = {name: option.default for name, option in Classic.options.items()}
        return Scenario(catalogue, Config.from_options(defaults, players=1))
