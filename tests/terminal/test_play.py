import re
import subprocess
from pathlib import Path

import pytest

from seabattle.core.errors import Refusal
from seabattle.core.levels import LEVELS
from seabattle.core.rules import Rules, Ship
from seabattle.files.presets import PRESETS, preset
from seabattle.files.record import parse_record
from seabattle.files.rule_file import format_rules
from seabattle.terminal.picture import ship_letters
from tests.support.console import play, seabattle
from tests.support.games import EVERY_COMBINATION, rules_of
from tests.support.server import SEABATTLE
from tests.support.terminal import Talk

ENDED = re.compile(r"(?m)^You (Won|Lost|won!|lost\.)$")


def rule_file(rules):
    Path("house.toml").write_text(format_rules(rules))
    return "house.toml"


def saved():
    return parse_record(Path("game.json").read_bytes(), "game.json")


@pytest.mark.parametrize("name", PRESETS)
@pytest.mark.slow
def test_a_copy_of_a_preset_plays_the_same_game(name):
    options = ("--auto", "--seed", 5, "--level", "random")
    game = play(name, *options).stdout
    assert ENDED.search(game)
    assert play(rule_file(preset(name)), *options).stdout == game


def test_another_seed_gives_another_game():
    assert play("fog", "--auto", "--seed", 1).stdout != play("fog", "--auto", "--seed", 2).stdout


def test_every_combination_of_keys_is_played_to_its_end_by_typing():
    for keys in EVERY_COMBINATION:
        rules = rules_of(3, 3, 2, 1, **keys)
        labels = range(rules.first_row, rules.first_row + 3)
        typed = ["r"] if rules.placement == "chosen" else ["n"] * (rules.repeats == "wasted")
        if rules.clues:
            typed += [number for row in labels for column in labels for number in (row, column)]
        else:
            typed += [f"{column}{row}" for row in labels for column in "ABC"]
        game = play(rule_file(rules), "--level", "random", "--seed", 1, typed=[*typed, "auto"])
        assert ENDED.search(game.stdout), game.stdout
        assert not re.search("is not|off the grid", game.stdout), game.stdout


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_plays_and_is_described(level):
    game = play("--size", 6, "--level", level.upper(), typed=["help", "auto"]).stdout
    assert f"against the {level} level" in game
    assert all(re.search(rf"(?m)^  {other} +\w.*\.$", game) for other in LEVELS)
    assert ENDED.search(game)


@pytest.mark.parametrize("typed", [["y"], ["n", "-1"], ["n", "-1 D"], ["n", "-1,4"], ["n", "ー１"]])
def test_retro_plays_on_at_random(typed):
    game = play("retro", "--seed", 3, typed=typed).stdout
    assert game.count("Pick a Position") == len(typed) - 1
    assert game.count("You guessed") - game.count("They guessed") == ("You Won" in game)
    assert "You already guessed" in game
    assert "They already guessed" in game
    assert ENDED.search(game)


@pytest.mark.parametrize(
    ("guess", "why"), [("10 A", "A10 is off the grid"), ("", '"" is not'), ("-12", '"-12" is not')]
)
def test_a_bad_guess_is_replaced_only_where_repeats_are_wasted(guess, why):
    game = play("retro", typed=["n", guess]).stdout
    assert re.search(rf"\n{why}.*\nYou guessed \d [A-J]\nYou (Hit|Miss)\n", game)
    assert game.count("Pick a Position") == 2
    game = play("--size", 9, typed=["r", guess]).stdout
    assert re.search(rf"\n{why}.*\nPick a Position\n", game)
    assert "guessed" not in game


def test_placing_by_typing():
    typed = ["a1", "J1 across", "Carrier A1 across", "b1 down", "a2 h", "undo", "j7-j10"]
    game = play(typed=[*typed, "C3 down", "h3 right", "a10 across"]).stdout
    assert "Say which way it lies" in game
    assert "overhangs the right edge" in game
    assert "The Battleship overlaps the Carrier at B1" in game
    assert game.split("Pick a Position")[0].endswith(
        "   ABCDEFGHIJ ABCDEFGHIJ\n"
        " 1|CCCCC----- ----------\n"
        " 2|---------- ----------\n"
        " 3|--R----SSS ----------\n"
        " 4|--R------- ----------\n"
        " 5|--R------- ----------\n"
        " 6|---------- ----------\n"
        " 7|---------B ----------\n"
        " 8|---------B ----------\n"
        " 9|---------B ----------\n"
        "10|DD-------B ----------\n"
    )


