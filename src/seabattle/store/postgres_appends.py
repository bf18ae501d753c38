"""Commits all waiting appends with one statement, while the next ones gather."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple

from seabattle.store.database import Row
from seabattle.store.failures import StoreFailed
from seabattle.store.postgres_pool import TIMEOUT
from seabattle.table.log import Conflict

_ROWS_A_STATEMENT = 2_000  # a longer append still goes whole

# Only an append's first row can clash, so the rest follow the first rows that went in. Every node
# takes its games in the same order, so no two wait for each other.
_INSERT = """
    WITH new (game, start, seq, at, event) AS (
        SELECT * FROM unnest($1::text[], $2::int[], $3::int[], $4::float8[], $5::text[])
    ), firsts AS (
        INSERT INTO seabattle_events SELECT game, seq, at, event FROM new
        WHERE seq = start AND start = coalesce((
            SELECT seq + 1 FROM seabattle_events WHERE game = new.game ORDER BY seq DESC LIMIT 1
        ), 0)
        ORDER BY game ON CONFLICT DO NOTHING RETURNING game
    ), rest AS (
        INSERT INTO seabattle_events SELECT game, seq, at, event FROM new
        WHERE seq > start AND game IN (SELECT game FROM firsts)
    )
    SELECT game FROM firsts
"""


class _Append(NamedTuple):
    game: str
    at: int
    rows: Sequence[Row]
    deadline: float  # for being sent
    stored: asyncio.Future[None]


class Appends:
    def __init__(
        self, query: Callable[..., Awaitable[Sequence[Any]]], on_stored: Callable[[str], None]
    ) -> None:
        self._query = query
        self._on_stored = on_stored
        self._loop = asyncio.get_running_loop()
        self._waiting: list[_Append] = []
        self._committer: asyncio.Task[None] | None = None

    def add(self, game: str, at: int, rows: Sequence[Row]) -> Awaitable[None]:
        stored = self._loop.create_future()
        self._waiting.append(_Append(game, at, rows, self._loop.time() + TIMEOUT, stored))
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_waiting())
        return stored

    async def finish(self) -> None:
        if self._committer:
            await asyncio.wait([self._committer])

    async def _commit_waiting(self) -> None:
        while group := self._next_group():
            rows = [
                (game, append.at, seq, *row)
                for game, append in group.items()
                for seq, row in enumerate(append.rows, append.at)
            ]
            failure: Exception | None = None
            try:
                for (game,) in await self._query(_INSERT, *zip(*rows, strict=True)):
                    self._on_stored(game)
                    if not (stored := group.pop(game).stored).cancelled():
                        stored.set_result(None)
            except Exception as error:  # whatever it is, the callers must hear of it
                failure = error
            for append in group.values():
                if not append.stored.cancelled():
                    append.stored.set_exception(failure or Conflict())

    def _next_group(self) -> dict[str, _Append]:
        """The oldest appends, with one at most for each game."""
        group: dict[str, _Append] = {}
        waiting, self._waiting = self._waiting, []
        size, now = 0, self._loop.time()
        for append in waiting:
            if append.stored.cancelled():
                continue
            if now > append.deadline:
                append.stored.set_exception(StoreFailed("it can't be reached"))
            elif append.game in group or size >= _ROWS_A_STATEMENT:
                self._waiting.append(append)
            else:
                group[append.game] = append
                size += len(append.rows)
        return group
