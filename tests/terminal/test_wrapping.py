"""A terminal gets prose that fits it, and a pipe the lines as they are."""

import click
import pytest

from seabattle.terminal.wrapping import wrapped
from tests.support.console import play, seabattle
from tests.support.terminal import Talk

TYPED = ("help", "ships", "quit")


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Twenty columns fit..", ["Twenty columns fit.."]),
        ("Type help or quit at any prompt.", ["Type help or quit at", "any prompt."]),
        ("Enter the row to shoot at: ", ["Enter the row to", "shoot at: "]),
        ("  hint   say where to shoot", ["  hint   say where", "         to shoot"]),
        ("あいうえお かきくけこ さし", ["あいうえお", "かきくけこ さし"]),
        (
            "Open http://sea-battle.example/g/1 now",
            ["Open", "http://sea-battle.example/g/1", "now"],
        ),
        ("Run: seabattle play --two --resume", ["Run:", "seabattle play --two --resume"]),
        ("\nOne\n\nTwo\n", ["", "One", "", "Two", ""]),
    ],
)
def test_where_a_line_is_broken(text, lines):
    assert wrapped(text, 20).split("\n") == lines


def words_said(output):
    """A line that is typed before readline is ready is echoed twice, so those are left out."""
    return [word for word in output.split() if word not in TYPED]


def on_a_terminal(*arguments, columns):
    """The lines of a game in which the player asks for help, and leaves."""
    with Talk("play", *arguments, terminal=True, COLUMNS=str(columns)) as game:
        for line in TYPED:
            game.expect(r"random\s+fleet\r\n|\(y/n\)\r\n|of\s4:\s")
            game.type(line)
        assert game.finish() == 0
    return click.unstyle(game.output).splitlines()


@pytest.mark.parametrize("columns", [50, 80])
@pytest.mark.parametrize("name", ["classic", "retro", "fog"])
@pytest.mark.slow
def test_a_terminal_gets_the_words_of_a_pipe_in_lines_that_fit(name, columns):
    lines = on_a_terminal(name, columns=columns)
    assert max(map(len, lines)) < columns
    assert words_said(" ".join(lines)) == words_said(play(name, typed=[*TYPED]).stdout)


@pytest.mark.slow
def test_a_board_is_not_wrapped():
    lines = on_a_terminal("--size", 26, columns=50)
    assert f"26|{'-' * 26} {'-' * 26}" in lines


@pytest.mark.slow
def test_a_pipe_is_not_wrapped(monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    assert seabattle("play", "fog", typed="quit\n").stdout.splitlines()[0] == (
        "fog: 4 ships on an 8x8 grid, against the random level. Type help or quit at any prompt."
    )
