"""Shots lost, the verdict, the lessons and their exercises."""

from math import dist, fsum
from random import Random
from statistics import fmean

import pytest
from msgspec.structs import replace

from seabattle.computer.player import hint, shooter
from seabattle.core.commands import Fire
from seabattle.core.dealing import random_fleet
from seabattle.core.grid import cells, cells_in
from seabattle.core.knowledge import knowledge_of
from seabattle.core.levels import LEVELS
from seabattle.core.places import Placement
from seabattle.files.presets import PRESETS, preset
from seabattle.files.record import record_of
from seabattle.review.levels import marks
from seabattle.review.replay import Replay
from seabattle.review.report import SOUND
from seabattle.review.summary import verdict_of
from seabattle.review.work import Grading
from seabattle.table.solo import Solo
from tests.review.support import FLEET, finished, graded, mirrored
from tests.support.games import cells_named
from tests.support.records import across, at_level, played, scripted

CLASSIC = preset("classic")


def searcher(view, rng):
    """Searches at random, and follows up its hits."""
    known = knowledge_of(view.rules, view.moves_by(view.you))
    if known.wounds:
        return shooter("captain", rng)(view)
    return Fire(view.turn.number, (rng.choice(list(cells_in(known.untried))),))


def by_hints(view, rng):
    advice = hint(view, rng)
    return Fire(view.turn.number, advice.cells, advice.weapon)


def alone(rules, player, seed):
    rng = Random(seed)
    game = Solo(rules, random_fleet(rules, rng))
    while not game.over:
        game.send(player(game.view(), rng))
    return record_of(game.view())


@pytest.mark.parametrize("name", PRESETS)
@pytest.mark.slow
def test_the_hints_advice_is_sound_and_teaches_no_lesson(name):
    review = graded(played(preset(name), players=[by_hints] * 2, turns=110))
    assert {shot.grade for shot in review.shots} <= {*SOUND, None}
    assert [side.lessons for side in review.sides] == [[], []]
    assert max(side.lost for side in review.sides) < 1


@pytest.mark.parametrize(("name", "seed"), [("classic", 61), ("russian", 34), ("russian", 35)])
@pytest.mark.slow
def test_the_hint_leaves_out_the_gambles_that_admiral_takes(name, seed):
    def grades(player):
        review = graded(played(preset(name), seed, players=[player] * 2))
        return {shot.grade for shot in review.shots}

    assert "inaccuracy" in grades(at_level("admiral"))
    assert grades(by_hints) <= set(SOUND)


@pytest.mark.slow
def test_on_a_large_grid_leaving_a_wounded_ship_loses_little_but_is_not_sound():
    rules, left = preset("armada"), []
    fleet = (Placement((9, 7), False), *across(*range(0, 20, 2)))
    for cell in ["E5", "F5", "G5", "F6"]:
        game = scripted(rules, [fleet, fleet], ["J10", "T20", cell])
        left.append(graded(game).shots[2])
    assert min(shot.lost for shot in left) < 0.03
    assert {shot.reason_code for shot in left} == {"left_wounded"}


@pytest.mark.parametrize("player", [at_level("random"), at_level("sailor"), searcher])
@pytest.mark.slow
def test_shots_lost_are_the_extra_shots_taken(player):
    """On `junior`, 40 games give the figure to about half a shot."""
    rules, errors = preset("junior"), []
    for seed in range(40):
        shots = finished(Replay(alone(rules, player, seed))).shots
        errors.append(len(shots) - fsum(shot.lost for shot in shots) - 18.2)  # admiral's mean
    assert fmean(errors) == pytest.approx(0, abs=1.5)


