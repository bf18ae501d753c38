"""Each day's fleet, and each profile's try at it. No game's code leads here.

A try has its own copy of the puzzle, so it stays true when it is copied to a database that dealt
another fleet that day.
"""

from typing import NamedTuple

from seabattle.store.database import Database

_TRIES = "seabattle_daily_tries"
_ROW = "profile = $1 AND day = $2"


class StoredTry(NamedTuple):
    day: str
    at: float  # of its last shot
    local_day: str  # where the player was, at its first shot
    utc_offset: int  # in minutes, at that shot
    puzzle: str
    cells: str
    score: int | None  # its shots, once the fleet is sunk
    grade: str | None


class DailyTries:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def now(self) -> float:
        """The time of day by the database's clock, on which all nodes agree."""
        return float((await self._db.read(f"SELECT {self._db.NOW}"))[0][0])

    async def puzzle(self, day: str) -> str | None:
        rows = await self._db.read("SELECT puzzle FROM seabattle_daily_fleets WHERE day = $1", day)
        return rows[0][0] if rows else None

    async def offer_puzzle(self, day: str, puzzle: str) -> None:
        """Store it, unless another node was first."""
        sql = "INSERT INTO seabattle_daily_fleets VALUES ($1, $2) ON CONFLICT DO NOTHING"
        await self._db.write(sql, day, puzzle)

    async def try_on(self, profile: str, day: str) -> StoredTry | None:
        sql = f"SELECT {', '.join(StoredTry._fields)} FROM {_TRIES} WHERE {_ROW}"
        rows = await self._db.read(sql, profile, day)
        return StoredTry(*rows[0]) if rows else None

    async def tries(self, profile: str) -> list[StoredTry]:
        """Oldest first."""
        sql = f"SELECT {', '.join(StoredTry._fields)} FROM {_TRIES} WHERE profile = $1 ORDER BY day"
        return [StoredTry(*row) for row in await self._db.read(sql, profile)]

    async def begin(self, profile: str, first: StoredTry) -> bool:
        """False if the profile has a try on that day already."""
        sql = (
            f"INSERT INTO {_TRIES} VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) "
            "ON CONFLICT DO NOTHING RETURNING 1"
        )
        return bool(await self._db.write(sql, profile, *first))

    async def advance(self, profile: str, old: StoredTry, new: StoredTry) -> bool:
        """False if the try is no longer as in `old`."""
        sql = (
            f"UPDATE {_TRIES} SET at = $4, cells = $5, score = $6 "
            f"WHERE {_ROW} AND cells = $3 RETURNING 1"
        )
        values = (old.day, old.cells, new.at, new.cells, new.score)
        return bool(await self._db.write(sql, profile, *values))

    async def set_grade(self, profile: str, day: str, grade: str) -> None:
        await self._db.write(f"UPDATE {_TRIES} SET grade = $3 WHERE {_ROW}", profile, day, grade)

    async def scores(self, day: str) -> dict[int, int]:
        """How many players took each number of shots."""
        rows = await self._db.read(
            f"SELECT score, count(*) FROM {_TRIES} "
            "WHERE day = $1 AND score IS NOT NULL GROUP BY score ORDER BY score",
            day,
        )
        return {score: count for score, count in rows}  # noqa: C416 (rows are not tuples)
