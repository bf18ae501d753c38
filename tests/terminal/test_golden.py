"""Retro and Fog Over Fisher Bank, character for character, with both sides scripted."""

import re

import pytest

from seabattle.core.commands import Fire, Place
from seabattle.files.presets import preset
from seabattle.table.dealer import Dealer
from seabattle.terminal import local_game
from tests.support.console import play
from tests.support.games import fleet_of

FIRST_ROUND = """\
  ABCDEFGHIJ ABCDEFGHIJ
0|-------KKK ----------
1|------SSS- ----------
2|---------- ----------
3|---------- ----------
4|-----CCCCC ----------
5|---------- ----------
6|---------- ----------
7|-D-------- ----------
8|-D--BBBB-- ----------
9|---------- ----------
Pick a Position
4 D
You Hit
They guessed 5 H
They Miss
  ABCDEFGHIJ ABCDEFGHIJ
0|-------KKK ----------
1|------SSS- ----------
2|---------- ----------
3|---------- ----------
4|-----CCCCC ---H------
5|-------X-- ----------
6|---------- ----------
7|-D-------- ----------
8|-D--BBBB-- ----------
9|---------- ----------
"""
ENDING = """\
They Hit
They sunk your Carrier
You Lost
  ABCDEFGHIJ ABCDEFGHIJ
0|XXXXXXXHHH XXXXXXHHXX
1|XXXXXXHHHX XX-X-XXXXX
2|XXXXXXXXX- X-XHXXBX-X
3|XXXXXXXXXX XXXHXXHXXX
4|XXXXXHHHHH XXXHXXHXX-
5|XXXXXX-XXX XXXCXXHXXX
6|XXXXXXXXXX -XXHXXXXXX
7|XHXXX-XXXX XXXHXXXXXS
8|XHXXHHHH-X XXXHXXXXXH
9|--XX-XXXXX XXXCXXXXXS
"""
FOG_TURN = """\
--------
-X------
--------
----1---
--------
--------
--------
--------
==============
O-------
-O------
--O-----
---X----
--------
--------
--------
--------
Please enter the row you want to shoot at: 4
Please enter the column you want to shoot at: 6
"""


@pytest.fixture
def script(monkeypatch):
    """Fixes the fleets that are dealt or placed by the computer, and the computer's shots."""

    def fix(name, fleets, shots):
        fleets = [fleet_of(preset(name), text) for text in fleets]
        shots = iter(shots)

        class Scripted(Dealer):
            async def fleet(self, rules):
                return fleets.pop(0)

            async def see(self, view):
                pass

            async def act(self, view):
                return Fire(view.turn.number, (next(shots),)) if view.turn else Place(fleets[0])

        monkeypatch.setattr(local_game, "Dealer", Scripted)
        monkeypatch.setattr(local_game, "Computer", lambda level, rng: Scripted())

    return fix


def retro(script, their_shots):
    script("retro", ["F4 E8 H0 G1 B7v", "D5v G2v D2v J7v G0"], their_shots)


def marked(offset):
    rows = ENDING.splitlines()[4:]
    return [(r, c) for r in range(10) for c in range(10) if rows[r][offset + c] in "HX"]


def test_the_retro_game(script):
    theirs = [(5, 7), *(cell for cell in marked(2) if cell not in ((5, 7), (4, 9))), (4, 9)]
    mine = [(4, 3), *(cell for cell in marked(13) if cell != (4, 3))]
    mine += [(4, 3)] * (len(theirs) - len(mine))
    retro(script, theirs)
    game = play("retro", typed=["n", *(f"{row} {'ABCDEFGHIJ'[column]}" for row, column in mine)])
    assert f"(y/n)\nn\n{FIRST_ROUND}Pick a Position\n" in game.stdout
    assert game.stdout.endswith(ENDING)
    assert "0 H\nYou Hit\nYou sunk their Destroyer\nThey guessed" in game.stdout
    assert game.exit_code == 0


@pytest.mark.parametrize("guess", ["4 D", "4d", "D4", "d 4", "4,D", " ４Ｄ\r", "D-4!", "ｄー４"])
def test_every_spelling_of_a_position(script, guess):
    retro(script, [(5, 7)])
    assert FIRST_ROUND.split("4 D")[1] in play("retro", typed=["No", guess]).stdout


@pytest.mark.parametrize(
    ("typed", "prompts"),
    [
        (["4", "D"], ["Column"]),
        (["d", "4."], ["Row"]),
        (["7", "4", "help", "d"], ["Column"] * 3),
        (["7", "4 D"], ["Column"]),
    ],
)
def test_a_row_or_a_column_alone_waits_for_the_other(script, typed, prompts):
    retro(script, [(5, 7)])
    game = play("retro", typed=["n", *typed]).stdout
    assert re.findall("Pick a (Row|Column)", game) == prompts
    assert game.count("guessed") == 1
    assert FIRST_ROUND.split("4 D")[1] in game