@pytest.mark.slow
def test_a_random_searcher_is_told_to_search_on_a_pattern():
    review = graded(played(CLASSIC, 3, players=[searcher, at_level("admiral")]))
    side, first = review.sides[0], review.sides[0].lessons[0]
    assert (first.topic, first.habit, first.title) == ("search", "pattern", "Search on a pattern")
    assert side.sound < 0.7 * side.shots
    costs = [lesson.lost for lesson in side.lessons]
    assert costs == sorted(costs, reverse=True)
    assert sum(costs) <= side.lost + 0.02
    assert side.lost == pytest.approx(fsum(s.lost for s in review.shots if s.seat == 0), abs=0.01)
    examples = [review.shots[index] for lesson in side.lessons for index in lesson.shots]
    assert all(shot.seat == 0 and shot.grade not in SOUND for shot in examples)
    assert review.shots[first.shots[0]].better_cell in first.pattern
    assert review.shots[first.shots[0]].cell not in first.pattern


@pytest.mark.parametrize(
    ("keys", "shots", "topic", "habit"),
    [
        ({}, "E6 F7 D4 F4 A1 J1 J2 I1 J10 E7 F6", "search", "pattern"),
        ({}, "A1 J10 C1 B2 A3 I1 J2 B10 H10 D2 E1 G1", "search", "open_water"),
        ({}, "D5 E5 A1 J1 B2", "follow-up", "finish"),
        ({}, "D5 E5 E4", "follow-up", "direction"),
        ({"touching": False}, "I7 J7 H6 I6 J6", "impossible", "apart"),
        ({"repeats": "wasted"}, "E6 E6 E6", "repeat", "repeat"),
    ],
)
def test_the_first_lesson_names_the_habit(keys, shots, topic, habit):
    lesson = mirrored(replace(CLASSIC, **keys), FLEET, shots.split()).sides[0].lessons[0]
    assert (lesson.topic, lesson.habit) == (topic, habit)


@pytest.mark.slow
def test_a_search_that_should_have_gone_to_the_rim_is_not_sent_to_open_water():
    rules = preset("russian")
    review = graded(played(rules, players=[at_level("sailor")] * 2))
    (lesson,) = (lesson for lesson in review.sides[1].lessons if lesson.topic == "search")
    assert lesson.habit == "edges"
    assert all({0, 9} & set(review.shots[index].better_cell) for index in lesson.shots)


def test_of_four_topics_the_cheapest_is_left_out():
    shots = "B1 A2 A1 A1 A1 J2 I1 J1 F1 F2 F3 G1 G2 D5 E5 E4"
    side = mirrored(replace(CLASSIC, repeats="wasted"), FLEET, shots.split()).sides[0]
    assert {lesson.topic for lesson in side.lessons} == {"search", "impossible", "repeat"}
    assert [lesson.lost for lesson in side.lessons if lesson.topic != "search"] == [2, 2]
    assert mirrored(CLASSIC, FLEET, shots.split()[5:]).shots[-1].reason_code == "wrong_way"


def test_a_pattern_catches_every_ship_that_is_left():
    lesson = mirrored(CLASSIC, FLEET, ["I7", "J7", "E2", "F3", "A1", "B1"]).sides[0].lessons[0]
    shot = {*lesson.pattern, *cells_named(CLASSIC, "I7 J7 E2 F3 A1 B1")}
    assert len(lesson.pattern) <= 34
    for row, column in cells(CLASSIC):
        for down in (False, True):
            if (row if down else column) <= 7:
                assert shot & set(Placement((row, column), down).cells(3))


@pytest.mark.parametrize("name", ["classic", "fog", "russian"])
@pytest.mark.slow
def test_an_exercise_grades_the_games_own_shot_as_the_review_did(name):
    rules = preset(name)
    review = graded(played(rules, turns=30))
    examples = [i for side in review.sides for lesson in side.lessons for i in lesson.shots]
    assert [exercise.shot for exercise in review.exercises] == examples != []
    for exercise in review.exercises:
        shot = review.shots[exercise.shot]
        own, better = (cells(rules).index(cell) for cell in (shot.cell, shot.better_cell))
        assert exercise.lost[own] == pytest.approx(shot.lost, abs=0.006)
        assert exercise.answers[exercise.answer[own]].reason == shot.reason
        assert exercise.answers[exercise.answer[better]].grade in SOUND


