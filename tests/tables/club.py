"""The use cases on one database, with a clock that a test turns by hand and no Discord."""

import math
from dataclasses import replace

import pytest

from tests.tables.nim import Nim
from thunderstone.engine.game import Refusal
from thunderstone.storage.records import Person, Place
from thunderstone.storage.rhythm import DAY, Rhythm
from thunderstone.tables.deadlines import Deadlines
from thunderstone.tables.lobbies import Lobbies, Request
from thunderstone.tables.moves import Moves
from thunderstone.tables.outbox import Outbox, Post
from thunderstone.tables.people import People
from thunderstone.tables.seats import Seats
from thunderstone.tables.sights import Sights
from thunderstone.tables.venue import Edition, Venue

FIRST, SECOND, THIRD = Person(1, "First", "first"), Person(2, "Second", "second"), Person(3, "Third", "third")
CHANNEL = Place(10, 20)


class Club:
    def __init__(self, database, most_taken=2):
        self.database, self.now = database, 1000
        venue = Venue(database, [Edition(Nim(), b'{"most_taken": %d}' % most_taken)], lambda: self.now)
        self.lobbies, self.moves, self.sights = Lobbies(venue), Moves(venue), Sights(venue)
        self.outbox, self.deadlines = Outbox(venue), Deadlines(venue)
        self.people, self.seats = People(venue), Seats(venue)

    async def gather(self, host, *guests, pace=DAY, **options):
        """A table at which it is time to pick."""
        game_id = (await self.lobbies.open(Request("nim", options, "en", pace=pace), CHANNEL, host)).table.id
        for guest in guests:
            await self.lobbies.join(game_id, guest)
        await self.lobbies.close_joining(game_id, host)
        return game_id

    async def begin(self, *people, **options):
        people = people or (FIRST, SECOND)
        game_id = await self.gather(*people, **options)
        for person, colour in zip(people, ("blue", "red", "green"), strict=False):
            await self.lobbies.pick(game_id, person, 0, colour)
        return game_id

    async def play(self, game_id, person, *actions):
        for action in actions:
            await self.moves.play(game_id, person, (await self.sights.table(game_id)).version, action)

    async def wait(self, seconds):
        self.now += seconds
        for game_id in await self.deadlines.tick(longest_gap=math.inf):
            await self.deadlines.enforce(game_id)

    async def caretaker_passes(self, game_id):
        version = (await self.sights.table(game_id)).version
        await self.moves.play_for_computer(game_id, version, "pass", watched=False)

    async def go_away(self, person, seconds, *, delegating):
        rhythm = Rhythm(away_until=self.now + seconds, delegates=delegating)
        await self.people.change(person.user_id, lambda known: replace(known, rhythm=rhythm))

    async def deliver(self):
        """Sends all that is due, and returns it."""
        sent = []
        while due := await self.outbox.due():
            if errand := await self.outbox.claim(due[0]):
                sent.append(errand)
                if isinstance(errand, Post):
                    await self.outbox.posted(errand, errand.mentioned)
                else:
                    await self.outbox.nudged(errand)
        return sent


async def refusal_of(attempt):
    with pytest.raises(Refusal) as refused:
        await attempt
    return refused.value.why
