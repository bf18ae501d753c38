"""The first release itself, taken from the history, beside today's server and files."""

import io
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tarfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.console import seabattle
from tests.support.server import RunningServer

RELEASE = "cdf7d29"
ROOT = Path(__file__).parents[1]
OLD_PRESETS = ("classic", "salvo", "russian", "fog", "armada", "retro")
# The release has no command that watches, so its client reads as a spectator.
LOOK_ON = """
import asyncio, sys
from seabattle.terminal.remote.api import reaching
async def read():
    async with reaching(sys.argv[1]) as server:
        await server.invite()
        print((await server.view(sys.argv[2])).players[1].name)
asyncio.run(read())
"""

pytestmark = pytest.mark.slow


@pytest.fixture
def released(tmp_path):
    """The environment in which `seabattle` is the release."""
    archive = subprocess.run(["git", "archive", RELEASE, "src"], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"This clone lacks the commit {RELEASE}.")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as tar:
        tar.extractall(tmp_path, filter="data")
    return os.environ | {"PYTHONPATH": str(tmp_path / "src"), "XDG_DATA_HOME": str(tmp_path)}


def in_the_first_schema(db):
    """The same rows of events, in a database of the release's own version."""
    older = shutil.copy(ROOT / "tests/store/samples/schema-1.sqlite", db.with_name("older.sqlite"))
    with closing(sqlite3.connect(older)) as connection, connection:
        connection.execute("ATTACH ? AS newer", [str(db)])
        connection.execute("DELETE FROM seabattle_events")
        connection.execute(
            "INSERT INTO seabattle_events SELECT * FROM newer.seabattle_events ORDER BY game, seq"
        )
    return older


def test_it_calls_todays_database_newer_and_leaves_it_as_it_is(released, db):
    with RunningServer(db) as server:
        game = server.call("/api/games", {})["game"]
    refused = seabattle("serve", "--host", "127.0.0.1", "--port", "0", "--db", db, env=released)
    assert (refused.returncode, "newer Seabattle" in refused.stderr) == (2, True)
    with RunningServer(db) as server:
        assert server.call(f"/api/games/{game}")["game"] == game


def test_its_terminal_plays_the_old_presets_and_calls_a_new_game_newer(released, server, tmp_path):
    listed = json.loads(seabattle("rules", "--json", env=released).stdout)
    about = server.call("/api/server")
    assert tuple(preset["name"] for preset in listed) == OLD_PRESETS
    assert about["protocol"] == 1
    assert all(preset in about["presets"] for preset in listed)

    against = ("--opponent", "captain", "--bot", "captain")
    played = seabattle("join", server.url, "--rules", "salvo", *against, env=released)
    assert played.returncode == 0, played.stderr
    assert "won" in played.stdout or "lost" in played.stdout

    game = server.call("/api/games", {"rules": "arsenal"})["game"]
    refused = seabattle("join", f"{server.url}/g/{game}", "--plain", env=released)
    assert (refused.returncode, "newer" in refused.stderr) == (1, True)
    assert server.call(f"/api/games/{game}")["players"][1] is None


def test_it_opens_what_is_stored_under_the_old_rules_and_names_the_newer_format(released, tmp_path):
    db = tmp_path / "games.sqlite"
    with RunningServer(db) as server:
        old, new = (
            server.call("/api/games", {"rules": name})["game"] for name in ("fog", "shapes")
        )
        rules = server.call(f"/api/games/{old}")["rules"]
    with RunningServer(in_the_first_schema(db), env=released) as server:
        assert server.call(f"/api/games/{old}")["rules"] == rules
        with pytest.raises(OSError, match="410"):
            server.call(f"/api/games/{new}")
    samples = ROOT / "tests" / "files" / "samples"
    for command in (("rules", "rules-format-2.toml"), ("review", "record-format-2.json")):
        assert "Upgrade Seabattle" in seabattle(*command, env=released, cwd=samples).stderr


def test_it_plays_watches_reviews_and_opens_a_game_of_junior_against_cadet(released, tmp_path):
    db = tmp_path / "games.sqlite"
    with RunningServer(db) as server:
        about = server.call("/api/server")
        assert [level["name"] for level in about["levels"]][:3] == ["random", "cadet", "sailor"]
        assert "cadet" not in json.dumps(about["presets"])

        # Its own --opponent has no cadet, so it takes the seat over with a pass.
        seat = server.call("/api/games", {"rules": "junior", "opponent": "cadet"})
        path, link = f"/api/games/{seat['game']}", f"{server.url}/g/{seat['game']}"
        seat_pass = server.call(f"{path}/pass", {}, seat["token"])["pass"]
        played = seabattle("join", f"{link}#pass={seat_pass}", "--bot", "captain", env=released)
        assert played.returncode == 0, played.stderr
        assert "won" in played.stdout or "lost" in played.stdout

        look_on = [sys.executable, "-c", LOOK_ON, server.url, seat["game"]]
        assert subprocess.check_output(look_on, env=released).strip() == b"Cadet"
        (record := tmp_path / "game.json").write_bytes(server.fetch(f"{path}/record"))
        reviewed = seabattle("review", record, env=released)
        assert "Cadet" in reviewed.stdout, reviewed.stderr
        cadet = server.call(path)["players"][1]
        assert (cadet["level"], cadet["level_name"]) == ("sailor", "cadet")
    with RunningServer(in_the_first_schema(db), env=released) as server:
        assert server.call(path)["players"][1]["level"] == "sailor"
        against = ("--opponent", "random", "--bot", "cadet")
        today = os.environ | {"XDG_DATA_HOME": str(tmp_path / "today")}
        joined = seabattle("join", server.url, "--rules", "junior", *against, env=today)
        assert joined.returncode == 0, joined.stderr
