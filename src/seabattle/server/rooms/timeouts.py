"""Ends on time the games that left memory with their clocks running."""

import asyncio
from heapq import heappop, heappush
from typing import NamedTuple

from seabattle.core import referee
from seabattle.core.errors import Refusal
from seabattle.core.events import Event
from seabattle.store.base import Store
from seabattle.table.log import Conflict
from seabattle.table.table import Table

# About 15 MB. Any further game ends when it is next opened, which no player can tell apart.
MOST_TIMEOUTS = 50_000


class _Timeout(NamedTuple):
    deadline: float
    game: str
    length: int  # of its log. If anyone has added to that, the ending is not stored.
    ending: Event


class Timeouts:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._timeouts: list[_Timeout] = []

    def __len__(self) -> int:
        return len(self._timeouts)

    def add(self, table: Table) -> None:
        deadline = table.game.deadline
        if deadline is not None and len(self._timeouts) < MOST_TIMEOUTS:
            (ending,) = referee.call_time(table.game, deadline)
            heappush(self._timeouts, _Timeout(deadline, table.code, table.length, ending))

    async def run(self) -> None:
        while True:
            await asyncio.sleep(1)
            await self.store_due()

    async def store_due(self) -> None:
        while self._timeouts and self._timeouts[0].deadline <= self._store.clock.now():
            timeout = heappop(self._timeouts)
            try:
                await self._store.log.append(timeout.game, timeout.length, [timeout.ending])
            except Conflict:
                continue
            except Refusal as refusal:
                if refusal.retry:
                    heappush(self._timeouts, timeout)
                    return
