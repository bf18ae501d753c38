from random import Random

import pytest

from seabattle.arena.styles import STYLE_SUMMARIES, STYLES
from seabattle.core.fleet import check_fleet
from seabattle.core.grid import surroundings
from seabattle.files.presets import preset
from tests.support.positions import rules_with

CLASSIC = preset("classic")
AWKWARD = [
    preset("fog"),
    rules_with(1, 1, 1),
    rules_with(2, 9, 9, 4, 3),
    rules_with(5, 5, 5, 3, 1, 1, 1, touching=False),
]


def ships(style, seed):
    fleet = STYLES[style](CLASSIC, Random(seed))
    return [(at, ship.length) for ship, at in zip(CLASSIC.ships, fleet, strict=True)]


@pytest.mark.parametrize("style", STYLES)
def test_a_style_gives_a_legal_fleet_under_any_rules(style):
    for rules in [CLASSIC, *AWKWARD]:
        check_fleet(rules, STYLES[style](rules, Random(0)))
    assert STYLE_SUMMARIES[style].endswith(".")


@pytest.mark.parametrize("seed", range(5))
def test_styles_keep_their_word(seed):
    on_rim = [{0, 9} & set(cell) for at, length in ships("rim", seed) for cell in at.cells(length)]
    assert all(on_rim)
    assert len({at.down for at, _ in ships("one-way", seed)}) == 1
    for style, touch in [("apart", False), ("clustered", True)]:
        masks = [at.mask(length) for at, length in ships(style, seed)]
        assert all(bool(surroundings(mask) & (sum(masks) - mask)) == touch for mask in masks)
