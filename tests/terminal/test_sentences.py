"""What the terminal says of a game is true, whoever reads it and whenever they come."""

import re

import pytest
from msgspec.structs import replace

from seabattle.core import events as ev
from seabattle.core.game import evolve
from seabattle.core.viewing import view
from seabattle.files.presets import preset
from seabattle.review.work import review
from seabattle.terminal import narration
from seabattle.terminal.log_lines import told
from seabattle.terminal.review import print_review
from seabattle.terminal.wording import advice
from tests.support.games import rules_of
from tests.support.records import across, recorded, scripted, seated

CLASSIC = preset("classic")
FLEETS = [across(4, 5, 6, 7, 8)] * 2


@pytest.mark.parametrize(
    ("reason", "seat", "words"),
    [
        ("abandoned", 1, "You lost. You were away too long."),
        ("time", 1, "You lost. You ran out of time."),
        ("time", None, "North won: South ran out of time."),
    ],
)
def test_an_ending_gives_its_reason(reason, seat, words):
    game = evolve(seated(CLASSIC, FLEETS), ev.Ended(0, reason))
    assert narration.ending(view(game, seat)) == words


@pytest.mark.parametrize("seat", [0, 1, None])
def test_a_game_that_was_called_off_has_no_winner_and_no_limit(seat):
    game = evolve(seated(CLASSIC, [None, None]), ev.Ended(None, "abandoned"))
    words = "The game was called off, and nobody won. It was waiting for a player."
    assert narration.ending(view(game, seat)) == words


def test_time_that_ran_out_while_placing_is_said_to():
    game = evolve(seated(CLASSIC, [FLEETS[0], None]), ev.Ended(0, "time"))
    assert narration.ending(view(game, 1)) == "You lost. You ran out of time to place a fleet."


def test_edited_rules_do_not_pass_for_the_preset():
    seen = replace(view(seated(CLASSIC, FLEETS), 0), edited=True)
    assert next(narration.opening(seen, followed=False)).startswith("classic (edited), on a")


def test_a_sinking_has_its_speaker_and_good_news_is_unlike_bad():
    game = scripted(CLASSIC, FLEETS, ["A9", "A1", "B9"])
    answers = [list(told(v := view(game, seat), v.log[-1:]))[-1] for seat in (0, 1)]
    assert {(line.who, line.text) for line in answers} == {("South", "hit. You sunk my Destroyer!")}
    assert [line.kind for line in answers] == ["strike", "hit"]


def test_a_rematch_that_is_under_way_is_not_said_to_begin():
    later = replace(view(scripted(CLASSIC, FLEETS, ["A9"]), 0), previous="K7M2Q9XD")
    first, rules = narration.opening(later, followed=False)
    assert (first, rules[:7]) == ("This game is a rematch.", "classic")


def test_only_a_certainty_is_all_or_nothing(capsys):
    hint = advice([(0, 0)] * 4, [0.998, 1.0, 0.002, 0.0], lambda cell: "A1")
    assert [part.split("(")[1].split()[0] for part in hint.split(",")] == [
        ">99%",
        "100%",
        "<1%",
        "0%",
    ]
    graded = review(recorded(scripted(CLASSIC, FLEETS, ["A9"])), hunts=0)
    grades = dict.fromkeys(graded.sides[0].grades, 0) | {"best": 299, "blunder": 1}
    sides = tuple(replace(side, sound=299, grades=grades) for side in graded.sides)
    print_review(replace(graded, sides=sides), every_shot=False)
    assert "299 of 300 (>99%)" in capsys.readouterr().out


def test_a_grid_has_the_article_that_its_size_is_read_with():
    openings = [
        next(narration.opening(view(seated(rules_of(rows, 8, 1), [None, None]), 0), False))
        for rows in range(2, 27)
    ]
    said = [re.search(r"on (an?) (\d+)x8 grid", opening).groups() for opening in openings]
    assert [rows for article, rows in said if article == "an"] == ["8", "11", "18"]
