import json

import pytest
from msgspec.structs import replace

from seabattle.core.rules import Weapons
from seabattle.core.wire import encode
from tests.review.support import graded
from tests.support.games import battle, cells_named, fire, rules_of
from tests.support.records import at_level, played

RULES = rules_of(8, 8, 4, 3, 2, weapons=Weapons(2, 2, 2), islands=((7, 0),))
FLEET = "D5 A2v G8"


def mirrored(turns, rules=RULES, fleet=FLEET):
    """Both sides make each of `turns`. The result is the review, and seat 0's last decision."""
    twice = [turn for turn in turns.split(", ") for _ in range(2)]
    review = graded(fire(battle(rules, fleet, fleet), *twice[:-1]))
    return review, [shot for shot in review.shots if shot.grade][-1]


@pytest.mark.parametrize(
    ("turns", "grades", "reason"),
    [
        ("bomb D4", "best good", "the bomb"),
        ("bomb H1", "inaccuracy", "Aimed there, it could reach only 4 cells. "),
        ("bomb E2, bomb F2", "mistake", "6 of its 9 cells had been tried already. "),
        ("bomb E2, bomb E2", "blunder", "Every cell in its reach had been tried already. "),
        ("radar E2, bomb F2", "mistake", "No ship could be on 6 of its 9 cells. "),
        ("radar E2, radar E2", "blunder", "No ship could be within its reach. "),
        ("torpedo C8", "blunder", "An island left it no room to run. Row "),
        ("radar E2, E2", "blunder", "The radar had shown that no other ship was there."),
        ("A2, A3, A4, D5, E5, F5, G5, radar G7, H1", "blunder", "all the ships left were"),
        ("radar E5, H1", "inaccuracy", "The radar had found a ship elsewhere. "),
        ("radar E5, G1, H1", "inaccuracy", "The radar had found a ship elsewhere. "),
    ],
)
def test_grades_and_reasons(turns, grades, reason):
    _, shot = mirrored(turns)
    assert shot.grade in grades.split()
    assert reason in shot.reason


def test_a_well_aimed_weapon_at_the_wrong_time():
    rules = rules_of(8, 8, 4, weapons=Weapons(radar=1))
    _, shot = mirrored("D5, E5, radar G5", rules, "D5")
    assert (shot.grade, shot.reason_code) == ("mistake", "follow_up_first")
    assert shot.better_cell == shot.best_cell
    _, shot = mirrored("radar D4", replace(rules, shots=8), "D5")
    assert (shot.grade, shot.reason_code) == ("mistake", "shot_instead")


def test_a_bomb_that_must_win_is_never_a_waste():
    rules = rules_of(1, 3, 3, weapons=Weapons(bomb=1), shots="until-miss")
    assert mirrored("bomb B1", rules, "A1")[1].reason_code == "sure_win"


def test_a_use_has_one_grade_whatever_it_hit():
    (review, hit), (_, miss) = (mirrored("bomb B2", fleet=f) for f in (FLEET, "D5 H1v G8"))
    assert (hit.grade, hit.use, hit.reason) == (miss.grade, miss.use, miss.reason)
    assert [shot.grade is not None for shot in review.shots] == [True] + [False] * 8
    assert hit.use.reach == [shot.cell for shot in review.shots]
    assert len(hit.use.better_reach) == 9
    assert hit.use.better_aim == hit.use.better_reach[4]
    side = review.sides[0]
    assert (side.shots, side.hits, sum(side.grades.values())) == (9, 2, 1)


def test_a_backfire_is_learnt_from_and_counts_as_luck_alone():
    rules = rules_of(6, 6, 3, mines=1, shots=2)
    game = battle(rules, "B3", "A6", mines=("F1", "C3"))
    review = graded(fire(game, "C3 E5", "F6 A1"))
    assert [shot.at for shot in review.shots] == ["C3", "C3", "E5", "F6", "A1"]
    mine, backfire, rest, astray, _ = review.shots
    assert (backfire.seat, backfire.result, backfire.grade) == (1, "hit", None)
    assert mine.chart == rest.chart
    assert astray.reason_code == "all_found"
    side = review.sides[1]
    assert (side.hits, sum(side.grades.values())) == (1, 2)
    assert side.expected_hits == pytest.approx(backfire.chance)
    assert review.mines == (cells_named(rules, "F1"), cells_named(rules, "C3"))


def test_only_the_loser_is_told_of_unused_weapons():
    winner, loser = graded(fire(battle(RULES, FLEET, FLEET), "A1", "bomb D4")).sides
    assert (winner.unused, winner.unused_note) == ({}, None)
    assert loser.unused == {"bomb": 1, "torpedo": 2, "radar": 2}
    assert "1 bomb, 2 torpedoes and 2 radar sweeps unused" in loser.unused_note


def test_a_review_of_older_rules_has_no_new_field():
    review = json.loads(encode(graded(played(rules_of(3, 3, 2)))))
    fields = {key for part in (review, *review["shots"], *review["sides"]) for key in part}
    assert not fields & {"mines", "weapon", "aim", "use", "backfire", "unused", "unused_note"}


def test_admirals_uses_are_sound():
    rules = replace(RULES, weapons=Weapons(1, 1, 1), mines=1)
    games = (played(rules, seed, players=[at_level("admiral")] * 2, turns=24) for seed in range(3))
    grades = [shot.grade for game in games for shot in graded(game).shots if shot.use]
    assert len(grades) >= 6
    assert set(grades) <= {"best", "good"}
