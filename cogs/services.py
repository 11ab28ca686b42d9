"""All that a cog may use."""

from collections.abc import Mapping
from dataclasses import dataclass

from cogs.delivery import Delivery
from cogs.kit.in_hand import InHand
from cogs.kit.throttle import Throttle
from cogs.screens import Screens
from thunderstone.tables.admins import Admins
from thunderstone.tables.computers import Computers
from thunderstone.tables.deadlines import Deadlines
from thunderstone.tables.exports import Exports
from thunderstone.tables.finder import Finder
from thunderstone.tables.guide import Guide
from thunderstone.tables.lobbies import Lobbies
from thunderstone.tables.moves import Moves
from thunderstone.tables.people import People
from thunderstone.tables.seats import Seats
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
    seats: Seats
    deadlines: Deadlines
    exports: Exports
    admins: Admins
    delivery: Delivery
    throttle: Throttle
    in_hand: InHand
    epoch: str

    async def move_on(self, game_id: int) -> None:
        """What a table is owed with nobody watching: the turns that play themselves, then its posts."""
        await self.computers.play(game_id, watched=False)
        await self.delivery.send_due(game_id)
