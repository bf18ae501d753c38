"""`seabattle arena`, run as people run it."""

import os
import re
import shlex
import signal
import subprocess
import sys

import psutil
import pytest

from tests.arena.helpers import (
    EXAMPLE,
    MANUAL,
    ROOT,
    SEABATTLE,
    arena,
    arena_json,
    faulty,
    is_alive,
    survivors,
    views_sent,
    wait_until,
)

pytestmark = pytest.mark.slow


def test_a_seed_gives_the_same_match_on_any_number_of_cores():
    match = [EXAMPLE, "random", "--rules", "fog", "--games", 10, "--series", 3]
    alone = arena_json(*match, "--seed", 7, "--jobs", 1)
    assert alone == arena_json(*match, "--seed", 7, "--jobs", 3)
    assert alone["shots"] != arena_json(*match, "--seed", 8)["shots"]
    assert alone["games"] == sum(alone["wins"]) == 10
    assert [sum(shots["histogram"].values()) for shots in alone["shots"]] == alone["wins"]


def test_each_series_has_a_process_of_its_own_and_the_first_shot_still_alternates(tmp_path):
    arena_json(faulty("none", tmp_path), "random", "--games", 5, "--series", 3)
    firsts = [
        [view["log"][0]["seat"] for view in views if view["phase"] == "over"]
        for views in views_sent(tmp_path)
    ]
    assert sorted(firsts) == [[0, 1, 0], [1, 0]]


def test_the_report_explains_forfeits_in_any_encoding():
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    done = arena(faulty("crashes-as-first"), "random", "--games", 4, "--seed", 1, env=environment)
    assert (done.returncode, done.stderr) == (0, "")
    assert "forfeited 2 games:\n  Game 1 and 1 more: it exited with status 3." in done.stdout
    assert "## 1" in done.stdout or "## 2" in done.stdout


def test_files_in_the_current_folder_do_not_break_the_workers(tmp_path):
    (tmp_path / "msgspec.py").write_text("raise SystemExit(9)")
    command = [sys.executable, "-P", *SEABATTLE[1:], "arena", "random", "random", "--games", "1"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["captian", "random"], 'Did you mean "captain"?'),
        (["random", "./nowhere --fast"], 'no level or program called "./nowhere"'),
        (["random"], "Give two players"),
        (["python", "bot.py", "random"], "in quotes"),
        (["random", "random", "--against", "rim"], "or one with --against"),
        (["random", "--against", "rim", "--records", "games"], "--records needs two players"),
        (["random", "random", "--records", ROOT / "README.md"], "can't be written"),
        (["random"] * 3 + ["--games", 400_000], "3 pairs may play 333,333 each"),
        (["random", "--against", "edge"], "'rim'"),
        (["random", "random", "--games", 0], "--games"),
        (["random", "random", "--time-limit", "nan"], "--time-limit"),
        (["random", "random", "--rules", "clasic"], "neither a preset nor a rule file"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    done = arena(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


@pytest.mark.parametrize("fault", ["children", "children-then-crashes"])
def test_no_process_outlives_a_match(tmp_path, fault):
    arena_json(faulty(fault, tmp_path), "random", "--games", 2)
    assert len(views_sent(tmp_path)) >= 3
    assert not survivors(tmp_path)


def test_children_handed_down_by_a_shell_are_spared():
    line = shlex.join([*SEABATTLE, "arena", "random", "random", "--games", "1"])
    script = f"sleep 600 >/dev/null & echo $!; exec {line}"
    done = subprocess.run(["sh", "-c", script], stdout=subprocess.PIPE, check=True)
    child = psutil.Process(int(done.stdout.split()[0]))
    assert is_alive(child.pid)
    child.kill()


@pytest.fixture
def stalled_match(tmp_path):
    """An arena, and all its descendants, once two bots with two children each are thinking."""
    bot = faulty("children-then-stalls", tmp_path)
    command = [*SEABATTLE, "arena", bot, "random", "--jobs", "2", "--time-limit", "600"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            wait_until(lambda: len(list(tmp_path.iterdir())) == 6)
            yield process, [p.pid for p in psutil.Process(process.pid).children(recursive=True)]
        finally:
            process.kill()


@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 1), ("SIGHUP", 1)])
def test_no_process_outlives_a_stopped_match(stalled_match, name, status):
    process, descendants = stalled_match
    process.send_signal(getattr(signal, name))
    assert process.wait() == status
    assert not [pid for pid in descendants if is_alive(pid)]
    errors = process.stderr.read()
    assert "Stopped after 0 of 200 games." in errors
    assert "Traceback" not in errors


def test_no_process_outlives_a_killed_arena(stalled_match):
    process, descendants = stalled_match
    assert len(descendants) == 8
    process.kill()
    wait_until(lambda: not any(map(is_alive, descendants)))


def test_a_killed_worker_ends_the_match_and_leaves_nothing(stalled_match):
    process, descendants = stalled_match
    psutil.Process(process.pid).children()[0].kill()
    assert process.wait() == 1
    assert not [pid for pid in descendants if is_alive(pid)]
    assert "has died" in process.stderr.read()


@pytest.mark.parametrize("index", [0, 1], ids=["match", "contest"])
def test_the_manual_shows_what_the_arena_prints(index):
    command, printed = re.findall(r"\$ seabattle arena (.*?)\n(.*?)```", MANUAL, re.DOTALL)[index]
    environment = {**os.environ, "PYTHONIOENCODING": "utf-8"}
    assert arena(*shlex.split(command), cwd=ROOT, env=environment).stdout == printed
