"""Shares out the event loop. Work comes in short steps, and each begins by taking a turn.

A turn is free until one pass of the loop has run for a few milliseconds. After that the steps
queue, and run one to a pass, so that sockets are read and moves are stored between any two.
"""

import asyncio
from time import perf_counter
from typing import Literal

from seabattle.server.costs.fair_queue import FairQueue
from seabattle.server.costs.payer import PAYER

# A `move` is a short frame from a seat, so its cost is small whoever sends it.
Kind = Literal["move", "request", "bulk"]

_PASS = 0.005
_LONG_STEP = 0.002


class LoopTime:
    def __init__(self) -> None:
        self._queue = FairQueue()
        self._queueing = asyncio.Event()
        self._pass_began: float | None = None
        self._step_began = 0.0

    def is_free(self) -> bool:
        """May a step run at once?"""
        if self._queueing.is_set():
            return False
        if self._pass_began is None:
            self._pass_began = perf_counter()
            asyncio.get_running_loop().call_soon(self._end_pass)
            return True
        return perf_counter() - self._pass_began < _PASS

    async def turn(self, kind: Kind) -> None:
        """Wait until the payer may run its next step, which lasts until it next waits."""
        if not self.is_free():
            payer = PAYER.get()
            self._queueing.set()
            await payer.wait(self._queue.put(payer, kind).granted)
            self._step_began = perf_counter()

    async def run(self) -> None:
        while await self._queueing.wait():
            while turn := self._queue.first():
                self._step_began = 0.0
                turn.granted.set_result(None)
                await asyncio.sleep(0)  # the step is next in the loop's own queue, and then this
                cost = perf_counter() - self._step_began if self._step_began else 0.0
                self._queue.charge(turn, cost)
                if cost > _LONG_STEP:
                    # The database's thread needs the interpreter to finish the moves under way.
                    await asyncio.sleep(cost / 2)
            self._queueing.clear()

    def _end_pass(self) -> None:
        self._pass_began = None