def test_a_long_ship_is_placed_by_numbers_under_clues():
    typed = [1, 3, "across", 1, 3, "up", 1, 3, "down"]
    game = play(rule_file(rules_of(3, 3, 2, clues=True)), typed=typed).stdout
    assert "from (1,3) it overhangs" in game
    assert '"up" is not across or down' in game
    assert "==============\n--O\n--O\n---\n" in game


def test_a_ship_with_no_place_left_is_named_and_undo_is_offered():
    stuck = "No place is left for your Ship1 (1 cell). Type undo to take a ship back"
    name = rule_file(rules_of(3, 3, 2, 1, touching=False))
    game = play(name, typed=["B2 down", "undo", "A1 B1", "C3"]).stdout
    assert game.count(stuck) == 1
    assert "Pick a Position" in game
    name = rule_file(rules_of(3, 3, 1, 1, touching=False, clues=True))
    game = play(name, typed=[2, 2, 1, "undo", 1, 1, 3, 3]).stdout
    assert game.count(stuck) == 2
    assert "==============\nO--\n---\n--O\n" in game


def test_a_later_ship_that_is_shut_out_is_named_at_once():
    game = play(rule_file(rules_of(2, 3, 2, 1, 3)), typed=["A1 down"]).stdout
    assert "No place is left for your Ship2 (3 cells)" in game


def test_an_attempt_at_a_shot_is_explained():
    game = play(typed=["r", "\u04101", "A1B2"]).stdout
    assert "This grid uses the Latin letters A to J" in game
    assert "This turn takes 1 shot, not 2." in game
    assert "guessed" not in game


def test_a_salvo_is_called_in_pieces_and_answered_together():
    typed = ["r", "a1, 2 a", "a1", "b1 b2 b3 b4", "b1", "b2;b3"]
    game = play("salvo", "--level", "random", typed=typed).stdout
    assert "a1\nThe salvo calls A1 twice.\nPick 3 more Positions\n" in game
    assert "This turn takes 5 shots, not 6." in game
    assert re.findall("You guessed (.*)", game) == ["1 A", "2 A", "1 B", "2 B", "3 B"]
    assert game.count("They guessed") >= 4


def test_a_hit_can_earn_another_shot_and_name_its_ship():
    rules = rules_of(1, 2, 2, shots="until-miss", announce="hit")
    game = play(rule_file(rules), typed=["r", "a1", "b1"]).stdout
    assert "You Hit\nYou struck their Ship0\n  AB AB\n1|SS H-\nPick a Position\n" in game
    assert game.endswith("You Hit\nYou sunk their Ship0\nYou Won\n  AB AB\n1|SS HH\n")


def test_a_hint_names_the_likeliest_cell_and_changes_nothing():
    name = rule_file(rules_of(1, 3, 2))
    hinted = play(name, "--seed", 1, typed=["r", "hint", "auto"]).stdout
    hint = "Pick a Position\nhint\nHint: try 1 B (100% to hit).\n"
    assert hint in hinted
    assert hinted.replace(hint, "") == play(name, "--seed", 1, typed=["r", "auto"]).stdout


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("retro", []),
        ("retro", ["n"]),
        ("classic", []),
        *(("fog", typed) for typed in ([], [1], ["r"], ["r", 1])),
    ],
)
def test_help_and_quit_work_at_every_prompt(name, typed):
    game = play(name, typed=[*typed, "Help", "QUIT"])
    assert "Sink the computer's fleet" in game.stdout
    assert "\n  ships " in game.stdout
    assert (game.stdout.splitlines()[-1], game.exit_code) == ("You left the game.", 0)
    game = play(name, typed=typed)
    assert game.stdout.endswith("\nThe input ended before the game did.\n")
    assert game.exit_code == 1


