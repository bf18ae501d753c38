"""The games of each profile. A game's own events never say that it has one.

A row is open until it is given its game's result, and from then on it no longer needs the game.
The result, the grade, admiral's sighting and the rules are JSON, which is not read here.
"""

import hashlib
from collections.abc import AsyncIterator
from typing import NamedTuple

from seabattle.core.limits import MAX_PROFILE_DEVICES, MAX_PROFILE_GAMES
from seabattle.store.database import Database

NO_GRADE = "null"  # for a game that will never have one

_TABLE = "seabattle_profile_games"
_ROW = "profile = $1 AND game = $2"
_ROWS_A_PAGE = 100


class Link(NamedTuple):
    game: str
    seat: int
    length: int  # the game's events, when it was last looked at


class Ending(NamedTuple):
    """What a row gains when its game is over."""

    rules: str
    result: str
    sighting: str | None
    grade: str | None


class StoredGame(NamedTuple):
    game: str
    seat: int
    at: float
    rules: str | None
    result: str | None
    sighting: str | None
    grade: str | None


class ProfileGames:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def add(self, profile: str, game: str, seat: int) -> None:
        await self._db.write(
            f"INSERT INTO {_TABLE} (profile, game, seat, at) "
            f"VALUES ($1, $2, $3, {self._db.NOW}) ON CONFLICT DO NOTHING",
            profile,
            game,
            seat,
        )

    async def add_rematch(self, game: str, rematch: str) -> None:
        """Give `rematch` to the profiles that have `game`."""
        await self._db.write(
            f"INSERT INTO {_TABLE} (profile, game, seat, at) "
            f"SELECT profile, $2, seat, {self._db.NOW} FROM {_TABLE} WHERE game = $1 "
            f"ORDER BY at LIMIT {MAX_PROFILE_DEVICES} ON CONFLICT DO NOTHING",
            game,
            rematch,
        )

    async def remove(self, profile: str, game: str) -> None:
        await self._db.delete(
            f"DELETE FROM {_TABLE} WHERE {_ROW} AND result IS NULL", profile, game
        )

    async def trim(self, profile: str) -> None:
        """Drop the oldest games of a profile that has too many."""
        surplus = (
            f"SELECT game FROM {_TABLE} WHERE profile = $1 "
            f"ORDER BY at DESC LIMIT {_ROWS_A_PAGE} OFFSET {MAX_PROFILE_GAMES}"
        )
        while await self._db.read(surplus, profile):
            sql = f"DELETE FROM {_TABLE} WHERE profile = $1 AND game IN ({surplus})"
            await self._db.delete(sql, profile)

    async def owner(self, game: str) -> str | None:
        """The first profile that took the game."""
        sql = f"SELECT profile FROM {_TABLE} WHERE game = $1 ORDER BY at, profile LIMIT 1"
        rows = await self._db.read(sql, game)
        return rows[0][0] if rows else None

    # From an open row to a graded one

    async def open_links(self, profile: str) -> list[Link]:
        """The newest 200. An older one has been abandoned."""
        rows = await self._db.read(
            f"SELECT game, seat, length FROM {_TABLE} "
            "WHERE profile = $1 AND rules_hash IS NULL ORDER BY at DESC LIMIT 200",
            profile,
        )
        return [Link(*row) for row in rows]

    async def note_length(self, profile: str, game: str, length: int) -> None:
        await self._db.write(f"UPDATE {_TABLE} SET length = $3 WHERE {_ROW}", profile, game, length)

    async def finish(self, profile: str, game: str, at: float, ending: Ending) -> None:
        await self._db.write(
            f"UPDATE {_TABLE} SET at = $3, rules_hash = $4, rules = $5, result = $6, "
            f"sighting = $7, grade = $8 WHERE {_ROW} AND result IS NULL",
            profile,
            game,
            at,
            _hash(ending.rules),
            *ending,
        )

    async def ungraded(self, profile: str) -> list[tuple[float, str, int]]:
        """The time, code and seat of each finished game that waits for its grade."""
        rows = await self._db.read(
            f"SELECT at, game, seat FROM {_TABLE} "
            "WHERE profile = $1 AND rules_hash IS NOT NULL AND grade IS NULL",
            profile,
        )
        return [(at, game, seat) for at, game, seat in rows]

    async def set_grade(self, profile: str, game: str, grade: str) -> None:
        await self._db.write(f"UPDATE {_TABLE} SET grade = $3 WHERE {_ROW}", profile, game, grade)

    # Admiral's memory

    async def sightings(self, profile: str, rules: str, most: int) -> list[str]:
        """The latest under `rules`, oldest first."""
        rows = await self._db.read(
            f"SELECT sighting FROM {_TABLE} WHERE profile = $1 AND rules_hash = $2 "
            "AND sighting IS NOT NULL ORDER BY at DESC, game LIMIT $3",
            profile,
            _hash(rules),
            most,
        )
        return [sighting for (sighting,) in reversed(rows)]

    async def count_sightings(self, profile: str) -> list[int]:
        """A count for each rule set."""
        sql = f"SELECT count(sighting) FROM {_TABLE} WHERE profile = $1 GROUP BY rules_hash"
        return [count for (count,) in await self._db.read(sql, profile)]

    async def erase_sightings(self, profile: str) -> None:
        sql = f"UPDATE {_TABLE} SET sighting = NULL WHERE profile = $1 AND sighting IS NOT NULL"
        await self._db.write(sql, profile)

    # Reading them all

    async def rule_sets(self, profile: str, most: int) -> dict[str, float]:
        """The latest rule sets, with the time at which each was last played."""
        rows = await self._db.read(
            f"SELECT (SELECT rules FROM {_TABLE} WHERE profile = $1 AND rules_hash = played.hash "
            f"LIMIT 1), last FROM (SELECT rules_hash AS hash, max(at) AS last FROM {_TABLE} "
            "WHERE profile = $1 AND rules_hash IS NOT NULL "
            "GROUP BY 1 ORDER BY 2 DESC LIMIT $2) played",
            profile,
            most,
        )
        return {rules: at for rules, at in rows}  # noqa: C416 (rows are not tuples)

    async def results(self, profile: str, rules: str) -> list[tuple[str, str | None]]:
        """The result and grade of each finished game under `rules`."""
        sql = f"SELECT result, grade FROM {_TABLE} WHERE profile = $1 AND rules_hash = $2"
        return [
            (result, grade) for result, grade in await self._db.read(sql, profile, _hash(rules))
        ]

    async def pages(self, profile: str) -> AsyncIterator[list[StoredGame]]:
        sql = (
            f"SELECT {', '.join(StoredGame._fields)} FROM {_TABLE} "
            f"WHERE profile = $1 AND game > $2 ORDER BY game LIMIT {_ROWS_A_PAGE}"
        )
        after = ""
        while rows := await self._db.read(sql, profile, after):
            yield [StoredGame(*row) for row in rows]
            after = rows[-1][0]


def _hash(rules: str) -> str:
    return hashlib.sha256(rules.encode()).hexdigest()[:20]
