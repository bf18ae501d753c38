"""The suite itself: how it may be started and stopped, and what `--quick` leaves out."""

import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from tests.arena.helpers import is_alive, wait_until

ROOT = Path(__file__).parents[1]
PYTEST = [sys.executable, "-m", "pytest", "-c", ROOT / "pyproject.toml", "-p", "tests.conftest"]

pytestmark = pytest.mark.slow


def run_tests(folder, source, *options, start=()):
    (folder / "test_inner.py").write_text(source)
    command = [*start, *PYTEST, "-p", "no:cacheprovider", folder / "test_inner.py", *options]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


SIGNALS = """
import os, resource, signal, subprocess, pytest

@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGINT, signal.SIGQUIT])
def test(number):
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.kill(os.getpid(), number)
    assert subprocess.run(["sh", "-c", f"kill -{number:d} $$"]).returncode == -number
"""


@pytest.mark.parametrize("workers", ["0", "1"])
def test_in_the_background_the_tests_ignore_signals_but_their_children_do_not(tmp_path, workers):
    background = ["sh", "-c", 'nohup "$@" & wait $!', "sh"]
    done = run_tests(tmp_path, SIGNALS, "--numprocesses", workers, start=background)
    assert "3 passed" in done.stdout, done.stdout


KILLED = """
import os, signal

def test(server):
    print("server", server.process.pid, flush=True)
    os.kill(os.getpid(), signal.SIGKILL)
"""


def test_a_server_does_not_outlive_tests_that_are_killed(tmp_path):
    server = int(run_tests(tmp_path, KILLED, "--capture=no").stdout.split()[-1])
    try:
        wait_until(lambda: not is_alive(server))
    finally:
        if is_alive(server):
            psutil.Process(server).kill()


KINDS = """
import pytest

def test_plain(): pass
def test_each_store(db): pass
def test_postgres(postgres): pass
def test_own_server(server): pass
@pytest.mark.slow
def test_slow(): pass
@pytest.mark.system
def test_system(): pass
"""


def test_quick_leaves_out_what_is_slow_or_needs_the_system(tmp_path):
    output = run_tests(tmp_path, KINDS, "--quick", "--collect-only", "--quiet").stdout
    kept = [line.split("::")[1] for line in output.splitlines() if "::" in line]
    assert kept == ["test_plain", "test_each_store[sqlite]"]
    assert "5 deselected" in output
