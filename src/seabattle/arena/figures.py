"""A match's results as figures with 95% confidence intervals. `Summary` is the `--json` output."""

from collections import Counter
from collections.abc import Sequence
from math import atan, cos, pi, sin, sqrt
from statistics import NormalDist, fmean, median, stdev

from msgspec import Struct

from seabattle.arena.match import Match, Result

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)

Interval = tuple[float, float]


class Shots(Struct, frozen=True):
    """The shots that a player took to sink the fleet, in the games in which it did."""

    games: int
    mean: float
    standard_error: float | None  # a single game has no spread
    interval: Interval | None
    median: float
    histogram: dict[int, int]


class Forfeits(Struct, frozen=True):
    """The games that one player lost for one reason."""

    player: int
    reason: str
    games: list[int]  # from 1
    errors: tuple[str, ...]  # in the first of them


class Summary(Struct, frozen=True, kw_only=True):
    players: list[str]
    against: str | None
    rules: str
    seed: int
    series: int
    strangers: bool
    games: int
    wins: list[int]
    win_intervals: list[Interval]
    shots: list[Shots | None]
    forfeits: list[Forfeits]


def summarise(match: Match, results: Sequence[Result]) -> Summary:
    seats = range(len(match.entrants))
    won = [[result for result in results if result.winner == seat] for seat in seats]
    return Summary(
        players=match.names,
        against=match.against,
        rules=match.rules.name,
        seed=match.seed,
        series=match.series,
        strangers=match.strangers,
        games=len(results),
        wins=[len(games) for games in won],
        win_intervals=[wilson(len(games), len(results)) for games in won],
        shots=[shot_figures([game.shots for game in games if game.shots]) for games in won],
        forfeits=_grouped_forfeits(results),
    )


def wilson(wins: int, games: int) -> Interval:
    """Wilson's score interval, which stays sound for few games and for rates near 0 or 1."""
    weight = games + _Z**2
    centre = (wins + _Z**2 / 2) / weight
    reach = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / weight
    return (centre - reach if wins else 0.0, centre + reach if wins < games else 1.0)


def shot_figures(shots: Sequence[int]) -> Shots | None:
    if not shots:
        return None
    mean, error, interval = fmean(shots), None, None
    if len(shots) > 1:
        error = stdev(shots) / sqrt(len(shots))
        reach = error * student_t(len(shots) - 1)
        interval = (mean - reach, mean + reach)
    histogram = dict(sorted(Counter(shots).items()))
    return Shots(len(shots), mean, error, interval, median(shots), histogram)


def student_t(freedom: int) -> float:
    """How many standard errors the interval reaches. In a short match that is well over 1.96."""
    if freedom > 1_000:
        return _Z
    low, high = _Z, 13.0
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


def _grouped_forfeits(results: Sequence[Result]) -> list[Forfeits]:
    groups: dict[tuple[int, str], Forfeits] = {}
    for result in results:
        for forfeit in result.forfeits:
            first = Forfeits(forfeit.seat, forfeit.reason, [], forfeit.errors)
            groups.setdefault((forfeit.seat, forfeit.reason), first).games.append(result.game + 1)
    return list(groups.values())
