import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from seabattle.core.grid import bit, cells, surroundings
from seabattle.core.places import Placement
from seabattle.core.rules import Rules, Ship
from seabattle.core.sea import answer, new_sea
from seabattle.core.view import Radar, Shot
from seabattle.files.presets import preset
from seabattle.review.report import percent
from tests.review.support import FLEET, graded, mirrored
from tests.support.games import (
    any_format_2_keys,
    any_keys,
    every_fleet,
    fleet_of,
    rules_of,
)
from tests.support.records import across, played

CLASSIC = preset("classic")
ALL_BUT_THE_CARRIER = "A7 B7 C7 D7 A9 B9 C9 H9 I9 J9 I7 J7"


def last_shot(rules, fleet, shots):
    return mirrored(rules, fleet, shots.split()).shots[-1]


def would_answer(rules, sea, tried, move):
    """Every fleet leaves as many cells for mines, so one says only that no ship is there."""
    if isinstance(move, Radar):
        return (surroundings(bit(move.cell)) & sea.occupied & ~tried).bit_count() == move.count
    if not isinstance(move, Shot):
        return True
    given = answer(rules, sea, tried, move.turn, move.seat, move.cell)
    if move.result == "mine":
        return given.result == "miss"
    return (given.result, given.ship, given.clue) == (move.result, move.ship, move.clue)


@settings(max_examples=30)
@given(
    st.sampled_from(
        [
            (Ship("Cruiser", 3), Ship("Tug", 2)),
            (Ship("Tug", 2),) * 2,
            (Ship("Buoy", 1),) * 2,
            (Ship("Hook", 3, shape=("XX", "X.")), Ship("Buoy", 1)),
            (Ship("Skiff", 2, shape=("X.", ".X")), Ship("Buoy", 1)),
        ]
    ),
    any_keys | any_format_2_keys,
    st.integers(0, 1000),
)
def test_chances_are_the_share_of_the_fleets_that_would_have_answered_the_same(ships, keys, seed):
    rules = Rules(rows=3, columns=4, ships=ships, **keys)
    game = played(rules, seed)
    seas = [[new_sea(rules, fleet, "") for fleet in every_fleet(rules)]] * 2
    tried, charts = [0, 0], {}
    for index, (move, shot) in enumerate(zip(game.shots.since(0), graded(game).shots, strict=True)):
        seat, possible = move.seat, seas[move.seat]
        # The rest of a salvo is called with no more knowledge.
        key = (move.turn, index if shot.weapon or shot.backfire else None)
        if key not in charts:
            unhit = [sea.occupied & ~tried[seat] for sea in possible]
            charts[key] = {
                cell: sum(bool(bit(cell) & mask) for mask in unhit) / len(unhit)
                for cell in cells(rules)
            }
        chances = charts[key]
        assert shot.exact
        assert shot.chance == pytest.approx(chances[shot.cell] if shot.fired else 0)
        assert shot.best_chance == pytest.approx(max(chances.values()))
        assert chances[shot.best_cell] == pytest.approx(shot.best_chance)
        seas[seat] = [sea for sea in possible if would_answer(rules, sea, tried[seat], move)]
        tried[seat] |= bit(move.cell) if shot.fired else 0


def test_a_grade_owes_nothing_to_how_the_shot_turned_out():
    hit, miss = (last_shot(CLASSIC, fleet, "E5") for fleet in (FLEET, across(0, 1, 2, 3, 5)))
    assert (hit.result, miss.result) == ("hit", "miss")
    assert replace(hit, result="miss") == miss
    assert miss.grade == "best"
    assert miss.chance == pytest.approx(0.214, abs=0.003)


@pytest.mark.parametrize(
    ("shots", "grade", "reason"),
    [
        ("E1", "best", "Not the likeliest cell, but as good for the search as a whole."),
        ("B1", "good", "A sound searching shot."),
        ("A1", "inaccuracy", "A thin chance. E5 offered 21%."),
        ("E6 E7", "inaccuracy", "next to the miss at E6. Every ship left had 2 cells or more"),
        ("B1 A2 A1", "blunder", "The shortest ship left was the 2-cell Destroyer, and it can't"),
        (f"{ALL_BUT_THE_CARRIER} D1 A4 A1", "blunder", "Only the 5-cell Carrier was left, and it"),
        (f"{ALL_BUT_THE_CARRIER} D5 H2", "blunder", "Every ship left had been hit already"),
        ("D5 H2", "inaccuracy", "A wounded ship was waiting at D5. "),
        ("D5 H2 G8", "inaccuracy", "A wounded ship was waiting at D5. "),
        ("D5 E5 H2 G8", "inaccuracy", "A wounded ship was waiting at "),
        ("D5 C5", "best", "A sound follow-up."),
        ("D5 E5 E4", "inaccuracy", "hit at E5 was less likely to lie that way. "),
        ("I7 J7 E5", "good", "A sound searching shot."),
    ],
)
def test_grades_and_reasons(shots, grade, reason):
    shot = last_shot(CLASSIC, FLEET, shots)
    assert shot.grade == grade
    assert reason in shot.reason


