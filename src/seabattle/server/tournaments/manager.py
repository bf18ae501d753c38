"""The tournaments that this node holds in memory.

Requests drive them: each sets off a step of the director, unless one has just been taken. So a
tournament that nobody looks at costs nothing, and a restart needs no recovery.
"""

import asyncio
import gzip
import time
from contextlib import suppress
from math import inf
from weakref import WeakValueDictionary

from seabattle.core import wire
from seabattle.core.errors import Refusal
from seabattle.server.costs.memory import Holder, Need
from seabattle.server.costs.payer import PAYER
from seabattle.server.costs.resources import Resources
from seabattle.server.rooms.manager import RoomManager
from seabattle.server.settings import Limits
from seabattle.server.tasks import Tasks
from seabattle.server.tournaments.director import Director
from seabattle.server.tournaments.log import TournamentLog
from seabattle.store.base import Store
from seabattle.table.sizes import memory_for_rules
from seabattle.tournament.view import view

_STEP_EVERY = 0.5
_IN_USE_FOR = 5  # seconds after a request
# Bytes of memory.
_BASE = 6_000
_PER_STORED_BYTE = 6


class Tournaments:
    def __init__(
        self, store: Store, rooms: RoomManager, resources: Resources, limits: Limits, tasks: Tasks
    ) -> None:
        self.loaded: dict[str, Running] = {}
        self.store, self.rooms, self.resources = store, rooms, resources
        self.limits, self.tasks = limits, tasks
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def get(self, code: str) -> "Running":
        """The tournament, with everything stored so far."""
        if (running := self.loaded.get(code)) is None:
            async with self._loading.setdefault(code, asyncio.Lock()):  # many visitors, one load
                if (running := self.loaded.get(code)) is None:
                    log = TournamentLog(self.store, self.resources, code)
                    await log.catch_up()
                    running = self.loaded[code] = Running(self, log)
        running.last_visit = time.monotonic()
        await running.log.catch_up()
        running.recount()
        return running

    def forget_the_idle(self) -> None:
        for running in tuple(self.loaded.values()):
            if time.monotonic() - running.last_visit > self.limits.idle_seconds:
                running.evict(Refusal("busy"))


class Running(Holder):
    """It is charged to the address that loaded it, and pays for the director's work."""

    def __init__(self, manager: Tournaments, log: TournamentLog) -> None:
        super().__init__(PAYER.get().address, manager.resources.memory)
        self.log = log
        self.director = Director(
            log, manager.store, manager.rooms, manager.resources, manager.limits
        )
        self.last_visit = time.monotonic()
        self._manager = manager
        self._step: asyncio.Task[None] | None = None
        self._stepped: tuple[float, int] = (-inf, 0)  # when, and at which version
        self._packed: tuple[int, bytes] = (0, b"")

    async def advance(self, patience: float) -> None:
        """Have the director take a step if one is due, and wait up to `patience` seconds for it."""
        at, version = self._stepped
        is_due = time.monotonic() - at > _STEP_EVERY or version != self.log.state.changes
        if is_due and (self._step is None or self._step.done()):
            self._stepped = time.monotonic(), self.log.state.changes
            self._step = self._manager.tasks.start(self._take_step(), self)
        if self._step and not self._step.done():
            await asyncio.wait([self._step], timeout=patience)

    async def _take_step(self) -> None:
        with suppress(Refusal):  # the next request tries again
            await self.director.step(self)
        self.let_go()

    def gzipped_view(self) -> bytes:
        """Made once for each version, since a whole class asks for it at once."""
        state = self.log.state
        if self._packed[0] != state.changes:
            self._packed = state.changes, gzip.compress(wire.encode(view(state)), compresslevel=1)
        return self._packed[1]

    def size(self) -> int:
        state = self.log.state
        pictures = 2 * state.setup.rules.rows * state.setup.rules.columns * len(state.boards)
        stored = _PER_STORED_BYTE * self.log.stored_bytes
        return _BASE + memory_for_rules(state.setup.rules) + stored + pictures

    def need(self) -> Need:
        return Need.IN_USE if time.monotonic() - self.last_visit < _IN_USE_FOR else Need.UNUSED

    def evict(self, refusal: Refusal) -> None:
        self.stop(refusal)
        self._memory.forget(self)
        if self._manager.loaded.get(self.log.code) is self:
            del self._manager.loaded[self.log.code]
