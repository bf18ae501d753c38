"""Runs the page's own tests, which need Node.js and no browser."""

import json
import os
import random
import shutil
import subprocess
from pathlib import Path

import msgspec
import pytest

from seabattle.core.commands import Fire
from seabattle.core.dealing import random_fleet, random_mines
from seabattle.core.grid import cells_in, water
from seabattle.core.rules import Weapons
from seabattle.core.viewing import view
from tests.core.test_notation import reading
from tests.support.games import after, battle, rules_of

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


def random_game(rng):
    rules = rules_of(
        *(5, 5, 2, 1, rng.choice([".X./X.X", "XX/X.", "X/X/X"])),
        islands=((1, 2), (3, 0)),
        mines=4,
        weapons=Weapons(bomb=2, torpedo=3, radar=2),
        touching=rng.choice([True, "corners"]),
        shots=rng.choice(["one", "until-miss", 3]),
        announce=rng.choice(["sunk", "hit", "never"]),
        clues=rng.choice([True, False]),
        lettered=rng.choice(["columns", "rows"]),
    )
    fleets = [random_fleet(rules, rng) for _ in range(2)]
    game = battle(rules, *fleets, mines=[random_mines(rules, fleet, rng) for fleet in fleets])
    while game.phase != "over":
        weapon = rng.choice([None, None, *(each for each, uses in game.uses_left.items() if uses)])
        allowed = water(rules) if weapon else game.sea(1 - game.shooter).known.untried
        cells = rng.sample(list(cells_in(allowed)), 1 if weapon else game.shots_due)
        game = after(game, game.shooter, Fire(game.turn, tuple(cells), weapon))
    return game


def test_seals_hold_for_the_engines_games_and_for_no_falsified_one(tmp_path):
    views = [view(random_game(random.Random(seed)), None) for seed in range(60)]
    (games := tmp_path / "games.json").write_bytes(msgspec.json.encode(views))
    run_tests(HERE / "sealed-games.js", GAMES=str(games))
