"""What every use case works with: the database, the games on offer and the time."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any

from cachetools import LRUCache

from thunderstone.ai.brain import AnyBrain
from thunderstone.engine.game import AnyGame, AnyRules, CatalogueError, Refusal
from thunderstone.model.house_rules import HouseRules
from thunderstone.model.table import PACES, Snapshot, Table
from thunderstone.storage.database import Connection, Database
from thunderstone.storage.errors import Damaged
from thunderstone.storage.queries import games
from thunderstone.storage.queries.rows import reading_part
from thunderstone.tables.quarantine import Quarantine
from thunderstone.tables.refusals import Refused

CACHED_CATALOGUES = 16
CACHED_VIEWS = 500


@dataclass(frozen=True)
class LoadedGame:
    """A game with the catalogue that new tables get."""

    game: AnyGame
    catalogue: bytes
    brain: AnyBrain | None = None
    house_rules: HouseRules | None = None
    shipped_catalogue: bytes | None = None  # where house rules apply
    daily_options: Mapping[str, str] | None = None  # for the one game that has a daily dungeon

    @cached_property
    def standard(self) -> "LoadedGame":
        """The game without house rules, for a deal that must be the same on every installation."""
        return LoadedGame(self.game, self.shipped_catalogue, self.brain) if self.shipped_catalogue else self

    @cached_property
    def digest(self) -> str:
        return sha256(self.catalogue).hexdigest()

    @cached_property
    def rules(self) -> AnyRules:
        return self.game.rules(self.catalogue)


class TableStore:
    """Reads tables, their rules and their positions. Whatever cannot be read raises `Damaged`."""

    def __init__(
        self, database: Database, loaded_games: Iterable[LoadedGame], clock: Callable[[], float]
    ) -> None:
        self.database = database
        self.loaded_games = {loaded.game.id: loaded for loaded in loaded_games}
        self.quarantine = Quarantine(clock)
        self._clock = clock
        self._earlier_rules: LRUCache[str, AnyRules] = LRUCache(CACHED_CATALOGUES)
        self._cached_views: LRUCache[tuple[str, Snapshot, int | None], object] = LRUCache(CACHED_VIEWS)

    def now(self) -> int:
        return int(self._clock())

    def game(self, table: Table) -> AnyGame:
        return self.loaded_games[table.game].game

    async def table(self, db: Connection, game_id: int) -> Table:
        table = await games.by_id(db, game_id)
        if table is None:
            raise Refusal(Refused.NO_SUCH_GAME, text=str(game_id))
        return self.checked(table)

    def readable(self, found: games.Found) -> list[Table]:
        """The tables of a list that are whole. The others are logged, and left out."""
        tables = []
        for each in found:
            try:
                tables.append(self.checked(each))
            except Damaged as error:
                self.quarantine.add(error.game_id, error)
        return tables

    def checked(self, table: Table | Damaged) -> Table:
        """The table, if it is whole and this release knows its game, settings and computers."""
        if isinstance(table, Damaged):
            raise table
        loaded = self.loaded_games.get(table.game)
        if loaded is None:
            raise Damaged(table.id, "it is of no known game")
        options, levels = loaded.game.options, loaded.brain.levels if loaded.brain else ()
        if not (
            all(name in options and value in options[name].values for name, value in table.options.items())
            and all(each.computer in (None, *levels) for each in table.occupants)
            and table.pace in PACES.values()
        ):
            raise Damaged(table.id, "it has a setting or a computer player that does not exist")
        return table

    async def rules(self, db: Connection, table: Table) -> AnyRules:
        """The rules that this table began with."""
        loaded = self.loaded_games[table.game]
        if table.catalogue == loaded.digest:
            return loaded.rules
        if table.catalogue not in self._earlier_rules:
            catalogue = await self.catalogue(db, table)
            try:
                with reading_part(table.id, "cards"):
                    self._earlier_rules[table.catalogue] = loaded.game.rules(catalogue)
            except CatalogueError as error:
                raise Damaged(table.id, f"its cards: {error}") from error
        return self._earlier_rules[table.catalogue]

    async def catalogue(self, db: Connection, table: Table) -> bytes:
        loaded = self.loaded_games[table.game]
        if table.catalogue == loaded.digest:
            return loaded.catalogue
        stored = await games.catalogue(db, table.catalogue)
        if sha256(stored).hexdigest() != table.catalogue:
            raise Damaged(table.id, "its cards do not match their hash")
        return stored

    def snapshot(self, table: Table, state: object) -> Snapshot:
        game = self.game(table)
        return Snapshot(game.dump_state(state), game.snapshot_format)

    def state(self, table: Table, snapshot: Snapshot) -> Any:
        with reading_part(table.id, "position"):
            return self.game(table).load_state(snapshot.body, snapshot.format)

    async def stored_snapshot(self, db: Connection, table: Table) -> Snapshot:
        snapshot = (await games.secrets(db, table.id)).snapshot
        if snapshot is None:
            raise Damaged(table.id, "it has no position")
        return snapshot

    async def stored_state(self, db: Connection, table: Table) -> Any:
        return self.state(table, await self.stored_snapshot(db, table))

    def view(self, table: Table, rules: AnyRules, snapshot: Snapshot, seat: int | None) -> Any:
        """What that seat may know. Cached, since a tap starts from the view that the last one ended with."""
        key = (table.catalogue, snapshot, seat)
        if key not in self._cached_views:
            self._cached_views[key] = rules.view(self.state(table, snapshot), seat)
        return self._cached_views[key]
