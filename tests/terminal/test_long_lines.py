"""Lines that are too long or never end, in each command that reads lines."""

import json
import re
from pathlib import Path

import pytest

from seabattle.terminal.console import MAX_LINE
from tests.support.console import play, seabattle
from tests.support.terminal import Talk


@pytest.fixture
def zeros():
    with Path("/dev/zero").open("rb") as endless:
        yield {"typed": None, "stdin": endless}


@pytest.mark.parametrize("rules", ["classic", "retro", "fog"])
def test_play_names_the_limit_and_asks_again(rules):
    output = play(rules, typed=["quit".ljust(MAX_LINE + 1), "quit".rjust(MAX_LINE) + "\r"]).output
    assert output.count("at most 8,192 characters") == 1
    assert output.endswith("quit\nYou left the game.\n")


def test_the_plain_client_names_the_limit_and_goes_on(server):
    with Talk("join", server.url, "--rules", "pond.toml", "--opponent", "random") as player:
        player.type("A1 " * MAX_LINE, "A1 across")
        player.expect("at most 8,192 characters(?s:.*)Your turn")
        assert "not a place" not in player.output


def test_play_stops_at_an_endless_line_and_saves_the_game(zeros, home):
    done = seabattle("play", "pond.toml", "--fleet", "raft.txt", "--save", "game.json", **zeros)
    assert (done.returncode, "does not end" in done.stdout) == (2, True)
    assert json.loads((home / "game.json").read_bytes())["outcome"]["reason"] == "resigned"


def test_the_plain_client_stops_at_an_endless_line_and_keeps_its_seat(zeros, server):
    done = seabattle("join", server.url, "--rules", "pond.toml", "--fleet", "raft.txt", **zeros)
    assert (done.returncode, "does not end" in done.stdout) == (2, True)
    link = re.search(r"To resume your seat: seabattle join (\S+)", done.stdout)[1]
    assert "Waiting for an opponent" in seabattle("join", link).stdout


def test_bot_stops_at_an_endless_line(zeros):
    done = seabattle("bot", **zeros)
    assert (done.returncode, "does not end" in done.stderr) == (2, True)