def test_an_exercise_owes_nothing_to_where_the_ships_were():
    fleets = (FLEET, across(4, 5, 6, 7, 8))
    one, other = (mirrored(CLASSIC, fleet, ["A1", "B1"]).exercises for fleet in fleets)
    assert one == other != []


@pytest.mark.parametrize("name", ["classic", "salvo", "arsenal"])
@pytest.mark.slow
def test_the_verdict_splits_the_margin_into_skill_and_luck(name):
    review = graded(played(preset(name), players=[at_level("random"), at_level("admiral")]))
    loser, winner = (side.verdict for side in review.sides)
    assert (review.winner, winner.skill > 5) == (1, True)
    assert winner.margin == winner.skill + winner.luck == -loser.margin
    assert winner.skill == -loser.skill == round(review.sides[0].lost) - round(review.sides[1].lost)
    unhit = sum(ship.length for ship in review.rules.ships) - review.sides[0].hits
    assert winner.margin >= (unhit if name != "arsenal" else 1)


@pytest.mark.parametrize(
    ("margin", "lost", "theirs", "cause"),
    [(5, 2, 9, "skill"), (5, 9, 2, "luck"), (-6, 5, 2, "both"), (-6, 2, 2, "luck")],
)
def test_what_decided_a_game(margin, lost, theirs, cause):
    side = mirrored(CLASSIC, FLEET, ["E5"]).sides[0]
    assert verdict_of(margin, replace(side, lost=lost), replace(side, lost=theirs)).cause == cause


def test_one_who_never_finishes_a_ship_is_not_told_that_luck_decided():
    side = mirrored(CLASSIC, FLEET, ["D5", "A1", "J1", "A10", "J10", "A2", "J2", "B1", "I1"]).sides[
        0
    ]
    assert side.lessons[0].habit == "finish"
    assert verdict_of(-2, side, side).cause == "both"


@pytest.mark.parametrize(("name", "level"), [("classic", "sailor"), ("salvo", "sailor")])
@pytest.mark.slow
def test_a_wrong_way_is_told_only_of_a_likelier_way_from_the_same_hit(name, level):
    rules = preset(name)
    games = (graded(played(rules, seed, players=[at_level(level)] * 2)) for seed in range(3))
    wrong = [shot for game in games for shot in game.shots if shot.reason_code == "wrong_way"]
    assert wrong
    for shot in wrong:
        (hit,) = cells_named(rules, shot.reason_values["hit"])
        assert shot.reason_values["better_chance"] > shot.chance
        assert dist(hit, shot.better_cell) <= min(3, dist(shot.cell, shot.better_cell))


def test_a_resigned_game_has_no_margin_to_explain():
    assert [side.verdict for side in mirrored(CLASSIC, FLEET, ["A1"]).sides] == [None, None]


def test_a_game_alone_is_set_against_par():
    review = finished(Grading(alone(preset("junior"), at_level("random"), 1), par=18)).review()
    side = review.sides[0]
    assert (side.verdict.margin, side.verdict.skill) == (18 - side.shots, -round(side.lost))
    assert (review.par, review.sides[1].verdict) == (18, None)


def test_hiding_is_spoken_of_only_when_one_ship_gave_another_away():
    def tips(*shots):
        game = scripted(CLASSIC, [FLEET, across(0, 1, 4, 6, 8)], [s for s in shots for _ in "ab"])
        return [side.hiding_tip for side in graded(game).sides]

    apart, touching = tips("A1", "A2")
    assert apart is None
    assert touching.text.startswith("Your Battleship touched your Carrier")
    assert tips("A1", "D2") == [None, None]
    assert tips("A1", "B1", "C1", "D1", "E1", "A2") == [None, None]


@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_has_the_levels_marks(name):
    found = marks(preset(name))
    assert set(found) == set(LEVELS)
    assert found["admiral"] < 1 < found["captain"] < found["random"]
    assert marks(replace(preset(name), rows=11)) == {}
