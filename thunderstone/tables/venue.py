"""What every use case works with: the database, the games on offer and the time."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from typing import Any

from cachetools import LRUCache

from thunderstone.ai.brain import AnyBrain
from thunderstone.engine.game import AnyGame, AnyRules, Refusal
from thunderstone.storage import games, notices, people
from thunderstone.storage.database import Connection, Database
from thunderstone.storage.records import NoticeKind, Snapshot, Table
from thunderstone.tables.denials import Denied

CACHED_CATALOGUES = 16

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Edition:
    """A game with the catalogue that new tables get."""

    game: AnyGame
    catalogue: bytes
    brain: AnyBrain | None = None

    @cached_property
    def digest(self) -> str:
        return sha256(self.catalogue).hexdigest()

    @cached_property
    def rules(self) -> AnyRules:
        return self.game.rules(self.catalogue)


class Venue:
    def __init__(self, database: Database, editions: Iterable[Edition], clock: Callable[[], float]) -> None:
        self.database = database
        self.editions = {edition.game.id: edition for edition in editions}
        self._clock = clock
        self._earlier_rules: LRUCache[str, AnyRules] = LRUCache(CACHED_CATALOGUES)

    def now(self) -> int:
        return int(self._clock())

    def game(self, table: Table) -> AnyGame:
        return self.editions[table.game].game

    async def table(self, db: Connection, game_id: int) -> Table:
        table = await games.by_id(db, game_id)
        if table is None:
            raise Refusal(Denied.NO_SUCH_GAME, text=str(game_id))
        return table

    async def rules(self, db: Connection, table: Table) -> AnyRules:
        """The rules that this table began with."""
        edition = self.editions[table.game]
        if table.catalogue == edition.digest:
            return edition.rules
        if table.catalogue not in self._earlier_rules:
            catalogue = await games.catalogue(db, table.catalogue)
            self._earlier_rules[table.catalogue] = edition.game.rules(catalogue)
        return self._earlier_rules[table.catalogue]

    def snapshot(self, table: Table, state: object) -> Snapshot:
        game = self.game(table)
        return Snapshot(game.dump_state(state), game.snapshot_format)

    def state(self, table: Table, snapshot: Snapshot) -> Any:
        try:
            return self.game(table).load_state(snapshot.body, snapshot.format)
        except ValueError as error:
            log.error("Game %d cannot be read: %s", table.id, error)
            raise Refusal(Denied.UNREADABLE) from error

    async def stored_state(self, db: Connection, table: Table) -> Any:
        snapshot = (await games.secrets(db, table.id)).snapshot
        assert snapshot is not None
        return self.state(table, snapshot)

    async def save(self, db: Connection, table: Table, snapshot: Snapshot | None = None) -> Table:
        """The table with its seats."""
        table = replace(table, updated_at=self.now())
        await games.update(db, table, snapshot)
        await games.save_seats(db, table)
        return table

    async def credit(self, db: Connection, table: Table, state: object) -> None:
        """Bring a run's player up to date with it. A table closes once, so a run pays once."""
        if career := self.game(table).career:
            before = await people.profile(db, table.game, table.host_id)
            profile = career.noted(before, state)
            profile = profile if table.is_open else career.paid(profile, state)
            if profile != before:
                await people.save_profile(db, table.game, table.host_id, profile)

    async def announce(self, db: Connection, table: Table, kind: NoticeKind) -> None:
        """Queue a post, in the transaction that makes it true."""
        await notices.add(db, table.id, kind, table.turn, self.now())
