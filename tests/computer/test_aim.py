from itertools import product
from random import Random
from statistics import mean

import pytest
from msgspec.structs import replace

from seabattle.arena.styles import STYLES
from seabattle.computer.aiming.belief import belief_of
from seabattle.computer.chances import hit_chances
from seabattle.computer.levels import SKILLS
from seabattle.computer.opponent.experience import STRANGER
from seabattle.computer.player import hint, move, shooter
from seabattle.core.commands import Fire
from seabattle.core.dealing import random_fleet
from seabattle.core.errors import Refusal
from seabattle.core.fleet import check_fleet, masks_of
from seabattle.core.grid import bit, cells, cells_in
from seabattle.core.knowledge import knowledge_of
from seabattle.core.levels import LEVELS
from seabattle.core.places import Placement
from seabattle.core.view import Shot, Turn
from seabattle.files.presets import PRESETS, preset
from seabattle.table.solo import Solo, shots_to_sink
from tests.support.positions import answers, rules_with, true_charts

THINKERS = LEVELS[2:]
CLASSIC = preset("classic")


def played(rules, level, seed):
    """The shots of a whole game. The referee refuses any illegal one."""
    solo, fire = Solo(rules, random_fleet(rules, Random(seed))), shooter(level, Random(seed))
    while not solo.over:
        solo.send(fire(solo.view()))
    return solo.view().shots_by(0)


def after(rules, fleet, targets, shots=1):
    view = Solo(rules, fleet).view()
    return replace(view, log=answers(rules, fleet, targets), turn=Turn(len(targets) + 1, 0, shots))


def across(*starts):
    return tuple(Placement(cell, False) for cell in starts)


def mean_shots(rules, level, games, style="uniform"):
    fleets = (STYLES[style](rules, Random(seed)) for seed in range(games))
    return mean(shots_to_sink(rules, fleet, shooter(level, Random(0))) for fleet in fleets)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", PRESETS)
@pytest.mark.slow
def test_every_level_finishes_every_preset(name, level):
    rules = preset(name)
    assert sum(shot.result == "sunk" for shot in played(rules, level, 1)) == len(rules.ships)


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize(
    ("touching", "clues", "announce"), list(product([True, False], [False, True], ["sunk", "hit"]))
)
def test_no_shot_goes_where_no_ship_can_be(level, touching, clues, announce):
    rules = rules_with(4, 5, 3, 2, 1, touching=touching, clues=clues, announce=announce)
    shots = played(rules, level, 2)
    for shot, truth in zip(shots, true_charts(rules, shots), strict=False):
        assert truth[shot.cell] > 0


@pytest.mark.parametrize("level", THINKERS)
def test_no_shot_goes_beside_a_wreck_where_ships_may_not_touch(level):
    shots, beside = played(preset("russian"), level, 3), set()
    for shot in shots:
        assert shot.cell not in beside
        for wreck in shot.wrecks:
            for row, column in Placement(wreck.cell, wreck.down).cells(wreck.length):
                beside |= set(product(range(row - 1, row + 2), range(column - 1, column + 2)))
    assert len(beside) > 50


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize("seed", range(3))
def test_a_hit_left_over_from_a_sinking_is_followed_up(level, seed):
    fleet = (Placement((1, 3), True), *across((7, 0), (8, 5), (9, 0), (4, 4)))
    view = after(CLASSIC, fleet, [(4, 3), (4, 4), (4, 5)])
    assert view.log[-1].ship == "Destroyer"
    assert move(view, level, Random(seed)).cells[0] in [(3, 3), (5, 3), (4, 2)]


