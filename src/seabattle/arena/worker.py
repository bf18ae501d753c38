"""A process that plays series for `pool`, and cleans up after their bots.

Its input is two lines for each series: the match, and the series' first game. Its output is a line
for each game and a blank one after each series. The end of its input stops it at once, and since
that comes even when the arena is killed outright, no bot outlives the arena.
"""

import asyncio
import io
import os
import sys
import threading
from contextlib import suppress

import msgspec

from seabattle.arena.match import Match
from seabattle.arena.processes import leaving_no_process
from seabattle.arena.series import play_series
from seabattle.arena.stopping import Terminated, run_until_stopped
from seabattle.core.wire import encode
from seabattle.files.standard_input import take_standard_input


async def _work() -> None:
    orders: asyncio.Queue[bytes] = asyncio.Queue()
    task = asyncio.current_task()
    assert task is not None

    pipe = take_standard_input()

    def listen() -> None:
        tell = task.get_loop().call_soon_threadsafe
        with io.BufferedReader(pipe) as lines, suppress(RuntimeError):
            for line in lines:
                if line.endswith(b"\n"):
                    tell(orders.put_nowait, line)
            tell(task.cancel)

    # A thread, because asyncio can't wait on standard input under Windows.
    threading.Thread(target=listen, daemon=True).start()
    while True:
        match = msgspec.json.decode(await orders.get(), type=Match)
        start = int(await orders.get())
        with leaving_no_process():
            await play_series(match, start, lambda result: _send(encode(result)))
        _send(b"")


def _send(line: bytes) -> None:
    rest = line + b"\n"
    with suppress(OSError):  # the arena is gone, and the end of the input will say so
        while rest:
            rest = rest[os.write(sys.stdout.fileno(), rest) :]


if __name__ == "__main__":
    with suppress(Terminated, KeyboardInterrupt):
        run_until_stopped(_work())