@pytest.mark.parametrize("word", ["ships", "Fleet", "/ships", "afloat", "status"])
def test_a_word_lists_the_ships_afloat_and_is_no_guess(script, word):
    retro(script, [(7, 1), (5, 7), (5, 8)])
    game = play("retro", typed=["n", "0g", "0h", "4d", word]).stdout
    assert max(map(len, game.split(f"\n{word}\n")[1].splitlines())) < 80
    game = game.replace("\n  ", " ")
    big = "Carrier (5 cells), Battleship (4 cells), Cruiser (3 cells), Submarine (3 cells)"
    assert f"\nYours afloat: {big}, Destroyer (2 cells).\nTheirs afloat: {big}.\nPick a" in game
    assert "You guessed" not in game


def test_fog_takes_a_cell_as_it_writes_one(script):
    script("fog", ["B1 E6 G4 H7"], [(0, 0)])
    game = play("fog", typed=["0 0", "1,1", "2.", "２", "3 3", "4 8", "(4,6)", "ships"]).stdout
    assert "4 8\n8 is not on the grid: give a column from 0 to 7.\nPlease enter the row" in game
    assert "(4,6)\nYou sunk my ship!\n" in game
    assert "==============\nX-------\n-O------\n--O-----\n---O----\n" in game
    assert "Yours afloat: 3 x Ship (1 cell).\nTheirs afloat: 3 x Ship (1 cell).\n" in game


def test_a_repeat_wastes_either_sides_turn_and_changes_no_mark(script):
    retro(script, [(5, 7), (5, 7)])
    assert (
        "4d\nYou already guessed 4 D, so the turn is wasted\n"
        "They guessed 5 H\nThey already guessed 5 H, so the turn is wasted\n"
        + FIRST_ROUND.split("They Miss\n")[1]
    ) in play("retro", typed=["n", "4d", "4d"]).stdout


def test_the_fog_game(script):
    script("fog", ["B1 E6 G4 H7"], [(2, 6), (3, 3), (7, 0), (7, 1)])
    placing = [0, 0, 1, 1, 2, 2, 3, 3]
    game = play("fog", typed=[*placing, 1, 1, 3, 4, 4, 6, 6, 4, 7, 7]).stdout
    assert f"The computer shot at (3,3).\n{FOG_TURN}You sunk my ship!\n" in game
    assert "shoot at: 4\nMiss. 1 ship lies in that row or column.\n" in game
    # Five guesses of the player's, four of the computer's, and the end.
    assert game.count("\n==============\n") == 10
    before, after = game.split("The computer shot at (2,6).\n")
    assert before.splitlines()[-17:] == after.splitlines()[:17]  # its misses are not drawn
    assert game.endswith("---X----\n" + "--------\n" * 4 + "You won!\n")


def test_fog_asks_again_for_one_number_or_for_both(script):
    script("fog", ["B1 E6 G4 H7"], [(0, 0), (1, 1)])
    game = play("fog", typed=[8, 0, "x", 0, 0, 0, "r", "", -1, 5, 8, 5, 5, 5]).stdout
    assert (
        "Please enter the row for ship 1 of 4: 8\n"
        "8 is not on the grid: give a row from 0 to 7.\n"
        "Please enter the row for ship 1 of 4: 0\n"
        "Please enter the column for ship 1 of 4: x\n"
        '"x" is not a whole number: give a column from 0 to 7.\n'
        "Please enter the column for ship 1 of 4: 0\n"
        "Please enter the row for ship 2 of 4: 0\n"
        "Please enter the column for ship 2 of 4: 0\n"
        "There is already a ship at (0,0).\n"
        "Please enter the row for ship 2 of 4: r\n"
    ) in game
    assert "-1 is not on the grid: give a row from 0 to 7.\nPlease enter the row" in game
    assert "8 is not on the grid: give a column from 0 to 7.\nPlease enter the column" in game
    assert "You have already shot at (5,5).\nPlease enter the row" in game


def test_a_clue_above_nine_is_a_plus(script):
    cross = [(0, i) for i in range(1, 6)] + [(i, 0) for i in range(1, 6)]
    script("fog", [" ".join(f"{'ABCDEF'[column]}{row}" for row, column in cross)], [(0, 0)])
    game = play("fog", "--ships", 10, typed=["r", 0, 0]).stdout
    assert "Miss. 10 ships lie in that row or column.\n+-------\n" in game
