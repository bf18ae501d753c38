from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seabattle.core.dealing import quick_fleet, random_fleet, random_mines
from seabattle.core.errors import Refusal
from seabattle.core.fleet import check_fleet, check_mines
from seabattle.core.packing import check_fit
from tests.support.games import any_format_2_keys, every_fleet, rules_of


@pytest.mark.parametrize(
    "rules",
    [
        rules_of(3, 3, 3, 2),
        rules_of(2, 3, 2, 1, 1),
        rules_of(3, 4, 2, 1, touching=False),
        rules_of(3, 3, "XX/X.", 1, touching="corners", islands=((0, 0),)),
    ],
    ids=["long ships", "ships of one cell", "no touching", "a shape and an island"],
)
def test_every_fleet_is_equally_likely(rules):
    fleets, rng, each = list(every_fleet(rules)), Random(1), 300
    drawn = Counter(random_fleet(rules, rng) for _ in range(each * len(fleets)))
    assert set(drawn) == set(fleets)
    chi_squared = sum((count - each) ** 2 / each for count in drawn.values())
    assert chi_squared < len(fleets) + 4 * (2 * len(fleets)) ** 0.5


@pytest.mark.parametrize(
    "rules",
    [
        rules_of(6, 6, *[3] * 12),
        rules_of(6, 6, *[4] * 8),
        rules_of(10, 10, *[2] * 20, touching=False),
        rules_of(26, 26, *[1] * 676),
        rules_of(26, 26, *[1] * 169, touching=False),
        rules_of(26, 26, *[5] * 135),
        rules_of(26, 26, *range(1, 27), *range(1, 26)),
        rules_of(1, 26, 13, 12, touching=False),
    ],
    ids=lambda rules: f"{len(rules.ships)} on {rules.rows}x{rules.columns}",
)
def test_crowded_fleets_are_placed_and_vary(rules):
    fleets = [random_fleet(rules, Random(seed)) for seed in (1, 2, 3)]
    for fleet in fleets:
        check_fleet(rules, fleet)
    assert len(set(fleets)) > 1


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (rules_of(4, 4, 5), "Ship0 is 5 cells long"),
        (rules_of(6, 6, *[4] * 9), "so many ships of 4 cells"),
        (rules_of(3, 3, *[1] * 10), "10 ships need 10 cells, and it has 9"),
        (rules_of(4, 4, *[1] * 5, touching=False), "from touching"),
        (rules_of(2, 7, 5, 5, 3), "every arrangement was tried"),
    ],
)
def test_a_fleet_that_cannot_fit_is_refused_with_the_cause(rules, cause):
    with pytest.raises(Refusal, match=cause):
        random_fleet(rules, Random(0))


@settings(max_examples=200)
@given(
    st.integers(1, 4),
    st.integers(1, 4),
    st.lists(st.integers(1, 4), min_size=1, max_size=3),
    st.booleans(),
)
@pytest.mark.slow
def test_the_fit_agrees_with_trying_every_fleet(rows, columns, lengths, touching):
    rules = rules_of(rows, columns, *lengths, touching=touching)
    if next(every_fleet(rules), None):
        check_fleet(rules, random_fleet(rules, Random(0)))
    else:
        assert quick_fleet(rules, Random(0)) is None
        with pytest.raises(Refusal):
            check_fit(rules)


PENTOMINOES = (
    *(".XX/XX./.X.", "XXXXX", "XXXX/X...", "XXX./..XX", "XXX/XX.", "XXX/.X./.X."),
    *("X.X/XXX", "X../X../XXX", "X../XX./.XX", ".X./XXX/.X.", "XXXX/.X..", "XX./.X./.XX"),
)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        rules_of(6, 10, *PENTOMINOES),
        rules_of(8, 8, *PENTOMINOES, islands=((3, 3), (3, 4), (4, 3), (4, 4))),
        rules_of(26, 26, *["XX/XX"] * 169),
        rules_of(12, 12, *["XXX/X.."] * 36),
        rules_of(10, 10, *[1] * 50, touching="corners"),
        rules_of(3, 3, 2, 2, 2, islands=((0, 0),), mines=2),
    ],
)
def test_a_tight_fleet_of_shapes_is_dealt(rules):
    fleet = random_fleet(rules, Random(1))
    check_fleet(rules, fleet)
    check_mines(rules, fleet, random_mines(rules, fleet, Random(1)))


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (rules_of(2, 9, "XXX/.X./.X."), "Ship0 overhangs it however it is turned"),
        (rules_of(3, 3, "XX/XX", islands=((1, 1),)), "islands leave no place for the Ship0"),
        (rules_of(2, 2, 2, 2, islands=((1, 1),)), "needs 4 cells, and the islands leave 3"),
        (rules_of(2, 2, 2, mines=3), "with 3 mines: it leaves 2 cells"),
        (rules_of(5, 5, *["XX/XX"] * 5), "every arrangement was tried"),
        (rules_of(3, 3, *[1] * 6, touching="corners"), "every arrangement was tried"),
    ],
)
def test_a_hopeless_fleet_of_shapes_is_refused_with_its_cause(rules, cause):
    with pytest.raises(Refusal, match=cause):
        check_fit(rules)


@settings(max_examples=40)
@given(
    any_format_2_keys,
    st.lists(st.sampled_from([2, 3, "XX/X.", ".X./X.X", "X./.X"]), min_size=2, max_size=3),
)
def test_shapes_fit_exactly_when_some_fleet_is_legal(keys, ships):
    rules = rules_of(3, 4, *ships, touching=keys["touching"], islands=keys["islands"])
    if next(every_fleet(rules), None):
        check_fleet(rules, random_fleet(rules, Random(0)))
    else:
        with pytest.raises(Refusal, match="does not fit"):
            check_fit(rules)
