"""Standard input and output, a line at a time, alike on a terminal and through a pipe."""

import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Literal, TextIO

import click

from seabattle.core.text import printable

MAX_LINE = 8_192  # characters; the longest salvo takes half of it


class Stopped(Exception):
    """The player left before the game was over."""

    def __init__(self, how: Literal["quit", "end of input", "interrupt"]) -> None:
        super().__init__(how)
        self.how = how

    @property
    def status(self) -> int:
        return {"quit": 0, "end of input": 1, "interrupt": 130}[self.how]


class Console:
    def __init__(self) -> None:
        for stream in (sys.stdin, sys.stdout):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        on_terminal = sys.stdout.isatty()
        self.interactive = on_terminal and sys.stdin is not None and sys.stdin.isatty()
        capable = on_terminal and os.environ.get("TERM") != "dumb"
        self.full_screen = capable and self.interactive
        self._colour = capable and not os.environ.get("NO_COLOR")

    def say(self, text: str) -> None:
        click.echo(text, color=self._colour)

    def ask(self, prompt: str) -> str:
        """The next line. A `prompt` that ends in a line feed stands on a line of its own."""
        try:
            with _interruptible():
                line = self._edit(prompt) if self.interactive else self._read(prompt)
        except (KeyboardInterrupt, EOFError) as error:
            if self.interactive or not prompt.endswith("\n"):
                self.say("")
            raise Stopped("end of input" if isinstance(error, EOFError) else "interrupt") from None
        return self.echoed(line)

    def echoed(self, line: str) -> str:
        """`line` made harmless, and shown unless the terminal has already shown it."""
        line = printable(line[:MAX_LINE])
        if not self.interactive:
            self.say(line)
        return line

    def _edit(self, prompt: str) -> str:
        with suppress(ImportError):
            import readline  # noqa: F401  (importing it gives `input` the arrow keys)
        *above, last = prompt.split("\n")
        for line in above:
            self.say(line)
        return input(last)

    def _read(self, prompt: str) -> str:
        click.echo(prompt, nl=False)
        if not (line := read_line(sys.stdin)):
            raise EOFError
        return line


def read_line(stream: TextIO | None) -> str:
    """The start of the next line, however long that is. Empty at the end of the input."""
    if stream is None:
        return ""
    line = rest = stream.readline(MAX_LINE)
    while rest and not rest.endswith("\n"):
        rest = stream.readline(MAX_LINE)
    return line


@contextmanager
def _interruptible() -> Iterator[None]:
    """asyncio answers Ctrl-C by cancelling a task, which a blocked read would never notice."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
