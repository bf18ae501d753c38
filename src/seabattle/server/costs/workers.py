"""Other processes do all slow work, so that no game between people ever waits for it."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager, suppress
from typing import TypeVar

from msgspec import msgpack

from seabattle.core.errors import Refusal
from seabattle.core.view import View
from seabattle.server.costs.fair_queue import FairQueue, Turn
from seabattle.server.costs.payer import PAYER
from seabattle.server.process.allocator import return_freed_memory

T = TypeVar("T")


class Workers:
    """A pool that starts on first use, and again if one of its processes is killed."""

    def __init__(self, processes: int, niceness: int = 5) -> None:
        self.waiting = 0
        self._closed = False
        self._processes = processes
        self._niceness = niceness
        self._pool: ProcessPoolExecutor | None = None
        # Jobs wait here and not in the pool, where they could not be reordered or dropped.
        self._queue = FairQueue()
        self._running: set[Turn] = set()

    async def run(self, function: Callable[..., T], *args: object, kind: Hashable = None) -> T:
        """Run a job in the payer's turn. Each `function` and `kind` has a lane of its own."""
        payer = PAYER.get()
        payer.check()
        turn = self._queue.put(payer, (function, kind))
        self.waiting += 1
        try:
            self._grant_turns()
            await payer.wait(turn.granted)
            began = time.monotonic()
            try:
                return await self._work(function, args)
            finally:
                self._queue.charge(turn, time.monotonic() - began)
        finally:
            self.waiting -= 1
            self._release(turn)

    async def _work(self, function: Callable[..., T], args: tuple[object, ...]) -> T:
        for _ in range(2):
            if self._closed:
                break
            pool = self._pool
            try:
                pool = self._started()
                with _clean_start():
                    job = pool.submit(_outcome, function, *map(_for_pickling, args))
                outcome = await asyncio.wrap_future(job)
            except (BrokenProcessPool, OSError):
                if pool is not None and self._pool is pool:
                    self._pool = None
                    pool.shutdown(wait=False)
                continue
            if isinstance(outcome, Refusal):
                raise outcome.again()
            return outcome
        raise Refusal("busy")

    def _release(self, turn: Turn) -> None:
        self._running.discard(turn)
        self._grant_turns()

    def _grant_turns(self) -> None:
        while len(self._running) < self._processes and (turn := self._queue.first()):
            self._running.add(turn)
            turn.granted.set_result(None)

    def warm_up(self, function: Callable[[], object]) -> None:
        """Start a process on `function`, so that the first real job need not wait for imports."""
        if self._pool is None and not self._closed:
            with suppress(OSError):
                pool = self._started()
                with _clean_start():
                    pool.submit(function)

    async def close(self) -> None:
        self._closed = True
        if self._pool is not None:
            await asyncio.to_thread(self._pool.shutdown)

    def _started(self) -> ProcessPoolExecutor:
        if self._pool is None:
            # A fork would inherit the listening socket and the database's threads.
            context = multiprocessing.get_context("spawn")
            with _clean_start():
                self._pool = ProcessPoolExecutor(
                    self._processes, context, _become_worker, (self._niceness,)
                )
        return self._pool


def _outcome(function: Callable[..., T], *args: object) -> T | Refusal:
    """Raised through a future, a refusal would keep the job's arguments in a reference cycle."""
    try:
        return function(*args)
    except Refusal as refusal:
        return refusal.with_traceback(None)


class _PackedView:
    """Unpickles as its view. Pickling a long game's shots one by one would stall the server."""

    def __init__(self, view: View) -> None:
        self._view = view

    def __reduce__(self) -> tuple[Callable[[bytes], View], tuple[bytes]]:
        return _unpack_view, (msgpack.encode(self._view),)


def _unpack_view(data: bytes) -> View:
    return msgpack.decode(data, type=View)


def _for_pickling(argument: object) -> object:
    return _PackedView(argument) if isinstance(argument, View) else argument


@contextmanager
def _clean_start() -> Iterator[None]:
    """A process begun meanwhile imports nothing from the current folder, and ignores Ctrl-C."""
    with ExitStack() as undo:
        if not os.environ.get("PYTHONSAFEPATH"):
            os.environ["PYTHONSAFEPATH"] = "1"
            undo.callback(os.environ.pop, "PYTHONSAFEPATH")
        if sys.platform != "win32":
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def _become_worker(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    return_freed_memory()
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
