from itertools import product
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from seabattle.computer import chances as charting
from seabattle.computer.aiming.belief import belief_of
from seabattle.computer.aiming.information import information
from seabattle.computer.chances import hit_chances
from seabattle.computer.levels import SKILLS
from seabattle.computer.opponent.experience import STRANGER
from seabattle.core.dealing import random_fleet
from seabattle.core.grid import cells
from seabattle.core.knowledge import knowledge_of
from seabattle.core.places import Placement
from seabattle.files.presets import preset
from tests.support.positions import answers, blind_game, rules_with, true_charts

GRIDS = [(4, 4, 3, 2, 2), (3, 5, 2, 2, 1), (4, 4, 1, 1, 1), (1, 9, 3, 2, 1)]
KEYS = list(product([True, False], [False, True], ["sunk", "hit"]))


def ship_cells(rules, fleet):
    return {c for ship, at in zip(rules.ships, fleet, strict=True) for c in at.cells(ship.length)}


def assert_exact_throughout(rules, seed):
    _, shots = blind_game(rules, Random(seed))
    for taken, truth in enumerate(true_charts(rules, shots)):
        found = hit_chances(knowledge_of(rules, shots[:taken]))
        assert found.exact is True
        np.testing.assert_allclose(found.chances, truth, atol=1e-9)
        np.testing.assert_array_equal(found.chances == 0, truth == 0)


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize(("touching", "clues", "announce"), KEYS)
@pytest.mark.parametrize("names", [None, ["Boat"] * 3], ids=["own names", "one name"])
def test_small_grids_match_brute_force(grid, touching, clues, announce, names):
    rules = rules_with(*grid, names=names, touching=touching, clues=clues, announce=announce)
    assert_exact_throughout(rules, seed=sum(grid) + touching + 2 * clues)


@pytest.mark.parametrize(
    "keys",
    [
        {"repeats": "wasted"},
        {"shots": "salvo"},
        {"shots": "until-miss"},
        {"placement": "random"},
        {"first_row": 0},
    ],
    ids=str,
)
def test_the_other_keys_match_brute_force(keys):
    assert_exact_throughout(rules_with(4, 4, 3, 2, 2, **keys), seed=1)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("announce", ["sunk", "hit"])
def test_a_full_grid_of_touching_ships_matches_brute_force(seed, announce):
    names = ["Long", "Long", "Short", "Short", "Odd"]
    assert_exact_throughout(rules_with(3, 4, 3, 3, 2, 2, 2, names=names, announce=announce), seed)


@pytest.mark.parametrize(("touching", "clues", "announce"), KEYS)
@pytest.mark.parametrize("way", ["counted alone", "rough"])
@pytest.mark.slow
def test_an_estimate_is_flagged_and_never_rules_out_a_possible_cell(
    monkeypatch, way, touching, clues, announce
):
    monkeypatch.setattr(charting, "_SMALL_GRID_BUDGET", 0)
    if way == "rough":
        monkeypatch.setattr("seabattle.computer.inference.partial_fleets._MOST_OPTIONS", 0)
    rules = rules_with(5, 5, 3, 2, 2, touching=touching, clues=clues, announce=announce)
    _, shots = blind_game(rules, Random(4))
    errors = []
    for taken, truth in enumerate(true_charts(rules, shots)):
        found = hit_chances(knowledge_of(rules, shots[:taken]))
        assert (found.chances[truth > 0] > 0).all()
        assert found.chances.max() <= 1
        if found.exact:
            np.testing.assert_allclose(found.chances, truth, atol=1e-9)
        else:
            errors.append(np.abs(found.chances - truth).mean())
    assert errors
    assert np.mean(errors) < 0.08


def test_fog_is_exact_from_the_first_shot():
    rules = preset("fog")
    _, shots = blind_game(rules, Random(2))
    np.testing.assert_allclose(hit_chances(knowledge_of(rules, [])).chances, 4 / 64, atol=1e-9)
    for taken in range(8):
        found = hit_chances(knowledge_of(rules, shots[:taken]))
        afloat = 4 - sum(shot.result == "sunk" for shot in shots[:taken])
        assert found.exact
        assert found.chances.sum() == pytest.approx(afloat)


