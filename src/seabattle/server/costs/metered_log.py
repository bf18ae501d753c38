"""The store as the server's tables see it: whoever reads or writes a game pays for it."""

from collections.abc import Sequence
from functools import partial

from seabattle.core.events import Event
from seabattle.server.costs.disk import PART, Disk, disk_for
from seabattle.server.costs.loop_time import LoopTime
from seabattle.server.costs.payer import PAYER, Payer
from seabattle.table.log import EVERY_EVENT, Log, Postponed
from seabattle.table.sizes import memory_for


class MeteredLog:
    def __init__(self, store: Log, disk: Disk, loop: LoopTime) -> None:
        self._store = store
        self._disk = disk
        self._loop = loop

    async def read(self, game: str, start: int = 0, most: int = EVERY_EVENT) -> list[Event]:
        events = await self._store.read(game, start, most)
        if events:
            payer = PAYER.get()
            payer.hold(memory_for(events))
            payer.check()
        return events

    async def append(self, game: str, at: int, events: Sequence[Event]) -> None:
        payer, size = PAYER.get(), disk_for(events)
        if not self._disk.take(payer, size):
            raise Postponed(partial(self._wait, payer, size))
        await self._store.append(game, at, events)

    async def _wait(self, payer: Payer, size: int) -> None:
        await self._disk.wait_for(payer, size)
        await self._loop.turn("move" if size <= PART else "bulk")  # to make the write again
