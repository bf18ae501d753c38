"""A view tells no more than the answers do."""

from collections import defaultdict
from functools import cache
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from seabattle.core import wire
from seabattle.core.commands import Fire, Say
from seabattle.core.dealing import random_mines
from seabattle.core.grid import cells
from seabattle.core.places import Placement
from seabattle.core.viewing import view
from tests.support.games import (
    after,
    any_format_2_keys,
    any_keys,
    any_small_fleet,
    battle,
    every_fleet,
    fire,
    rules_of,
)
from tests.support.on_paper import PaperGame

PLACING = ("touching", "islands")
fleets_for = cache(lambda rules: list(every_fleet(rules)))


def spoken_answer(rules, fleet, earlier, cell):
    """What an honest defender says aloud, worked out here with no help from the core."""
    ships = {ship: set(at.cells(ship.length)) for ship, at in zip(rules.ships, fleet, strict=True)}
    for ship, body in ships.items():
        if cell in body:
            sunk = body <= {*earlier, cell}
            return "sunk" if sunk else "hit", ship.name if sunk or rules.announce == "hit" else None
    in_line = sum(any(r == cell[0] or c == cell[1] for r, c in body) for body in ships.values())
    return "miss", in_line if rules.clues else None


@settings(max_examples=40)
@given(any_keys, st.randoms(use_true_random=True), st.integers(1, 5))
def test_fleets_that_give_the_same_answers_give_the_same_views(keys, rng, turns):
    rules = rules_of(4, 4, 3, 2, **keys)
    mine = rng.choice(fleets_for(rules))
    orders = [rng.sample(cells(rules), 16) for _ in range(2)]
    views_by_answers = defaultdict(list)
    for hidden in fleets_for(rules):
        game, fired = battle(rules, mine, hidden), [0, 0]
        for _ in range(turns):
            if game.phase == "battle":
                seat, start = game.shooter, fired[game.shooter]
                fired[seat] += game.shots_due
                game = after(game, seat, Fire(game.turn, tuple(orders[seat][start : fired[seat]])))
        if game.phase == "battle":
            shots = orders[0][: fired[0]]
            answers = [
                spoken_answer(rules, hidden, shots[:i], cell) for i, cell in enumerate(shots)
            ]
            seen = wire.encode([view(game, 0), view(game, None)])
            # The seal differs by design. Its salt makes it say nothing.
            views_by_answers[tuple(answers)].append(seen.replace(game.sea(1).seal.encode(), b""))
    assert any(len(views) > 1 for views in views_by_answers.values()) or turns > 2
    assert all(len(set(views)) == 1 for views in views_by_answers.values())


@settings(max_examples=60)
@given(any_format_2_keys, any_small_fleet, st.integers(), st.integers(1, 16))
@pytest.mark.slow
def test_so_do_shapes_and_mines_under_any_rules(keys, ships, seed, turns):
    """Twins are other fleets and mines that would have given the same answers on paper."""
    rules, rng = rules_of(4, 4, *ships, **keys), Random(seed)
    assume(fleets := fleets_for(rules_of(4, 4, *ships, **{key: keys[key] for key in PLACING})))
    own, hidden = ((fleet, random_mines(rules, fleet, rng)) for fleet in rng.choices(fleets, k=2))

    def on_paper(sea):
        return PaperGame(rules, *zip(own, sea, strict=True))

    def seen(sea):
        game = battle(rules, own[0], sea[0], mines=(own[1], sea[1]))
        for move in moves:
            game = after(game, game.shooter, Fire(game.turn, *move))
        views = wire.encode([view(game, 0), view(game, None)])
        return views.replace(game.sea(1).seal.encode(), b"")

    def is_twin(sea):
        other = on_paper(sea)
        for move in moves:
            other.fire(*move)
            if other.log != paper.log[: len(other.log)]:
                return False
        return other.log == paper.log

    paper, moves = on_paper(hidden), []
    while len(moves) < turns and paper.winner is None:
        moves.append(paper.any_move(rng))
        paper.fire(*moves[-1])
    if paper.winner is not None:  # the last view shows everything
        paper, moves = on_paper(hidden), moves[:-1]
        for move in moves:
            paper.fire(*move)
    found = [cell for cell in hidden[1] if cell in paper.tried[1]]
    twins = []
    for fleet in fleets:
        taken = {
            c for ship, at in zip(rules.ships, fleet, strict=True) for c in at.cells(ship.length)
        }
        free = [cell for cell in paper.water if cell not in taken | paper.tried[1]]
        if len(free) >= (lacking := rules.mines - len(found)) and taken.isdisjoint(found):
            twins += filter(is_twin, [(fleet, (*found, *rng.sample(free, lacking)))])
    assert twins
    assert {seen(twin) for twin in rng.sample(twins, min(len(twins), 12))} == {seen(hidden)}