def test_size_and_ships():
    game = play("fog", "--size", 2, "--ships", 4, "--auto").stdout
    assert game.endswith("XX\nXX\n==============\n" + game[-15:-9] + "You won!\n")
    assert "  ABCDEFGHIJKL ABCDEFGHIJKL\n" in play("--size", "6X12").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("fog --size 3 --ships 10", "10 ships need 10 cells, and it has 9"),
        ("--size 27", "from 1 to 26, not 27"),
        ("--size big", "ROWSxCOLUMNS"),
        ("--ships 3", "ships are all alike"),
        ("retro --fleet raft.txt", "place the fleets at random"),
        ("--fleet raft.txt", "raft.txt, line 1"),
        ("--fleet none.txt", "none.txt can't be read"),
        ("clasic", 'Did you mean "classic"'),
        ("--save none/game.json", "can't be written"),
        ("pond.toml --save pond.toml", "would overwrite"),
    ],
)
def test_bad_arguments_are_refused_before_the_game(arguments, cause):
    with pytest.raises(Refusal, match=cause):
        play(*arguments.split())


def test_a_game_is_saved_however_it_ends():
    play("pond.toml", "--auto", "--save", "game.json")
    assert saved().outcome.reason == "sunk"
    play("--save", "game.json", typed=["r", "a1"])
    assert (saved().outcome.reason, len(saved().shots)) == ("resigned", 2)
    play("--save", "game.json", typed=["quit"])  # no battle, so the last record stays
    assert len(saved().shots) == 2


def test_save_replaces_the_very_file_that_it_names():
    Path("game.json").write_text("longer than any record " * 1000)
    play("pond.toml", "--auto", "--save", "game.json")
    assert saved().outcome.reason == "sunk"
    assert list(Path().glob("game*")) == [Path("game.json")]


def test_a_record_is_rescued_if_its_folder_goes_away(home):
    Path("games").mkdir()
    options = ("--fleet", "raft.txt", "--save", "games/1.json")
    with Talk("play", "pond.toml", *options, TMPDIR=str(home)) as game:
        game.expect("Pick a Position")
        Path("games").rmdir()
        game.type("auto")
        rescued = Path(game.expect(r"The record is in (\S+) instead")[1])
        assert game.finish() == 1
    assert parse_record(rescued.read_bytes(), "rescued").outcome.reason == "sunk"


def test_ships_get_distinct_letters_that_are_no_marks():
    assert "".join(ship_letters(preset("retro"))) == "CBKSD"
    odd = (Ship("Hulk", 1), Ship("Xebec", 1, "x"), Ship("船", 1), Ship("Tug", 1, "U"))
    for rules in (preset("armada"), Rules(ships=odd), Rules(ships=odd[:1] * 48)):
        letters = ship_letters(rules)
        assert len(set(letters)) == len(rules.ships)
        assert re.fullmatch("(?i)[a-gi-wyz]+", "".join(letters))


@pytest.mark.parametrize("terminal", [True, False])
@pytest.mark.parametrize(("typed", "prompt"), [([], r"\(y/n\)"), (["n"], "Pick a Position")])
def test_ctrl_c_ends_the_game_with_a_line(terminal, typed, prompt):
    with Talk("play", "retro", terminal=terminal) as game:
        game.type(*typed)
        game.expect(prompt)
        game.interrupt()
        assert game.finish() == 130
        assert game.output.rstrip().endswith("\nThe game was interrupted.")


@pytest.mark.parametrize(("environment", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_a_terminal_gets_colour_unless_it_is_declined(environment, coloured):
    with Talk("play", "pond.toml", "--auto", terminal=True, **environment) as game:
        assert game.finish() == 0
        assert ("\x1b[" in game.output) == coloured


def test_a_closed_pipe_ends_the_game_silently():
    command = [*SEABATTLE, "play", "retro", "--size", "26", "--auto"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as game:
        game.stdout.readline()
        game.stdout.close()
        assert (game.stderr.read(), game.wait()) == (b"", 1)


def test_noise_in_the_input_is_echoed_harmlessly():
    game = seabattle(
        "play", typed="\ufeffr\r\n\x1b[2J\x1b[0m\x1b[H\x1b[K\n" + "a" * 100_000 + "\nquit\n"
    )
    assert game.stdout.count("is not a position") == 2
    assert "\x1b" not in game.stdout
    assert game.returncode == 0
