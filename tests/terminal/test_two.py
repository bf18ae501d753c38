"""`seabattle play --two`."""

import os
import re
import time
from pathlib import Path

import pytest

from seabattle.core.errors import Refusal
from seabattle.files.presets import PRESETS, preset
from seabattle.files.record import parse_record
from seabattle.terminal.shared_console import PAUSE
from tests.support.console import play
from tests.support.terminal import TINY_RULES, Talk

TWO = ("--two", "--names", "Ann", "Ben", "--seed", 1)
RESUME = ("--two", "--resume")
CLEAR = "\x1b[H\x1b[2J\x1b[3J"
PASS = ("", "")  # one Enter hides a fleet, and the next shows the other
PLACED = ("", "A1 across", *PASS, "B2 across")  # Ann's raft and Ben's, in the pond
RAFTS = {"Ann": r"1\|[RH]R", "Ben": r"2\|-[RH]R"}


@pytest.fixture
def pond():
    Path("pond.toml").write_text(TINY_RULES)
    return "pond.toml"


def screens(output):
    """Each hand-over's name, and what was shown from there to the next."""
    parts = re.split(r"Over to (\w+)\..*", output)
    return list(zip(parts[1::2], parts[2::2], strict=True))


def saved(name="game.json"):
    return parse_record(Path(name).read_bytes(), name)


def test_each_sees_the_others_shot_and_then_only_their_own_fleet(pond):
    game = play(pond, *TWO, typed=[*PLACED, *PASS, "B2", *PASS, "C1", *PASS, "C2"])
    battle, _, end = game.stdout.partition("You Won")
    shown = screens(battle)
    assert [name for name, _ in shown] == ["Ann", "Ben", "Ann", "Ben", "Ann"]
    for name, screen in shown:
        assert [owner for owner, raft in RAFTS.items() if re.search(raft, screen)] == [name]
    assert shown[3][1].lstrip().startswith("Ann guessed 2 B\nAnn Hit\nBen's turn.")
    assert "Ann wins. Games won: Ann 1, Ben 0." in end
    assert game.exit_code == 0


def test_the_quick_way_shows_no_fleet_and_hands_nothing_over(pond):
    game = play(pond, *TWO, "--quick", typed=[*PLACED, "", "B2", "ships", "A1", "C2", "n"])
    battle = game.stdout.partition("Ann's turn")[2].partition("You Won")[0]
    assert not re.search(r"\|.*R|Over to|Enter|guessed", battle)
    assert "1|H-- ---\n2|--- -H-" in battle
    assert "Ann wins" in game.stdout


def test_a_rematch_swaps_the_first_shot_and_gets_a_record_of_its_own(pond):
    first, second = ["", "B2", "A1", "C2"], ["", "A1", "B2", "B1"]
    typed = [*PLACED, *first, "what", "y", *PLACED, *second, "n"]
    game = play(pond, *TWO, "--quick", "--save", "game.json", typed=typed)
    assert "Ben wins. Games won: Ann 1, Ben 1." in game.stdout
    assert [saved(name).outcome.winner for name in ("game.json", "game-2.json")] == [0, 1]
    assert [(player.name, player.level) for player in saved().players] == [
        ("Ann", None),
        ("Ben", None),
    ]


@pytest.mark.parametrize(("more", "winner"), [(["resign"], 0), (["C1", *PASS, "resign"], 1)])
def test_whoever_has_the_screen_may_resign(pond, more, winner):
    typed = [*PLACED, *PASS, "A1", *PASS, *more]
    assert play(pond, *TWO, "--save", "game.json", typed=typed).exit_code == 0
    assert (saved().outcome.winner, saved().outcome.reason) == (winner, "resigned")


@pytest.mark.parametrize(("leaving", "status"), [(["quit"], 0), ([], 1)])
def test_a_game_that_is_left_resumes_behind_a_hand_over(pond, leaving, status):
    placing = play(pond, *TWO, typed=["", "A1 across", *leaving])
    assert (placing.exit_code, "--two --resume" in placing.stdout) == (status, True)
    play(*RESUME, typed=["", "B2 across", *PASS, "B2", *PASS, "C1", *leaving])
    play(pond, *TWO, typed=leaving)  # a game with nothing in it does not hide the other
    game = play(*RESUME, "--save", "game.json", typed=["", "C2"]).stdout
    ((name, screen),) = screens(game.partition("You Won")[0])
    assert [owner for owner, raft in RAFTS.items() if re.search(raft, screen)] == [name] == ["Ann"]
    assert re.findall(r"\w+ guessed .*", screen) == ["Ben guessed 1 C"]
    assert (saved().outcome.winner, len(saved().moves)) == (0, 3)
    with pytest.raises(Refusal, match="no unfinished game"):
        play(*RESUME)


