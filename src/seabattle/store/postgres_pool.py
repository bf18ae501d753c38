"""A few connections, opened when needed. asyncpg's own pool starts two tasks for each query."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeAlias

import asyncpg

Connection: TypeAlias = "asyncpg.Connection[asyncpg.Record]"

TIMEOUT = 5.0
_LONGEST_IDLE = 120.0  # a router may silently forget a quiet link


class Pool:
    def __init__(self, connect: Callable[[], Awaitable[Connection]], size: int) -> None:
        self._connect = connect
        self._slots = asyncio.Semaphore(size)
        self._idle: list[tuple[Connection, float]] = []
        self._closed = False

    async def fetch(self, sql: str, *args: object) -> Sequence[Any]:
        """The wait for a connection and the query have `TIMEOUT` each."""
        now = asyncio.get_running_loop().time
        async with asyncio.timeout(TIMEOUT) as limit, self._slots:
            connection = self._reusable(now()) or await self._connect()
            limit.reschedule(now() + TIMEOUT)
            try:
                rows = await connection.fetch(sql, *args)
            except BaseException:
                connection.terminate()  # or the next query might wait on a dead link again
                raise
            self._idle.append((connection, now()))
        if self._closed:
            self.close()
        return rows

    def close(self) -> None:
        self._closed = True
        while self._idle:
            self._idle.pop()[0].terminate()

    def _reusable(self, now: float) -> "Connection | None":
        while self._idle:
            connection, since = self._idle.pop()
            if now - since < _LONGEST_IDLE and not connection.is_closed():
                return connection
            connection.terminate()
        return None