@pytest.mark.parametrize(("carrier", "chance"), [((0, 0), 0.8), ((0, 2), 0.58), ((4, 2), 0.55)])
def test_a_ship_with_little_room_is_not_left_for_a_long_search(carrier, chance):
    fleet = across(carrier, (9, 0), (9, 4), (7, 7), (6, 3))
    first, *sunk, last = masks_of(CLASSIC, fleet)
    misses = [
        cell for cell in cells(CLASSIC) if sum(cell) % 5 == 0 and not (first | last) & bit(cell)
    ]
    view = after(CLASSIC, fleet, list(dict.fromkeys([*misses, *cells_in(sum(sunk))])))
    assert hint(view, Random(0)).chances[0] == pytest.approx(chance, abs=0.01)


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize("name", ["armada", "russian"])
@pytest.mark.slow
def test_a_wounded_ship_is_never_left_waiting(name, level):
    rules = preset(name)
    wounded = set()
    for shot in played(rules, level, 0):
        row, column = shot.cell
        if wounded:
            assert min(abs(row - r) + abs(column - c) for r, c in wounded) <= 2
        if shot.result != "miss":
            wounded.add(shot.cell)
        for wreck in shot.wrecks:
            wounded -= set(Placement(wreck.cell, wreck.down).cells(wreck.length))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    "rules",
    [
        rules_with(1, 1, 1),
        rules_with(1, 7, 3, 3, shots="salvo"),
        rules_with(7, 1, 3, 3, touching=False, clues=True),
        rules_with(5, 5, 5, 4, 3, 3, 2, 2, 2, 2, 1, 1, shots="salvo", repeats="wasted"),
        rules_with(6, 6, *[2] * 18, announce="hit", names=["Twin"] * 18),
        rules_with(7, 7, *[1] * 16, touching=False, clues=True),
        rules_with(7, 8, *[3] * 9, *[2] * 12, shots="salvo", clues=True),
        rules_with(3, 26, 26, 20, 4, shots="until-miss"),
    ],
    ids=lambda rules: f"{rules.rows}x{rules.columns}",
)
@pytest.mark.slow
def test_a_crowded_or_narrow_grid_always_has_a_move(rules, level):
    unplaced = replace(Solo(rules, random_fleet(rules, Random(0))).view(), turn=None)
    check_fleet(rules, move(unplaced, level, Random(0)).ships)
    assert sum(shot.result == "sunk" for shot in played(rules, level, 0)) == len(rules.ships)


@pytest.mark.parametrize(
    "rules",
    [
        rules_with(26, 26, *[1] * 676, shots="salvo"),
        rules_with(26, 26, *range(1, 27), *[1] * 100, shots="salvo", clues=True),
    ],
    ids=["most ships", "most lengths"],
)
@pytest.mark.slow
def test_the_largest_rules_are_played_out(rules):
    assert sum(shot.result == "sunk" for shot in played(rules, "admiral", 0)) == len(rules.ships)


def test_an_opening_salvo_is_spread():
    rules = preset("salvo")
    for seed in range(5):
        view = after(rules, random_fleet(rules, Random(0)), [], shots=5)
        salvo = move(view, "admiral", Random(seed)).cells
        steps = [abs(a[0] - b[0]) + abs(a[1] - b[1]) for a in salvo for b in salvo if a != b]
        assert min(steps) > 1
        assert min(len({cell[axis] for cell in salvo}) for axis in (0, 1)) >= 3


@pytest.mark.slow
def test_clues_and_named_hits_save_shots():
    small = rules_with(7, 7, 4, 3, 2)
    assert (
        mean_shots(replace(small, clues=True), "admiral", 12) < mean_shots(small, "admiral", 12) - 3
    )
    rules = replace(CLASSIC, announce="hit")
    # Two hits in a line would be followed along it, if they did not name different ships.
    fleet = (
        *across((0, 0), (9, 0)),
        Placement((3, 4), True),
        Placement((3, 5), True),
        *across((7, 7)),
    )
    view = after(rules, fleet, [(4, 4), (4, 5), (3, 4)])
    assert move(view, "admiral", Random(0)).cells[0] in [(2, 4), (5, 4), (3, 5), (5, 5)]


@pytest.mark.slow
def test_the_levels_are_in_order_of_strength():
    means = [mean_shots(CLASSIC, level, 15) for level in LEVELS]
    assert means == sorted(means, reverse=True)
    assert means[-1] < 48


@pytest.mark.slow
def test_the_rim_is_no_hiding_place():
    assert mean_shots(CLASSIC, "admiral", 10, "rim") < 32