def test_a_stored_game_of_format_1_resumes_in_the_quick_way_and_a_bad_one_is_named(home):
    (folder := home / "data" / "seabattle" / "console").mkdir(parents=True)
    sample = (Path(__file__).parent / "samples" / "two-players-format-1.json").read_text()
    for text, complaint in [
        (sample[:-9], "is damaged"),
        (sample.replace('"seat":1', '"seat":0'), "is damaged"),
        (sample.replace('"format":1', '"format":2', 1), "Upgrade Seabattle"),
    ]:
        (folder / "game.json").write_text(text)
        with pytest.raises(Refusal, match=complaint):
            play(*RESUME)
    (folder / "game.json").write_text(sample)
    game = play(*RESUME, typed=["A1", "C2"]).stdout
    assert not re.search(r"\|.*R|Over to", game.partition("You Won")[0])
    assert "Ann wins" in game


def test_a_game_goes_on_where_it_cannot_be_kept(pond, home):
    (home / "data").write_text("not a folder")
    assert "could not be kept" in play(pond, *TWO, typed=[*PLACED, *PASS, "quit"]).stdout


def test_leaving_while_placing_asks_nothing_of_the_other(pond):
    assert "Over to Ben" not in play(pond, *TWO, typed=["", "quit"]).stdout


@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_reaches_its_battle_with_no_word_of_a_computer(name):
    placing = ["r", *PASS, "r", *PASS] if preset(name).placement == "chosen" else []
    game = play(name, *TWO, typed=["", *placing, "help", "hint", "auto", "quit"]).stdout
    assert "Ann's turn" in game
    assert game.count("in a game between two people") == 2
    assert not re.search("computer|level|random game", game)


def test_in_retro_a_stray_enter_fires_nothing():
    game = play("retro", *TWO, typed=["", "", "-1", "A0", *PASS, "quit"]).stdout
    assert re.findall(r"\w+ guessed .*", game) == ["Ann guessed 0 A"]


def test_in_fog_the_others_shot_is_put_in_words_and_a_hidden_fleet_shows_its_shots():
    small, placed = (
        ("fog", "--size", 2, "--ships", 2, *TWO),
        ["", "0 0", "0 1", *PASS, "1 0", "1 1"],
    )
    game = play(*small, typed=[*placed, *PASS, "1 1", *PASS, "1 1", *PASS]).stdout
    assert "Ann shot at (1,1).\nAnn sunk your ship!\nBen's turn." in game
    assert "Ben shot at (1,1).\nBen missed.\nAnn's turn." in game
    battle = play(*small, "--quick", typed=[*placed, "", "1 1"]).stdout.partition("Ann's turn")[2]
    assert "=\n--\n-X\n" in battle
    assert "O" not in battle


def test_names_are_asked_for_until_they_will_do(pond):
    game = play(pond, "--two", typed=["x" * 99, "player 2", "", "Bo\x1bb"]).stdout
    assert "at most" in game
    assert 'Both players are called "Player 2"' in game
    assert "Over to player 2. Press Enter once Bob is looking away." in game


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("--two --level cadet", "--level does not go with --two"),
        ("--two --auto", "--auto does not go with --two"),
        ("--two --fleet mine.txt", "--fleet does not go with --two"),
        ("--resume", "--resume goes with --two"),
        ("fog --two --resume", "RULES does not go with --resume"),
        ("--quick", "--quick goes with --two"),
        ("--names Ann Ben", "--names goes with --two"),
        ("--two --names Ann ANN", "Both players"),
    ],
)
def test_options_that_make_no_sense_are_refused(options, complaint):
    with pytest.raises(Refusal, match=complaint):
        play(*options.split())


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_on_a_terminal_haste_opens_nothing_and_nothing_is_left_behind(pond):
    with Talk("play", pond, *TWO, terminal=True) as game:

        def after_a_pause(prompt, *lines):
            game.expect(prompt)
            time.sleep(PAUSE + 0.2)
            game.type(*lines)

        after_a_pause("Over to Ann", "", "A1 across")
        after_a_pause("hide your fleet", "", "", "r")
        game.expect(re.escape(CLEAR) + "(?s:.*)Over to Ben(?s:.*)too quick(?s:.*)Only Enter")
        assert "Place" not in game.output.rpartition(CLEAR)[2]
        after_a_pause("Over to Ben", "", "\x1b[A\x1b[A", "B2 across")  # the up arrow
        game.expect("Ben, press Enter")
        assert "A1 across\r" not in game.output.rpartition(CLEAR)[2]
        game.interrupt()
        assert game.finish() == 130
        assert game.output.rpartition(CLEAR)[2].strip().splitlines() == [
            "To go on with this game: seabattle play --two --resume",
            "The game was interrupted.",
        ]
