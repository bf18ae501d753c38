"""One classic fleet, as other programs and other people write it."""

import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seabattle.core.dealing import random_fleet
from seabattle.core.errors import Refusal
from seabattle.core.fleet import check_fleet
from seabattle.core.grid import cell_name
from seabattle.core.places import cells_of
from seabattle.files.fleet_file import parse_fleet
from seabattle.files.presets import preset
from seabattle.terminal.entry import typed_placement
from tests.support.games import fleet_of, rules_of

CLASSIC = preset("classic")
FLEET = fleet_of(CLASSIC, "B2v D1 J3v D8 H10")

ENDS = "Carrier B2 B6\nBattleship D1 G1\nCruiser J3 J5\nSubmarine D8 F8\nDestroyer H10 I10\n"
CELLS = """\
Carrier,B2,B3,B4,B5,B6
Battleship,D1,E1,F1,G1
Cruiser,J3,J4,J5
Submarine,D8,E8,F8
Destroyer,H10,I10
"""
FOUR_WAYS = "Carrier,B2,VD\nBattleship,D1,HR\nCruiser,J5,VU\nSubmarine,F8,HL\nDestroyer,H10,HR\n"
HYPHENS = """\
Carrier B-2 down
Battleship D-1 across
Cruiser J-3 down
Submarine D-8 across
Destroyer H-10 across
"""
LENGTHS = "B2 V 5\nD1 H 4\nJ3 V 3\nD8 H 3\nH10 H 2\n"
PICTURE = """\
...BBBB...
.C........
.C.......R
.C.......R
.C.......R
.C........
..........
...SSS....
..........
.......DD.
"""


def read(text, rules=CLASSIC):
    return parse_fleet(text.encode(), "fleet.txt", rules).ships


def rows_as(row):
    return "\n".join(row(i, text) for i, text in enumerate(PICTURE.split(), 1))


WRITTEN = {
    "ends": ENDS,
    "cells": CELLS,
    "four ways": FOUR_WAYS,
    "hyphens": HYPHENS,
    "lengths": LENGTHS,
    "picture": PICTURE,
    "ends reversed": re.sub(r"(\w+) (\w+)\n", r"from \2 to \1\n", ENDS),
    "ends as a range": re.sub(r"(\w+) (\w+)\n", r"- \1–\2\n", ENDS),
    "ends in columns": re.sub(r" (.)(\d+)", r",\1,\2", ENDS),
    "ends in brackets": re.sub(r" (.)(\d+)", r" (\1, \2)", ENDS),
    "ends with no names": re.sub(r"(?m)^\w+ ", "", ENDS),
    "cells padded by a spreadsheet": "Ship,Cells,,,,\n" + CELLS.replace("J5", "J5,,"),
    "four ways with notes": FOUR_WAYS.replace("\n", ",moved from A1\n"),
    "cells with notes": CELLS.replace("J5", "J5,,").replace("\n", ",moved from A1\n"),
    "ends with notes": ENDS.replace(" ", ";").replace("\n", ";заметка\n"),
    "four ways with the names last": re.sub(r"(\w+),(.*)", r"\2,\1", FOUR_WAYS),
    "ends with the names last": re.sub(r"(\w+) (\w+) (\w+)", r"\2,\3,\1", ENDS),
    "bullets": re.sub(r"(?m)^(?=.)", "- ", HYPHENS),
    "a numbered list": "".join(f"{i}. {s}\n" for i, s in enumerate(ENDS.splitlines(), 1)),
    "lengths in columns": "Cell,Way,Length\n" + LENGTHS.replace(" ", ","),
    "lengths first": re.sub(r"(.*) (\d)\n", r"\2 \1\n", LENGTHS),
    "lengths under titles": "Plan v2\n# the best\n" + LENGTHS,
    "picture with titles and a key": f"Battleship\n# My fleet\n{PICTURE}\nC = Carrier",
    "picture with one mark": re.sub("[A-Z]", "#", PICTURE).replace(".", "~"),
    "picture in ones and zeros": rows_as(lambda _, r: " ".join(str(int(c != ".")) for c in r)),
    "picture with O for water": re.sub("[A-Z]", "X", PICTURE).replace(".", "O"),
    "picture with labels": "   ABCDEFGHIJ\n" + rows_as(lambda i, r: f"{i:2}|{r}"),
    "picture with lettered rows": "  1 2 3 4 5 6 7 8 9 10\n"
    + rows_as(lambda i, r: " ".join(chr(64 + i) + r)),
    "picture from a spreadsheet": rows_as(lambda _, r: ",".join(r).replace(".", "")),
    "picture pasted from a spreadsheet": "\t".join(" ABCDEFGHIJ")
    + rows_as(lambda i, r: f"\n{i}\t" + "\t".join(r).replace(".", "")),
    "picture above a list": PICTURE.replace("DD.", ".DD") + ENDS,
}


