"""Bradley-Terry ratings on the Elo scale: a lead of 400 points is odds of 10 to 1."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from seabattle.core.intervals import Z

AVERAGE = 1_500
_POINTS = 400 / log(10)  # for each unit of log odds
# The standard deviation of a normal prior. It is wide enough to leave real results alone, and
# keeps the rating of a player that wins or loses every game finite.
_PRIOR = 800 / _POINTS
_LONGEST_STEP = 1.0  # Newton's method can overshoot where the odds are long
_MOST_STEPS = 200

Floats = NDArray[np.float64]


class Rating(NamedTuple):
    points: float
    margin: float  # at 95%, either way


def ratings(wins: Sequence[Sequence[int]]) -> list[Rating]:
    """`wins[a][b]` is how often `a` beat `b`."""
    won = np.array(wins, dtype=np.float64)
    strengths, covariance = _fit(won)
    # Nobody knows how far the others are from this group. In the average that all are measured
    # from, a bot that always crashes would move every rating, and widen every margin.
    group = main_group(won)
    from_average = np.eye(len(won)) - group / group.sum()
    points = AVERAGE + _POINTS * from_average @ strengths
    margins = Z * _POINTS * np.sqrt(np.diag(from_average @ covariance @ from_average.T))
    return list(map(Rating, points.tolist(), margins.tolist()))


def main_group(won: Floats) -> NDArray[np.bool_]:
    """The largest group in which a chain of wins leads from each to each, or else everyone."""
    chain = (won > 0) | np.eye(len(won), dtype=np.bool_)
    for _ in range(len(won).bit_length()):
        chain = chain @ chain
    groups = chain & chain.T
    largest: NDArray[np.bool_] = groups[groups.sum(axis=1).argmax()]
    return largest if largest.sum() > 1 else np.ones_like(largest)


def _fit(won: Floats) -> tuple[Floats, Floats]:
    """The likeliest strengths in log odds, and their covariance from the curvature there."""
    games = won + won.T
    strengths = np.zeros(len(won))
    for _ in range(_MOST_STEPS):
        chances = 1 / (1 + np.exp(strengths[None, :] - strengths[:, None]))
        slope = (won - games * chances).sum(axis=1) - strengths / _PRIOR**2
        information = games * chances * chances.T
        covariance = np.linalg.inv(np.diag(information.sum(axis=1) + _PRIOR**-2) - information)
        step = covariance @ slope
        if (size := np.abs(step).max()) < 1e-7:
            break
        strengths += step * min(1, _LONGEST_STEP / size)
    return strengths, covariance
