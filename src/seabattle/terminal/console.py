"""Standard input and output, a line at a time. A terminal gets colours and wrapped prose."""

import io
import os
import shutil
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Literal, TextIO

import click

from seabattle.core.rules import Rules
from seabattle.core.text import plain, printable
from seabattle.terminal.wrapping import wrapped

MAX_LINE = 8_192  # characters; the longest salvo takes half of it
_ENDLESS = 16_000_000  # characters, after which a line's end is no longer looked for
TOO_LONG = f"That is not a position or a command: a line can have at most {MAX_LINE:,} characters."
NEVER_ENDS = f"The input has a line that does not end. A line can have {MAX_LINE:,} characters."


class PlayerLeft(Exception):
    """The player left before the game was over."""

    def __init__(self, how: Literal["quit", "end of input", "endless line", "interrupt"]) -> None:
        super().__init__(how)
        self.how = how

    @property
    def status(self) -> int:
        return {"quit": 0, "end of input": 1, "endless line": 2, "interrupt": 130}[self.how]


class Console:
    def __init__(self) -> None:
        for stream in (sys.stdin, sys.stdout):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        self.on_terminal = on_terminal = sys.stdout.isatty()
        self.interactive = on_terminal and sys.stdin is not None and sys.stdin.isatty()
        capable = on_terminal and os.environ.get("TERM") != "dumb"
        self.full_screen = capable and self.interactive
        self._colour = capable and not os.environ.get("NO_COLOR")

    def say(self, text: str, indent: int = 0) -> None:
        """`indent` is for the rest of a line that is too long for the terminal."""
        click.echo(self._fitted(text, indent), color=self._colour)

    def _fitted(self, text: str, indent: int = 0) -> str:
        # Only boards come with colours, and they are no prose.
        if not self.on_terminal or "\x1b" in text:
            return text
        # Measured each time, as a window can be resized. Some add a line after a full one.
        return wrapped(text, shutil.get_terminal_size().columns - 1, indent)

    def check_letters(self, rules: Rules) -> None:
        """Say so, if the grid's letters can't be written here."""
        encoding = sys.stdout.encoding or "utf-8"
        try:
            rules.alphabet.encode(encoding)
        except UnicodeError:
            self.say(
                f"This terminal's encoding, {encoding}, lacks the grid's letters. "
                "Use a UTF-8 terminal, or set PYTHONIOENCODING=utf-8."
            )

    def ask(self, prompt: str) -> str:
        """The next line. A `prompt` that ends in a line feed stands on a line of its own."""
        while too_long(line := self._next_line(prompt)):
            self.say(TOO_LONG)
        return self.echoed(line)

    def echoed(self, line: str) -> str:
        """`line` made harmless, and shown unless the terminal has already shown it."""
        line = printable(line)
        if not self.interactive:
            self.say(line)
        return line

    def _next_line(self, prompt: str) -> str:
        try:
            with _interruptible():
                return self._edit(prompt) if self.interactive else self._read(prompt)
        except (KeyboardInterrupt, EOFError) as error:
            if self.interactive or not prompt.endswith("\n"):
                self.say("")
            raise PlayerLeft(
                "end of input" if isinstance(error, EOFError) else "interrupt"
            ) from None

    def _edit(self, prompt: str) -> str:
        with suppress(ImportError):
            import readline  # noqa: F401  (importing it gives `input` the arrow keys)
        *above, last = self._fitted(prompt).split("\n")
        for line in above:
            click.echo(line)
        return input(last)

    def _read(self, prompt: str) -> str:
        click.echo(self._fitted(prompt), nl=False)
        if not (line := read_line(sys.stdin)):
            raise EOFError
        return line


def read_line(stream: TextIO | None) -> str:
    """The next line, or enough of it to be `too_long`. Empty at the end of the input."""
    if stream is None:
        return ""
    line = rest = stream.readline(MAX_LINE + len("\r\n"))
    for _ in range(_ENDLESS // MAX_LINE):
        if not rest or rest.endswith("\n"):
            return line
        rest = stream.readline(MAX_LINE)
    raise PlayerLeft("endless line")


def command_word(line: str) -> str:
    return plain(line).lower().removeprefix("/").rstrip(".!")  # the network client has `/help`


def is_quit(line: str) -> bool:
    return command_word(line) in ("quit", "exit")


def too_long(line: str) -> bool:
    return len(line.removesuffix("\n").removesuffix("\r")) > MAX_LINE


@contextmanager
def _interruptible() -> Iterator[None]:
    """asyncio answers Ctrl-C by cancelling a task, which a blocked read would never notice."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
