"""Pairs a knockout round. The winners of boards 2n and 2n + 1 meet at the next round's board n."""

from collections.abc import Collection, Sequence
from random import Random

from seabattle.tournament.events import Board, Pair


def rounds_for(players: int) -> int:
    return max(1, (players - 1).bit_length())


def first_round(players: Sequence[int], rng: Random) -> list[Pair]:
    """Drawn by lot. All the byes are in this round, spread as evenly as a bracket allows."""
    drawn = dict(enumerate(rng.sample(players, len(players))))
    order = [0]
    for _ in range(rounds_for(len(players))):
        order = [place for seed in order for place in (seed, 2 * len(order) - 1 - seed)]
    return [(drawn.get(a), drawn.get(b)) for a, b in zip(order[::2], order[1::2], strict=True)]


def next_round(boards: Sequence[Board], available: Collection[int]) -> list[Pair]:
    through = [player if (player := _winner(board)) in available else None for board in boards]
    return list(zip(through[::2], through[1::2], strict=True))


def _winner(board: Board) -> int | None:
    side = board.result.winner if board.result else None
    return None if side is None else board.players[side]
