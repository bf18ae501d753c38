from collections import Counter
from random import Random
from statistics import fmean

import pytest

from seabattle.core.dealing import random_fleet
from seabattle.core.fleet import masks_of
from seabattle.core.grid import cells_in
from seabattle.files.presets import preset
from seabattle.profiles.hiding import hiding_of

CLASSIC = preset("classic")


def random_fleets(rules, count, rng):
    masks = (sum(masks_of(rules, random_fleet(rules, rng))) for _ in range(count))
    return [[row * rules.columns + column for row, column in cells_in(mask)] for mask in masks]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["classic", "junior", "shapes"])
@pytest.mark.parametrize("count", [5, 12, 50])
def test_random_fleets_are_unpredictable_and_found_as_often_as_chance_says(name, count):
    rules, rng = preset(name), Random(1)
    players = [
        hiding_of(rules, random_fleets(rules, count, rng)).predictability for _ in range(100)
    ]
    assert Counter(each.code for each in players)["unpredictable"] >= 90
    assert fmean(each.found - each.chance for each in players) == pytest.approx(0, abs=0.02)


def test_a_fleet_that_is_used_again_is_predictable_from_the_fifth_time():
    (fleet,) = random_fleets(CLASSIC, 1, Random(1))
    codes = [hiding_of(CLASSIC, [fleet] * count).predictability.code for count in range(7)]
    assert codes == ["too_few"] * 5 + ["predictable"] * 2
    hiding = hiding_of(CLASSIC, [fleet] * 5)
    assert hiding.cells == [5 * (cell in fleet) for cell in range(100)]
    assert hiding.predictability.found == 1


def test_a_fleet_that_comes_back_now_and_then_is_somewhat_predictable():
    fleets = random_fleets(CLASSIC, 60, Random(1))
    fleets[::4] = [fleets[0]] * 15
    assert hiding_of(CLASSIC, fleets).predictability.code == "somewhat"


def test_no_fleet_is_guessed_from_itself():
    apart = [range(start, start + 17) for start in range(0, 85, 17)]
    assert hiding_of(CLASSIC, apart).predictability.found == 0
