from datetime import UTC, datetime
from statistics import median_low

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seabattle.daily.days import Streak, day_at, streak_of
from seabattle.daily.results import results_for
from seabattle.store.daily import StoredTry


def at(day, hour):
    return datetime(2028, 2, 27, hour, tzinfo=UTC).timestamp() + day * 86_400


def played(time, offset=0, score=50):
    return StoredTry(day_at(time), time, day_at(time, offset), offset, "", "", score, None)


@pytest.mark.parametrize(("today", "streak"), [(5, (2, 3)), (6, (2, 3)), (7, (0, 3))])
def test_a_streak_lasts_until_a_whole_day_is_missed(today, streak):
    tries = [played(at(day, 12), score=None if day == 3 else 50) for day in range(6)]
    assert streak_of(tries, at(today, 23)) == Streak(*streak)


def test_a_streak_is_alive_for_all_of_the_players_next_day():
    tries = [played(at(0, 20), offset=600)]  # 6:00 on day 1 in Sydney
    assert [streak_of(tries, at(2, hour)).now for hour in (13, 14)] == [1, 0]


@given(st.lists(st.integers(17, 22), min_size=1))
def test_the_results_are_those_of_the_list_of_scores(scores):
    own, *others = scores
    results = results_for(own, {score: scores.count(score) for score in scores})
    assert (results.players, results.best) == (len(scores), min(scores))
    assert (results.beaten, results.tied) == (sum(own < each for each in others), others.count(own))
    assert results.median == median_low(scores)
