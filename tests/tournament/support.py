"""Tournaments with no server and no games: results are simply declared."""

from random import Random

from seabattle.files.presets import preset
from seabattle.tournament import commands
from seabattle.tournament import events as ev
from seabattle.tournament.pairing import pair_round
from seabattle.tournament.schedule import is_complete
from seabattle.tournament.state import begin, fold


def made(names, system="swiss", rounds=None):
    setup = ev.Created(
        format=1,
        code="222222",
        name="",
        system=system,
        rules=preset("junior"),
        clock=60,
        minutes=20,
        rounds=rounds,
        chat=False,
        key="organiser",
    )
    state = begin(setup)
    for name in [f"P{n}" for n in range(names)] if isinstance(names, int) else names:
        state = entered(state, name)
    return state


def entered(state, name):
    entry = ev.Entered(name, f"key {len(state.players)}")
    return fold(state, commands.enter(state, entry, Random(0)))


def obeyed(state, command, caller=None):
    return fold(state, commands.decide(state, caller, command, 0.0, Random(0)))


def paired(state, seed=0):
    state = fold(state, [pair_round(state, seed)])
    return fold(state, [ev.Opened(tuple(n for n, b in enumerate(state.boards) if b.game), 0.0)])


def decided(state, winner=min):
    """`winner` picks one of a board's two players."""
    results = [
        ev.Decided(
            len(state.rounds) - 1, n, ev.win_for(b.players.index(winner(b.players)), "played"), 0
        )
        for n, b in enumerate(state.boards)
        if b.result is None
    ]
    return fold(state, results)


def played_out(state, seed=0, winner=None):
    rng = Random(seed)
    while not is_complete(state):
        state = decided(paired(state, rng.random()), winner or rng.choice)
    return state


def games_in(state):
    return [frozenset(board.players) for boards in state.rounds for board in boards if board.game]
