"""The first release itself, taken from the history, beside today's server and files."""

import io
import json
import os
import subprocess
import tarfile
from pathlib import Path

import pytest

from tests.support.console import seabattle
from tests.support.server import RunningServer

RELEASE = "cdf7d29"
ROOT = Path(__file__).parents[1]
OLD_PRESETS = ("classic", "salvo", "russian", "fog", "armada", "retro")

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
    with RunningServer(db, env=released) as server:
        assert server.call(f"/api/games/{old}")["rules"] == rules
        with pytest.raises(OSError, match="410"):
            server.call(f"/api/games/{new}")
    samples = ROOT / "tests" / "files" / "samples"
    for command in (("rules", "rules-format-2.toml"), ("review", "record-format-2.json")):
        assert "Upgrade Seabattle" in seabattle(*command, env=released, cwd=samples).stderr
