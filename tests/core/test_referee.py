import hashlib
from random import Random

import pytest

from seabattle.core import referee
from seabattle.core.commands import Claim, Fire, Place, Rematch, Resign, Say
from seabattle.core.dealing import random_fleet
from seabattle.core.errors import Refusal
from seabattle.core.game import fold
from seabattle.core.grid import cells
from seabattle.core.viewing import view
from tests.support.games import (
    EVERY_COMBINATION,
    after,
    battle,
    fire,
    fleet_of,
    rules_of,
    seated,
)

RULES = rules_of(5, 5, 3, 2)


def small(clock=None, **keys):
    return battle(rules_of(5, 5, 3, 2, **keys), "A1 A3", "A1 A3", clock)


def results(game):
    return [shot.result for shot in view(game, None).log]


def refusal_of(game, seat, command, **circumstances):
    with pytest.raises(Refusal) as refused:
        after(game, seat, command, **circumstances)
    return refused.value


def test_only_the_completing_hit_names_the_ship():
    log = view(fire(small(), "A3", "E5", "B3"), 0).log
    assert [(shot.result, shot.ship, shot.length) for shot in log] == [
        ("hit", None, None),
        ("miss", None, None),
        ("sunk", "Ship1", 2),
    ]


def test_announce_hit_names_the_ship_at_every_hit():
    assert view(fire(small(announce="hit"), "B1"), 0).log[0].ship == "Ship0"


def test_a_hit_earns_another_numbered_turn_and_a_wasted_shot_ends_the_run():
    game = fire(small(shots="until-miss", repeats="wasted"), "A3", "B3")
    assert (game.turn, game.shooter) == (3, 0)
    game = fire(game, "A3")
    assert (results(game), game.shooter) == (["hit", "sunk", "wasted"], 1)


def test_a_salvo_has_a_shot_for_each_ship_afloat_and_is_answered_in_order():
    game = fire(small(shots="salvo"), "B3 A3")
    assert results(game) == ["hit", "sunk"]
    assert view(game, 1).turn.shots == 1


def test_shots_after_the_winning_one_are_dropped():
    game = fire(small(shots="salvo"), "A3 B3", "E5", "A1 B1", "E4", "C1 D1")
    assert view(game, 0).log[-1].cell == (0, 2)
    assert view(game, 0).outcome.winner == 0


def test_a_salvo_shrinks_to_the_cells_left():
    game = battle(rules_of(1, 3, 1, 1, shots="salvo"), "A1 B1", "A1 B1")
    assert view(fire(game, "A1 C1", "C1"), 0).turn.shots == 1


def test_a_clue_counts_each_ship_in_line_once_sunk_or_not():
    game = fire(small(clues=True), "A3", "E5", "B3", "E1", "A5", "E2", "C3")
    assert [shot.clue for shot in view(game, 0).log] == [None, 0, None, 1, 2, 0, 2]


@pytest.mark.parametrize(
    ("seat", "command", "code"),
    [
        (1, Fire(3, ((4, 4), (3, 3))), "not_your_turn"),
        (0, Fire(1, ((4, 4), (3, 3))), "wrong_turn"),
        (0, Fire(3, ((4, 4),)), "wrong_count"),
        (0, Fire(3, ((4, 4), (4, 4))), "same_cell"),
        (0, Fire(3, ((4, 4), (-1, 0))), "off_grid"),
        (0, Fire(3, ((4, 4), (10**30, 0))), "off_grid"),
        (0, Fire(3, ((4, 4), (0, 0))), "already_shot"),
        (0, Place(()), "already_placed"),
        (0, Say(" \x07 "), "empty_message"),
        (0, Say("x" * 1001), "message_too_long"),
        (0, Rematch(), "not_over"),
        (0, Claim(), "opponent_present"),
    ],
)
def test_refusals_in_battle(seat, command, code):
    game = fire(small(shots="salvo"), "A1 E1", "A1 E1")
    assert refusal_of(game, seat, command).code == code


@pytest.mark.parametrize(
    ("fleet", "touching", "message"),
    [
        ("A1 B1v", True, "The Ship1 overlaps the Ship0 at B1."),
        ("D1 A3", True, "from D1 it overhangs the right edge"),
        ("A1 A5v", True, "from A5 it overhangs the bottom edge"),
        ("A1 D2", False, "The Ship1 touches the Ship0"),
        ("A1", True, "The fleet has 2 ships, not 1."),
    ],
)
def test_an_illegal_fleet_is_refused_with_the_ship_and_cause(fleet, touching, message):
    game = seated(rules_of(5, 5, 3, 2, touching=touching))
    assert message in refusal_of(game, 0, Place(fleet_of(RULES, fleet))).message


