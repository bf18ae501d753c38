"""The chart and the levels under the keys of format 2."""

from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from seabattle.api import play_game
from seabattle.computer import chances as charting
from seabattle.computer.chances import chance_within, hit_chances
from seabattle.computer.player import Computer
from seabattle.core.commands import Fire
from seabattle.core.dealing import random_fleet, random_mines
from seabattle.core.grid import cells_in, mask_of_cells
from seabattle.core.knowledge import knowledge_of
from seabattle.core.levels import LEVELS
from seabattle.core.rules import Weapons
from seabattle.core.view import Dud, Shot
from seabattle.table.solo import Solo
from tests.computer.brute_force import SQUARE, chart, near, seas_after_each
from tests.support.games import rules_of

SEAPLANE, HOOK, CORNER = ".X./X.X", "XXX/X..", "XX/X."
ARMED = Weapons(bomb=1, torpedo=1, radar=2)
RADAR = Weapons(radar=4)


def twins(rules):
    first, _, *others = rules.ships
    return replace(rules, ships=(first, first, *others))


SMALL = {
    "shapes": rules_of(4, 4, HOOK, SEAPLANE),
    "shapes of one length": rules_of(3, 4, CORNER, SEAPLANE, 3),
    "shapes apart": rules_of(4, 5, SEAPLANE, CORNER, 1, touching=False),
    "shapes with clues": rules_of(4, 4, CORNER, SEAPLANE, clues=True),
    "named twins": twins(rules_of(3, 4, SEAPLANE, SEAPLANE, 2, announce="hit")),
    "corners": rules_of(4, 4, 3, 2, 1, touching="corners"),
    "shapes at corners": rules_of(4, 4, SEAPLANE, CORNER, 2, touching="corners"),
    "islands": rules_of(4, 4, 3, 2, 2, islands=((1, 1), (3, 2))),
    "three shots": rules_of(4, 4, 3, 2, shots=3),
    "never": rules_of(3, 4, 3, 2, 2, announce="never"),
    "never, apart": rules_of(4, 5, CORNER, 2, 1, announce="never", touching=False),
    "mines": rules_of(3, 3, 2, 2, mines=2),
    "letters": rules_of(3, 4, 3, 2, letters="АБВ", lettered="rows"),
    "radar": twins(rules_of(4, 4, 2, 2, 1, weapons=RADAR)),
    "radar with clues": rules_of(4, 4, 3, CORNER, weapons=RADAR, clues=True),
    "weapons": rules_of(4, 5, 3, 2, weapons=ARMED, islands=((1, 2),)),
    "all at once": rules_of(
        4, 4, SEAPLANE, 2,
        touching="corners", announce="never", shots=2, islands=((0, 1),), mines=1, weapons=ARMED,
    ),
}  # fmt: skip


def blind_moves(rules, rng):
    """Of someone who fires anywhere, and reaches for a weapon in every other turn."""
    fleet = random_fleet(rules, rng)
    solo = Solo(rules, fleet, mines=random_mines(rules, fleet, rng))
    while not solo.over:
        turn, moves = solo.view().turn, solo.view().moves_by(0)
        targets = rng.sample(list(cells_in(knowledge_of(rules, moves).untried)), turn.shots)
        weapons = [weapon for weapon, uses in turn.weapons.items() if uses]
        if weapons and turn.number % 2:
            solo.send(Fire(turn.number, (targets[0],), rng.choice(weapons)))
        else:
            solo.send(Fire(turn.number, tuple(targets)))
    return solo.view().moves_by(0)


def positions(rules, seed):
    moves = blind_moves(rules, Random(seed))
    for taken, (seas, tried) in enumerate(seas_after_each(rules, moves)):
        yield knowledge_of(rules, moves[:taken]), seas, tried


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", SMALL)
def test_the_chart_matches_brute_force(name, seed):
    for known, seas, tried in positions(SMALL[name], seed):
        found, truth = hit_chances(known), chart(known.rules, seas, tried)
        assert found.exact
        np.testing.assert_allclose(found.chances, truth, atol=1e-9)
        np.testing.assert_array_equal(found.chances == 0, truth == 0)


@pytest.mark.parametrize("name", ["shapes", "radar", "all at once"])
def test_the_chance_of_a_ship_within_an_area_matches_brute_force(name):
    area = near([(1, 2)], SQUARE)
    for known, seas, tried in positions(SMALL[name], 3):
        truth = np.mean([bool(occupied & area - tried) for _, occupied, _ in seas])
        assert chance_within(known, mask_of_cells(area)) == pytest.approx(truth, abs=1e-3)


@pytest.mark.parametrize("name", ["shapes at corners", "named twins", "never, apart", "radar"])
@pytest.mark.parametrize(("way", "most_error"), [("drawn", 0.015), ("rough", 0.15)])
def test_an_estimate_is_near_and_never_rules_out_a_ship(monkeypatch, name, way, most_error):
    monkeypatch.setattr(charting, "_SMALL_GRID_BUDGET", 0)
    monkeypatch.setattr(charting, "_DRAWS", 20_000)
    if way == "rough":
        monkeypatch.setattr("seabattle.computer.inference.partial_fleets._MOST_OPTIONS", 0)
    rules = replace(SMALL[name], touching="corners") if name == "radar" else SMALL[name]
    errors = []
    for known, seas, tried in positions(rules, 4):
        found, truth = hit_chances(known), chart(rules, seas, tried)
        assert (found.chances[truth > 0] > 0).all()
        if not found.exact:
            errors.append(np.abs(found.chances - truth).mean())
    assert errors
    assert np.mean(errors) < most_error


def test_an_estimate_for_a_crowded_sea_with_islands_is_within_two_points(monkeypatch):
    known = knowledge_of(rules_of(5, 5, 4, 3, 3, 2, islands=((1, 1), (3, 2))), ())
    truth = hit_chances(known)
    monkeypatch.setattr(charting, "SMALL_GRID", 0)
    monkeypatch.setattr(charting, "_LISTING_BUDGET", 0)
    found = hit_chances(known)
    assert (truth.exact, found.exact) == (True, False)
    np.testing.assert_allclose(found.chances, truth.chances, atol=0.02)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", SMALL)
def test_every_level_plays_whole_games_and_wastes_no_turn(name):
    rules, rng = SMALL[name], Random(name)
    admiral = Computer("admiral", rng)
    for seed, level in enumerate(LEVELS[:-1]):
        end, _ = play_game(rules, admiral.move, Computer(level, rng).move, seed=seed)
        admiral.learn(end)
        assert end.outcome.reason == "sunk"
        assert not any(isinstance(entry, Dud) for entry in end.log)
        assert not any(isinstance(entry, Shot) and entry.result == "wasted" for entry in end.log)