@pytest.mark.parametrize("level", LEVELS)
def test_a_seed_repeats_its_game(level):
    assert played(CLASSIC, level, 7) == played(CLASSIC, level, 7)


def test_cadet_often_follows_a_fresh_hit_and_seldom_an_old_one():
    fleet, beside = across((0, 0), (9, 0), (0, 7), (9, 7), (4, 4)), {(3, 4), (5, 4), (4, 3), (4, 5)}

    def follows(targets):
        view = after(CLASSIC, fleet, targets)
        return mean(move(view, "cadet", Random(seed)).cells[0] in beside for seed in range(100))

    assert 0.4 < follows([(4, 4)]) < 0.7
    assert follows([(4, 4), (7, 1), (7, 3), (7, 5), (7, 7)]) < 0.2


@pytest.mark.parametrize(
    ("name", "drawn"), [("classic", False), ("salvo", False), ("armada", False), ("shapes", True)]
)
def test_whole_fleets_are_drawn_only_where_no_quicker_way_is_good(name, drawn):
    known = knowledge_of(preset(name), [])
    assert belief_of(known, SKILLS["admiral"], STRANGER).sampled == drawn


def test_admirals_openings_differ():
    fleet, openings = across((0, 0), (9, 0), (0, 7), (9, 7), (8, 0)), []
    for seed in range(20):
        solo, fire = Solo(CLASSIC, fleet), shooter("admiral", Random(seed))
        for _ in range(5):
            solo.send(fire(solo.view()))
        openings.append(tuple(shot.cell for shot in solo.view().shots_by(0)))
    assert len(set(openings)) == 20
    assert len({opening[0] for opening in openings}) >= 8


@pytest.mark.parametrize(("repeats", "expected"), [("refused", 5), ("wasted", 6)])
def test_random_draws_evenly_from_the_legal_shots(repeats, expected):
    rules, rng = rules_with(2, 3, 2, repeats=repeats), Random(0)
    view = after(rules, across((0, 0)), [(0, 0)])
    drawn = [move(view, "random", rng).cells[0] for _ in range(3000)]
    counts = [drawn.count(cell) for cell in cells(rules) if cell in drawn]
    assert counts == pytest.approx([3000 / expected] * expected, rel=0.15)


def test_a_hint_is_admirals_move_with_the_true_chances():
    view = after(CLASSIC, across((0, 0), (2, 0), (4, 4), (6, 0), (8, 0)), [(4, 5)], shots=2)
    advice = hint(view, Random(1))
    assert move(view, "admiral", Random(1)) == Fire(2, advice.cells)
    assert advice.chances == tuple(
        hit_chances(knowledge_of(CLASSIC, view.log)).chances[cell] for cell in advice.cells
    )


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.slow
def test_a_clue_of_none_clears_its_lines_even_where_chances_are_estimates(level):
    rules = rules_with(20, 20, *[1] * 15, clues=True)
    view = after(rules, across(*((i, i) for i in range(15))), [(17, 17), (18, 18), (19, 19)])
    found = hit_chances(knowledge_of(rules, view.log))
    assert not found.exact
    assert not found.chances[17:].any()
    assert all(max(move(view, level, Random(seed)).cells[0]) < 17 for seed in range(10))


@pytest.mark.parametrize(
    "shots",
    [
        [((0, 0), "sunk", "Carrier", 5)],
        [((0, 0), "sunk", "Raft", 1)],
        [((0, 0), "sunk", None, None)],
        [((0, 10), "miss", None, None)],
        [(cell, "miss", None, None) for cell in cells(CLASSIC)[:99]],
    ],
    ids=["sunk too soon", "no such ship", "no name", "off the grid", "no room"],
)
def test_answers_that_no_fleet_could_give_are_refused(shots):
    view = after(CLASSIC, random_fleet(CLASSIC, Random(0)), [])
    with pytest.raises(Refusal, match="No fleet"):
        move(replace(view, log=[Shot(1, 0, *shot) for shot in shots]), "admiral", Random(0))
