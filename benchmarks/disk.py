"""What a finished game adds to the database file, indexes and half-filled pages included.

The games go through the bot's own use cases and storage, without Discord.
"""

import asyncio
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any

from bot.games import GAMES
from thunderstone.ai.abyss.policies import choose
from thunderstone.ai.classic.brain import ClassicBrain
from thunderstone.storage.database import Database
from thunderstone.storage.records import Person, Place, Table
from thunderstone.tables.lobbies import Lobbies, Request
from thunderstone.tables.moves import Moves
from thunderstone.tables.sights import Sights
from thunderstone.tables.venue import Venue

GAMES_EACH = 5
SNOWFLAKE = 1 << 60


def hinted(view: Any) -> object:
    return ClassicBrain().hint(view).action


KINDS = {
    "Solo, full length": ("classic", {"length": "full"}, 1, hinted),
    "Four players, full length": ("classic", {"length": "full"}, 4, hinted),
    "An Abyss run": ("abyss", {}, 1, choose),
}


async def play(venue: Venue, request: Request, players: int, policy: Callable[[Any], object]) -> Table:
    lobbies, moves, sights = Lobbies(venue), Moves(venue), Sights(venue)
    host, *guests = (Person(SNOWFLAKE + n, f"Player {n}", f"player{n}") for n in range(players))
    game_id = (await lobbies.open(request, Place(SNOWFLAKE, SNOWFLAKE), host)).table.id
    for guest in guests:
        await lobbies.join(game_id, guest)
    await lobbies.close_joining(game_id, host)
    await lobbies.begin(game_id, host)
    while actor := (table := await sights.table(game_id)).actor:
        view = (await sights.look(game_id, actor.user_id)).view
        await moves.play(game_id, actor, table.version, policy(view))
    return table


async def ask(venue: Venue, query: str, *values: object) -> int:
    async with venue.database.reading() as db:
        [(answer,)] = await db.execute_fetchall(query, values)
    return answer


async def measure(venue: Venue, name: str) -> None:
    """Only games that are won count, since they are the long ones."""
    game, options, players, policy = KINDS[name]
    size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    await Lobbies(venue).open(Request(game, {}, "en"), Place(1, 1), Person(1, "", ""))  # stores the catalogue
    won = []
    for seed in count():
        before = await ask(venue, size)
        table = await play(venue, Request(game, options, "en", str(seed)), players, policy)
        if await ask(venue, "SELECT max(won) FROM results WHERE game_id = ?", table.id):
            won.append((await ask(venue, size) - before, table.version))
        if len(won) == GAMES_EACH:
            break
    sizes, moves = zip(*won, strict=True)
    print(f"{name}: {mean(sizes) / 1000:.0f} KB and {mean(moves):.0f} moves; most {max(sizes) / 1000:.0f} KB")


async def main() -> None:
    with TemporaryDirectory() as folder:
        database = await Database.open(Path(folder))
        try:
            venue = Venue(database, [installed.load() for installed in GAMES], time.time)
            for name in KINDS:
                await measure(venue, name)
        finally:
            await database.close()


if __name__ == "__main__":
    asyncio.run(main())
