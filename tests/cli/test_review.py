import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from msgspec.structs import replace

from seabattle.core.rules import Weapons
from seabattle.files.presets import preset
from seabattle.files.record import encode_record
from tests.support.games import battle, fire, rules_of
from tests.support.records import across, at_level, played, recorded, scripted, seated
from tests.support.server import SEABATTLE

SAMPLE = Path(__file__).parents[1] / "files" / "samples" / "record-format-1.json"

pytestmark = pytest.mark.slow


def seabattle(*arguments, encoding="utf-8"):
    env = {**os.environ, "PYTHONIOENCODING": encoding, "COLUMNS": "80"}
    command = [*SEABATTLE, *map(str, arguments)]
    return subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, encoding=encoding, env=env
    )


def saved(folder, game):
    (folder / "game.json").write_bytes(encode_record(recorded(game)))
    return folder / "game.json"


def test_a_game_saved_at_the_console_is_reviewed_the_same_every_time(tmp_path):
    path = tmp_path / "game.json"
    assert seabattle("play", "fog", "--auto", "--seed", 1, "--save", path).returncode == 0
    first, second = (seabattle("review", path, "--json", "--hunts", 1) for _ in range(2))
    assert (first.returncode, first.stderr, first.stdout) == (0, "", second.stdout)
    shots = json.loads(first.stdout)["shots"]
    fired = json.loads(path.read_bytes())["shots"]
    assert [(s["seat"], s["cell"]) for s in shots] == [(s["seat"], s["cell"]) for s in fired]
    assert shots[0]["chance"] == shots[0]["best_chance"] == pytest.approx(4 / 64)
    assert all(0 <= shot["chance"] <= shot["best_chance"] <= 1 for shot in shots)


def test_the_printed_review(tmp_path):
    fleet = across(4, 5, 6, 7, 8)
    game = scripted(preset("classic"), [fleet, fleet], ["B1", "E5", "A2", "D5", "A1"])
    printed = seabattle("review", saved(tmp_path, game)).stdout
    for words in (
        "North won: South resigned.",
        "Checked: 5 answers, and both seals are true.",
        " 5 # # # H H - - - - -",
        "5. North at A1, miss: blunder",
        "The shortest ship left was the 2-cell Destroyer, and it can't fit there.",
        "For North Your choices cost you 1 shot, and your opponent's cost them 0.",
        "1. Check that a ship can fit. This cost you about 1 shot.",
        " 1 ? X - - - - - - - -",
        "For South",
        "You made no real error.",
        "Every shot by South was sound.",
        "Hits expected",
        "The race",
    ):
        assert words in " ".join(printed.split("\n"))
    assert "typical" not in printed
    assert "a typical one" in seabattle("review", tmp_path / "game.json", "--hunts", 1).stdout


def test_a_long_reason_wraps_to_its_own_indent(tmp_path):
    fleet = across(4, 5, 6, 7, 8)
    game = scripted(preset("classic"), [fleet, fleet], ["J1", "E5", "J2"])
    lines = seabattle("review", saved(tmp_path, game)).stdout.splitlines()
    starts = [index for index, line in enumerate(lines) if "It was next to the miss" in line]
    indents = [[len(line) - len(line.lstrip()) for line in lines[i : i + 2]] for i in starts]
    assert indents == [[9, 9], [6, 6]]  # in the lesson, and among the worst shots
    assert all(lines[index + 1].endswith(" was better.") for index in starts)


def test_a_game_against_the_computer_has_one_verdict_and_the_json_has_the_same(tmp_path):
    game = played(preset("classic"), players=[at_level("sailor"), at_level("admiral")])
    record = recorded(game)
    players = (record.players[0], replace(record.players[1], level="admiral"))
    (path := tmp_path / "game.json").write_bytes(encode_record(replace(record, players=players)))
    printed = " ".join(seabattle("review", path).stdout.split())
    side = json.loads(seabattle("review", path, "--json").stdout)["sides"][0]
    assert f"For North You lost by about {-side['verdict']['margin']} shots." in printed
    assert f"Your choices cost you {round(side['lost'])} shots" in printed
    assert "For South" not in printed
    assert side["lessons"][0]["topic"] == "search"
    assert all(lesson["advice"] in printed for lesson in side["lessons"])