@pytest.mark.parametrize("text", WRITTEN.values(), ids=WRITTEN)
def test_every_notation_gives_the_same_fleet(text):
    assert read(text) == FLEET


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, "H1v") for typed in ("H1 H2", "h2-h1", "h1h2", "H-1 H-2", "H2 up", "H2 N")),
        *((typed, "H1") for typed in ("H1 H 2", "H 1 I 1", "Destroyer: I1 left", "2 h1 h", "H1 R")),
        ("a 1 d", "A1v"),
        ("v 4 r", "R4v"),
        ("D1 E", "D1"),
    ],
)
def test_a_place_at_the_prompt(typed, meant):
    rules = preset("armada")
    assert (typed_placement(rules, CLASSIC.ships[-1], typed),) == fleet_of(rules, meant)


def test_a_column_h_is_a_direction_unless_the_file_gives_ends_in_columns():
    rules = rules_of(9, 9, 3, 2)
    assert read("Ship0,A,1,V,3\nShip1,H,1,H,2", rules) == fleet_of(rules, "A1v H1")
    assert read("Ship0,H,2,H,4\nShip1,B,1,B,2", rules) == fleet_of(rules, "H2v B1v")
    with pytest.raises(Refusal, match=r"line 2.*may be two ends, or a direction.*H1 across or"):
        read("Ship0,B,1,B,3\nShip1,H,1,H,2", rules)


def test_a_mark_tells_ships_of_one_length_apart():
    swapped = fleet_of(CLASSIC, "B2v D1 D8 J3v H10")
    assert read(PICTURE.translate(str.maketrans("RS", "SR"))) == swapped
    assert read(PICTURE.translate(str.maketrans("RS", "XK")), preset("retro")) == swapped


def test_ships_of_one_cell_need_no_name_and_may_be_drawn_side_by_side():
    rules = rules_of(2, 3, 1, 1)
    assert read("A1\nB1", rules) == read("OO-\n---", rules) == fleet_of(rules, "A1 B1")


