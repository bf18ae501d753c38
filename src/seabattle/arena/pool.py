"""Shares a match's series among worker processes, one to a core, and gathers the results."""

import asyncio
import sys
from asyncio.subprocess import Process
from collections.abc import Callable, Iterator
from subprocess import PIPE

import msgspec

from seabattle.arena.match import Forfeit, Match, Result, winner_after
from seabattle.arena.processes import NEW_GROUP, leaving_no_process
from seabattle.core.wire import encode

MAX_STALLS = 3
_TIME_TO_CLEAN_UP = 20.0

_results = msgspec.json.Decoder(Result)


class WorkerLost(Exception):
    """A worker ended in the middle of a series."""


class Scorecard:
    """The results so far. They arrive in any order, and are judged in the order of the games."""

    def __init__(self, match: Match) -> None:
        self.match = match
        self.cut_short = False  # a bot has been withdrawn, and the other games need no playing
        self._results: dict[int, Result] = {}
        self._judged = 0
        self._stalls = [0, 0]

    def __len__(self) -> int:
        return len(self._results)

    @property
    def results(self) -> list[Result]:
        return [self._results[game] for game in sorted(self._results)]

    def enter(self, result: Result) -> None:
        self._results.setdefault(result.game, result)
        while next_result := self._results.get(self._judged):
            self._judged += 1
            stalled = {forfeit.seat for forfeit in next_result.forfeits if forfeit.stalled}
            self._stalls = [self._stalls[seat] + 1 if seat in stalled else 0 for seat in (0, 1)]
            if MAX_STALLS in self._stalls:
                self._forfeit_the_rest()

    def _forfeit_the_rest(self) -> None:
        """Waiting out the time limit in each of a thousand games would take hours."""
        reason = f"was withdrawn after running out of time in {MAX_STALLS} games in a row"
        forfeits = tuple(Forfeit(s, reason) for s in (0, 1) if self._stalls[s] == MAX_STALLS)
        winner = winner_after(forfeits, len(self.match.entrants))
        for game in range(self._judged, self.match.games):
            self._results[game] = Result(game, winner, forfeits=forfeits)
        self._judged = self.match.games
        self.cut_short = True


async def play_match(card: Scorecard, jobs: int, on_progress: Callable[[int], None]) -> None:
    """Fill in `card`. However this ends, no process that it started is left."""
    with leaving_no_process():  # not even the bots of a worker that was killed
        await _share_out(card, jobs, on_progress)


async def _share_out(card: Scorecard, jobs: int, on_progress: Callable[[int], None]) -> None:
    starts = card.match.series_starts
    waiting = iter(starts)
    workers: list[Process] = []
    tasks: list[asyncio.Task[None]] = []
    try:
        for _ in range(min(jobs, len(starts))):
            workers.append(await _start_worker())
            tasks.append(asyncio.create_task(_feed_worker(workers[-1], card, waiting, on_progress)))
        busy = set(tasks)
        while busy and not card.cut_short:
            done, busy = await asyncio.wait(busy, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await asyncio.gather(*map(_stop_worker, workers))


async def _start_worker() -> Process:
    # -P keeps a bot called random.py, in the current folder, from being imported.
    argv = [sys.executable, "-P", "-m", "seabattle.arena.worker"]
    return await asyncio.create_subprocess_exec(*argv, stdin=PIPE, stdout=PIPE, **NEW_GROUP)


async def _feed_worker(
    worker: Process, card: Scorecard, waiting: Iterator[int], on_progress: Callable[[int], None]
) -> None:
    assert worker.stdin and worker.stdout
    worker.stdin.write(encode(card.match) + b"\n")
    for start in waiting:
        worker.stdin.write(b"%d\n" % start)
        while (line := await worker.stdout.readline()).strip() and line.endswith(b"\n"):
            card.enter(_results.decode(line))
            on_progress(len(card))
            if card.cut_short:
                return
        if not line.endswith(b"\n"):
            raise WorkerLost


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