def test_a_repeat_is_a_blunder_and_needs_no_new_chart():
    review = mirrored(replace(CLASSIC, repeats="wasted"), FLEET, ["A1"] * 20)
    shot = review.shots[-1]
    assert (shot.grade, shot.chance, shot.reason) == (
        "blunder",
        0,
        "That cell had been shot already.",
    )
    assert len(review.charts) == 4


def test_a_shot_beside_a_wreck_where_ships_may_not_touch():
    shot = last_shot(replace(CLASSIC, touching=False), FLEET, "I7 J7 H6")
    assert (shot.grade, shot.chance) == ("blunder", 0)
    assert "touched" in shot.reason


@pytest.mark.parametrize(
    ("touching", "shots", "code"),
    [
        (True, "C3 D4", "likeliest"),
        (True, "C3 G7", "left_wounded"),
        (True, "C3 D4 B4 B3", "best_search"),
        ("corners", "C3 D4 B4 B3", "would_touch"),
        ("corners", "C3 D4 B4 A3", "unlikely"),
        (False, "C3 D4 B4 A3", "would_touch"),
    ],
)
def test_a_seaplane_goes_on_at_a_corner(touching, shots, code):
    rules = rules_of(7, 7, ".X./X.X", ".X./X.X", touching=touching)
    shot = last_shot(rules, fleet_of(rules, "C3+B4+D4 F6+E7+G7"), shots)
    assert shot.reason_code == code


def test_with_no_sinkings_told_only_the_chances_say_that_a_ship_is_done():
    silent = replace(CLASSIC, announce="never")
    # The Destroyer is sunk, which the shooter can't know.
    shot = last_shot(silent, FLEET, "I7 J7 C2")
    assert (shot.grade, shot.reason_code) == ("inaccuracy", "left_hit")
    assert "I7 may still have been afloat. H7 offered" in shot.reason
    assert last_shot(silent, FLEET, "I7 J7 H7 I6 I8 J6 J8 I3").reason_code == "search"


@pytest.mark.parametrize(
    ("shots", "grade", "reason"),
    [
        ("A7 F7 C1 B0", "good", "A thin chance, but its clue was worth the shot."),
        ("A0 B0", "inaccuracy", "It could not hit, and its clue promised little."),
        ("A0 B1 A1", "blunder", "The clue at A0 showed that no ship was left in its row"),
    ],
)
def test_in_fog_a_shot_is_also_worth_its_clue(shots, grade, reason):
    fleet = tuple(Placement(cell, False) for cell in [(4, 4), (5, 5), (7, 6), (7, 7)])
    shot = last_shot(preset("fog"), fleet, shots)
    assert shot.grade == grade
    assert reason in shot.reason


def test_a_salvo_that_pursues_the_wounded_ship_may_search_with_its_other_shots():
    salvo, first = preset("salvo"), "D5 A1 J1 A10 J10"
    pursuing = mirrored(salvo, FLEET, [first, "E5 D4 G3 G7 F8"]).shots[-5:]
    assert {shot.grade for shot in pursuing} <= {"best", "good"}
    assert len({shot.chart for shot in pursuing}) == 1
    straying = mirrored(salvo, FLEET, [first, "H2 B2 G3 G7 F8"]).shots[-5:]
    assert all("wounded ship was waiting at D5" in shot.reason for shot in straying)


def test_the_worst_shots_come_gravest_first_and_name_each_error_once():
    review = mirrored(CLASSIC, FLEET, ["J1", "B1", "A2", "A1", "D5", "H2", "G3", "F2"])
    for seat, side in enumerate(review.sides):
        worst = [review.shots[index] for index in side.worst]
        assert [shot.grade for shot in worst] == ["blunder", "inaccuracy", "inaccuracy"]
        assert {shot.seat for shot in worst} == {seat}
        assert sum("wounded" in shot.reason for shot in review.shots[seat::2]) == 3


def test_luck_is_hits_against_the_chances_taken():
    review = mirrored(CLASSIC, across(0, 2, 4, 6, 8), ["A1", "A3", "A5", "A7"])
    side = review.sides[0]
    assert (side.shots, side.hits, side.luck) == (4, 4, "very lucky")
    assert side.expected_hits == pytest.approx(sum(shot.chance for shot in review.shots[::2]))
    misses = "E5 F6 G7 D6 E7 F8 G5 H6 C7 H8"
    unlucky = mirrored(CLASSIC, across(0, 1, 2, 3, 9), misses.split())
    assert unlucky.sides[0].luck == "unlucky"


def test_a_chart_keeps_zero_for_the_impossible():
    review = mirrored(CLASSIC, FLEET, ["B1", "A2", "E5"])
    chart = review.charts[review.shots[-1].chart]
    assert [index for index, chance in enumerate(chart) if chance == 0] == [0, 1, 10]
    assert sum(chart) == pytest.approx(17_000, rel=0.02)


def test_percentages_never_round_to_certainty():
    chances = [0, 0.001, 0.214, 0.999, 1]
    assert list(map(percent, chances)) == ["0%", "<1%", "21%", ">99%", "100%"]
