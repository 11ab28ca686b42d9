"""A person's settings and record, apart from any one table."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace

from thunderstone.model.notices import NoticeKind
from thunderstone.model.people import Preferences
from thunderstone.model.results import PlayerRecord
from thunderstone.model.table import LeaveReason, Status
from thunderstone.storage.database import Connection
from thunderstone.storage.errors import Damaged
from thunderstone.storage.queries import games, notices, people, preferences, totals
from thunderstone.tables import profiles
from thunderstone.tables.clock import turn_clock
from thunderstone.tables.daily import tries
from thunderstone.tables.lobby.joining import leave_lobby
from thunderstone.tables.play.seats import vacate
from thunderstone.tables.store import TableStore
from thunderstone.tables.table_edit import TableEdit

FORGOTTEN_AT_ONCE = 50  # games
# A bot in another process polls for the lock, ten times a second at its slowest.
_PAUSE_SECONDS = 0.12


class People:
    def __init__(self, store: TableStore) -> None:
        self._store = store
        self._database = store.database

    async def preferences(self, user_id: int) -> Preferences:
        async with self._database.reading() as db:
            return await preferences.of(db, user_id)

    async def change(self, user_id: int, change: Callable[[Preferences], Preferences]) -> Preferences:
        """Change their settings. New hours take effect at once, in every game."""
        async with self._database.transaction() as db:
            known = await preferences.of(db, user_id)
            wanted = change(known)
            if wanted.availability == known.availability:
                await preferences.save(db, user_id, wanted)
                return wanted
            async with changing_player(self._store, db, user_id):
                await preferences.save(db, user_id, wanted)
            await notices.recheck_mentions(db, user_id, self._store.now())
            return wanted

    async def set_unreachable(self, user_id: int, guild_id: int, *, unreachable: bool) -> None:
        """Note that they have left a server, or are back. Its tables stop or start waiting for them."""
        async with self._database.transaction() as db, changing_player(self._store, db, user_id):
            await people.set_unreachable(db, user_id, guild_id, unreachable=unreachable)

    async def profile(self, game: str, user_id: int) -> bytes:
        async with self._database.reading() as db:
            return await profiles.read(self._store, db, game, user_id)

    async def change_profile(self, game: str, user_id: int, change: Callable[[bytes], bytes]) -> bytes:
        async with self._database.transaction() as db:
            profile = change(await profiles.read(self._store, db, game, user_id))
            await profiles.save(self._store, db, game, user_id, profile)
            return profile

    async def record(self, game: str, user_id: int) -> list[PlayerRecord]:
        """Their finished games, less any whose settings are damaged."""
        options = self._store.loaded_games[game].game.options
        known = {(name, value) for name, option in options.items() for value in option.values}
        async with self._database.reading() as db:
            records = await totals.of_player(db, game, user_id)
        return [each for each in records if known.issuperset(each.options.items())]

    async def forget(self, user_id: int) -> int:
        """Erase a user, and return how many games they were in. Those that were theirs alone are deleted.

        It takes a few games at a time, so that other tables' taps get their turn.
        """
        count = 0
        while True:
            async with self._database.transaction() as db:
                await tries.forget(db, user_id, self._store.now())
                game_ids = await games.ids_with(db, user_id, FORGOTTEN_AT_ONCE)
                for game_id in game_ids:
                    await self._forget_in(db, game_id, user_id)
                if is_last := len(game_ids) < FORGOTTEN_AT_ONCE:
                    await people.erase(db, user_id)
                    lobbies = await games.erase_guest(db, user_id)
                    await notices.add_redraws(db, lobbies, NoticeKind.REDRAW_LOBBY, self._store.now())
            count += len(game_ids)
            if is_last:
                await self._database.empty_log()
                return count
            await asyncio.sleep(_PAUSE_SECONDS)

    async def _forget_in(self, db: Connection, game_id: int, user_id: int) -> None:
        try:
            edit = TableEdit(self._store, db, await self._store.table(db, game_id))
        except Damaged:
            await games.cancel_damaged(db, game_id, self._store.now())
        else:
            table, seat = edit.table, edit.table.seat_of(user_id)
            if table.is_open and table.has_several_people and seat is not None:
                is_lobby = table.status is Status.LOBBY
                await (leave_lobby(edit, seat) if is_lobby else vacate(edit, seat, LeaveReason.RESIGNED))
                departures = tuple(
                    replace(each, person=None) if each.person and each.person.user_id == user_id else each
                    for each in edit.table.departures
                )
                edit.table = replace(edit.table, departures=departures)
                await edit.save()
                return
            if table.is_open:
                await edit.close(Status.CANCELLED)
                await edit.save()
        if not await people.erase_from_game(db, game_id, user_id):
            await games.delete(db, game_id)


@asynccontextmanager
async def changing_player(store: TableStore, db: Connection, user_id: int) -> AsyncIterator[None]:
    """Have a player's open tables follow whatever the block stores about their hours, name or reach."""
    edits = [TableEdit(store, db, each) for each in store.readable(await games.open_for(db, user_id))]
    yield
    for edit in edits:
        edit.table = await store.table(db, edit.before.id)
        if edit.table != edit.before:
            await turn_clock.follow_player(edit, user_id)
            await edit.save()
