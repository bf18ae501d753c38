"""Ends on time the games that left memory with their clocks running."""

from heapq import heappop, heappush
from typing import NamedTuple

from seabattle.core import referee
from seabattle.core.errors import Refusal
from seabattle.core.events import Event
from seabattle.store.base import Store
from seabattle.table.log import Conflict
from seabattle.table.table import Table

# About 15 MB. Any further game ends when it is next opened, which no player can tell apart.
MOST_ALARMS = 50_000


class _Alarm(NamedTuple):
    deadline: float
    game: str
    length: int  # of its log. If anyone has added to that, the ending is not stored.
    ending: Event


class Alarms:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._alarms: list[_Alarm] = []

    def __len__(self) -> int:
        return len(self._alarms)

    def set(self, table: Table) -> None:
        deadline = table.game.deadline
        if deadline is not None and len(self._alarms) < MOST_ALARMS:
            (ending,) = referee.call_time(table.game, deadline)
            heappush(self._alarms, _Alarm(deadline, table.code, table.length, ending))

    async def ring(self) -> None:
        """Store the endings that are due."""
        while self._alarms and self._alarms[0].deadline <= self._store.now():
            alarm = heappop(self._alarms)
            try:
                await self._store.append(alarm.game, alarm.length, [alarm.ending])
            except Conflict:
                continue
            except Refusal as refusal:
                if refusal.code == "store_failed":
                    heappush(self._alarms, alarm)
                    return
