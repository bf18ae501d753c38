"""Standard input for a client that must go on listening to its server."""

import asyncio
import io
import sys
import threading
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress

from seabattle.core.text import printable
from seabattle.files.standard_input import take_standard_input
from seabattle.terminal.console import NEVER_ENDS, TOO_LONG, PlayerLeft, read_line, too_long


async def typed_lines(say: Callable[[str], None]) -> AsyncGenerator[str, None]:
    """Standard input, read by a thread: no other way works on files, pipes and Windows alike."""
    if sys.stdin is None:
        return
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[str | PlayerLeft] = asyncio.Queue()
    wanted = threading.Semaphore(0)
    # Python can't exit while a thread waits inside the buffer of `sys.stdin`, so go round it.
    raw = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    if not sys.stdin.isatty():
        raw = take_standard_input()
    stream = io.TextIOWrapper(raw, sys.stdin.encoding, errors="replace")

    def read() -> None:
        with suppress(RuntimeError):  # the loop has closed
            while wanted.acquire():
                line: str | PlayerLeft
                try:
                    line = read_line(stream)
                except OSError:
                    line = ""
                except PlayerLeft as endless:
                    line = endless
                loop.call_soon_threadsafe(lines.put_nowait, line)

    threading.Thread(target=read, daemon=True).start()
    while True:
        wanted.release()
        if not (line := await lines.get()):
            return
        if isinstance(line, PlayerLeft):
            say(NEVER_ENDS)
            raise line
        if too_long(line):
            say(TOO_LONG)
        else:
            yield printable(line)
