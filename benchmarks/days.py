"""How many days a four-player game takes, with and without plans and seat ordering.

Games are played on the real tables, with no time limit, to find which turns wait for a person. Those are
then timed for modelled people, who move as the standard computer would. No real players have been timed.
"""

import argparse
import asyncio
import tempfile
from collections.abc import Callable
from itertools import pairwise, product
from pathlib import Path
from random import Random
from statistics import mean

from thunderstone import paths
from thunderstone.ai.classic.brain import ClassicBrain
from thunderstone.ai.pool import Pool
from thunderstone.content import load_catalogue
from thunderstone.engine.classic.game import Classic
from thunderstone.engine.classic.plans import Intent
from thunderstone.engine.classic.view.seat_view import View
from thunderstone.model.availability import DAY, HOUR, Availability
from thunderstone.model.people import Person, Place
from thunderstone.model.table import Occupant
from thunderstone.storage.database import Database
from thunderstone.tables.lobby.lobbies import Lobbies, NewTable
from thunderstone.tables.lobby.seat_order import in_time_zone_order
from thunderstone.tables.play.computers import Computers
from thunderstone.tables.play.moves import Moves
from thunderstone.tables.store import LoadedGame, TableStore
from thunderstone.tables.views import Views

ZONES = ("Asia/Taipei", "Europe/Berlin", "Europe/Berlin", "America/Los_Angeles")
NEW_YEAR = 1_767_225_600
TURN_SECONDS = 60
TIMINGS = 20  # of each game
BRAIN = ClassicBrain()

# When someone in that zone, called at that moment, comes to play.
Habit = Callable[[str, int, Random], int]
HABITS: dict[str, Habit] = {
    "an hour later, on average": lambda zone, now, luck: Availability(zone).after(
        now, int(luck.expovariate(1) * HOUR)
    ),
    "five hours later": lambda zone, now, luck: Availability(zone).after(
        now, int(luck.expovariate(1 / 5) * HOUR)
    ),
    "in the evening": lambda zone, now, luck: Availability(zone, 23, 20).after(now, luck.randrange(4 * HOUR)),
}


async def turns_waited_for(store: TableStore, seed: str, *, planning: bool) -> list[int]:
    """The seat of each turn that a person played."""
    lobbies, moves, views = Lobbies(store), Moves(store), Views(store)
    computers = Computers(store, moves, Pool())
    host, *guests = (Person(seat, "Player", "player") for seat in range(len(ZONES)))
    game_id = (await lobbies.open(NewTable(Classic.id, {}, "en", seed), Place(1, 1), host)).table.id
    for guest in guests:
        await lobbies.join(game_id, guest)
    await lobbies.close_joining(game_id, host)
    await lobbies.begin(game_id, host)
    seats = []
    while person := (table := await views.table(game_id)).actor:
        seats.append(table.to_act)
        table_view = await views.look(game_id, person.user_id)
        while table_view.table.turn == table.turn and table_view.table.actor:
            await moves.play(game_id, person, table_view.table.version, BRAIN.hint(table_view.view).action)
            table_view = await views.look(game_id, person.user_id)
        # As in the bot, the others' plans run before this player has had time to make one.
        await computers.play(game_id, watched=False)
        after = await views.table(game_id)
        if planning and after.actor not in (None, person):
            await moves.plan(
                game_id, person, after.next_turn_of(table_view.seat), plan_for(table_view.view).dump()
            )
    return seats


def days_taken(seats: list[int], habit: Habit, luck: Random, *, ordered: bool) -> float:
    began = now = NEW_YEAR + luck.randrange(DAY)
    occupants = [Occupant(None, availability=Availability(zone)) for zone in luck.sample(ZONES, len(ZONES))]
    occupants = in_time_zone_order(occupants, now) if ordered else occupants
    for before, seat in pairwise([None, *seats]):
        # Someone whose turn comes straight back is still there to play it.
        now = now + TURN_SECONDS if seat == before else habit(occupants[seat].availability.zone, now, luck)
    return (now - began) / DAY


def plan_for(view: View) -> Intent:
    """The best sure win, or else Rest; then whatever adds most to a fight."""
    cards = view.scenario.cards
    return Intent(
        rests=True, buys=tuple(card for card in view.market if cards[card].attack + cards[card].magic >= 2)
    )


async def main(games: int) -> None:
    loaded = LoadedGame(Classic(), load_catalogue(Classic(), paths.DATA / Classic.id), BRAIN)
    with tempfile.TemporaryDirectory() as folder:
        database = await Database.open(Path(folder))
        try:
            store = TableStore(database, [loaded], lambda: NEW_YEAR)
            played = {
                planning: [
                    await turns_waited_for(store, f"days {each}", planning=planning) for each in range(games)
                ]
                for planning in (False, True)
            }
        finally:
            await database.close()
    waits = [mean(map(len, each)) for each in played.values()]
    print(f"Turns that a person plays: {waits[0]:.1f} without plans, {waits[1]:.1f} with.")
    print("Days with: neither, seat order, plans, both.")
    for name, habit in HABITS.items():
        luck = Random(name)
        days = [
            mean(days_taken(seats, habit, luck, ordered=ordered) for seats in played[planning] * TIMINGS)
            for planning, ordered in product((False, True), repeat=2)
        ]
        print(f"{name:<26}", *(f"{each:5.1f} ({each / days[0]:.2f})" for each in days))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20, help="with plans, and again without")
    asyncio.run(main(parser.parse_args().games))
