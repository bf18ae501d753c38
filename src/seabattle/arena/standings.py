"""A contest's results as figures. `ContestSummary` is the `--json` output."""

from collections import Counter

from msgspec import Struct

from seabattle.arena.ratings import ratings
from seabattle.arena.scorecard import ContestCard


class Fault(Struct, frozen=True):
    """The games that a player forfeited for one reason, and the first of them."""

    reason: str
    games: int
    opponent: str
    game: int  # from 1
    errors: tuple[str, ...]


class Standing(Struct, frozen=True, kw_only=True):
    place: int  # equal ratings share one
    name: str
    games: int
    wins: int
    losses: int
    rating: int | None  # None until one of its games has a winner
    margin: int | None
    wins_against: dict[str, int]  # for each opponent that it has met
    withdrawn: str | None  # the reason
    forfeits: list[Fault]


class ContestSummary(Struct, frozen=True, kw_only=True):
    rules: str
    seed: int
    series: int
    strangers: bool
    games_per_pair: int
    games: int
    standings: list[Standing]


def summarise_contest(card: ContestCard) -> ContestSummary:
    terms = card.contest.terms
    names, players = terms.names, range(len(terms.entrants))
    games, wins = _tally(card)
    faults = _faults(card)
    won, lost = [sum(row) for row in wins], [sum(row[p] for row in wins) for p in players]
    rated = {p: rating for p, rating in enumerate(ratings(wins)) if won[p] or lost[p]}
    points = {player: round(rating.points) for player, rating in rated.items()}
    merit = [(p in points, points.get(p, 0), won[p]) for p in players]
    order = sorted(players, key=lambda player: merit[player], reverse=True)
    standings = [
        Standing(
            place=1 + sum(other > merit[player] for other in merit),
            name=names[player],
            games=sum(games[player]),
            wins=won[player],
            losses=lost[player],
            rating=points.get(player),
            margin=round(rated[player].margin) if player in rated else None,
            wins_against={names[p]: wins[player][p] for p in order if games[player][p]},
            withdrawn=card.withdrawn.get(player),
            forfeits=faults[player],
        )
        for player in order
    ]
    return ContestSummary(
        rules=terms.rules.name,
        seed=terms.seed,
        series=terms.series,
        strangers=terms.strangers,
        games_per_pair=terms.games,
        games=len(card),
        standings=standings,
    )


def _tally(card: ContestCard) -> tuple[list[list[int]], list[list[int]]]:
    """Each player's games against each other, and its wins."""
    count = len(card.contest.terms.entrants)
    games, wins = ([[0] * count for _ in range(count)] for _ in range(2))
    for match, pair in zip(card.contest.matches, card.contest.pairs, strict=True):
        winners = Counter(result.winner for result in card.results_of(match))
        for seat in (0, 1):
            games[pair[seat]][pair[1 - seat]] = winners.total()
            wins[pair[seat]][pair[1 - seat]] = winners[seat]
    return games, wins


def _faults(card: ContestCard) -> list[list[Fault]]:
    """For each player, the commonest first."""
    counts = [Counter[str]() for _ in card.contest.terms.entrants]
    firsts: dict[tuple[int, str], tuple[str, int, tuple[str, ...]]] = {}
    for match, pair in zip(card.contest.matches, card.contest.pairs, strict=True):
        for result in card.results_of(match):
            for forfeit in result.forfeits:
                player, opponent = pair[forfeit.seat], match.entrants[1 - forfeit.seat].name
                counts[player][forfeit.reason] += 1
                first = (opponent, result.game + 1, forfeit.errors)
                firsts.setdefault((player, forfeit.reason), first)
    return [
        [Fault(reason, games, *firsts[player, reason]) for reason, games in count.most_common()]
        for player, count in enumerate(counts)
    ]
