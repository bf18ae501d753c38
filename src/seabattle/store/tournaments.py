"""Each tournament's log, as text. The primary key `(code, seq)` is its only lock."""

import time
from collections.abc import AsyncIterator, Sequence

from seabattle.store.database import Database, Row
from seabattle.table.log import Conflict

PAGE = 100  # rows

_TABLE = "seabattle_tournaments"


class StoredTournaments:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def append(self, code: str, seq: int, row: Row) -> None:
        """Raises `Conflict` unless the log has just `seq` rows."""
        stored = await self._db.write(
            f"INSERT INTO {_TABLE} SELECT CAST($1 AS TEXT), CAST($2 AS INTEGER), "
            "CAST($3 AS DOUBLE PRECISION), CAST($4 AS TEXT) "
            f"WHERE $2 = 0 OR EXISTS (SELECT 1 FROM {_TABLE} WHERE code = $1 AND seq = $2 - 1) "
            "ON CONFLICT DO NOTHING RETURNING 1",
            code,
            seq,
            *row,
        )
        if not stored:
            raise Conflict

    async def pages(self, code: str, start: int = 0) -> AsyncIterator[Sequence[Row]]:
        """The log from row `start` on."""
        sql = f"SELECT seq, at, events FROM {_TABLE} WHERE code = $1 AND seq >= $2 ORDER BY 1"
        while rows := await self._db.read(f"{sql} LIMIT {PAGE}", code, start):
            start += len(rows)
            if rows[-1][0] != start - 1:
                raise self._db.damaged_table("tournaments")
            yield [Row(at, events) for _, at, events in rows]
            if len(rows) < PAGE:
                return

    async def codes(self) -> AsyncIterator[str]:
        sql = f"SELECT DISTINCT code FROM {_TABLE} WHERE code > $1 ORDER BY 1 LIMIT {PAGE}"
        after = ""
        while rows := await self._db.scan(sql, after):
            for (after,) in rows:
                yield after

    async def delete_idle(self, seconds: float) -> int:
        """Delete each tournament that has not changed for `seconds`."""
        sql = (
            f"DELETE FROM {_TABLE} WHERE code = $1 "
            f"AND (SELECT max(at) FROM {_TABLE} WHERE code = $1) < $2 RETURNING 1"
        )
        deleted = 0
        async for code in self.codes():
            deleted += bool(await self._db.delete(sql, code, time.time() - seconds))
        return deleted

    async def rows(self, code: str) -> list[Row]:
        return [row async for page in self.pages(code) for row in page]

    async def extend_to(self, code: str, rows: Sequence[Row]) -> None:
        """Add those of `rows` that are lacking. Raises `Conflict` if the log went another way."""
        have = await self.rows(code)
        if any(mine.event != theirs.event for mine, theirs in zip(have, rows, strict=False)):
            raise Conflict
        for seq in range(len(have), len(rows)):
            await self.append(code, seq, rows[seq])
