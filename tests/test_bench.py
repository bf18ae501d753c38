"""The programs that search, fit and compare the computer player, on a few games and in a copy."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
WEIGHTS = Path("src/seabattle/computer/weights.json")

pytestmark = pytest.mark.slow


@pytest.fixture
def copy(tmp_path):
    for folder in ("src", "bench"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    return tmp_path


def bench(copy, line):
    env = os.environ | {"PYTHONPATH": str(copy / "src")}
    program, *arguments = line.split()
    command = [sys.executable, copy / "bench" / program, *arguments]
    return subprocess.check_output(command, env=env, text=True)


def weights(folder):
    return json.loads((folder / WEIGHTS).read_bytes())


def spoil(copy, group, **values):
    spoilt = weights(copy)
    spoilt[group] |= values
    (copy / WEIGHTS).write_text(json.dumps(spoilt))


def test_a_worse_player_is_called_a_loss_and_the_same_one_no_change(copy):
    git = ["git", "-C", copy, "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for command in (["init"], ["add", "src"], ["commit", "-m", "Start"]):
        subprocess.run([*git, *command], check=True, capture_output=True)
    assert "| change | 0.00 ± 0.00 |" in bench(copy, "compare.py --rules junior --games 50")
    spoil(copy, "search", finding=-5)
    assert "A real loss." in bench(copy, "compare.py --rules junior --games 50")


def test_a_fit_mends_a_spoilt_weight_and_leaves_the_other_groups(copy):
    spoil(copy, "overlap", only_step=0.5)
    bench(copy, "fit.py weights overlap --rounds 2")
    fitted, shipped = weights(copy), weights(ROOT)
    assert fitted["overlap"]["only_step"] > 0.6
    assert fitted | {"overlap": None} == shipped | {"overlap": None}


def test_the_prior_turns_to_a_corner_that_it_had_neglected(copy):
    shortest, *others = weights(copy)["hiding"]["single"]
    spoil(copy, "hiding", single=[[-3, *shortest[1:]], *others])
    bench(copy, "fit.py hiding classic --rounds 2 --games 40")
    assert weights(copy)["hiding"]["single"][0][0] > -2.8


def test_the_adversary_finds_a_hole(copy):
    hiding = weights(copy)["hiding"]["single"]
    spoil(copy, "hiding", single=[[-5, *row[1:]] for row in hiding])
    report = bench(copy, "adversary.py junior --minutes 0.0001 --games 40")  # one round
    assert float(re.search(r"\| fleet 1 \| ([\d.]+)", report)[1]) > 21  # uniform fleets take 18