BARE = "Carrier 1 1 down\nBattleship 0 3 across\n"
WRONG = [
    (ENDS.replace("B6", "B5"), 'line 1: "Carrier B2 B5" gives 4 cells, but the Carrier'),
    (ENDS.replace("J5", "I5"), 'line 3: Cruiser: "Cruiser J3 I5" is not a straight ship'),
    (CELLS.replace("B4,", ""), 'line 1: Carrier: "Carrier,B2,B3,B5,B6" is not a straight ship'),
    (ENDS.replace(" B2 B6", ",B2,B6,across"), 'line 1: Carrier: "Carrier,B2,B6,across" is not a'),
    (CELLS.replace("E8", "D8"), "line 4: Submarine:"),
    (FOUR_WAYS.replace("J5", "J2"), "line 3: The Cruiser is off the grid"),
    (HYPHENS.replace("J-3", "\u0412-3"), "line 3: Cruiser: This grid uses the Latin letters A to"),
    (LENGTHS.replace("H 4", "H 6"), 'line 2: "D1 H 6" gives 6 cells, and the fleet has no ship'),
    (LENGTHS.replace("V 5", "V 6"), 'line 1: "B2 V 6" gives 6 cells'),
    (LENGTHS.replace("H 2", "H 3"), "line 5: One Submarine too many"),
    (LENGTHS.replace("H 2", "H"), 'line 5: "H10 H" does not say which ship'),
    (PICTURE.replace("BBBB", "BBB."), 'line 1: The ship marked "B" from D1 has 3 cells, but the B'),
    (PICTURE.replace("DD", ".."), "missing 1 ship: Destroyer."),
    (PICTURE.replace("...SSS", "X..SSS"), 'line 8: The ship marked "X" from A8 is one too many'),
    (PICTURE.replace("...BBBB", ".CCCC.."), 'line 1: The cells marked "C" from B1 are not one'),
    (PICTURE.replace("SSS.", "SSS"), 'line 8: "...SSS..." draws 9 cells, and a row of the grid'),
    (PICTURE + "." * 10, "The picture has 11 rows, and the grid has 10."),
    (BARE, 'line 1: Carrier: "Carrier 1 1 down" does not say which number is the row'),
    # The first bad line, even where it could pass for a title.
    (ENDS.replace("B6", "Sideways").replace("J5", "K5"), 'line 1: Carrier: "Carrier B2 Sideways"'),
    (ENDS.replace("Carrier", "Flagship").replace("J5", "K5"), "line 1: The fleet has no ship call"),
    ("My fleet v2\nBattleship, 25 December\n" + ENDS.replace("G1", "G2"), "line 4: Battleship:"),
    ("Ship,From,To\n" + ENDS.replace(" ", " ? x "), "line 2: Carrier:"),
]


@pytest.mark.parametrize(("text", "cause"), WRONG, ids=[cause for _, cause in WRONG])
def test_a_wrong_file_is_refused_at_its_first_bad_line(text, cause):
    with pytest.raises(Refusal, match=f"^fleet.txt.*{re.escape(cause)}"):
        read(text)


@pytest.mark.parametrize("text", ["", BARE, "1 1 0 5\n0 3 1 4\n" * 3, "B2 down", "words\n" * 99])
def test_a_sample_line_is_shown_when_no_line_was_understood(text):
    with pytest.raises(Refusal, match=r"^fleet.txt(, line 1|, line 21)?: .*: Carrier A1 across$"):
        read(text)


def test_no_sample_line_is_shown_when_one_was():
    with pytest.raises(Refusal, match=r"Submarine, Destroyer\.$"):
        read("Carrier B2 B6")


def test_a_picture_keeps_the_rule_on_touching():
    with pytest.raises(Refusal, match="touches"):
        read("AA.\n..B\n..B", rules_of(3, 3, 2, 2, touching=False))


@pytest.mark.parametrize("name", ["classic", "armada", "fog"])
def test_random_fleets_read_back_from_their_cells_and_their_pictures(name):
    rules = preset(name)
    for seed in range(20):
        fleet = random_fleet(rules, Random(seed))
        ships = list(map(cells_of, rules.ships, fleet))
        listed = "\n".join(" ".join(cell_name(rules, cell) for cell in ship) for ship in ships)
        assert read(listed, rules) == fleet
        marks = {cell: chr(97 + i) for i, ship in enumerate(ships) for cell in ship}
        rows = (
            "".join(marks.get((row, column), ".") for column in range(rules.columns))
            for row in range(rules.rows)
        )
        assert sorted(map(cells_of, rules.ships, read("\n".join(rows), rules))) == sorted(ships)


@given(st.sampled_from(list(WRITTEN.values())), st.integers(0, 99), st.integers(0, 9), st.data())
def test_any_damage_gives_a_legal_fleet_or_a_refusal(text, at, cut, data):
    inserted = data.draw(st.text(max_size=5) | st.text("AH19 ,.-|#\t\n", max_size=5))
    try:
        fleet = read(text[:at] + inserted + text[at + cut :])
    except Refusal as refusal:
        assert refusal.message.startswith("fleet.txt")
    else:
        check_fleet(CLASSIC, fleet)
