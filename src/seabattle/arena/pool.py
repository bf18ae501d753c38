"""Shares series among worker processes, one to a core, and gathers the results."""

import asyncio
import sys
from asyncio.subprocess import Process
from collections.abc import Callable, Iterator
from itertools import islice
from subprocess import PIPE

import msgspec
from msgspec.structs import replace

from seabattle.arena.match import Match, Result
from seabattle.arena.processes import NEW_GROUP, leaving_no_process
from seabattle.arena.scorecard import Card
from seabattle.core.wire import encode
from seabattle.files.record import MAX_RECORD_BYTES

_TIME_TO_CLEAN_UP = 20.0

_results = msgspec.json.Decoder(Result)

OnResult = Callable[[Match, Result], None]  # called once the result is on the card


class WorkerLost(Exception):
    """A worker ended in the middle of a series."""


async def play_out(card: Card, jobs: int, on_result: OnResult) -> None:
    """Fill in `card`. However this ends, no process that it started is left."""
    with leaving_no_process():  # not even the bots of a worker that was killed
        await _share_out(card, jobs, on_result)


async def _share_out(card: Card, jobs: int, on_result: OnResult) -> None:
    waiting = card.series()
    cores = [_Core(card, on_result) for _ in islice(card.series(), jobs)]
    tasks = [asyncio.create_task(core.play(waiting)) for core in cores]
    try:
        busy = set(tasks)
        while busy and not card.cut_short:
            done, busy = await asyncio.wait(busy, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await asyncio.gather(*(core.stop() for core in cores))


class _Core:
    """Plays one series after another, in a worker that it starts when it needs one."""

    def __init__(self, card: Card, on_result: OnResult) -> None:
        self._card = card
        self._on_result = on_result
        self._worker: Process | None = None

    async def play(self, waiting: Iterator[tuple[Match, int]]) -> None:
        for match, start in waiting:
            if self._card.wants(match):
                await self._play_series(match, start)

    async def stop(self) -> None:
        if self._worker:
            await _stop_worker(self._worker)
            self._worker = None

    async def _play_series(self, match: Match, start: int) -> None:
        worker = self._worker = self._worker or await _start_worker()
        assert worker.stdin and worker.stdout
        worker.stdin.write(b"%b\n%d\n" % (encode(match), start))
        while (line := await worker.stdout.readline()).strip() and line.endswith(b"\n"):
            result = _results.decode(line)
            self._card.enter(replace(result, record=None))  # records would fill the memory
            self._on_result(match, result)
            if not self._card.wants(match):
                await self.stop()  # the only way to break a series off
                return
        if not line.endswith(b"\n"):
            raise WorkerLost


async def _start_worker() -> Process:
    # -P keeps a bot called random.py, in the current folder, from being imported.
    argv = [sys.executable, "-P", "-m", "seabattle.arena.worker"]
    return await asyncio.create_subprocess_exec(
        *argv, stdin=PIPE, stdout=PIPE, limit=MAX_RECORD_BYTES, **NEW_GROUP
    )


async def _stop_worker(worker: Process) -> None:
    assert worker.stdin and worker.stdout
    worker.stdin.close()
    try:
        async with asyncio.timeout(_TIME_TO_CLEAN_UP):
            await worker.stdout.read()
            await worker.wait()
    except TimeoutError:
        worker.kill()
        await worker.wait()
