"""Shapes, islands, mines and weapons, before the referee."""

import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from seabattle.core import wire
from seabattle.core.commands import Fire, Place
from seabattle.core.dealing import random_fleet, with_mines
from seabattle.core.errors import Refusal
from seabattle.core.knowledge import knowledge_of
from seabattle.core.rules import Weapons
from seabattle.core.viewing import view
from seabattle.files.record import encode_record, parse_record, record_of
from tests.support.games import (
    after,
    any_format_2_keys,
    any_small_fleet,
    battle,
    cells_named,
    fire,
    fleet_of,
    rules_of,
    seated,
)
from tests.support.on_paper import PaperGame

ARMED = rules_of(5, 5, 2, islands=((2, 2),), mines=1, weapons=Weapons(1, 1, 1))
BENT = rules_of(5, 5, "XXX/X..", 2, touching="corners", islands=((4, 4),), mines=2)


def sent(game, seat=None):
    return json.loads(wire.encode(view(game, seat)))


def told(game):
    return [(move.seat, move.cell, move.result) for move in view(game, None).log]


@settings(max_examples=150)
@given(any_format_2_keys, any_small_fleet, st.integers())
def test_whole_games_go_as_they_would_on_paper(keys, ships, seed):
    rules, rng = rules_of(4, 5, *ships, **keys), Random(seed)
    dealt = [with_mines(rules, random_fleet(rules, rng), rng) for _ in range(2)]
    fleets, mines = [place.ships for place in dealt], [place.mines for place in dealt]
    game, paper = battle(rules, *fleets, mines=mines), PaperGame(rules, fleets, mines)
    while paper.winner is None:
        turn = view(game, None).turn
        assert (turn.seat, turn.shots) == (paper.seat, paper.due)
        assert turn.weapons == paper.uses[paper.seat]
        move = paper.any_move(rng)
        game = after(game, turn.seat, Fire(paper.turn, *move))
        paper.fire(*move)
    log, last = sent(game)["log"], view(game, None)
    for entry in log:
        ships = paper.ships[1 - entry["seat"]]
        for wreck in entry.pop("wrecks", ()) if rules.format == 2 else ():
            assert (wreck["ship"], set(map(tuple, wreck["cells"]))) in [
                (s.name, b) for s, b in ships
            ]
        entry.pop("wrecks", None)
    assert (log, last.outcome.winner) == (paper.log, paper.winner)
    assert wire.decode_message(wire.encode(last)) == last
    for seat in (0, 1):  # what the referee deduces, a player can
        known, kept = knowledge_of(rules, last.moves_by(seat)), game.sea(1 - seat).known
        assert replace(known, hits=(), latest=()) == replace(kept, hits=(), latest=())
    assert parse_record(encode_record(record_of(last)), "game.json") == record_of(last)


def test_a_backfire_can_win_and_drops_the_rest_of_the_salvo():
    rules = rules_of(3, 3, 1, mines=1, shots=2)
    game = fire(battle(rules, "A1", "C3", mines=("B1", "A1")), "A1 C3")
    assert told(game) == [(0, (0, 0), "mine"), (1, (0, 0), "sunk")]
    assert sent(game)["outcome"]["winner"] == 1
    assert sent(game)["outcome"]["mines"] == [[[0, 1]], [[0, 0]]]


def test_a_backfire_on_a_mine_goes_no_further_and_spares_a_cell_that_was_shot():
    rules = rules_of(3, 3, 1, mines=1, shots="until-miss")
    game = fire(battle(rules, "C3", "C3", mines=("A1", "A1")), "A1")
    assert (told(game), game.shooter) == ([(0, (0, 0), "mine"), (1, (0, 0), "mine")], 1)
    game = fire(battle(rules, "C3", "C3", mines=("B1", "A1")), "B1", "B1")
    assert told(game) == [(0, (0, 1), "miss"), (1, (0, 1), "mine")]


def test_a_torpedo_stops_at_an_island_and_then_has_nothing_to_shoot():
    game = fire(battle(ARMED, "D3", "D3", mines=("E5", "E5")), "torpedo E3", "A3", "A1", "B3")
    assert told(game)[:2] == [(0, (2, 0), "miss"), (0, (2, 1), "miss")]
    game = fire(game, "A2", "torpedo A3")
    dud = {"type": "dud", "turn": 6, "seat": 1, "cell": [2, 0], "weapon": "torpedo"}
    assert sent(game)["log"][-1] == dud
    assert sent(game)["turn"]["weapons"] == {"bomb": 1, "torpedo": 0, "radar": 1}


