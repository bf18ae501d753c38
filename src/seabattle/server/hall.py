"""The games that this node holds in memory. They come in on demand and leave when idle."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Coroutine
from contextlib import suppress
from contextvars import Context
from typing import Any
from weakref import WeakValueDictionary

from seabattle.core.errors import Refusal
from seabattle.server.alarms import Alarms
from seabattle.server.computers import Computers
from seabattle.server.costs.memory import Holder
from seabattle.server.costs.metered_log import MeteredLog
from seabattle.server.costs.payer import PAYER, Payer
from seabattle.server.costs.resources import Resources
from seabattle.server.dealer import ServerDealer
from seabattle.server.delivery import Delivery
from seabattle.server.peers import Peers
from seabattle.server.pools import Pools
from seabattle.server.room import Room, Surroundings
from seabattle.server.settings import Limits
from seabattle.store.base import Store
from seabattle.table.table import Contradiction, Table

log = logging.getLogger("seabattle")

_SWEPT_AT_ONCE = 100


class Hall:
    def __init__(self, store: Store, limits: Limits, resources: Resources) -> None:
        self.store = store
        self.resources = resources
        self.log = MeteredLog(store, resources.disk, resources.loop)
        self.rooms: dict[str, Room] = {}
        self.alarms = Alarms(store)
        self.peers = Peers(store, self.rooms, self.alarms)
        self.pools = Pools()
        self.dealer = ServerDealer(store, self.pools, resources.loop)
        self.computers = Computers(self.log, self.dealer, self.pools)
        self.delivery = Delivery(resources.loop, self.start)
        self.counts: Counter[str] = Counter()  # for the metrics
        self.broken = False
        self._limits = limits
        self._tunnel: str | None = None
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._tasks: set[asyncio.Task[None]] = set()
        self._surroundings = Surroundings(
            limits,
            resources.memory,
            self.dealer.now,
            lambda: self._tunnel,
            self.delivery.note_change,
            self._unload,
        )

    async def open(self) -> None:
        with suppress(Refusal):  # on a full disk games can still be read, and old ones deleted
            await self.peers.pulse()
        for job in (
            self.resources.loop.run(),
            self.resources.descriptors.drop_stuck_readers(),
            self.delivery.run(),
            self._sweep(),
            self._ring_alarms(),
            *self.peers.jobs(),
        ):
            self.start(job)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.peers.close()
        await self.pools.close()

    def start(
        self, job: Coroutine[Any, Any, None], payer: Payer | None = None
    ) -> asyncio.Task[None]:
        """Run `job` until it ends or the hall closes. With no `payer` it is the server's own."""
        context = Context()
        if payer is not None:
            context.run(PAYER.set, payer)
        task = asyncio.create_task(job, context=context)
        self._tasks.add(task)
        task.add_done_callback(self._finished, context=context)
        return task

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self.broken = True
            log.error("Part of the server has stopped. Restart it.", exc_info=error)

    async def enter(self, code: str, visitor: Holder) -> Room:
        """The game's room, with everything stored so far. It stays in memory until `leave`."""
        await self.peers.wake()
        room, loaded = self.rooms.get(code), False
        if room is None:
            async with self._loading.setdefault(code, asyncio.Lock()):  # many visitors, one load
                if (room := self.rooms.get(code)) is None:
                    room, loaded = await self._load(code, visitor), True
        room.enter(visitor)
        try:
            room.weigh()
            # With peers about, even a table just loaded may have missed its notification.
            if self.store.has_peers:
                await self.peers.survey([code])
            elif not loaded:
                await room.table.catch_up()
            if (deadline := room.table.game.deadline) and deadline <= self.dealer.now():
                with suppress(Refusal):
                    await room.table.call_time()
            visitor.check()
        except BaseException:
            room.leave(visitor)
            raise
        return room

    def set_tunnel(self, address: str | None) -> None:
        """Note the tunnel's working address, on which it depends who is cut off."""
        if address != self._tunnel:
            self._tunnel = address
            for room in tuple(self.rooms.values()):
                room.count_heads()

    async def _load(self, code: str, visitor: Holder) -> Room:
        visitor.check()
        try:
            table = await Table.load(self.log, self.dealer, code)
        except Contradiction:
            self.store.note_damage(code, Contradiction.CAUSE)
            raise
        finally:
            visitor.let_go()
        room = self.rooms[code] = Room(table, visitor.address, self._surroundings)
        if table.game.phase != "over":
            for player in table.game.players:
                if player and player.level:
                    job = self.computers.play(table, player.seat, player.level)
                    room.tasks += (self.start(job, room),)
            if table.game.setup.clock:
                room.tasks += (self.start(room.keep_time(), room),)
        return room

    def _unload(self, room: Room) -> None:
        del self.rooms[room.table.code]
        self.alarms.set(room.table)
        room.close()

    async def _ring_alarms(self) -> None:
        while True:
            await asyncio.sleep(1)
            await self.alarms.ring()

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(1)
            for count, code in enumerate(list(self.rooms), 1):
                if code in self.rooms:
                    await self._tend(self.rooms[code])
                if count % _SWEPT_AT_ONCE == 0:
                    await asyncio.sleep(0.05)  # so a crowd takes longer, and no more of each second

    async def _tend(self, room: Room) -> None:
        now = time.monotonic()
        for connection in tuple(room.connections):
            await connection.check_pulse(now, self._limits.heartbeat_seconds)
            if connection.behind:
                self.delivery.note_change(room)
        if not room.visitors and now - room.last_visit > self._limits.idle_seconds:
            self._unload(room)