def test_a_clue_is_shared_out_over_its_row_and_column():
    rules = preset("fog")
    fleet = tuple(Placement(cell, False) for cell in [(0, 3), (2, 2), (4, 4), (6, 6)])
    chances = hit_chances(knowledge_of(rules, answers(rules, fleet, [(0, 0)]))).chances
    np.testing.assert_allclose(chances[0, 1:], 1 / 14, atol=1e-9)
    np.testing.assert_allclose(chances[1:, 1:], 3 / 49, atol=1e-9)


@pytest.mark.slow
def test_the_classic_estimate_is_close_to_a_count_of_random_fleets():
    rules, rng = preset("classic"), Random(0)
    empty, after_hit = np.zeros((10, 10)), np.zeros((10, 10))
    for _ in range(40_000):
        occupied = ship_cells(rules, random_fleet(rules, rng))
        rows, columns = zip(*occupied, strict=True)
        empty[rows, columns] += 1
        after_hit[rows, columns] += (4, 4) in occupied and (5, 5) not in occupied
    # The grid's symmetries multiply the sample by eight.
    empty = sum(np.rot90(side, turns) for side in (empty, empty.T) for turns in range(4))
    found = hit_chances(knowledge_of(rules, []))
    assert not found.exact
    np.testing.assert_allclose(found.chances, empty / 320_000, atol=0.005)

    fleet = (Placement((4, 0), False), *(Placement((row, 0), False) for row in (0, 2, 7, 9)))
    truth = after_hit / after_hit[4, 4]
    truth[4, 4] = 0
    found = hit_chances(knowledge_of(rules, answers(rules, fleet, [(5, 5), (4, 4)])))
    np.testing.assert_allclose(found.chances, truth, atol=0.025)


def test_a_classic_game_becomes_exact_and_never_rules_out_the_true_fleet():
    rules = preset("classic")
    fleet, shots = blind_game(rules, Random(5))
    for taken in range(len(shots)):
        found = hit_chances(knowledge_of(rules, shots[:taken]))
        unhit = ship_cells(rules, fleet) - {shot.cell for shot in shots[:taken]}
        assert all(found.chances[cell] > 0 for cell in unhit)
        assert found.chances.sum() == pytest.approx(len(unhit), rel=0.1)
    assert found.exact
    assert not hit_chances(knowledge_of(rules, shots)).chances.any()


def test_a_named_hit_says_how_far_the_ship_can_reach():
    rules = replace(preset("classic"), announce="hit")
    fleet = (*(Placement((row, 0), False) for row in (0, 1, 8, 9)), Placement((4, 4), False))
    chances = hit_chances(
        knowledge_of(rules, answers(rules, fleet, [(4, 4), (4, 3), (3, 4), (5, 4)]))
    ).chances
    assert chances[4, 5] == pytest.approx(1)
    assert chances[4, 6] < 0.3


def test_only_the_contracts_fields_are_read():
    rules = preset("classic")
    _, shots = blind_game(rules, Random(3))
    bare = [replace(shot, wrecks=()) for shot in shots]
    assert bare[:-3] != shots[:-3]
    np.testing.assert_array_equal(
        hit_chances(knowledge_of(rules, bare[:-3])).chances,
        hit_chances(knowledge_of(rules, shots[:-3])).chances,
    )


def test_an_answers_bits_are_those_of_its_possible_values():
    rules = rules_with(2, 3, 1, clues=True)
    shots = answers(rules, (Placement((0, 1), False),), [(0, 0)])
    posterior = belief_of(knowledge_of(rules, shots), SKILLS["admiral"], STRANGER)
    fleets, _ = posterior.fleets
    bits = information(posterior.constraints, fleets, np.ones(len(fleets))).reshape(2, 3)
    # The ship is at (0, 1), (0, 2) or (1, 0). From (0, 1) each answers differently.
    assert bits[0, 1] == pytest.approx(np.log2(3))
    assert bits[1, 1] == pytest.approx(np.log2(3) - 2 / 3)
    assert [cell for cell in cells(rules) if bits[cell] == 0] == [(0, 0)]
