"""Pairs a Swiss round: nobody meets twice, and players meet others with the same points."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from random import Random

from seabattle.tournament.events import Pair
from seabattle.tournament.standings import Score

_BYE = -1  # stands in for an opponent when the players are odd
# What a pair costs. Each of these outweighs all that a round can have of the one before.
_LOT = 10
_FIRST_SHOT = 10**4
_POINTS = 10**8
_BYE_POINTS = 10**14
_BYE_GAMES = 10**16
_MOST = 10**18


def pair(scores: Mapping[int, Score], rounds: int, rng: Random) -> list[Pair]:
    """The leaders' games first, and then any byes. `rounds` is how many there will be in all."""
    players = [*scores, *[_BYE] * (len(scores) % 2)]
    costs = {
        frozenset((a, b)): _cost(scores[a], scores.get(b)) + rng.randrange(_LOT)
        for a, b in combinations(players, 2)
        if b not in scores[a].met
    }
    # Up to half as many rounds as players, a full round can always be paired (Dirac's theorem).
    # Beyond that the best round now may leave none for later, so it is taken from a round robin.
    schedule = _round_robin(players) if 2 * rounds > len(players) else ()
    unplayed = [pairs for pairs in schedule if all(pair in costs for pair in pairs)]
    if unplayed:
        chosen = min(unplayed, key=lambda pairs: sum(costs[pair] for pair in pairs))
    else:
        chosen = _cheapest_matching(costs)
    games = [
        sorted(pair, key=lambda player: (-scores[player].points, player))
        for pair in chosen
        if _BYE not in pair
    ]
    games.sort(key=lambda game: (-sum(scores[player].points for player in game), game))
    playing = {player for game in games for player in game}
    return [*((a, b) for a, b in games), *((p, None) for p in scores if p not in playing)]


def _cost(one: Score, other: Score | None) -> int:
    if other is None:  # of those who have played most games, the one with the fewest points
        return -_BYE_GAMES * len(one.met) + _BYE_POINTS * round(2 * one.points)
    both_due = max(0, one.first_shots * other.first_shots)
    return _POINTS * round(2 * (one.points - other.points)) ** 2 + _FIRST_SHOT * min(both_due, 50)


def _cheapest_matching(costs: Mapping[frozenset[int], int]) -> list[frozenset[int]]:
    import networkx  # in a worker; the server itself has no need of it

    graph: networkx.Graph[int] = networkx.Graph()
    for (a, b), cost in costs.items():
        graph.add_edge(a, b, weight=_MOST - cost)  # whole numbers keep the search exact
    return [frozenset(pair) for pair in networkx.max_weight_matching(graph, maxcardinality=True)]


def _round_robin(players: Sequence[int]) -> Iterator[list[frozenset[int]]]:
    """The circle method: one player stays put, and the others move round."""
    fixed, *others = players
    for turn in range(len(others)):
        circle = [fixed, *others[turn:], *others[:turn]]
        yield [frozenset((circle[n], circle[-1 - n])) for n in range(len(circle) // 2)]
