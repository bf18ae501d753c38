"""The ways to hide that `bench/adversary.py` finds, if `admiral` does not allow for them."""

from random import Random
from statistics import mean

import numpy as np
import pytest
from msgspec.structs import replace

from seabattle.computer.aiming.belief import belief_of
from seabattle.computer.inference.geometry import arrays_of
from seabattle.computer.levels import SKILLS
from seabattle.computer.opponent.experience import STRANGER
from seabattle.computer.opponent.habits import HARD_TO_FIND, biases, stranger_shares
from seabattle.computer.opponent.hiding import family_of, features
from seabattle.computer.opponent.learning import prior_among, prior_for
from seabattle.computer.player import shooter
from seabattle.computer.weights import WEIGHTS
from seabattle.core.dealing import random_fleet
from seabattle.core.fleet import masks_of
from seabattle.core.grid import cells_in
from seabattle.core.knowledge import knowledge_of
from seabattle.core.places import Placement
from seabattle.files.presets import PRESETS, preset
from seabattle.table.solo import shots_to_sink
from tests.support.positions import answers

CLASSIC = preset("classic")


def fleet(*starts):
    """A start is a row and a column, and a third item if the ship lies down."""
    return tuple(Placement(start[:2], len(start) > 2) for start in starts)


@pytest.mark.parametrize(
    "ships",
    [
        fleet((3, 2), (4, 3), (7, 2), (6, 5), (0, 0)),
        fleet((3, 2), (5, 3), (8, 0), (0, 6), (4, 4)),
    ],
    ids=["in a corner", "between two ships"],
)
@pytest.mark.slow
def test_the_shortest_ship_has_no_safe_place(ships):
    games = [shots_to_sink(CLASSIC, ships, shooter("admiral", Random(seed))) for seed in range(60)]
    assert mean(games) < 49


def chances_for_the_last(ships):
    """As `admiral` sees them, once the others are sunk without a miss."""
    sunk = cells_in(sum(masks_of(CLASSIC, ships)[:4]))
    known = knowledge_of(CLASSIC, answers(CLASSIC, ships, sunk))
    return belief_of(known, SKILLS["admiral"], STRANGER).by_cell.reshape(10, 10)


def test_four_ships_that_reach_the_rim_do_not_vouch_for_the_fifth():
    chances = chances_for_the_last(fleet((8, 0), (9, 1), (7, 6, "down"), (7, 7, "down"), (3, 3)))
    assert chances[3, 3] > 0.85 * chances[0, 4]


def test_a_gap_between_wrecks_is_as_suspect_as_open_water():
    chances = chances_for_the_last(fleet((3, 2), (5, 2), (8, 0), (0, 6), (4, 4)))
    # For a uniform fleet it would be a half.
    assert chances[4, 3] > 0.85 * chances[7, 7]


@pytest.mark.slow
def test_ships_of_one_cell_are_no_safer_in_the_middle_of_open_water():
    rules = preset("russian")
    packed = [(0, 0), (0, 5), (4, 0, "down"), (0, 9, "down"), (2, 0), (8, 0, "down")]
    ships = fleet(*packed, (4, 3), (4, 5), (6, 4), (6, 6))
    games = [shots_to_sink(rules, ships, shooter("admiral", Random(seed))) for seed in range(30)]
    assert mean(games) < 66.5


@pytest.mark.parametrize("name", PRESETS)
def test_wrecks_move_a_habits_weight_and_never_add_to_it(name):
    rules = preset(name)
    places, before = arrays_of(rules), prior_for(rules, STRANGER)
    wrecks = places.numbers(masks_of(rules, random_fleet(rules, Random(0))))[:2]
    after = prior_among(rules, STRANGER, tuple(wrecks.tolist()))
    totals = np.add.reduceat(after.biases, places.firsts[:-1])
    assert totals == pytest.approx(1, abs=1e-3)
    assert after.log_biases[wrecks] == pytest.approx(before.log_biases[wrecks], abs=1e-5)
    assert np.allclose(after.biases, before.biases, rtol=1e-3, atol=0) == rules.clues


def test_the_weights_have_a_number_for_each_bias_and_feature():
    places = arrays_of(CLASSIC)
    assert biases(CLASSIC, places, ()).shape[1] == stranger_shares().shape[1]
    assert list(WEIGHTS.habits.biases)[HARD_TO_FIND] == "hard to find"
    columns = features(places, np.array([0])).shape[1]
    assert {len(row) for table in WEIGHTS.hiding.values() for row in table} == {columns}


@pytest.mark.parametrize(
    ("keys", "family"),
    [
        ({}, "single"),
        ({"shots": "until-miss"}, "single"),
        ({"shots": 3}, "salvo"),
        ({"shots": "salvo", "touching": False}, "apart"),
    ],
)
def test_rules_take_the_weights_of_the_preset_most_like_them(keys, family):
    assert family_of(replace(CLASSIC, **keys)) == family
