"""Shares out the database's growth. Past its allowance an address's writes wait, and none fails."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from seabattle.core import wire
from seabattle.core.events import Event
from seabattle.server.costs.fair_queue import FairQueue
from seabattle.server.costs.payer import PAYER, Payer
from seabattle.server.costs.rates import Rate

_BURST_SECONDS = 10
# A larger write is paid for in parts of this size, so that shots can go in between.
PART = 400
_DIGITS = 12  # a write is made again after its wait, and its time may then be longer

# SQLite's layout, which takes more room than PostgreSQL's for all but the shortest rows.
_ROW = 30
_SLACK = 1.5  # pages are not full
_LONGEST_IN_PLACE = 1_000  # the rest of a longer row takes whole pages of its own
_PAGE = 4_096


def disk_for(events: Sequence[Event]) -> int:
    """The most by which storing `events` makes the database grow, on average."""
    return sum(_disk_for_row(len(wire.encode(event))) for event in events)


def _disk_for_row(size: int) -> int:
    row = _ROW + size
    pages = -(-row // _PAGE) if row > _LONGEST_IN_PLACE else 0
    return pages * _PAGE + int(min(row, _LONGEST_IN_PLACE) * _SLACK)


class Disk:
    def __init__(self, bytes_per_minute: int) -> None:
        self.rate = Rate(bytes_per_minute, burst_seconds=_BURST_SECONDS)
        self._seconds_per_byte = 60 / bytes_per_minute
        self._queues: dict[str, tuple[FairQueue, asyncio.Task[None]]] = {}
        self._writers: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def writing(self, size: int = 0) -> AsyncIterator[None]:
        """Pay for a write outside the games' logs, of a row with `size` more bytes.

        Each takes a commit of its own, so an address has one at a time: no move waits for many.
        """
        payer, size = PAYER.get(), _disk_for_row(size)
        while not self.take(payer, size):
            await self.wait_for(payer, size)
        async with self._writers.setdefault(payer.address, asyncio.Lock()):
            yield

    def take(self, payer: Payer, size: int) -> bool:
        """Charge for `size` bytes, if they may be stored now."""
        if payer.credit >= size:
            payer.credit = 0
            return True
        return payer.address not in self._queues and self.rate.allows(payer.address, size)

    async def wait_for(self, payer: Payer, size: int) -> None:
        """Wait until `take` will allow `size` bytes."""
        address, size = payer.address, size + _DIGITS
        queue = self._queues[address][0] if address in self._queues else FairQueue()
        turn = queue.put(payer, size <= PART, size - payer.credit)
        if address not in self._queues:
            self._queues[address] = queue, asyncio.create_task(self._serve(address, queue))
        await payer.wait(turn.granted)
        payer.credit = size

    async def _serve(self, address: str, queue: FairQueue) -> None:
        await asyncio.sleep(0)  # an eager task must not end before it is noted
        while turn := queue.first():
            part = min(turn.size, PART)
            await asyncio.sleep(self.rate.book(address, part))
            queue.charge(turn, part * self._seconds_per_byte)
            turn.size -= part
            if turn.size <= 0 and not turn.granted.done():
                turn.granted.set_result(None)
        del self._queues[address]
