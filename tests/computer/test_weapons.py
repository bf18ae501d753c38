from random import Random

import numpy as np
import pytest

from seabattle.computer.aiming.weapons import appraise
from seabattle.computer.chances import hit_chances
from seabattle.computer.player import hint, move
from seabattle.core.dealing import random_fleet
from seabattle.core.knowledge import knowledge_of
from seabattle.core.levels import LEVELS
from seabattle.core.rules import WEAPONS, Weapons
from seabattle.core.viewing import view
from seabattle.table.solo import Solo
from tests.support.games import battle, fire, rules_of, seated

ARMED = rules_of(7, 7, 4, 3, 2, weapons=Weapons(1, 1, 2), islands=((2, 1), (5, 0)))


def appraisal_in(seen):
    known = knowledge_of(seen.rules, seen.moves_by(seen.you))
    return appraise(known, seen.turn.weapons, seen.turn.shots)


def admirals_turns(games):
    for seed in range(games):
        solo = Solo(ARMED, random_fleet(ARMED, Random(seed)))
        while not solo.over:
            made = move(solo.view(), "admiral", Random(2))
            yield solo.view(), made
            solo.send(made)


def test_admiral_and_the_hint_follow_the_appraisal():
    used = []
    for seen, made in admirals_turns(games=3):
        appraisal = appraisal_in(seen)
        worth = {w: values.max() - appraisal.keep[w] for w, values in appraisal.values.items()}
        worth[None] = appraisal.shot
        assert worth[made.weapon] == pytest.approx(max(worth.values()), abs=0.011)
        if made.weapon:
            values, hinted = appraisal.values[made.weapon], hint(seen, Random(2))
            assert values[made.cells[0]] > values.max() - 0.3
            assert (hinted.weapon, hinted.cells) == (made.weapon, made.cells)
            assert 0 < hinted.chances[0] <= 1
            used.append(made.weapon)
    assert set(used) == set(WEAPONS)


def test_a_weapon_is_worth_less_where_it_reaches_less():
    values = appraisal_in(view(battle(ARMED, "A1 A4 A7", "A1 A4 A7"), 0)).values
    assert values["bomb"][0, 0] < values["bomb"][0, 4] < values["bomb"][3, 4]
    assert values["torpedo"][5, 3] == 0 < values["torpedo"][2, 3] < values["torpedo"][3, 3]
    assert (values["radar"] <= values["bomb"]).all()
    assert [values[weapon][2, 1] for weapon in WEAPONS] == [0, 0, 0]


def test_a_square_is_not_swept_twice_and_is_bombed_if_it_is_full_of_ships():
    game = fire(battle(ARMED, "A1 A4 A7", "D4 D5 D6"), "radar E5", "G7")
    values = appraisal_in(view(game, 0)).values
    assert values["radar"][4, 4] == 0
    assert values["bomb"][4, 4] == values["bomb"].max() >= 8


def test_with_more_uses_each_is_less_worth_keeping():
    known = knowledge_of(ARMED, [])
    keeps = [appraise(known, {"bomb": uses}, 1).keep["bomb"] for uses in (1, 3, 99)]
    assert keeps[0] > keeps[1] > keeps[2] == 0


@pytest.mark.parametrize("level", LEVELS[1:])
def test_no_weapon_is_spent_on_one_sure_hit_or_on_less_than_a_salvo(level):
    rules = rules_of(1, 3, 2, weapons=Weapons(1, 1, 1))
    game = fire(battle(rules, "A1", "A1"), "A1", "C1")
    assert move(view(game, 0), level, Random(0)).weapon is None
    rules = rules_of(6, 6, 3, 2, shots=12, weapons=Weapons(1, 1, 1))
    assert move(view(battle(rules, "A1 A3", "A1 A3"), 0), level, Random(0)).weapon is None


@pytest.mark.parametrize("level", LEVELS[2:])
def test_a_bomb_that_can_end_the_game_is_not_kept(level):
    rules = rules_of(3, 3, 2, weapons=Weapons(bomb=1))
    assert move(view(battle(rules, "A1", "A1"), 0), level, Random(0)).weapon == "bomb"


def test_sailor_fires_its_weapons_at_once():
    solo, rng = Solo(ARMED, random_fleet(ARMED, Random(1))), Random(0)
    for _ in range(2):
        solo.send(made := move(solo.view(), "sailor", rng))
        assert made.weapon


def test_admiral_keeps_its_shots_off_its_own_ship_while_mines_are_hidden():
    rules = rules_of(1, 3, 1, mines=1)
    seen = view(battle(rules, "B1", "A1", mines=("A1", "B1")), 0)
    assert {move(seen, "admiral", Random(seed)).cells[0] for seed in range(20)} == {(0, 0), (0, 2)}


def test_admiral_lays_its_mines_where_ships_are_likely():
    rules = rules_of(7, 7, 4, 3, mines=2)
    chances, seen = hit_chances(knowledge_of(rules, [])).chances, view(seated(rules), 0)
    mines = [mine for seed in range(10) for mine in move(seen, "admiral", Random(seed)).mines]
    assert np.mean([chances[mine] for mine in mines]) > 1.1 * chances.mean()


@pytest.mark.parametrize("level", LEVELS[2:])
def test_a_ship_that_has_surely_sunk_unannounced_is_left_alone(level):
    rules = rules_of(5, 5, 2, 1, announce="never", touching=False)
    game = fire(battle(rules, "A1 E5", "B2 E5"), "B2", "C3", "C2", "C4")
    for seed in range(5):
        row, column = move(view(game, 0), level, Random(seed)).cells[0]
        assert row > 2 or column > 3
