"""The games that this node holds in memory. They come in on demand and leave when idle."""

import asyncio
import time
from contextlib import suppress
from weakref import WeakValueDictionary

from seabattle.core.errors import Refusal
from seabattle.core.levels import true_level
from seabattle.server.costs.memory import Holder
from seabattle.server.costs.metered_log import MeteredLog
from seabattle.server.costs.resources import Resources
from seabattle.server.profiles.links import Links
from seabattle.server.rooms.computers import Computers
from seabattle.server.rooms.dealer import ServerDealer
from seabattle.server.rooms.delivery import Delivery
from seabattle.server.rooms.peers import Peers
from seabattle.server.rooms.room import Room, RoomContext
from seabattle.server.rooms.timeouts import Timeouts
from seabattle.server.settings import Limits
from seabattle.server.tasks import Tasks
from seabattle.store.base import Store
from seabattle.table.table import Contradiction, Table

_SWEPT_AT_ONCE = 100


class RoomManager:
    def __init__(self, store: Store, limits: Limits, resources: Resources, tasks: Tasks) -> None:
        self._store = store
        self.log = MeteredLog(store.log, resources.disk, resources.loop)
        self.loaded: dict[str, Room] = {}
        self.timeouts = Timeouts(store)
        self.peers = Peers(store, self.loaded, self.timeouts)
        self.dealer = ServerDealer(store.clock, resources.pools, resources.loop)
        self.links = Links(store, self.log, self.dealer, resources.disk)
        self.computers = Computers(self.log, self.dealer, resources.pools, self.links)
        self.delivery = Delivery(resources.loop, tasks)
        self._limits = limits
        self._tunnel: str | None = None
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._tasks = tasks
        self._context = RoomContext(
            limits,
            resources.memory,
            self.dealer.now,
            lambda: self._tunnel,
            self.delivery.note_change,
            self._unload,
            tasks.start,
        )

    async def open(self) -> None:
        with suppress(Refusal):  # on a full disk games can still be read, and old ones deleted
            await self.peers.heartbeat()
        for job in (self.delivery.run(), self._sweep(), self.timeouts.run(), *self.peers.jobs()):
            self._tasks.start(job)

    async def enter(self, code: str, visitor: Holder) -> Room:
        """The game's room, with everything stored so far. It stays in memory until `leave`."""
        await self.peers.refresh_clock()
        room, loaded = self.loaded.get(code), False
        if room is None:
            async with self._loading.setdefault(code, asyncio.Lock()):  # many visitors, one load
                if (room := self.loaded.get(code)) is None:
                    room, loaded = await self._load(code, visitor), True
        room.enter(visitor)
        try:
            room.recount()
            # With peers about, even a table just loaded may have missed its notification.
            if self._store.db.has_peers:
                await self.peers.sync([code])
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
            for room in tuple(self.loaded.values()):
                room.update_attendance()

    async def _load(self, code: str, visitor: Holder) -> Room:
        visitor.check()
        try:
            table = await Table.load(self.log, self.dealer, code)
            if (previous := table.game.setup.previous) and table.game.phase != "over":
                with suppress(Refusal):  # a game opens even on a full disk
                    await self.links.add_rematch(previous, code)
        except Contradiction:
            self._store.db.note_damage(code, Contradiction.CAUSE)
            raise
        finally:
            visitor.let_go()
        room = self.loaded[code] = Room(table, visitor.address, self._context)
        if table.game.phase != "over":
            for player in table.game.players:
                if player and (level := true_level(player.level, player.level_name)):
                    job = self.computers.play(table, player.seat, level)
                    room.tasks += (self._tasks.start(job, room),)
            if table.game.setup.clock:
                room.tasks += (self._tasks.start(room.keep_time(), room),)
        return room

    def _unload(self, room: Room) -> None:
        del self.loaded[room.table.code]
        self.timeouts.add(room.table)
        room.close()

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(1)
            for count, code in enumerate(list(self.loaded), 1):
                if code in self.loaded:
                    await self._check_room(self.loaded[code])
                if count % _SWEPT_AT_ONCE == 0:
                    await asyncio.sleep(0.05)  # so a crowd takes longer, and no more of each second

    async def _check_room(self, room: Room) -> None:
        now = time.monotonic()
        for connection in tuple(room.connections):
            await connection.check_heartbeat(now, self._limits.heartbeat_seconds)
            if connection.behind:
                self.delivery.note_change(room)
        if not room.visitors and now - room.last_visit > self._limits.idle_seconds:
            self._unload(room)
