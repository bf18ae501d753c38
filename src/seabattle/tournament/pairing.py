"""Makes a round's boards: who meets, who shoots first, and the codes of their games."""

from collections.abc import Sequence
from random import Random

from seabattle.core.codes import new_code
from seabattle.tournament import events as ev
from seabattle.tournament import knockout, swiss
from seabattle.tournament.standings import Score, scores_of
from seabattle.tournament.state import Tournament

_FEWEST_ROUNDS = 3  # of a Swiss whose organiser names no number


def rounds_in_all(state: Tournament) -> int:
    """As things stand. A Swiss has no more rounds than it takes for all to meet."""
    if state.is_knockout:
        return _planned(state)
    players = len(state.entrants)
    return max(len(state.rounds), min(_planned(state), players - 1 + players % 2))


def _planned(state: Tournament) -> int:
    if state.rounds:
        return state.planned
    enough = knockout.rounds_for(len(state.available))  # to leave one player unbeaten
    return enough if state.is_knockout else state.setup.rounds or max(enough, _FEWEST_ROUNDS)


def pair_round(state: Tournament, seed: int) -> ev.Paired:
    rng, scores = Random(seed), scores_of(state)
    if not state.is_knockout:
        pairs = swiss.pair({p: scores[p] for p in state.available}, rounds_in_all(state), rng)
    elif state.rounds:
        pairs = knockout.next_round(state.boards, set(state.available))
    else:
        pairs = knockout.first_round(state.available, rng)
    return ev.Paired(tuple(_board(pair, scores, rng) for pair in pairs), _planned(state))


def fill_bye(state: Tournament, byes: Sequence[int], latecomer: int, rng: Random) -> ev.ByeFilled:
    board = rng.choice(byes)
    pair = (state.boards[board].players[0], latecomer)
    return ev.ByeFilled(board, _board(pair, [*scores_of(state), Score()], rng))


def _board(pair: ev.Pair, scores: Sequence[Score], rng: Random) -> ev.Board:
    a, b = pair
    if a is None or b is None:
        side = None if a == b else int(a is None)
        return ev.Board(pair, result=ev.win_for(side, "bye"))
    claims = [(scores[p].first_shots, scores[p].began_last, rng.random()) for p in (a, b)]
    return ev.Board(pair, first=claims.index(min(claims)), game=new_code(rng))
