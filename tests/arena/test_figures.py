from itertools import permutations

import pytest

from seabattle.arena.figures import shot_figures, summarise
from seabattle.arena.match import Forfeit, Result
from seabattle.arena.report import report
from seabattle.arena.scorecard import Scorecard
from seabattle.core.intervals import student_t, wilson
from tests.arena.helpers import match_of


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1)), (1, 1, (0.2065, 1))],
)
def test_wilson_intervals(wins, games, interval):
    assert wilson(wins, games) == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(
    ("freedom", "t"),
    [(1, 12.706), (2, 4.303), (5, 2.571), (30, 2.042), (999, 1.962), (10**6, 1.96)],
)
def test_students_t_agrees_with_the_tables(freedom, t):
    assert student_t(freedom) == pytest.approx(t, abs=1e-3)


def test_shot_figures():
    shots = shot_figures([40, 50, 50, 60])
    assert (shots.mean, shots.median, shots.histogram) == (50, 50, {40: 1, 50: 2, 60: 1})
    assert shots.interval == pytest.approx((37.01, 62.99), abs=0.01)
    assert shot_figures([40]).interval is None


def test_a_means_range_never_goes_below_zero():
    summary = summarise(match_of("sailor", "random"), [Result(0, 0, 72), Result(1, 0, 94)])
    assert summary.shots[0].interval == pytest.approx((0, 222.8), abs=0.05)
    assert "83.0 (0.0 to 222.8)" in report(summary, "#")


def test_a_forfeit_counts_as_a_win_but_not_among_the_shots():
    results = [Result(0, 0, 40), Result(1, 0, forfeits=(Forfeit(1, "sank"),)), Result(2, None)]
    summary = summarise(match_of("sailor", "random", games=3), results)
    assert (summary.games, summary.wins) == (3, [2, 0])
    assert (summary.shots[0].games, summary.shots[1]) == (1, None)
    assert "1 game had no winner." in report(summary, "#")


def test_the_histogram_holds_every_game_and_the_report_fits_a_terminal():
    results = [Result(game, game % 2, 17 + game % 83) for game in range(5_000)]
    text = report(summarise(match_of("sailor", "sailor", games=5_000), results), "#")
    bars = [line.replace("#", "").split()[1:] for line in text.splitlines() if "#" in line]
    assert sum(int(count) for row in bars for count in row) == 5_000
    assert max(map(len, text.splitlines())) <= 80


def test_many_reasons_for_forfeits_are_summed_up():
    results = [Result(game, 1, forfeits=(Forfeit(0, f"did {game}"),)) for game in range(50)]
    text = report(summarise(match_of("sailor", "random", games=50), results), "#")
    assert "And 46 games for other reasons" in text


def stalled(game):
    return Result(game, 1, forfeits=(Forfeit(0, "stalled", stalled=True),))


def test_three_stalls_in_a_row_withdraw_a_bot_whatever_order_results_arrive_in():
    for order in permutations([stalled(0), stalled(1), stalled(2), Result(4, 0, 40)]):
        card = Scorecard(match_of("sailor", "random", games=6))
        for result in order:
            card.enter(result)
        assert card.cut_short
        assert [result.winner for result in card.results] == [1] * 6
        assert "withdrawn" in card.results[3].forfeits[0].reason


def test_scattered_stalls_withdraw_no_one():
    card = Scorecard(match_of("sailor", "random", games=6))
    for result in [stalled(0), stalled(1), Result(2, 0, 40), stalled(3), stalled(4)]:
        card.enter(result)
    assert (card.cut_short, len(card)) == (False, 5)
