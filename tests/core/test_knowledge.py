"""Everyone who is told the answers knows the same, and it is true."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from seabattle.core.commands import Fire
from seabattle.core.dealing import random_fleet
from seabattle.core.errors import Refusal
from seabattle.core.grid import bit, cells, cells_in, grid_mask, on_grid
from seabattle.core.knowledge import knowledge_of
from seabattle.core.places import (
    Placement,
    cells_of,
    mask_of,
    placement_of,
    places_for,
    places_through,
)
from seabattle.core.view import Shot
from seabattle.core.viewing import view
from tests.support.games import after, any_keys, battle, rules_of


@settings(max_examples=60)
@given(any_keys, st.integers(0, 999))
def test_a_view_gives_the_referees_knowledge_and_that_is_true(keys, seed):
    rules, rng = rules_of(6, 6, 3, 3, 2, 2, 2, **keys), Random(seed)
    game = battle(rules, random_fleet(rules, rng), random_fleet(rules, rng))
    orders = [rng.sample(cells(rules), 36) for _ in range(2)]
    while game.phase == "battle":
        seat = game.shooter
        targets = tuple(orders[seat].pop() for _ in range(game.shots_due))
        game = after(game, seat, Fire(game.turn, targets))
        sea, shots = game.sea(1 - seat), view(game, None).shots_by(seat)
        known = knowledge_of(rules, [replace(shot, wrecks=()) for shot in shots])
        assert known == sea.known
        assert known.struck == known.tried & sea.occupied
        assert known.afloat.total() == sea.afloat
        for sunk in known.wrecks + known.unplaced:
            assert next(mask for mask in sea.masks if mask & bit(sunk.cell)) in sunk.places
        wounded = sum(mask & known.tried for mask in sea.masks if mask & ~known.tried)
        assert set(cells_in(wounded)) <= {hit.cell for hit in known.wounds}
        assert bool(known.wounds) == bool(wounded)


@pytest.mark.parametrize(
    "shot", [Shot(1, 0, (-1, 0), "miss"), Shot(1, 0, (0, 0), "sunk", "Ark", 99)], ids=str
)
def test_answers_that_no_fleet_could_give_are_refused(shot):
    with pytest.raises(Refusal, match="No fleet"):
        knowledge_of(rules_of(4, 4, 2), [shot])


@pytest.mark.parametrize("grid", [(1, 1, 1), (3, 5, 4), (5, 3, 2), (26, 26, 26), (26, 2, 1)])
def test_the_table_has_each_place_once(grid):
    rules = rules_of(*grid)
    (ship,) = rules.ships
    placements = [Placement(cell, down) for cell in cells(rules) for down in (False, True)]
    fitting = [at for at in placements if all(on_grid(rules, c) for c in cells_of(ship, at))]
    places = places_for(rules, ship)
    assert sorted(places) == sorted({sum(map(bit, cells_of(ship, at))) for at in fitting})
    assert all(mask_of(ship, placement_of(rules, place)) == place for place in places)
    for cell in cells(rules):
        through = places_through(ship, cell, grid_mask(rules.rows, rules.columns))
        assert through == [place for place in places if place & bit(cell)]
