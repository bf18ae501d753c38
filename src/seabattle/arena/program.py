"""A running program that is asked questions a line at a time, and is trusted in nothing.

Writing to it never blocks, and what is kept of its output is bounded.
"""

import asyncio
import signal
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Self, cast

from seabattle.arena.processes import NEW_GROUP, ProcessTree
from seabattle.core.text import printable

MEGABYTE = 1_000_000
MAX_OUTPUT = MEGABYTE  # the largest fleet takes 25 KB
MAX_ERRORS = 10 * MEGABYTE  # between one answer and the next
MAX_UNREAD = 10 * MEGABYTE  # the longest game's view takes 3 MB

_KEPT_BYTES = 4_000
_KEPT_LINES = 10
_LINE_WIDTH = 200
# After one sign of a program's end, the others and its last words get this long to arrive.
_LAST_WORDS = 1.0
_STDIN, _STDOUT, _STDERR = range(3)


class ProgramFault(Exception):
    """Its text completes a sentence about the program: "exited with status 1"."""


class Program(asyncio.SubprocessProtocol):
    _transport: asyncio.SubprocessTransport

    def __init__(self) -> None:
        self._tree: ProcessTree | None = None
        self._output = bytearray()
        self._errors = b""
        self._errors_since_answer = 0
        self._flood: str | None = None
        self._news = asyncio.Event()
        self._exited = asyncio.Event()
        self._drained = asyncio.Event()

    @classmethod
    async def start(cls, argv: Sequence[str], environment: Mapping[str, str]) -> Self:
        loop = asyncio.get_running_loop()
        try:
            _, program = await loop.subprocess_exec(cls, *argv, env=environment, **NEW_GROUP)
        except OSError as error:
            raise ProgramFault(f"could not be started: {error.strerror}") from None
        return program

    def tell(self, line: bytes) -> None:
        if not self._stdin.is_closing():
            self._stdin.write(line + b"\n")

    async def answer(self) -> bytes:
        """The next line of output that is not blank."""
        while True:
            if self._flood:
                raise ProgramFault(self._flood)
            if self._stdin.get_write_buffer_size() > MAX_UNREAD:
                raise ProgramFault("does not read its input")
            line, newline, rest = self._output.lstrip().partition(b"\n")
            if newline:
                self._output = rest
                self._errors_since_answer = 0
                return bytes(line)
            if self._drained.is_set():
                raise ProgramFault(self._how_it_ended())
            self._news.clear()
            await self._news.wait()

    @property
    def has_unended_line(self) -> bool:
        return bool(self._output.strip())

    def last_errors(self) -> list[str]:
        """The end of the error output, fit to print."""
        lines = self._errors.decode(errors="replace").splitlines()
        shown = [_indented(line)[:_LINE_WIDTH] for line in lines if printable(line)]
        return shown[-_KEPT_LINES:]

    async def stop(self, patience: float = 0) -> None:
        """End its input, wait up to `patience` seconds for it to exit, and end all that is left."""
        try:
            if patience:
                self._stdin.close()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._exited.wait(), patience)
        finally:
            self._end_tree()
            await self._exited.wait()
            await self._drained.wait()
            self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.SubprocessTransport, transport)
        self._stdin = cast(asyncio.WriteTransport, self._transport.get_pipe_transport(_STDIN))
        self._tree = ProcessTree(self._transport.get_pid())

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        if fd == _STDERR:
            self._errors = (self._errors + data)[-_KEPT_BYTES:]
            self._errors_since_answer += len(data)
            if self._errors_since_answer > MAX_ERRORS:
                self._flooded(f"wrote over {MAX_ERRORS // MEGABYTE} MB of error output in one move")
        elif len(self._output) + len(data) > MAX_OUTPUT:
            self._flooded(f"flooded its output with over {MAX_OUTPUT // MEGABYTE} MB")
        else:
            self._output += data
            self._news.set()

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        if fd == _STDOUT:
            self._await_last_words()

    def process_exited(self) -> None:
        self._exited.set()
        self._end_tree()  # its children may be holding the pipes open
        self._await_last_words()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_listening()

    def _await_last_words(self) -> None:
        asyncio.get_running_loop().call_later(_LAST_WORDS, self._stop_listening)

    def _stop_listening(self) -> None:
        self._drained.set()
        self._news.set()

    def _flooded(self, how: str) -> None:
        self._flood = self._flood or how
        self._end_tree()
        self._news.set()

    def _end_tree(self) -> None:
        # Only once: the system may give a dead process's number to another.
        tree, self._tree = self._tree, None
        if tree:
            tree.end()

    def _how_it_ended(self) -> str:
        status = self._transport.get_returncode()
        if status is None:
            return "closed its output"
        if status < 0:
            return f"was ended by signal {-status} ({signal.strsignal(-status)})"
        return f"exited with status {status}"


def _indented(line: str) -> str:
    """`printable`, but a traceback's carets stay under what they point at."""
    return " " * (len(line) - len(line.lstrip(" "))) + printable(line)
