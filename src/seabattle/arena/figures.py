"""A match's results as figures with 95% confidence intervals. `Summary` is the `--json` output."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from statistics import fmean, median, stdev

from msgspec import Struct

from seabattle.arena.match import Match, Result
from seabattle.core.intervals import Interval, mean_interval, wilson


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


def shot_figures(shots: Sequence[int]) -> Shots | None:
    if not shots:
        return None
    mean, error, interval = fmean(shots), None, None
    if len(shots) > 1:
        error = stdev(shots) / sqrt(len(shots))
        interval = mean_interval(mean, error, len(shots))
    histogram = dict(sorted(Counter(shots).items()))
    return Shots(len(shots), mean, error, interval, median(shots), histogram)


def _grouped_forfeits(results: Sequence[Result]) -> list[Forfeits]:
    groups: dict[tuple[int, str], Forfeits] = {}
    for result in results:
        for forfeit in result.forfeits:
            first = Forfeits(forfeit.seat, forfeit.reason, [], forfeit.errors)
            groups.setdefault((forfeit.seat, forfeit.reason), first).games.append(result.game + 1)
    return list(groups.values())