def test_dealt_fleets_cannot_be_placed():
    game = seated(rules_of(5, 5, 3, 2, placement="random"))
    assert refusal_of(game, 0, Place(fleet_of(RULES, "A1 A3"))).code == "fleets_dealt"


def test_the_seal_is_public_before_the_first_shot_and_opens_at_the_end():
    game = small()
    seal = view(game, None).players[1].seal
    outcome = view(after(game, 0, Resign()), None).outcome
    assert outcome.sealed[1] == "salt1; Ship0 A1 across; Ship1 A3 across"
    assert hashlib.sha256(outcome.sealed[1].encode()).hexdigest() == seal
    assert (outcome.winner, outcome.reason) == (1, "resigned")


def test_a_fleet_never_placed_is_null_in_the_outcome():
    outcome = view(after(seated(RULES), 1, Resign()), 0).outcome
    assert outcome.fleets == outcome.sealed == (None, None)


def test_the_clock_restarts_each_turn_and_a_late_shot_loses():
    game = fire(small(clock=10), "E5", now=9)
    assert view(game, 0, now=12).turn.left == 7
    assert referee.call_time(game, 18.9) == []
    late = view(fire(game, "A1", now=19), 0)
    assert (late.outcome.winner, late.outcome.reason, len(late.log)) == (0, "time", 1)


def test_a_win_is_claimed_only_once_the_wait_is_over():
    assert "in 5 seconds" in refusal_of(small(), 1, Claim(), now=55, claim_at=60).message
    outcome = view(after(small(), 1, Claim(), now=60, claim_at=60), 0).outcome
    assert (outcome.winner, outcome.reason) == (1, "abandoned")


def test_wasted_shots_count_toward_the_limit_on_length(monkeypatch):
    monkeypatch.setattr(referee, "MAX_SHOTS", 6)
    seen = view(fire(small(repeats="wasted"), *["E5"] * 7), 0)
    assert (seen.outcome.winner, seen.outcome.reason, seen.series) == (None, "limit", (0, 0))


def test_a_log_full_of_talk_still_lets_the_game_finish_and_be_replayed(monkeypatch):
    monkeypatch.setattr(referee, "MAX_NON_MOVES", 1)
    game = after(small(), 0, Say("hello"))
    assert refusal_of(game, 1, Say("hello")).code == "log_full"
    game = after(after(after(fire(game, "A1"), 0, Resign()), 0, Rematch()), 1, Rematch())
    assert game.offers == (True, True)


def test_a_rematch_offer_can_be_declined_or_withdrawn():
    game = after(small(), 0, Resign())
    for seat, accept in [(0, True), (0, True), (1, False), (1, True), (1, False)]:
        game = after(game, seat, Rematch(accept))
    answers = [(note.seat, note.answer) for note in view(game, 0).log]
    assert answers == [(0, "offered"), (1, "declined"), (1, "offered"), (1, "withdrawn")]
    assert game.offers == (False, False)


def test_evolving_leaves_the_old_state_as_it_was():
    game = fire(small(), "A1")
    one, other = fire(game, "B1"), fire(game, "E5")
    assert (results(game), results(one), results(other)) == (["hit"], ["hit"] * 2, ["hit", "miss"])


@pytest.mark.parametrize(
    "keys", EVERY_COMBINATION, ids=lambda keys: "-".join(map(str, keys.values()))
)
def test_every_combination_of_rule_keys_plays_to_its_end(keys):
    rules, rng = rules_of(5, 6, 3, 2, 1, **keys), Random(1)
    game = battle(rules, random_fleet(rules, rng), random_fleet(rules, rng))
    while (turn := view(game, None).turn) is not None:
        tried = {shot.cell for shot in view(game, None).shots_by(turn.seat)}
        legal = [cell for cell in cells(rules) if cell not in tried or rules.repeats == "wasted"]
        command = Fire(turn.number, tuple(rng.sample(legal, turn.shots)))
        game = fold(game, referee.decide(game, turn.seat, command, 0.0))
    end = view(game, None)
    winner = end.outcome.winner
    ships = zip(rules.ships, end.outcome.fleets[1 - winner], strict=True)
    struck = {shot.cell for shot in end.shots_by(winner) if shot.result in ("hit", "sunk")}
    assert struck == {cell for ship, at in ships for cell in at.cells(ship.length)}
    assert (end.log[-1].seat, end.log[-1].result) == (winner, "sunk")
