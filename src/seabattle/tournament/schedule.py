"""Whether another round follows, and when."""

from collections.abc import Sequence
from itertools import combinations

from seabattle.tournament.pairing import rounds_in_all
from seabattle.tournament.state import Tournament


def lacks_players(state: Tournament) -> bool:
    """Must the next round wait for someone? A bracket goes on by walkovers."""
    return not (state.is_knockout and state.rounds) and _have_all_met(state, state.available)


def is_complete(state: Tournament) -> bool:
    if state.phase != "break":
        return False
    exhausted = not state.is_knockout and _have_all_met(state, state.entrants)
    return exhausted or len(state.rounds) >= rounds_in_all(state)


def next_round_at(state: Tournament, rest: float) -> float | None:
    """None unless it will begin by itself. `rest` is the seconds between rounds."""
    if state.phase in ("round", "over") or state.paused or lacks_players(state):
        return None
    if state.called or (state.rounds and not any(board.game for board in state.boards)):
        return 0.0
    return state.decided_at + rest if state.rounds else None


def _have_all_met(state: Tournament, players: Sequence[int]) -> bool:
    if len(players) > len(state.rounds) + 1:  # which spares every poll the search below
        return False
    met = {frozenset(board.players) for boards in state.rounds for board in boards}
    return all(frozenset(pair) in met for pair in combinations(players, 2))
