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


def fleet_of(state):
    return tuple(Placement((row, 0), False) for row in range(len(state.setup.rules.ships)))


def game_of(state, shots=(), awaited=(), at=0.0):
    rules, first = state.setup.rules, state.boards[0].first
    game = begin(game_events.Created(format=1, game="", rules=rules, first=first, clock=60))
    events = [game_events.Joined(seat, "", awaited=seat in awaited, at=at) for seat in (0, 1)]
    if shots:
        events += [game_events.Placed(seat, fleet_of(state), "", at) for seat in (0, 1)]
        events += [game_events.Fired((first + n) % 2, (cell,), at) for n, cell in enumerate(shots)]
    return fold(game, events)


def ruled(state, now, **game):
    return ruling(state, state.boards[0], game_of(state, **game), now, READY)


@pytest.mark.parametrize(("awaited", "winner"), [((0,), 1), ((1,), 0), ((0, 1), None)])
def test_whoever_does_not_come_in_time_loses(awaited, winner):
    state = paired(made(2))
    assert ruled(state, READY - 1, awaited=awaited) is None
    assert ruled(state, READY, awaited=awaited) == ev.win_for(winner, "absent")


def test_a_punctual_player_who_is_awaited_again_has_the_whole_time_again():
    state, again = paired(made(2)), READY - 1
    assert ruled(state, again + READY - 1, awaited=(0,), at=again) is None
    assert ruled(state, again + READY, awaited=(0,), at=again) == ev.win_for(1, "absent")


@pytest.mark.parametrize("awaited", [(), (1,)])
def test_when_time_is_up_a_fleet_beats_none(awaited):
    state = paired(made(2))
    game = fold(game_of(state, awaited=awaited), [game_events.Placed(1, fleet_of(state), "", 0)])
    assert ruling(state, state.boards[0], game, LIMIT, READY) == ev.win_for(1, "unplaced")


@pytest.mark.parametrize("system", ["swiss", "knockout"])
def test_when_the_rounds_time_is_up_the_hits_decide(system):
    state = paired(made(2, system))
    first = state.boards[0].first
    assert ruled(state, LIMIT - 1, shots=[HIT, MISS]) is None
    assert ruled(state, LIMIT, shots=[HIT, MISS]) == ev.win_for(first, "hits")
    tie = ev.draw("hits") if system == "swiss" else ev.win_for(1 - first, "hits")
    assert ruled(state, LIMIT, shots=[HIT, HIT]) == tie


def test_an_early_end_is_as_if_time_were_up_unless_it_drops_the_round():
    state = paired(made(2, "knockout"))
    for game in ({"awaited": (0,)}, {"shots": [MISS, HIT]}, {"shots": [HIT, HIT]}):
        assert ruled(obeyed(state, End()), 1, **game) == ruled(state, LIMIT, **game) is not None
        assert ruled(obeyed(state, End(drop=True)), 1, **game).points == (0, 0)
