"""Shapes, islands, mines, weapons and alphabets, line by line."""

import re
from pathlib import Path
from random import Random

import click
import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from seabattle.core.errors import Refusal
from seabattle.core.grid import cells
from seabattle.core.rules import Weapons
from seabattle.core.viewing import view
from seabattle.files.rule_file import format_rules
from seabattle.terminal import arming, boards, narration
from seabattle.terminal.entry import FleetEntry
from seabattle.terminal.labels import width_of
from seabattle.terminal.log_lines import told
from seabattle.terminal.naming import Naming
from seabattle.terminal.picture import Picture
from seabattle.terminal.screen.roster import roster
from seabattle.terminal.screen.sizing import best_sizing
from seabattle.terminal.screen.squares import square
from tests.support.console import play, seabattle
from tests.support.games import any_format_2_keys, any_small_fleet, battle, fire, rules_of
from tests.support.server import RunningServer

KANA = "イロハニホヘトチリヌルヲ"
ARMED = rules_of(4, 4, 2, 1, islands=((2, 0), (3, 3)), mines=1, weapons=Weapons(2, 1, 1))


def rule_file(rules):
    Path("house.toml").write_text(format_rules(rules), encoding="utf-8")
    return "house.toml"


def picture_of(seen):
    picture = Picture(seen.rules, seen.you or 0)
    picture.take(seen.log)
    picture.show_own_fleet(seen)
    picture.show_enemy_fleet(seen)
    return picture


def drawn(picture):
    return click.unstyle(boards.side_by_side(picture)).split("\n")


def said(seen):
    return [f"{line.who}: {line.text}".removeprefix(": ") for line in told(seen, seen.log)]


@settings(max_examples=25)
@given(any_format_2_keys, any_small_fleet)
def test_any_rules_are_played_to_the_end_by_typing(keys, fleet):
    rules = rules_of(5, 5, *fleet, **keys)
    naming = Naming(rules)
    typed = ["r"] if rules.placement == "chosen" else ["n"] * (rules.repeats == "wasted")
    typed += ["help", "ships", *(f"{each} {naming.cell((3, 3))}" for each in rules.weapons.uses)]
    game = play(rule_file(rules), "--level", "random", "--seed", 1, typed=[*typed, "auto"]).stdout
    assert re.search("You (Won|Lost|won|lost)", game)
    assert not re.search("is not a|off the grid", game), game
    assert ("You fired a bomb" in game) == bool(rules.weapons.bomb)


def test_a_shape_and_the_mines_are_placed_at_the_prompt():
    rules = rules_of(3, 4, ".X./X.X", islands=((0, 1),), mines=2)
    typed = ["a1 b1 c1", "b3 a2 c2", "b1", "a2", "mine a1", "undo", "undo", "c1 b2 d2", "a3 d3"]
    game = play(rule_file(rules), typed=typed).stdout
    assert "  . S .\n  S . S\nPlace your Ship0 (3 cells), such as C1 B2 D2," in game
    assert all(why in game for why in ("not the shape", "on an island", "lies on the Ship0"))
    assert "Place 1 more mine, such as C1," in game
    assert "1|-^S- -^--\n2|-S-S ----\n3|*--* ----\nPick a Position" in game


def test_shapes_mines_and_weapons_go_by_numbers_under_clues():
    rules = rules_of(4, 4, "XX/X.", clues=True, mines=1, weapons=Weapons(radar=1))
    typed = ["1 1 1 2 1 3", "(1,1) (1,2) (2,1)", 4, 4, 1, "radar 2 3"]
    game = play(rule_file(rules), typed=typed).stdout
    assert "(1,1) (1,2) (1,3) is not the shape" in game
    assert "=\nOO--\nO---\n----\n---*\n" in game
    assert "You used the radar at (2,3): " in game


@pytest.mark.parametrize(("touching", "room"), [("corners", True), (False, False)])
def test_no_place_left_knows_islands_and_corners(touching, room):
    entry = FleetEntry(rules_of(2, 3, 1, 1, touching=touching, islands=((0, 2), (1, 2))), Random())
    entry.take("A1")
    assert ("such as B2," if room else "No place is left") in entry.question


def test_mines_that_a_fleet_file_lacks_are_laid_and_named():
    Path("fleet.txt").write_text("Ship0 A1 across")
    game = play(rule_file(rules_of(1, 3, 2, mines=1)), "--fleet", "fleet.txt").stdout
    assert "Your mine was laid at random, at C1." in game and "1|SS* ---" in game


