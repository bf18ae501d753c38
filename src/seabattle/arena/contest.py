"""A round robin: a match for each pair of players, in a fixed order."""

from collections.abc import Iterator
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from seabattle.arena.match import Match

_GAMES_EACH = 400  # which rates a player to within about 40 points

Pair = tuple[int, int]  # the players in seats 0 and 1, by their places in the line-up


class Contest(Struct, frozen=True):
    terms: Match  # what every match shares, with all the players as its entrants
    pairs: list[Pair]
    matches: list[Match]  # one for each pair

    @property
    def games(self) -> int:
        return len(self.matches) * self.terms.games

    def series(self) -> Iterator[tuple[Match, int]]:
        """Every pair's first series comes first, so a contest that is stopped is fairly even."""
        return ((match, start) for start in self.terms.series_starts for match in self.matches)


def round_robin(terms: Match) -> Contest:
    pairs = list(_pairs(len(terms.entrants)))
    matches = [
        replace(
            terms,
            number=number,
            entrants=tuple(terms.entrants[player] for player in pair),
            # With one seed for all, a bot's luck in its first match would be repeated in each.
            seed=terms.rng("match", number).getrandbits(63),
        )
        for number, pair in enumerate(pairs)
    ]
    return Contest(terms, pairs, matches)


def usual_games(players: int) -> int:
    """The games for each pair, in tens, that give every player enough for a rating."""
    return 10 * ceil(_GAMES_EACH / (players - 1) / 10)


def _pairs(players: int) -> Iterator[Pair]:
    """Round by round, as the circle method has it: nobody plays twice in a round."""
    circle = players - 1 + players % 2  # with an even number, the last player stays outside it
    for centre in range(circle):
        if circle < players:
            yield _seated(centre, circle)
        for step in range(1, circle // 2 + 1):
            yield _seated((centre + step) % circle, (centre - step) % circle)


def _seated(one: int, other: int) -> Pair:
    """Seat 0 shoots first once more in an odd number of games, so each has it half the time."""
    low, high = sorted((one, other))
    return (low, high) if (high - low) % 2 else (high, low)
