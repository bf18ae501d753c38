"""Runs the console's commands, and makes the files that people would."""

import subprocess

from click.testing import CliRunner
from hypothesis import strategies as st

from seabattle.cli import play as play_command
from seabattle.core.levels import LEVELS
from seabattle.core.rules import Rules, Ship
from seabattle.core.text import printable
from tests.support.games import any_keys
from tests.support.server import SEABATTLE

SAVED_AS = {
    "plain": str.encode,
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no BOM": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Windows-1252": lambda text: f"# café\n{text}".encode("cp1252"),
}

_names = st.text(min_size=1, max_size=40) | st.text('aA1 #,"h\\.', min_size=1, max_size=6)
_names = _names.map(printable).filter(bool)
_ships = st.builds(Ship, _names, st.integers(1, 3), st.none() | st.sampled_from("ABHx"))
any_rules = st.builds(
    lambda keys, **more: Rules(**keys, **more),
    any_keys,
    name=_names,
    rows=st.integers(9, 26),
    columns=st.integers(9, 26),
    level=st.sampled_from(LEVELS),
    ships=st.lists(_ships, min_size=1, max_size=4).map(lambda ships: (*ships, ships[-1])),
)


def play(*arguments, typed=()):
    """`seabattle play` in this process, with a line of input for each of `typed`."""
    lines = "".join(f"{line}\n" for line in typed)
    arguments = [str(argument) for argument in arguments]
    return CliRunner().invoke(play_command.command, arguments, lines, catch_exceptions=False)


def seabattle(*arguments, typed="", **options):
    """Any command, as a process of its own."""
    command = [*SEABATTLE, *map(str, arguments)]
    done = subprocess.run(
        command, input=typed, capture_output=True, encoding="utf-8", timeout=120, **options
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done
