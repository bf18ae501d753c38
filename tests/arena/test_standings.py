"""A contest's schedule, card and report, from results that are made up."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from rich.cells import cell_len

from seabattle.arena.contest import round_robin, usual_games
from seabattle.arena.contest_report import contest_report
from seabattle.arena.match import Forfeit, Result
from seabattle.arena.scorecard import ContestCard
from seabattle.arena.standings import summarise_contest
from tests.arena.helpers import match_of


def contest_of(names, **options):
    return round_robin(match_of(*(f"{name}=random" for name in names), **options))


def results(contest, stalls=lambda name, game: False):
    """In the schedule's order. The name that sorts first wins, unless it stalls."""
    for match, start in contest.series():
        for game in match.series_from(start):
            late = [seat for seat, name in enumerate(match.names) if stalls(name, game)]
            winner = 1 - late[0] if late else match.names.index(min(match.names))
            forfeits = tuple(Forfeit(seat, "stalled", stalled=True) for seat in late)
            yield Result(game, winner, forfeits=forfeits, match=match.number)


def summary_of(contest, results):
    card = ContestCard(contest)
    for result in results:
        card.enter(result)
    return summarise_contest(card)


@pytest.mark.parametrize("players", [3, 4, 5, 24])
def test_each_pair_meets_once_round_by_round_and_first_shots_are_shared(players):
    contest = contest_of(range(players))
    assert sorted(tuple(sorted(pair)) for pair in contest.pairs) == [
        *combinations(range(players), 2)
    ]
    firsts = Counter(first for first, _ in contest.pairs)
    assert {firsts[player] for player in range(players)} <= {(players - 1) // 2, players // 2}
    assert len({p for pair in contest.pairs[: players // 2] for p in pair}) == players // 2 * 2
    assert len({match.seed for match in contest.matches}) == len(contest.matches)


def test_more_players_play_fewer_games_a_pair():
    assert [usual_games(players) for players in (3, 4, 24, 100)] == [200, 140, 20, 10]


@pytest.mark.parametrize(
    ("stalls", "reason"),
    [(lambda game: game >= 4, "3 games in a row"), (lambda game: game % 2, "10 of 20 games")],
)
def test_a_bot_that_hangs_forfeits_all_whatever_order_results_arrive_in(stalls, reason):
    contest = contest_of("abcd", games=8, series=8)
    arrivals = list(results(contest, lambda name, game: name == "a" and stalls(game)))
    summary = summary_of(contest, arrivals)
    assert [(each.name, each.games, each.wins) for each in summary.standings] == [
        *[("b", 24, 24), ("c", 24, 16), ("d", 24, 8), ("a", 24, 0)]
    ]
    assert reason in summary.standings[-1].withdrawn
    assert "it stalled." in contest_report(summary)
    for seed in range(20):
        Random(seed).shuffle(arrivals)
        assert summary_of(contest, arrivals) == summary


def test_stalls_in_a_row_are_counted_across_opponents():
    contest = contest_of("abcde", games=1)
    summary = summary_of(contest, results(contest, lambda name, _: name == "a"))
    assert [each.name for each in summary.standings if each.withdrawn] == ["a"]


def test_rare_stalls_withdraw_no_one():
    contest = contest_of("abc", games=200)
    summary = summary_of(contest, results(contest, lambda n, game: n == "a" and game % 20 == 0))
    best = summary.standings[0]
    assert (best.name, best.wins, best.withdrawn, best.forfeits[0].games) == ("a", 380, None, 20)


def test_equal_players_share_a_place_and_one_that_has_not_played_has_no_rating():
    contest = contest_of("abc")
    summary = summary_of(contest, [Result(0, 0), Result(1, 1)])
    rows = [(each.place, each.rating, each.games) for each in summary.standings]
    assert rows == [(1, 1500, 2), (1, 1500, 2), (3, None, 0)]
    assert contest_report(summary).split()[-4:] == ["a", ".", ".", "-"]


@pytest.mark.parametrize("name", ["p", "a name of 20 marks", "海" * 18])
def test_24_players_fit_80_columns_and_the_cross_table_holds_every_win(name):
    contest = contest_of([f"{number:02}{name}" for number in range(24)], games=10)
    text = contest_report(summary_of(contest, results(contest)))
    assert max(map(cell_len, text.splitlines())) <= 80
    rows = [line.split() for line in text.partition("heads the column")[2].splitlines()]
    assert sum(row[2:].count("10") for row in rows if row and not row[1].isdigit()) == 276
    assert f"stronger by any amount: 00{name[0]}" in " ".join(text.split())
