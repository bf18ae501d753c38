"""The `seabattle serve` command."""

import asyncio
import os
import signal
import socket
import sqlite3
import subprocess
import sys
import urllib.error
from contextlib import closing

import pytest

from seabattle import __version__
from seabattle.cli import serve
from seabattle.server import running
from seabattle.server.settings import Settings
from tests.support.server import SEABATTLE, RunningServer, eventually

pytestmark = pytest.mark.slow


def run(*args, **env):
    return subprocess.run(
        [*SEABATTLE, *args], capture_output=True, text=True, timeout=120, env=os.environ | env
    )


def test_help_and_version():
    assert run("--version").stdout == f"seabattle {__version__}\n"
    assert "Run the game server" in run("--help").stdout


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--port=70000", "0<=x<=65535"),
        ("--public-url=sea.example.org/play", "a scheme and a host"),
        ("--trust-proxy=nginx", "--trust-proxy"),
        ("--limit=spectator=3", "spectators"),
        ("--limit=spectators=many", "whole number"),
        ("--delete-after=0", "x>0"),
        ("--db=.", "is a folder"),
        ("--share-via=https://sea.example.org", "ssh://[USER@]HOST[:PORT]"),
        ("--share-port=8600", "goes with --share-via"),
    ],
)
def test_a_bad_option_exits_2_with_its_cause(option, cause, tmp_path):
    done = run("serve", "--host=127.0.0.1", "--port=0", f"--db={tmp_path}/db", option)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_a_taken_port_that_was_asked_for_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        done = run("serve", SEABATTLE_HOST="127.0.0.1", SEABATTLE_PORT=port)
    assert done.returncode == 1
    assert f"port {port}: another program is using it" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs XDG folders and SIGINT")
async def test_the_bare_command_opens_the_browser_and_a_second_takes_the_next_port(tmp_path):
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >>{tmp_path}/opened\n')
    browser.chmod(0o700)
    env = {"SEABATTLE_HOST": "127.0.0.1", "XDG_DATA_HOME": str(tmp_path), "BROWSER": str(browser)}
    servers, urls = [], []
    try:
        for _ in range(2):
            servers.append(
                subprocess.Popen(SEABATTLE, env=os.environ | env, stdout=subprocess.PIPE)
            )
            urls.append(servers[-1].stdout.readline().split()[-1].decode())
        opened = tmp_path / "opened"
        await eventually(lambda: opened.exists() and sorted(opened.read_text().split()) == urls)
        assert urls[0] != urls[1]
        assert (tmp_path / "seabattle" / "games.sqlite").exists()
        for server in servers:
            server.send_signal(signal.SIGINT)
            assert server.communicate(timeout=60)[0].endswith(b"Every game is saved.\n")
            assert server.returncode == 130
    finally:
        for server in servers:
            server.kill()


def test_the_button_for_sharing_is_named_only_where_it_is_offered(shared, tmp_path):
    shared.expect("use the button")
    with RunningServer(tmp_path / "db", "--public-url", "http://localhost:8517") as forwarded:
        forwarded.expect("Ctrl-C")
        assert "use the button" not in forwarded.output


def test_metrics_are_off_by_default(shared):
    with pytest.raises(urllib.error.HTTPError, match="404"):
        shared.text("/metrics")


def test_variables_are_read_as_a_cluster_sets_them(monkeypatch):
    monkeypatch.setenv("SEABATTLE_PORT", "tcp://10.0.0.11:8517")
    monkeypatch.setenv("SEABATTLE_METRICS", "false")
    monkeypatch.setenv("SEABATTLE_SHARE", "false")
    options = serve.command.make_context("serve", []).params
    assert (options["port"], options["metrics"], options["share"]) == (None, False, False)


async def test_old_games_are_deleted_only_when_asked(start, net):
    server = start()
    old, new = [(await net.create(server))[0] for _ in range(2)]
    server.stop()
    with closing(sqlite3.connect(server.db)) as db, db:
        db.execute("UPDATE seabattle_events SET at = at - 31 * 86400 WHERE game = ?", [old])
    assert server.start().call(f"/api/games/{old}")
    server.kill()
    tidy = start("--delete-after=30")
    await eventually(lambda: "Deleted 1 old game." in tidy.output)
    assert [(await net.request(tidy, f"/api/games/{game}"))[0] for game in (old, new)] == [404, 200]


async def test_a_failed_accept_does_not_end_the_listening(tmp_path, net, monkeypatch):
    """That happens on Windows when a caller hangs up too early."""
    loop, failures = asyncio.get_running_loop(), [ConnectionAbortedError()] * 3
    accept = loop.sock_accept

    async def failing(listener):
        if failures:
            raise failures.pop()
        return await accept(listener)

    monkeypatch.setattr(loop, "sock_accept", failing)
    settings = Settings(db=str(tmp_path / "games.sqlite"), host="127.0.0.1", port=0)
    async with running.serving(settings) as address:
        assert ((await net.request(address, "/healthz"))[0], failures) == (200, [])
