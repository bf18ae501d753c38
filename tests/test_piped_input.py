"""On Windows, NumPy can't load, nor Python start, while a thread reads the standard input's pipe.

The hang itself can't be had elsewhere. These check that the pipe being read is not that one.
"""

import os
import subprocess
import sys
from pathlib import Path

from seabattle.arena.entrants import parse_entrant
from seabattle.arena.match import Match
from seabattle.core.wire import encode
from seabattle.files.presets import preset
from tests.support.terminal import Talk


def standard_input(process):
    return str(Path(f"/proc/{process.pid}/fd/0").readlink())


def test_an_arena_worker_moves_its_pipe():
    entrants = (parse_entrant("random"),) * 2
    match = Match(entrants=entrants, rules=preset("fog"), games=1, series=1, seed=0, time_limit=9)
    command = [sys.executable, "-m", "seabattle.arena.worker"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as worker:
        worker.stdin.write(encode(match) + b"\n0\n")
        worker.stdin.flush()
        assert b"winner" in worker.stdout.readline()
        assert standard_input(worker) == os.devnull


def test_a_host_moves_its_pipe(tmp_path):
    options = ("--host", "127.0.0.1", "--port", "0", "--db", tmp_path / "games.sqlite")
    with Talk("host", *options, XDG_DATA_HOME=str(tmp_path)) as host:
        host.type("/help")
        host.expect("Your board is on the left")
        assert standard_input(host.process) == os.devnull
