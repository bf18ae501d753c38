"""How one player's score stands among the day's. It names nobody."""

from collections.abc import Mapping
from itertools import accumulate

from msgspec import Struct


class Results(Struct, frozen=True):
    players: int
    beaten: int  # of the other players
    tied: int
    best: int
    median: int  # the lower, if there are two
    counts: dict[int, int]  # the players for each score


def results_for(score: int, counts: Mapping[int, int]) -> Results:
    # The player's own try is in `counts`, unless it was deleted a moment ago.
    counts = dict(sorted({score: 1, **counts}.items()))
    players = sum(counts.values())
    so_far = zip(counts, accumulate(counts.values()), strict=True)
    return Results(
        players=players,
        beaten=sum(count for other, count in counts.items() if other > score),
        tied=counts[score] - 1,
        best=min(counts),
        median=next(other for other, count in so_far if 2 * count >= players),
        counts=counts,
    )
