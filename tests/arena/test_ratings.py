from math import isfinite, log, sqrt

import numpy as np
import pytest

from seabattle.arena.ratings import AVERAGE, main_group, ratings


def played(strengths, games, rng):
    chances = 1 / (1 + 10 ** ((strengths[None, :] - strengths[:, None]) / 400))
    upper = np.triu(rng.binomial(games, chances), 1)
    return upper + np.tril(games - upper.T, -1)


def test_odds_of_ten_to_one_are_400_points_with_the_textbooks_margin():
    strong, weak = ratings([[0, 1_000], [100, 0]])
    assert (strong.points, weak.points) == pytest.approx((1_700, 1_300), abs=0.1)
    error = 400 / log(10) * sqrt(1 / 1_000 + 1 / 100)
    assert strong.margin == pytest.approx(1.96 * error / 2, rel=0.001)


def test_known_strengths_are_found():
    strengths = np.array([-500, -100, 0, 30, 570])
    found = ratings(played(strengths, 50_000, np.random.default_rng(1)))
    assert [each.points - AVERAGE for each in found] == pytest.approx(strengths, abs=6)


@pytest.mark.parametrize(
    ("players", "games", "spread"), [(3, 200, 200), (8, 5, 200), (24, 20, 300), (24, 20, 600)]
)
def test_margins_cover_the_truth_19_times_in_20(players, games, spread):
    rng, covered = np.random.default_rng(2), []
    while len(covered) < 3_000:
        strengths = rng.normal(0, spread, players)
        wins = played(strengths, games, rng)
        truths = AVERAGE + strengths - strengths[main_group(wins)].mean()
        for (points, margin), truth in zip(ratings(wins), truths, strict=True):
            covered.append(abs(points - truth) <= margin)
    assert 0.93 < np.mean(covered) < 0.97


def test_players_far_above_or_below_the_rest_have_wide_margins_and_move_nobody():
    field = [[0, 12, 15], [8, 0, 11], [5, 9, 0]]
    wins = [[*row, 0, 20, 20] for row in field]
    wins += [[20, 20, 20, 0, 20, 20], [0, 0, 0, 0, 0, 20], [0] * 6]
    *others, best, _, worst = ratings(wins)
    assert np.array(others) == pytest.approx(np.array(ratings(field)), abs=2)
    assert worst.points + worst.margin < AVERAGE < best.points - best.margin
    assert min(best.margin, worst.margin) > 5 * others[0].margin


def test_the_longest_odds_give_finite_ratings_in_order():
    found = ratings(np.triu(np.full((100, 100), 200), 1))
    assert all(isfinite(value) for each in found for value in each)
    assert found == sorted(found, reverse=True)
