"""Shares out the event loop. Work comes in short steps, and each begins by taking a turn.

A turn is free until one pass of the loop has run for a few milliseconds. After that the steps
queue, and few run in a pass, so that sockets are read and moves are stored in between.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from time import perf_counter
from typing import Literal

from seabattle.server.costs.fair_queue import FairQueue
from seabattle.server.costs.payer import PAYER, Payer

# A move is a short frame from a seat, so its cost is small whoever sends it. Those of sockets that
# have just opened are apart, so that a flood of new games holds up none that is under way.
Kind = Literal["move", "first move", "request", "bulk"]

_PASS = 0.003
_LONG_STEP = 0.002
_LONGEST_RUN = 0.006
_REST = 0.001
_MOVES_A_PASS = 10
_MOVE_SECONDS = 0.0001
_CLEAN_UPS_A_PASS = 10


class LoopTime:
    def __init__(self) -> None:
        self._queue = FairQueue()
        self._queueing = asyncio.Event()
        self._pass_began: float | None = None
        self._step_began = 0.0
        self._clean_ups: deque[Callable[[], None]] = deque()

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

    def call_in_turn(self, payer: Payer, kind: Kind, step: Callable[[], None]) -> None:
        """Queue `step`, for a caller that is no task."""

        def run(_: object) -> None:
            self._step_began = perf_counter()
            step()

        self._queueing.set()
        self._queue.put(payer, kind).granted.add_done_callback(run)

    def clean_up(self, job: Callable[[], None]) -> None:
        """Run `job` soon, for a payer who has gone. Thousands may go at the same moment."""
        if not self._clean_ups:
            asyncio.get_running_loop().call_soon(self._run_clean_ups)
        self._clean_ups.append(job)

    async def run(self) -> None:
        while await self._queueing.wait():
            rested_at = perf_counter()
            while self._queue.first():
                cost = await self._run_pass()
                # A loop that never sleeps keeps the interpreter from the database's thread.
                if cost > _LONG_STEP or perf_counter() - rested_at > _LONGEST_RUN:
                    await asyncio.sleep(max(cost / 2, _REST))
                    rested_at = perf_counter()
            self._queueing.clear()

    async def _run_pass(self) -> float:
        """Grant turns as far as the first that is no move, and return what that one took."""
        for _ in range(_MOVES_A_PASS):
            if (turn := self._queue.first()) is None:
                break
            turn.granted.set_result(None)
            if turn.kind not in ("move", "first move"):
                self._step_began = perf_counter()
                await asyncio.sleep(0)  # the step is next in the loop's own queue, and then this
                self._queue.charge(turn, cost := perf_counter() - self._step_began)
                return cost
            self._queue.charge(turn, _MOVE_SECONDS)
        await asyncio.sleep(0)
        return 0.0

    def _run_clean_ups(self) -> None:
        if len(self._clean_ups) > _CLEAN_UPS_A_PASS:
            asyncio.get_running_loop().call_soon(self._run_clean_ups)
        for _ in range(min(len(self._clean_ups), _CLEAN_UPS_A_PASS)):
            asyncio.get_running_loop().call_soon(self._clean_ups.popleft())

    def _end_pass(self) -> None:
        self._pass_began = None
