"""Runs the page's own tests, which need Node.js and no browser."""

import json
import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.core.test_notation import reading

HERE = Path(__file__).parent

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not on PATH")


def run_tests(file, **variables):
    command, env = ["node", "--test", file], os.environ | variables
    run = subprocess.run(command, env=env, capture_output=True, encoding="utf-8", check=False)
    assert run.returncode == 0, run.stdout + run.stderr


@pytest.mark.parametrize("file", sorted(HERE.glob("*.test.js")), ids=lambda file: file.name)
def test_the_pages_logic(file):
    run_tests(file)


def test_random_texts_are_read_as_python_reads_them(tmp_path):
    rng, grid = random.Random(1), {"rows": 10, "columns": 10, "first_row": 1}
    pieces = [*"AbtZ0127 ,;\t!٧", "A1", "c 3", "4d"]
    texts = ["".join(rng.choices(pieces, k=rng.randint(1, 6))) for _ in range(5000)]
    group = {"name": "random", "grid": grid, "cases": [reading(grid, text) for text in texts]}
    (vectors := tmp_path / "vectors.json").write_text(json.dumps({"groups": [group]}))
    run_tests(HERE / "notation.test.js", NOTATION_VECTORS=str(vectors))
