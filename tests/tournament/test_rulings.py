"""No game holds a round up."""

import pytest

from seabattle.core import events as game_events
from seabattle.core.fleet import Placement
from seabattle.core.game import begin, fold
from seabattle.tournament import events as ev
from seabattle.tournament.commands import End
from seabattle.tournament.rulings import ruling
from tests.tournament.support import made, obeyed, paired

READY, LIMIT = 180, 1200
HIT, MISS = (0, 0), (5, 5)


def game_of(state, shots=(), awaited=(), at=0.0):
    rules, first = state.setup.rules, state.boards[0].first
    game = begin(game_events.Created(format=1, game="", rules=rules, first=first, clock=60))
    events = [game_events.Joined(seat, "", awaited=seat in awaited, at=at) for seat in (0, 1)]
    if shots:
        fleet = tuple(Placement((row, 0), False) for row in range(len(rules.ships)))
        events += [game_events.Placed(seat, fleet, "", at) for seat in (0, 1)]
        events += [game_events.Fired((first + n) % 2, (cell,), at) for n, cell in enumerate(shots)]
    return fold(game, events)


def ruled(state, now, **game):
    return ruling(state, state.boards[0], game_of(state, **game), now, READY)


@pytest.mark.parametrize(("awaited", "winner"), [((0,), 1), ((1,), 0), ((0, 1), None)])
def test_whoever_does_not_come_in_time_loses(awaited, winner):
    state = paired(made(2))
    assert ruled(state, READY - 1, awaited=awaited) is None
    assert ruled(state, READY, awaited=awaited) == ev.win_for(winner, "absent")


def test_a_player_awaited_again_as_the_other_comes_at_the_last_moment_does_not_lose():
    assert ruled(paired(made(2)), READY, awaited=(0,), at=READY - 1) is None


@pytest.mark.parametrize("system", ["swiss", "knockout"])
def test_when_the_rounds_time_is_up_the_hits_decide(system):
    state = paired(made(2, system))
    first = state.boards[0].first
    assert ruled(state, LIMIT - 1, shots=[HIT, MISS]) is None
    assert ruled(state, LIMIT, shots=[HIT, MISS]) == ev.win_for(first, "hits")
    tie = ev.draw("hits") if system == "swiss" else ev.win_for(1 - first, "hits")
    assert ruled(state, LIMIT, shots=[HIT, HIT]) == tie


def test_an_early_end_decides_by_hits_and_punishes_nobody_for_being_late():
    state = obeyed(paired(made(2, "knockout")), End())
    assert ruled(state, 1, awaited=(0,)) == ev.draw("hits")
    assert ruled(state, 1, shots=[MISS, HIT]) == ev.win_for(1 - state.boards[0].first, "hits")
