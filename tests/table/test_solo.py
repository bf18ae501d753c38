import pickle
from random import Random

import pytest

from seabattle.computer.player import shooter
from seabattle.core.commands import Fire
from seabattle.core.errors import Refusal
from seabattle.core.places import Placement
from seabattle.table.solo import Solo, shots_to_sink
from tests.support.positions import rules_with

FLEET = (Placement((0, 0), False), Placement((2, 2), False))


def test_every_turn_is_the_shooters_and_the_fleet_shows_only_at_the_end():
    solo = Solo(rules_with(3, 3, 2, 1), FLEET)
    for turn, cell in enumerate([(1, 1), (0, 0), (0, 1), (2, 2)], 1):
        solo = pickle.loads(pickle.dumps(solo))
        assert solo.view().must_fire
        assert solo.view().outcome is None
        solo.send(Fire(turn, (cell,)))
    assert (solo.over, solo.shots, solo.view().outcome.fleets[1]) == (True, 4, FLEET)


def test_an_illegal_shot_is_refused_and_not_counted():
    solo = Solo(rules_with(3, 3, 2, 1), FLEET)
    with pytest.raises(Refusal, match="off the grid"):
        solo.send(Fire(1, ((3, 0),)))
    assert solo.shots == 0


def test_a_full_grid_takes_a_shot_for_each_cell():
    rules = rules_with(1, 3, 2, 1, shots="salvo")
    fleet = (Placement((0, 0), False), Placement((0, 2), False))
    assert shots_to_sink(rules, fleet, shooter("random", Random(0))) == 3