@pytest.mark.parametrize(
    ("turns", "cause"),
    [
        (["C3"], "C3 is an island"),
        (["bomb C3"], "C3 is an island"),
        (["bomb A1 A2"], "aimed at one cell, not 2"),
        (["radar A1", "A1", "radar B1"], "no radar left"),
    ],
)
def test_a_wrong_turn_is_refused_with_its_cause(turns, cause):
    with pytest.raises(Refusal, match=cause):
        fire(battle(ARMED, "A1", "A1", mines=("E5", "E5")), *turns)


def test_a_weapon_that_the_rules_lack_is_refused():
    with pytest.raises(Refusal, match="These rules have no bomb"):
        fire(battle(rules_of(3, 3, 1), "A1", "A1"), "bomb A1")


@pytest.mark.parametrize(
    ("fleet", "mines", "cause"),
    [
        ("A1 A4", "E1 E2", "Ship0 is not straight, so give all its 4 cells"),
        ("A1+B1+C1+B2 A4", "E1 E2", "A1 B1 C1 B2 is not the shape of the Ship0"),
        ("A1+B1+C1+C1 A4", "E1 E2", "not the shape"),
        ("A1+B1+C1 A4", "E1 E2", "has 4 cells, not 3"),
        ("A1+B1+C1+C2 A4+B5", "E1 E2", "is not an unbroken line"),
        ("A1+B1+C1+C2 D5", "E1 E2", "Ship1 lies on the island at E5"),
        ("A1+B1+C1+C2 D2", "E1 E3", "may meet only at corners"),
        ("A1+B1+C1+C2 D3", "E1", "have 2 mines for each player, not 1"),
        ("A1+B1+C1+C2 D3", "E1 E1", "already a mine at E1"),
        ("A1+B1+C1+C2 D3", "E1 C2", "mine at C2 lies on the Ship0"),
        ("A1+B1+C1+C2 D3", "E1 E5", "mine at E5 lies on an island"),
    ],
)
def test_a_wrong_fleet_is_refused_with_its_cause(fleet, mines, cause):
    with pytest.raises(Refusal, match=cause):
        after(seated(BENT), 0, Place(fleet_of(BENT, fleet), cells_named(BENT, mines)))


def placed(rules, **fields):
    command = wire.decode_command(json.dumps({"type": "place", **fields}))
    return after(seated(rules), 0, command, salt="salt")


def test_cells_in_any_order_place_any_ship_and_the_seal_covers_the_mines():
    ships = [{"cells": [[1, 2], [0, 0], [0, 2], [0, 1]]}, {"cell": [2, 3], "down": True}]
    game = placed(BENT, ships=ships, mines=[[1, 1], [0, 3]])
    seen = sent(game, 0)
    assert (seen["protocol"], seen["rules"]["format"], seen["mines"]) == (2, 2, [[0, 3], [1, 1]])
    assert seen["fleet"][1] == {"cell": [2, 3], "down": True, "cells": [[2, 3], [3, 3]]}
    assert sent(game, 1)["mines"] is sent(game)["mines"] is None
    sealed = view(after(game, 0, wire.decode_command('{"type": "resign"}')), 1).outcome.sealed
    assert sealed[0] == "salt; Ship0 A1 B1 C1 C2; Ship1 D3 down; Mines D1 B2"


def test_under_protocol_1_cells_are_taken_but_never_sent():
    seen = sent(placed(rules_of(3, 3, 2), ships=[{"cells": [[2, 1], [1, 1]]}]), 0)
    assert (seen["protocol"], seen["fleet"]) == (1, [{"cell": [1, 1], "down": True}])
    assert "mines" not in seen


@pytest.mark.parametrize(
    "ship", [{}, {"cell": [0, 0]}, {"cells": []}, {"cells": [[-1, 0]]}, {"cells": [[2**62, 0]]}]
)
def test_a_placement_that_is_none_is_refused(ship):
    with pytest.raises(Refusal, match=r"needs `cells`|off the grid"):
        placed(rules_of(3, 3, 1), ships=[ship])
