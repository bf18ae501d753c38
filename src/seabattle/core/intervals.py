"""95% confidence intervals."""

from math import atan, cos, pi, sin, sqrt
from statistics import NormalDist

CONFIDENCE = 0.95
Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)  # standard errors to either end

Interval = tuple[float, float]


def wilson(wins: int, games: int) -> Interval:
    """Wilson's score interval, which stays sound for few games and for rates near 0 or 1."""
    weight = games + Z**2
    centre = (wins + Z**2 / 2) / weight
    reach = Z * sqrt(wins * (games - wins) / games + Z**2 / 4) / weight
    return (centre - reach if wins else 0.0, centre + reach if wins < games else 1.0)


def mean_interval(mean: float, standard_error: float, samples: int) -> Interval:
    """Student's interval for the mean of a count, which can't be below zero."""
    reach = standard_error * student_t(samples - 1)
    return (max(0.0, mean - reach), mean + reach)


def student_t(freedom: int) -> float:
    """How many standard errors the interval reaches. For a few games that is well over 1.96."""
    if freedom > 1_000:
        return Z
    low, high = Z, 13.0
    while high - low > 1e-6:
        middle = (low + high) / 2
        low, high = (middle, high) if _within(middle, freedom) < CONFIDENCE else (low, middle)
    return high


def _within(t: float, freedom: int) -> float:
    """The share of Student's distribution between -t and t, as a finite series of cosines."""
    angle = atan(t / sqrt(freedom))
    odd = freedom % 2
    total, term = 0.0, cos(angle) if odd else 1.0
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    return 2 / pi * (angle + sin(angle) * total) if odd else sin(angle) * total
