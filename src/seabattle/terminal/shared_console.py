"""A console that two people take turns at, where nothing of one's may be left for the other."""

import os
import re
import sys
import time

import click

from seabattle.terminal.console import Console, PlayerLeft, is_quit

PAUSE = 0.7  # seconds. An Enter that comes sooner was typed ahead, doubled or held down.
# Home, the screen, and last the scrollback, into which some terminals move a cleared screen.
_CLEAR = "\x1b[H\x1b[2J\x1b[3J"
_SPECIAL_KEY = re.compile(r"\x1b[\[O][0-9;]*[A-Za-z~]")


class SharedConsole(Console):
    def __init__(self) -> None:
        super().__init__()
        self._typing = sys.stdin is not None and sys.stdin.isatty()
        self._clears = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"

    def check_clearing(self) -> None:
        """Say so, if people are here and their fleets can't be hidden."""
        if self._typing and not self._clears:
            self.say("This screen can't be cleared, so each of you can scroll back to a fleet.")

    def clear(self) -> None:
        if self._clears:
            click.echo(_CLEAR, nl=False, color=True)
        else:
            self.say("\n" * 100 if self._typing else "")

    def wait_for_enter(self, prompt: str) -> None:
        """Only a bare Enter will do, so that a shot typed out of turn opens nothing."""
        while True:
            asked = time.monotonic()
            if is_quit(line := super().ask(f"{prompt}\n")):
                raise PlayerLeft("quit")
            if line:
                self.say("Only Enter, or quit, works here.")
            elif self._typing and time.monotonic() - asked < PAUSE:
                self.say("That was too quick. Wait a second.")
            else:
                return

    def ask_name(self, prompt: str) -> str:
        """Unlike any other answer, it may be empty."""
        return super().ask(prompt)

    def ask(self, prompt: str) -> str:
        """A stray Enter is no answer. Some rules would take it for a bad guess, and fire."""
        while not (line := super().ask(prompt)):
            pass
        return line

    def _edit(self, prompt: str) -> str:
        """With no readline, whose history and kill ring would recall the other's placements."""
        return _SPECIAL_KEY.sub("", self._read(prompt))
