from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seabattle.core.dealing import quick_fleet, random_fleet
from seabattle.core.errors import Refusal
from seabattle.core.fleet import check_fleet
from seabattle.core.packing import check_fit
from tests.support.games import every_fleet, rules_of


@pytest.mark.parametrize(
    "rules",
    [rules_of(3, 3, 3, 2), rules_of(2, 3, 2, 1, 1), rules_of(3, 4, 2, 1, touching=False)],
    ids=["long ships", "ships of one cell", "no touching"],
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
