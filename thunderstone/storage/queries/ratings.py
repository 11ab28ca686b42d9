"""Each server's ratings, and what each game did to them. Like the other totals, they can be rebuilt."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import astuple
from typing import NamedTuple

from thunderstone.engine.game import Seat
from thunderstone.model.people import Person
from thunderstone.model.results import LadderEntry, Rating, RatingChange
from thunderstone.storage.database import Connection
from thunderstone.storage.queries.totals import IS_LISTED, NAMES

_ON_LADDER = f"guild_id = :guild AND game = :game AND {IS_LISTED}"
_ENTRIES = f"""
    SELECT {NAMES}, CAST(points AS INTEGER), provisional IS NOT 0, CAST(played AS INTEGER)
    FROM ratings LEFT JOIN members USING (user_id, guild_id) WHERE {_ON_LADDER}
"""
_COUNT = "SELECT count(*) FROM {} WHERE guild_id = :guild AND game = :game AND {}"
# Counting all and taking off the few who are unlisted is quicker than asking of each.
_UNLISTED = "unlisted CROSS JOIN ratings USING (user_id, guild_id)"
_AHEAD = ("provisional < :provisional", "provisional = :provisional AND points > :points")
_PLACE = "SELECT 1" + "".join(
    f" + ({_COUNT.format('ratings', ahead)}) - ({_COUNT.format(_UNLISTED, ahead)})" for ahead in _AHEAD
)


class Key(NamedTuple):
    user_id: int
    guild_id: int
    game: str


async def of(db: Connection, keys: Collection[Key]) -> dict[Key, Rating]:
    """The ratings of those who have one."""
    query = """
        SELECT user_id, guild_id, game, CAST(mu AS REAL), CAST(sigma AS REAL), CAST(points AS INTEGER),
               provisional IS NOT 0, CAST(played AS INTEGER)
        FROM json_each(?) CROSS JOIN ratings ON user_id = json_extract(value, '$[0]')
        AND guild_id = json_extract(value, '$[1]') AND game = json_extract(value, '$[2]')
    """
    rows = await db.execute_fetchall(query, (json.dumps(list(keys)),))
    return {Key(*row[:3]): Rating(*row[3:]) for row in rows}


async def save(db: Connection, ratings: Mapping[Key, Rating], changes: Iterable[RatingChange]) -> None:
    rows = [(*key, *astuple(rating)) for key, rating in ratings.items()]
    await db.executemany("REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
    await db.executemany("REPLACE INTO rating_changes VALUES (?, ?, ?, ?)", map(astuple, changes))


async def of_seats(db: Connection, game_ids: Sequence[int]) -> dict[tuple[int, Seat], tuple[float, float]]:
    """The mu and sigma with which each seat went into those games, by game and seat."""
    query = """
        SELECT game_id, seat, CAST(mu AS REAL), CAST(sigma AS REAL) FROM seat_ratings
        WHERE game_id IN (SELECT value FROM json_each(?))
    """
    rows = await db.execute_fetchall(query, (json.dumps(game_ids),))
    return {(game_id, seat): (mu, sigma) for game_id, seat, mu, sigma in rows}


async def save_seats(db: Connection, seats: Mapping[tuple[int, Seat], Rating]) -> None:
    rows = [(*key, rating.mu, rating.sigma) for key, rating in seats.items()]
    await db.executemany("REPLACE INTO seat_ratings VALUES (?, ?, ?, ?)", rows)


async def changes_in(db: Connection, guild_id: int, game_ids: Sequence[int]) -> list[RatingChange]:
    """What those games of that server did to the ratings of those who are listed."""
    query = f"""
        SELECT game_id, user_id, CAST(points_before AS INTEGER), CAST(points_after AS INTEGER)
        FROM rating_changes WHERE game_id IN (SELECT value FROM json_each(:games)) AND {IS_LISTED}
    """
    rows = await db.execute_fetchall(query, {"guild": guild_id, "games": json.dumps(game_ids)})
    return [RatingChange(*row) for row in rows]


async def ladder(db: Connection, game: str, guild_id: int, skip: int, limit: int) -> list[LadderEntry]:
    """Established ratings and then provisional ones, highest first. Equal ratings share a place."""
    query = f"{_ENTRIES} ORDER BY provisional, points DESC, user_id LIMIT :limit OFFSET :skip"
    asked = {"guild": guild_id, "game": game, "limit": limit, "skip": skip}
    entries: list[LadderEntry] = []
    for *person, points, provisional, played in await db.execute_fetchall(query, asked):
        if not entries:
            place = await _place(db, game, guild_id, points, provisional) if skip else 1
        elif (points, provisional) != (entries[-1].points, entries[-1].provisional):
            place = skip + len(entries) + 1
        entries.append(LadderEntry(Person(*person), place, points, bool(provisional), played))
    return entries


async def entry_of(db: Connection, game: str, guild_id: int, user_id: int) -> LadderEntry | None:
    asked = {"guild": guild_id, "game": game, "user": user_id}
    for *person, points, provisional, played in await db.execute_fetchall(
        f"{_ENTRIES} AND user_id = :user", asked
    ):
        place = await _place(db, game, guild_id, points, provisional)
        return LadderEntry(Person(*person), place, points, bool(provisional), played)
    return None


async def _place(db: Connection, game: str, guild_id: int, points: int, provisional: int) -> int:
    asked = {"guild": guild_id, "game": game, "points": points, "provisional": provisional}
    [(place,)] = await db.execute_fetchall(_PLACE, asked)
    return int(place)
