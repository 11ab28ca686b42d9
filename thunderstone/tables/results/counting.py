"""Adds finished games to the running totals and ratings: one as it ends, or all of them again."""

import logging
from collections.abc import Sequence

from thunderstone.engine.game import Outcome
from thunderstone.model.results import FinishedGame, PlayerRecord, RatingChange
from thunderstone.model.table import Status, Table, TableKind
from thunderstone.storage.database import Connection
from thunderstone.storage.errors import Damaged
from thunderstone.storage.queries import games, ratings, results, totals
from thunderstone.tables.results.placings import Starter, placings, starters, unrated_mode
from thunderstone.tables.results.rating import NEWCOMER, after_game, rating_of
from thunderstone.tables.store import TableStore

_REBUILT_AT_ONCE = 500

log = logging.getLogger(__name__)


async def read_finished(store: TableStore, db: Connection, game_ids: Sequence[int]) -> list[FinishedGame]:
    """Those games with their results, in the order given, less any that are damaged."""
    tables = {table.id: table for table in store.readable(await games.by_ids(db, game_ids))}
    outcomes = await results.outcomes(db, game_ids)
    found = []
    for table in filter(None, map(tables.get, game_ids)):
        outcome = _no_result(table) if table.status is Status.CANCELLED else outcomes.get(table.id)
        if outcome and len(outcome.scores) == len(table.occupants):
            found.append(FinishedGame(table, outcome))
        elif outcome:
            store.quarantine.add(table.id, Damaged(table.id, "its result does not fit its seats"))
    return found


async def count(store: TableStore, db: Connection, finished: Sequence[FinishedGame]) -> None:
    """Count these games, which finished in this order. Only regular ones count, and no runs."""
    counted = [
        each
        for each in finished
        if each.table.kind is TableKind.REGULAR and not each.table.is_solo_run and each.outcome.scores
    ]
    if counted:
        await _add_to_totals(store, db, [each for each in counted if each.table.status is Status.FINISHED])
        await _rate(db, [each for each in counted if _is_rated(store, each)])


async def count_cancelled(store: TableStore, db: Connection, table: Table) -> None:
    """Rate a cancelled game if all but one of those who began it had given up, which settled its order."""
    game = FinishedGame(table, _no_result(table))
    if _is_rated(store, game) and sum(not each.gave_up for each in starters(game)) == 1:
        await results.note_order(db, table.id)
        await count(store, db, [game])


def _no_result(table: Table) -> Outcome:
    return Outcome(winners=(), scores=(0,) * len(table.occupants))


async def rebuild(store: TableStore) -> int:
    """Work out every total and rating from the results, and return the number of games counted."""
    async with store.database.transaction() as db:
        await totals.start_afresh(db)
        game_ids = await results.every_game(db)
        for start in range(0, len(game_ids), _REBUILT_AT_ONCE):
            await count(store, db, await read_finished(store, db, game_ids[start : start + _REBUILT_AT_ONCE]))
    return len(game_ids)


async def rebuild_if_stale(store: TableStore) -> None:
    """An upgrade or a restore can leave results that the totals lack."""
    async with store.database.reading() as db:
        if await totals.are_built(db):
            return
    if finished := await rebuild(store):
        log.info("Counted the records and ratings of %d finished games", finished)


async def _add_to_totals(store: TableStore, db: Connection, finished: Sequence[FinishedGame]) -> None:
    own, on_servers = [], []
    for each in finished:
        table, game = each.table, store.game(each.table)
        mode = unrated_mode(game, table)
        for placing in placings(game, each):
            if placing.person:
                user_id, won = placing.person.user_id, placing.won
                best, turns = (placing.score, table.turn) if won else (None, None)
                record = PlayerRecord(table.options, len(table.occupants), 1, won, best, turns)
                own.append((user_id, table.game, record))
                if mode and table.place.guild_id is not None:
                    on_servers.append((user_id, table.place.guild_id, table.game, mode, won))
    await totals.add_to_players(db, own)
    await totals.add_to_servers(db, on_servers)


def _is_rated(store: TableStore, finished: FinishedGame) -> bool:
    table = finished.table
    competitive = unrated_mode(store.game(table), table) is None
    return competitive and table.house_rules is None and len(starters(finished)) > 1


async def _rate(db: Connection, finished: Sequence[FinishedGame]) -> None:
    """Rate the people of each game against each other.

    Someone forgotten counts with the rating that their seat went in with, or else as a newcomer.
    """
    if not finished:
        return
    fields = [(each.table, starters(each)) for each in finished]
    known = await ratings.of(db, {key for table, field in fields for key in _keys(table, field) if key})
    kept = await ratings.of_seats(db, [table.id for table, field in fields if None in _keys(table, field)])
    changes, seats = [], {}
    for table, field in fields:
        keys, before = _keys(table, field), []
        for key, starter in zip(keys, field, strict=True):
            if key:
                before.append(known.get(key, NEWCOMER))
                seats[table.id, starter.seat] = before[-1]
            else:
                skill = kept.get((table.id, starter.seat))
                before.append(rating_of(*skill) if skill else NEWCOMER)
        after = after_game(before, [each.place for each in field])
        for key, old, new in zip(keys, before, after, strict=True):
            if key:
                known[key] = new
                changes.append(RatingChange(table.id, key.user_id, old.points, new.points))
    await ratings.save(db, known, changes)
    await ratings.save_seats(db, seats)


def _keys(table: Table, field: Sequence[Starter]) -> list[ratings.Key | None]:
    """Whose rating is at stake in each seat."""
    guild_id = table.place.guild_id
    return [
        ratings.Key(each.person.user_id, guild_id, table.game) if each.person and guild_id else None
        for each in field
    ]
