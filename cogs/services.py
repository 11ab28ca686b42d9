"""All that a cog may use."""

from collections.abc import Mapping
from dataclasses import dataclass

from cogs.delivery import Delivery
from cogs.screens import Screens
from thunderstone.tables.computers import Computers
from thunderstone.tables.finder import Finder
from thunderstone.tables.guide import Guide
from thunderstone.tables.lobbies import Lobbies
from thunderstone.tables.moves import Moves
from thunderstone.tables.people import People
from thunderstone.tables.sights import Sights
from thunderstone.tables.venue import Edition


@dataclass(frozen=True, slots=True)
class Services:
    editions: Mapping[str, Edition]
    screens: Mapping[str, Screens]
    lobbies: Lobbies
    moves: Moves
    sights: Sights
    finder: Finder
    people: People
    guide: Guide
    computers: Computers
    delivery: Delivery

    async def move_on(self, game_id: int) -> None:
        """Do what a table is owed with nobody watching: the computers' turns, and then its posts."""
        await self.computers.play(game_id, watched=False)
        await self.delivery.send_due(game_id)
