"""The package as people get it: built into a wheel, and run far from the checkout."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from seabattle.files.presets import PRESETS
from tests.support.server import RunningServer

ROOT = Path(__file__).parents[1]

pytestmark = pytest.mark.slow


def test_a_wheel_serves_the_whole_game(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    env = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    where = [sys.executable, "-c", "import seabattle; print(seabattle.__file__)"]
    assert str(tmp_path) in subprocess.check_output(where, env=env, text=True)
    page = ROOT / "src" / "seabattle" / "web"
    with RunningServer(tmp_path / "games.sqlite", env=env) as server:
        assert [preset["name"] for preset in server.call("/api/server")["presets"]] == [*PRESETS]
        for file in page.rglob("*.*"):
            served = server.fetch(f"/static/{file.relative_to(page).as_posix()}")
            assert served == file.read_bytes()