def test_the_manuals_example_runs(tmp_path, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs" / "review.md").read_text(encoding="utf-8")
    commands = [line.split()[1:] for line in manual.splitlines() if line.startswith("seabattle ")]
    monkeypatch.chdir(tmp_path)
    results = [seabattle(*command) for command in commands]
    assert [result.returncode for result in results] == [0, 0]
    assert "both seals are true" in results[1].stdout


def test_all_lists_every_shot_even_where_the_terminal_has_only_ascii():
    result = seabattle("review", SAMPLE, "--all", encoding="ascii")
    assert result.returncode == 0
    assert result.stdout.partition("Every shot")[2].count("(chance ") == 11


def test_a_name_is_never_markup_and_a_game_needs_no_shots(tmp_path):
    game = seated(preset("classic"), [None, None], names=("[red]:ship:", "[/]"))
    printed = seabattle("review", saved(tmp_path, game)).stdout
    assert "[red]:ship: won: [/] resigned." in printed
    assert "No shot was fired." in printed


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (SAMPLE.read_bytes().replace(b'"hit"', b'"miss"', 1), "altered at shot 3"),
        (SAMPLE.read_bytes()[:900], "cut short at line"),
        (None, "can't be read"),
    ],
    ids=["altered", "cut", "missing"],
)
def test_a_bad_file_is_refused(tmp_path, data, words):
    if data:
        (tmp_path / "game.json").write_bytes(data)
    result = seabattle("review", tmp_path / "game.json", "--json")
    assert (result.returncode, result.stdout) == (2, "")
    assert words in result.stderr
    assert len(result.stderr.splitlines()) == 1


def test_islands_mines_wide_letters_and_a_weapons_reach(tmp_path):
    keys = {"letters": "あいうえお", "islands": ((4, 4),), "mines": 2, "weapons": Weapons(1, 1, 1)}
    rules = rules_of(5, 5, ".X./X.X", **keys)
    game = battle(rules, *["い2+あ3+う3"] * 2, mines=("あ1 え1",) * 2)
    game = fire(game, "bomb あ1", "radar う3")
    printed = seabattle("review", saved(tmp_path, game), "--all", "--hunts", 0).stdout
    for words in (
        "   あ い う え お",
        " 1 @  X  -  *  -",
        " 3 #  -  #  -  -",
        " 5 -  -  -  -  ^",
        "1. North's bomb at あ1, 1 hit in 4 shots: mistake",
        " 1 +  +  -  -  -",
        "2. South's mine backfired at あ1, mine: not graded",
        "3. South's radar at う3, count 2: ",
        "South: Lost with 1 bomb and 1 torpedo unused.",
    ):
        assert words in printed


def test_clues_are_drawn_and_explained(tmp_path):
    fleet = across(0, 1, 2, 3)  # down the first column
    game = scripted(preset("fog"), [fleet, fleet], ["H7", "A7", "H6", "A0", "G7", "C1"])
    printed = seabattle("review", saved(tmp_path, game)).stdout
    lesson, fleets = printed.split("Fleet of North")
    assert "digits are clues" in lesson
    assert re.search(r" 7 [-+!?]( [-+!?]){6} 0\n", lesson)
    for row in (" 1 # - 1 - - - - -", " 7 4 - - - - - - -", " 7 - - - - - - 0 0"):
        assert row in fleets
    words = "a digit a miss, and # a part of a ship that was never hit. The digit is its clue: how"
    assert words in " ".join(fleets.split())
    assert "ten or more" not in printed


def test_a_clue_of_ten_keeps_to_one_cell(tmp_path):
    fleet = across(*range(10))
    game = scripted(rules_of(11, 2, *[1] * 10, clues=True), [fleet, fleet], ["A11"])
    printed = seabattle("review", saved(tmp_path, game)).stdout
    assert "11 > -" in printed
    assert "> is a clue of ten or more." in " ".join(printed.split())
