"""Rule files, fleet files and records with shapes, islands, mines and weapons."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings

from seabattle.core.dealing import random_fleet, with_mines
from seabattle.core.errors import Refusal
from seabattle.core.fleet import fleet_in_words
from seabattle.core.rules import Weapons
from seabattle.core.wire import encode
from seabattle.files.fleet_file import parse_fleet
from seabattle.files.presets import preset
from seabattle.files.record import parse_record
from seabattle.files.rule_file import format_rules, parse_rules
from seabattle.files.rule_keys import rules_from_keys
from tests.support.console import SAVED_AS
from tests.support.games import any_format_2_keys, any_small_fleet, cells_named, rules_of

SAMPLES = Path(__file__).parent / "samples"
TOML, FLEET, RECORD = (
    (SAMPLES / name).read_text("utf-8")
    for name in ("rules-format-2.toml", "fleet-format-2.txt", "record-format-2.json")
)
RULES = parse_rules(TOML.encode(), "sample")
PLACE = parse_fleet(FLEET.encode(), "sample", RULES)
PICTURE = """
  1 2 3 4 5 6 7
А * S . . . . C
Б S . S . . . C
В . . # # . . C
Г . . . * . . .
Д . . . . S . .
Е . . . S . S .
"""


def test_the_samples_open_whole():
    assert (RULES.islands, RULES.weapons) == (((2, 2), (2, 3)), Weapons(1, 2, 1))
    assert [ship.length for ship in RULES.ships] == [3, 3, 3]
    assert (PLACE.ships[0].covered, PLACE.mines) == (((0, 1), (1, 0), (1, 2)), ((0, 0), (3, 3)))
    record = parse_record(RECORD.encode(), "sample")
    assert record.rules == RULES
    assert {type(move).__name__ for move in record.moves} == {"Shot", "Radar", "Dud"}
    assert any(shot.backfire for shot in record.shots)


@pytest.mark.parametrize("name", sorted(SAVED_AS.keys() - {"Windows-1252"}))
def test_they_read_however_they_were_saved(name):
    assert parse_rules(SAVED_AS[name](TOML), "house.toml") == RULES
    assert parse_fleet(SAVED_AS[name](FLEET), "fleet.txt", RULES) == PLACE


@pytest.mark.parametrize(
    ("written", "retyped"),
    [
        ("format = 2", ""),
        ('"corners"', "Corners"),
        ('"АБВГДЕ"', '"А, Б, В, Г, Д, Е"'),
        ('["В3", "В4"]', "[в3, 4в]"),
        ('["В3", "В4"]', "[“В-3”, “В 4”]"),
        ('["В3", "В4"]', "[[2, 2], [2, 3]]"),
        ('["В3", "В4"]', '["В3 В4"]'),
        ('[".X.", "X.X"]', '[".Х.", "х.×"]'),
        ("[weapons]\nbomb", "[Weapons]\nBomb"),
        ('[".X.", "X.X"]', '[" x ", "x x"]\nlength = 3'),
    ],
)
def test_rules_as_people_type_them(written, retyped):
    assert parse_rules(TOML.replace(written, retyped).encode(), "house.toml") == RULES


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("format = 2", "format = 1", '"touching" is used as only format 2 allows'),
        ('"corners"', '"sides"', 'must be true, false or "corners"'),
        ("shots = 2", "shots = 0", "shots must be from 1 to 676"),
        ("shots = 2", "shots = true", "or a whole number, not true"),
        ("shots = 2", 'shots = "salvo"', "give each sinking away"),
        ("АБВГДЕ", "АБВГД", "has 5 letters, and the grid has 6 rows"),
        ("АБВГДЕ", "", "has 0 letters"),
        ("АБВГДЕ", "АБВГДа", 'has "а" twice'),
        ("АБВГДЕ", "АБВГД7", 'has "7", which'),
        ("АБВГДЕ", "АБВГДß", 'has "ß", which'),
        ("АБВГДЕ", "Ж" * 101, "at most 100 letters"),
        ('"В4"', '"В8"', 'The island "В8": В8 is off the grid'),
        ('"В4"', '"C4"', "uses the letters АБВГДЕ"),
        ('"В4"', '"в3"', "island В3 is listed twice"),
        ('"В4"', "[6, 0]", "island [6, 0] is off the 6x7 grid"),
        ('"В4"', "4", 'must be a cell such as "В3", not 4'),
        ('["В3", "В4"]', '"В3"', '"islands" must be a list of cells'),
        ("mines = 2", "mines = -1", "mines must be from 0"),
        ("mines = 2", "bomb = 2", "put it under [weapons]"),
        ("bomb = 1", "bomb = 100", "uses of the bomb must be from 0 to 99"),
        ("bomb = 1", "bombs = 1", 'Did you mean "bomb"?'),
        ("bomb = 1", "clues = true", "move it above [weapons]"),
        ('"X.X"]', '"X.O"]', 'shape of "Seaplane" has "O" in it'),
        ('"X.X"]', '"X"]', 'shape of "Seaplane" differ in length'),
        ('"X.X"]', '"...", "X.X"]', 'shape of "Seaplane" is in several pieces'),
        ('[".X.", "X.X"]', '["..."]', "cells marked X, not 0"),
        ('[".X.", "X.X"]', "[]", "cells marked X, not 0"),
        ('[".X.", "X.X"]', str(["XXX"] * 9), "from 1 to 26 cells marked X, not 27"),
        ('[".X.", "X.X"]', str(["X"] * 27), "at most 26 rows"),
        ('[".X.", "X.X"]', "[1]", '("Seaplane"): "shape" must be a list of rows'),
        ("count = 2", "length = 4", "has 3 cells, but its length is 4"),
        ("Cutter", "Seaplane", "Give them different names"),
    ],
)
def test_a_wrong_key_is_refused_by_name(right, wrong, cause):
    with pytest.raises(Refusal, match=f"^house.toml.*{re.escape(cause)}"):
        parse_rules(TOML.replace(right, wrong).encode(), "house.toml")


def test_keys_at_their_defaults_leave_the_rules_in_format_1():
    classic = json.loads(encode(preset("classic")))
    spelt_out = {"format": 2, "lettered": "Columns", "islands": [], "weapons": {"bomb": 0}}
    assert json.loads(encode(rules_from_keys(classic | spelt_out | {"mines": 0}))) == classic


@settings(max_examples=40)
@given(any_format_2_keys, any_small_fleet)
def test_what_is_written_reads_back(keys, ships):
    rules, rng = rules_of(6, 5, *ships, **keys), Random(0)
    assert parse_rules(format_rules(rules).encode(), "house.toml") == rules
    assert rules_from_keys(json.loads(encode(rules))) == rules
    place = with_mines(rules, random_fleet(rules, rng), rng)
    text = "\n".join(fleet_in_words(rules, place.ships, place.mines))
    assert parse_fleet(text.encode(), "fleet.txt", rules) == place


@pytest.mark.parametrize(
    "text",
    [
        PICTURE,
        PICTURE.replace("*", ".").replace("#", ".") + "mines: а1, г4",
        FLEET.replace("Mines А1 Г4", "Mine А1\n- mine,Г4 # the second").replace("Б1 Б3", "б3,б-1"),
        FLEET.replace("Seaplane", "").replace("Cutter А7 down", "А7-В7"),
    ],
)
def test_fleets_as_people_write_them(text):
    assert parse_fleet(text.encode(), "fleet.txt", RULES) == PLACE


def test_a_fleet_file_may_leave_the_mines_to_chance_or_have_a_ship_called_mine():
    assert parse_fleet(FLEET.split("Mines")[0].encode(), "fleet.txt", RULES).mines == ()
    rules = rules_from_keys({"mines": 1, "ships": [{"name": "Mine layer", "length": 2}]})
    place = parse_fleet(b"Mine layer A1 down\nMines B1", "fleet.txt", rules)
    assert place.mines == cells_named(rules, "B1")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FLEET.replace("Б1 Б3", "across"), "Give all its cells, such as А2 Б1 Б3"),
        (FLEET.replace("Б1 Б3", "Б1 Б2"), "line 2: А2 Б1 Б2 is not the shape of the Seaplane"),
        (FLEET.replace("Б1 Б3", "Б1"), "gives 2 cells, but the Seaplane has 3"),
        (FLEET.replace("А7 down", "В3 down"), "line 4: The Cutter lies on the island at В3"),
        (FLEET.replace("Г4", "А2"), "line 5: The mine at А2 lies on the Seaplane"),
        (FLEET.replace("Г4", "Г4 Г5"), "line 5: These rules have 2 mines for each player, not 3"),
        (FLEET.replace("Г4", ""), "These rules have 2 mines for each player, not 1"),
        (FLEET.replace("Mines ", "Mines:\n"), "line 5: Give the mines' cells on the same line"),
        (PICTURE.replace("Б S . S", "Б S S S"), '"S" from А2 have the shape of no ship'),
    ],
)
def test_a_wrong_fleet_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=f"^fleet.txt.*{re.escape(cause)}"):
        parse_fleet(text.encode(), "fleet.txt", RULES)


def test_mines_under_rules_with_none_are_refused_but_a_title_is_not():
    rules = rules_of(3, 3, 2)
    assert parse_fleet(b"Mines of 1918\nShip0 A1 down", "fleet.txt", rules).ships
    with pytest.raises(Refusal, match="line 2: These rules have no mines"):
        parse_fleet(b"Ship0 A1 down\nMines C1, C2", "fleet.txt", rules)


def test_no_move_of_a_record_can_be_dropped_or_altered():
    changes = {"count": 9, "backfire": False, "weapon": "radar", "aim": [5, 0], "result": "dud"}
    for i, line in enumerate(json.loads(RECORD)["shots"]):
        altered = [
            [line | {key: value}] for key, value in changes.items() if line.get(key, value) != value
        ]
        for lines in [[], *altered]:
            record = json.loads(RECORD)
            record["shots"][i : i + 1] = lines
            with pytest.raises(Refusal, match=r"altered at|cut short"):
                parse_record(json.dumps(record).encode(), "game.json")


def test_a_record_whose_mine_was_moved_is_refused():
    record = json.loads(RECORD)
    record["outcome"]["mines"][0][0] = [0, 2]
    with pytest.raises(Refusal, match='sealed with "Mines А1 Г4", but now has "Mines А3 Г4"'):
        parse_record(json.dumps(record).encode(), "game.json")


def test_too_many_shapes_are_refused():
    ships = [
        {"name": f"S{n}", "shape": ["X" * 7, f"{n:07b}".translate({48: ".", 49: "X"})]}
        for n in range(99)
    ]
    assert len(rules_from_keys({"ships": ships[:50]}).ships) == 50
    with pytest.raises(Refusal, match="at most 50 different shapes"):
        rules_from_keys({"ships": ships})
