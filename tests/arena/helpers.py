import json
import shlex
import subprocess
import sys
import time
from pathlib import Path

import psutil

from seabattle.arena.entrants import parse_entrant
from seabattle.arena.match import Match
from seabattle.arena.series import play_series
from seabattle.core.rules import Rules, Ship

ROOT = Path(__file__).parents[2]
EXAMPLE = str(ROOT / "examples" / "bot.py")
MANUAL = (ROOT / "docs" / "bots.md").read_text(encoding="utf-8")
SEABATTLE = [sys.executable, "-m", "seabattle"]
SMALL = Rules(rows=4, columns=4, ships=(Ship("Cutter", 3), Ship("Skiff", 2)))


def faulty(*arguments):
    script = ROOT / "tests" / "support" / "faulty_bot.py"
    return shlex.join(map(str, [sys.executable, script, *arguments]))


def match_of(*players, games=2, **options):
    options = {"rules": SMALL, "series": games, "seed": 1, "time_limit": 60, **options}
    return Match(entrants=tuple(map(parse_entrant, players)), games=games, **options)


async def results_of(*players, **options):
    results = []
    await play_series(match_of(*players, **options), 0, results.append)
    return results


def arena(*arguments, **options):
    command = [*SEABATTLE, "arena", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=240, **options)


def arena_json(*arguments):
    done = arena(*arguments, "--json")
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def views_sent(folder):
    """For each of the faulty bot's processes, the views that it was sent."""
    return [list(map(json.loads, file.read_text().splitlines())) for file in folder.iterdir()]


def is_alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def survivors(folder):
    return [file.name for file in folder.iterdir() if is_alive(int(file.name))]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
