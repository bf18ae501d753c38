"""Runs the page's own tests, which need Node.js and no browser."""

import shutil
import subprocess
from pathlib import Path

import pytest

NODE = shutil.which("node")
FILES = sorted(Path(__file__).parent.glob("*.test.js"))


@pytest.mark.skipif(NODE is None, reason="Node.js is not on PATH")
@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_the_pages_logic(file):
    run = subprocess.run([NODE, "--test", file], capture_output=True, encoding="utf-8", check=False)
    assert run.returncode == 0, run.stdout + run.stderr