def test_what_would_be_thrown_away_costs_no_turn():
    refused = {
        "A3": "A3 is an island",
        "bomb D4": "D4 is an island",
        "torpedo 3": "An island at the left edge blocks row 3",
        "torpedo 11": "There is no row 11: the rows run from 1 to 4.",
        "bomb": "Say where to aim the bomb",
        "bomb a1 b1": "aimed at one cell, not 2",
        "reach /Torpedo D4": "row 4 would shoot up to 3 untried cells: A4 B4 C4.",
    }
    game = play(rule_file(ARMED), typed=["r", *refused]).stdout
    assert [why for why in refused.values() if why not in game] == []
    assert "They" not in game
    sea = picture_of(view(fire(armed_battle(), "bomb D1"), 0)).enemy
    with pytest.raises(Refusal, match="Every cell in reach of the radar at D1 has been shot"):
        arming.checked_aim(sea, "radar", (0, 3), Naming(ARMED))


def test_a_guess_at_an_island_is_replaced_where_repeats_are_wasted():
    rules = rules_of(1, 3, 1, islands=((0, 0), (0, 1)), repeats="wasted")
    assert "shot at.\nYou guessed 1 C\n" in play(rule_file(rules), typed=["r", "A1"]).stdout


def test_a_smaller_grid_drops_the_islands_outside_it():
    assert "3|^-- ^--\n" in play(rule_file(ARMED), "--size", 3).stdout


def test_only_a_weapon_with_a_place_is_not_chat():
    calls = [
        "bomb C3",
        "/BOMB c3",
        "Torpedo 2",
        "radar: 3c",
        "bomb C33",
        "torpedo 11",
        "ｂｏｍｂ　ｃ３",
        "/bomb it",
    ]
    chat = ["bomb away!", "bomb!", "nice bomb C3", "bombs C3", "radar 2 slow", "bomb b4 you go"]
    assert [text for text in calls + chat if arming.call_in_message(ARMED, text)] == calls
    assert not arming.call_in_message(rules_of(4, 4, 2), "bomb C3")


def armed_battle():
    return battle(ARMED, "A1 C3", "A1 D3", mines=("B4", "C3"))


def test_weapons_and_backfires_are_told_by_the_right_speaker():
    game = fire(armed_battle(), "radar A1", "B4", "bomb B2")
    assert said(view(game, 0)) == [
        "North: radar at A1",
        "South: 2 unhit ship cells in that square",
        "South: B4",
        "North: mine",
        "Your mine backfires on South's B4",
        "South: miss",
        "North: bomb at B2",
        "South: hit at A1 B1, mine at C3, 5 misses. You sunk my Ship0!",
        "South's mine backfires on your C3",
        "North: hit. Your mine sunk my Ship1!",
    ]
    watched = picture_of(view(game, None))
    assert drawn(watched)[1:] == ["1|---- HHX-", "2|---- XXX-", "3|^-H- ^X@-", "4|-@-^ -X-^"]
    assert arming.weapons_left(watched.enemy) == "bomb 1, torpedo 1"


def test_a_win_by_backfire_says_so():
    game = fire(armed_battle(), "D1", "torpedo A1", "D2", "B1", "C3")
    assert [narration.ending(view(game, seat)) for seat in (0, 1, None)] == [
        "You lost. South's mine sunk your last ship.",
        "You won! Your mine sunk North's last ship.",
        "South won: a mine's backfire sunk North's last ship.",
    ]
    assert drawn(picture_of(view(game, 1)))[4] == "4|---^ -*-^"


def test_the_radar_s_marks_follow_the_hits():
    game = fire(armed_battle(), "radar A1", "D1", "A1", "D2")
    picture = picture_of(view(game, 0))
    assert [line[7:9] for line in drawn(picture)[1:3]] == ["H?", "??"]
    assert "1 round A1" in boards.radar_readings(picture.enemy, Naming(ARMED))[0]
    assert [line[7:9] for line in drawn(picture_of(view(fire(game, "B1"), 0)))[1:3]] == ["HH", ".."]


def test_a_weapon_that_reaches_only_clear_water_is_known_to_be_in_vain():
    sea = picture_of(view(fire(armed_battle(), "radar B4"), 0)).enemy
    assert [arming.is_in_vain(sea, "bomb", aim) for aim in ((3, 0), (3, 2))] == [True, False]


