"""How many days a four-player game takes, with and without plans and seat ordering.

The real tables run on SQLite in virtual time, with no time limit. The people are models: each moves as the
standard computer would, some time after their turn comes. No real players have been timed.
"""

import argparse
import asyncio
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import mean, stdev

from thunderstone import paths
from thunderstone.ai.classic.brain import ClassicBrain
from thunderstone.ai.classic.plans import Intent
from thunderstone.ai.pool import Pool
from thunderstone.content import load_catalogue
from thunderstone.engine.classic.game import Classic
from thunderstone.engine.classic.view import View
from thunderstone.storage.database import Database
from thunderstone.storage.records import Person, Place
from thunderstone.storage.rhythm import DAY, HOUR, Rhythm
from thunderstone.tables.computers import Computers
from thunderstone.tables.lobbies import Lobbies, Request
from thunderstone.tables.moves import Moves
from thunderstone.tables.people import People
from thunderstone.tables.sights import Sights
from thunderstone.tables.venue import Edition, Venue

ZONES = ("Asia/Taipei", "Europe/Berlin", "Europe/Berlin", "America/Los_Angeles")
NEW_YEAR = 1_767_225_600
TURN_SECONDS = 60
BRAIN = ClassicBrain()

# When someone in that zone, called at that moment, comes to play.
Habit = Callable[[str, int, Random], int]
HABITS: dict[str, Habit] = {
    "an hour later, on average": lambda zone, now, luck: Rhythm(zone).after(
        now, int(luck.expovariate(1) * HOUR)
    ),
    "five hours later": lambda zone, now, luck: Rhythm(zone).after(now, int(luck.expovariate(1 / 5) * HOUR)),
    "in the evening": lambda zone, now, luck: Rhythm(zone, 23, 20).after(now, luck.randrange(4 * HOUR)),
}


class Friends:
    def __init__(self, database: Database, edition: Edition, seed: str) -> None:
        self.luck, self.seed = Random(seed), seed
        self.now = NEW_YEAR + self.luck.randrange(DAY)
        self.zones = self.luck.sample(ZONES, len(ZONES))
        venue = Venue(database, [edition], lambda: self.now)
        self.lobbies, self.moves, self.people, self.sights = (
            Lobbies(venue),
            Moves(venue),
            People(venue),
            Sights(venue),
        )
        self.computers = Computers(venue, self.moves, Pool())

    async def sit_down(self, *, ordered: bool) -> int:
        """The lobby orders only those whose zones it knows."""
        host, *guests = (Person(user, "Player", "player") for user in range(len(ZONES)))
        for user, zone in enumerate(self.zones):
            rhythm = Rhythm(zone if ordered else None)
            await self.people.change(user, lambda known, rhythm=rhythm: replace(known, rhythm=rhythm))
        request = Request(Classic.id, {}, "en", self.seed, pace=0)
        game_id = (await self.lobbies.open(request, Place(1, 1), host)).table.id
        for guest in guests:
            await self.lobbies.join(game_id, guest)
        await self.lobbies.close_joining(game_id, host)
        await self.lobbies.begin(game_id, host)
        return game_id

    async def play(self, game_id: int, habit: Habit, *, planning: bool) -> tuple[float, int]:
        """The days and the turns that it took."""
        began, present = self.now, None
        while person := (table := await self.sights.table(game_id)).actor:
            # Someone whose turn comes straight back is still there to play it.
            self.now = (
                self.now + TURN_SECONDS
                if person == present
                else habit(self.zones[person.user_id], self.now, self.luck)
            )
            present, sight = person, await self.sights.look(game_id, person.user_id)
            while sight.table.turn == table.turn and sight.table.actor:
                await self.moves.play(game_id, person, sight.table.version, BRAIN.hint(sight.view).action)
                sight = await self.sights.look(game_id, person.user_id)
            # As in the bot, the others' plans run before this player has had time to make one.
            await self.computers.play(game_id, watched=False)
            after = await self.sights.table(game_id)
            if planning and after.actor not in (None, person):
                await self.moves.plan(
                    game_id, person, after.next_turn_of(sight.seat), plan_for(sight.view).dump()
                )
        return (self.now - began) / DAY, table.turn


def plan_for(view: View) -> Intent:
    """The best sure win, or else Rest; then whatever adds most to a fight."""
    cards = view.scenario.cards
    return Intent(
        rests=True, buys=tuple(card for card in view.market if cards[card].attack + cards[card].magic >= 2)
    )


async def main(games: int) -> None:
    edition = Edition(Classic(), load_catalogue(Classic(), paths.DATA / Classic.id), BRAIN)
    with tempfile.TemporaryDirectory() as folder:
        database = await Database.open(Path(folder))
        try:
            for name, habit in HABITS.items():
                print(f"Players who come {name}:")
                plain = 0.0
                for label, planning, ordered in (
                    ("neither", False, False),
                    ("seat order", False, True),
                    ("plans", True, False),
                    ("both", True, True),
                ):
                    results = []
                    for number in range(games):
                        friends = Friends(database, edition, f"days {number}")
                        results.append(
                            await friends.play(
                                await friends.sit_down(ordered=ordered), habit, planning=planning
                            )
                        )
                    days, turns = zip(*results, strict=True)
                    plain = plain or mean(days)
                    error = 2 * stdev(days) / games**0.5
                    share = f"{mean(days) / plain:.2f} of neither; {mean(turns):.0f} turns"
                    print(f"  {label:<11}{mean(days):5.1f} ± {error:.1f} days, {share}", flush=True)
        finally:
            await database.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=30, help="for each figure")
    asyncio.run(main(parser.parse_args().games))
