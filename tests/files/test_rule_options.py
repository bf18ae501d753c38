import pytest

from seabattle.core.errors import Refusal
from seabattle.files.presets import preset
from seabattle.files.rule_options import adjusted
from tests.support.games import rules_of


@pytest.mark.parametrize(
    ("size", "sides"), [("12", (12, 12)), ("8x12", (8, 12)), (" 9 × 7", (9, 7))]
)
def test_a_size_is_one_side_or_rows_and_columns(size, sides):
    rules = adjusted(preset("classic"), size=size)
    assert (rules.rows, rules.columns) == sides


def test_islands_outside_a_smaller_grid_are_dropped():
    rules = rules_of(6, 6, 2, islands=((1, 1), (3, 4), (4, 0), (0, 5)))
    assert set(adjusted(rules, size="4x5").islands) == {(1, 1), (3, 4)}


def test_only_what_is_given_changes():
    fog = preset("fog")
    assert adjusted(fog) == fog
    rules = adjusted(fog, level="admiral", ships=7)
    assert (rules.level, rules.ships, rules.rows) == ("admiral", fog.ships[:1] * 7, 8)


@pytest.mark.parametrize(
    ("options", "words"),
    [({"size": "big"}, "big"), ({"size": "4"}, "does not fit"), ({"ships": 3}, "classic")],
)
def test_a_change_that_makes_no_game_is_refused(options, words):
    with pytest.raises(Refusal, match=words):
        adjusted(preset("classic"), **options)