def test_with_no_announcements_a_sunk_ship_looks_like_two_wounded_ones():
    rules = rules_of(4, 4, 2, 2, announce="never", shots="until-miss")
    games = [fire(battle(rules, "A1 A3", other), "A1", "B1") for other in ("A1 A3", "A1v B1v")]
    assert [game.sea(1).afloat for game in games] == [1, 2]
    for seat in (0, None):
        sunk, wounded = (
            wire.encode(view(g, seat)).replace(g.sea(1).seal.encode(), b"") for g in games
        )
        assert sunk == wounded


def test_no_view_holds_a_key_or_a_salt_and_a_spectator_has_no_chat_or_fleet():
    game = after(fire(battle(rules_of(5, 5, 2), "A1", "B2"), "A1"), 0, Say("psst"))
    for seat in (0, 1, None):
        text = wire.encode(view(game, seat))
        assert b"key of" not in text
        assert b"salt" not in text
        assert (b"psst" in text) == (seat is not None)
    assert view(game, None).fleet is None


def test_a_wreck_waits_until_the_shots_settle_it():
    rules = rules_of(5, 5, 3, 2, shots="until-miss")
    game = fire(battle(rules, "A1 A3", "A1v B2"), "A1", "C2", "A2", "B2")
    # A2-B2 would leave A1 and C2 to one ship, so the sunk ship is B2-C2.
    assert [(w.cell, w.down) for w in view(game, 0).log[-1].wrecks] == [((1, 1), False)]
    game = fire(battle(rules, "A1 A3", "A1v B2"), "C2", "A2", "B2")
    assert not view(game, 0).log[-1].wrecks
    assert [w.cell for w in view(fire(game, "A1"), 0).log[-1].wrecks] == [(1, 1)]


@settings(max_examples=150)
@given(any_keys, st.randoms(use_true_random=True))
@pytest.mark.slow
def test_a_wreck_is_shown_once_and_where_the_ship_truly_lay(keys, rng):
    keys = {**keys, "shots": "one"}
    rules = rules_of(4, 4, 3, 2, 2, **keys)
    fleet = rng.choice(fleets_for(rules))
    game = battle(rules, fleet, fleet)
    for cell in rng.sample(cells(rules), 16):
        for seat in (0, 1):
            if game.phase == "battle":
                game = after(game, seat, Fire(game.turn, (cell,)))
    shots = view(game, None).shots_by(0)
    shown = [(w.ship, Placement(w.cell, w.down)) for shot in shots for w in shot.wrecks]
    truth = {ship.name: at for ship, at in zip(rules.ships, fleet, strict=True)}
    assert len(shown) == len(dict(shown))
    assert dict(shown).items() <= truth.items()
    # Every ship is sunk, so a wreck is owed wherever all fleets with these answers agree.
    order = [shot.cell for shot in shots]

    def answers(other):
        return (spoken_answer(rules, other, order[:i], cell) for i, cell in enumerate(order))

    told = list(answers(fleet))

    def alike(other):
        return all(given == true for given, true in zip(answers(other), told, strict=True))

    if not rules.clues:
        body = {c for ship in rules.ships for c in truth[ship.name].cells(ship.length)}
        rivals = [f for f in fleets_for(rules) if all(at.cell in body for at in f) and alike(f)]
        settled = {
            ship.name for i, ship in enumerate(rules.ships) if len({f[i] for f in rivals}) == 1
        }
        assert set(dict(shown)) == settled
