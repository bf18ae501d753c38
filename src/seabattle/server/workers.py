"""Other processes do all slow work, so that no game between people ever waits for it."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager, suppress
from typing import TypeVar

from seabattle.core.errors import Refusal

T = TypeVar("T")


class Workers:
    """A pool that starts on first use, and again if one of its processes is killed."""

    def __init__(self, processes: int, most_waiting: int) -> None:
        self.waiting = 0
        self._closed = False
        self._processes = processes
        self._most_waiting = most_waiting
        self._pool: ProcessPoolExecutor | None = None
        # Jobs wait here and not in the pool, where they could no longer be dropped at shutdown.
        self._slots = asyncio.Semaphore(processes + 1)
        self._urgent_slot = asyncio.Semaphore(1)

    async def run(self, function: Callable[..., T], *args: object, urgent: bool = False) -> T:
        """An `urgent` job, one for a game between people, passes those that are waiting."""
        if self.waiting >= self._most_waiting:
            raise _busy()
        self.waiting += 1
        try:
            async with self._urgent_slot if urgent else self._slots:
                for _ in range(2):
                    if self._closed:
                        break
                    pool = self._pool
                    try:
                        pool = self._started()
                        with _clean_start():
                            job = pool.submit(function, *args)
                        return await asyncio.wrap_future(job)
                    except (BrokenProcessPool, OSError):
                        if pool is not None and self._pool is pool:
                            self._pool = None
                            pool.shutdown(wait=False)
                raise _busy()
        finally:
            self.waiting -= 1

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
                self._pool = ProcessPoolExecutor(self._processes, context, _become_worker)
        return self._pool


@contextmanager
def _clean_start() -> Iterator[None]:
    """A process begun meanwhile imports nothing from the current folder, and is deaf to Ctrl-C."""
    with ExitStack() as undo:
        if not os.environ.get("PYTHONSAFEPATH"):
            os.environ["PYTHONSAFEPATH"] = "1"
            undo.callback(os.environ.pop, "PYTHONSAFEPATH")
        if sys.platform != "win32":
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def _busy() -> Refusal:
    return Refusal("busy", "The server is too busy for that just now. Try again shortly.")


def _become_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
