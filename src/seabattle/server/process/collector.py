"""Keeps Python's garbage collector from stopping every game, in a process that is only a server.

A pass over all objects takes a second for each 10,000 sockets. So what outlives the young passes is
frozen, and later passes skip it. A frozen object is still freed when its last reference goes, and
the server's own are in no cycles by then. Should garbage build up all the same, the process grows
by more than its clients are charged for, and only then is everything examined.
"""

import asyncio
import gc
import logging
import time
from collections.abc import Callable
from contextlib import suppress

import psutil

log = logging.getLogger("seabattle")

_MARGIN = 1.5
_SLACK = 30_000_000  # bytes
_NOTICEABLE = 0.25  # seconds


class Collector:
    def __init__(
        self,
        charged: Callable[[], int],
        size: Callable[[], int] = lambda: psutil.Process().memory_info().rss,
    ) -> None:
        self._charged = charged
        self._size = size
        self._own = size()  # the bytes that nobody is charged for
        self._most_charged = 0  # since the last whole pass: freed memory stays with the process

    async def run(self) -> None:
        gc.callbacks.append(_freeze_survivors)
        gc.freeze()
        try:
            while True:
                for _ in range(4):
                    await asyncio.sleep(0.25)
                    # Python waits for net growth, and by then the young objects could be many.
                    gc.collect(1)
                self.check()
        finally:
            gc.callbacks.remove(_freeze_survivors)

    def check(self) -> None:
        with suppress(OSError):  # reading the size takes an open file, and there may be none free
            self._collect_if_grown()

    def _collect_if_grown(self) -> None:
        self._most_charged = max(self._most_charged, self._charged())
        if self._size() <= self._own + _MARGIN * self._most_charged + _SLACK:
            return
        began = time.monotonic()
        gc.unfreeze()
        gc.collect()
        self._most_charged = self._charged()
        self._own = self._size() - self._most_charged
        if (seconds := time.monotonic() - began) > _NOTICEABLE:
            log.warning("Collecting garbage stopped all games for %.1f seconds.", seconds)


def _freeze_survivors(phase: str, info: dict[str, int]) -> None:
    if phase == "stop" and info["generation"]:
        gc.freeze()


def drop_tracebacks(error: BaseException | None) -> None:
    """Drop the tracebacks of a handled error and its causes.

    aiohttp keeps errors on its objects, and their tracebacks hold those objects in turn.
    """
    while error is not None:
        error.__traceback__ = None
        error = error.__context__ or error.__cause__