def test_the_surprising_rules_are_told_once_as_they_come_up():
    Path("fleet.txt").write_text("Ship0 A1 across\nMines C1")
    rules = rules_of(1, 3, 2, mines=1, announce="never")
    game = play(rule_file(rules), "--fleet", "fleet.txt", typed=["B1", "A1", "C1"]).stdout
    assert game.count("A sinking is answered only with hit") == 1
    assert "You Hit\nA sinking is answered only with hit" in game


def test_a_hint_names_a_weapon_as_it_is_typed():
    rules = rules_of(3, 3, 2, weapons=Weapons(bomb=1))
    assert "Hint: try bomb B2 (100%" in play(rule_file(rules), typed=["r", "hint"]).stdout


def test_clear_water_follows_a_wreck_s_sides_only():
    rules = rules_of(3, 4, "XX/X.", 1, touching="corners", islands=((2, 0),))
    game = fire(battle(rules, *["A1+B1+A2 D3"] * 2), "A1", "D1", "B1", "D2", "A2")
    sea = picture_of(view(game, 0)).enemy
    assert Naming(rules).cells(filter(sea.is_clear, cells(rules))) == "C1 B2"


@pytest.mark.parametrize("seat", [0, None])
def test_a_silent_sinking_looks_like_any_hit(seat):
    rules = rules_of(4, 4, 2, 1, announce="never", touching=False)

    def shown(south):
        seen = view(fire(battle(rules, "A1 D4", south), "A1"), seat)
        picture = picture_of(seen)
        squares = [square(picture, picture.enemy, cell) for cell in cells(rules)]
        lists = [*narration.ship_lists(seen, picture), *roster(picture.enemy, 18, 10)]
        return said(seen), drawn(picture), squares, lists

    assert shown("A1 D4") == shown("C4 A1")
    assert "1 of 3 cells hit" in str(shown("A1 D4"))
    own = picture_of(view(fire(battle(rules, "A1 D4", "C4 A1"), "A1"), 1)).own
    assert own.afloat.total() == 1


@pytest.mark.parametrize(
    ("keys", "heading"),
    [
        ({"columns": 3}, ["  イロハ  イロハ"]),
        ({"columns": 10, "lettered": "rows"}, ["   1 2 3 4 5 6 7 8 9 10  1 2"]),
        ({"columns": 11, "lettered": "rows"}, [" " * 21 + "1 1", "   1 2 3 4 5 6 7 8 9 0 1   1"]),
    ],
)
def test_labels_stand_over_their_cells(keys, heading):
    rules = replace(rules_of(2, 2, 1, letters=KANA), **keys)
    *lines, row, _ = drawn(Picture(rules, 0))
    assert [line[: len(start)] for line, start in zip(lines, heading, strict=True)] == heading
    second_board = [width_of(re.match(r"(.*\S  +)", line)[1]) for line in (lines[-1], row)]
    assert second_board[0] == second_board[1]


def test_a_wide_letter_never_gets_a_narrow_cell():
    assert best_sizing(rules_of(12, 12, 1), 64, 17).cell_width == 1
    assert best_sizing(rules_of(12, 12, 1, letters=KANA), 64, 17).cell_width == 2


@pytest.mark.slow
def test_an_encoding_without_the_letters_is_named(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "latin-1")
    game = seabattle("play", rule_file(rules_of(2, 2, 1, letters=KANA)), "--auto")
    assert game.returncode == 0 and "lacks the grid's letters" in game.stdout


@pytest.mark.slow
def test_a_piped_client_places_chats_and_uses_a_weapon(home):
    rules = rules_of(2, 3, ".X./X.X", mines=1, weapons=Weapons(radar=1))
    typed = "b1 a2 c2\nmines a1\nradar on!\n/reach radar a1\nRadar B1\n"
    with RunningServer(home / "games.sqlite") as server:
        options = ("--rules", rule_file(rules), "--opponent", "random", "--name", "Ann")
        game = seabattle("join", server.url, *options, typed=typed).stdout
    assert "Ann says: radar on!" in game and re.search(r"1\|[*@][SH]", game)
    assert "The radar at A1 would search" in game
    assert re.search(r"Ann: radar at B1\nRandom: \d unhit ship cells", game), game
