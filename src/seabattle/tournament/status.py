"""The little that a client needs every second: whether anything has changed, and where to be."""

from msgspec import UNSET, Raw, Struct, UnsetType

from seabattle.tournament.commands import is_knocked_out
from seabattle.tournament.rulings import time_limit
from seabattle.tournament.schedule import next_round_at
from seabattle.tournament.state import Phase, Tournament


class Status(Struct):
    version: int
    phase: Phase
    round: int  # from 1; 0 before the first
    left: float | None  # seconds until the round's time is up, or until the next one
    player: int | None = None
    out: bool = False
    knocked_out: bool = False
    game: str | None = None  # the player's, while it is running
    live: list[Raw] | UnsetType = UNSET


def status_for(state: Tournament, player: int | None, now: float, rest: float) -> Status:
    """`rest` is the seconds between rounds."""
    limits = (time_limit(state, board) for board in state.boards if board.result is None)
    until = max(filter(None, limits), default=next_round_at(state, rest))
    left = None if until is None else max(0.0, round(until - now, 1))
    status = Status(state.changes, state.phase, len(state.rounds), left, player)
    if player is not None:
        status.out = state.players[player].out
        status.knocked_out = is_knocked_out(state, player)
        if (index := state.running_board(player)) is not None:
            board = state.boards[index]
            status.game = None if board.opened is None else board.game
    return status
