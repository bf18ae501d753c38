"""The habits that a fleet's owner may have, and how likely each is in a stranger.

A habit is a bias toward some places together with a gap kept between ships. The answers soon
tell the habits apart, so allowing for one costs little and takes away a hiding place.
"""

from functools import lru_cache

import numpy as np

from seabattle.computer.inference.arrays import Bools, Floats, PlaceArrays
from seabattle.computer.opponent.hiding import in_open_sea
from seabattle.computer.weights import WEIGHTS
from seabattle.core.rules import Rules

HARD_TO_FIND = 1  # its column among the biases
# The columns that build on it. Or four ships could feign a habit, and so leave the fifth unguarded.
GUARDED = slice(HARD_TO_FIND, -2)


def stranger_shares() -> Floats:
    """By gap and bias."""
    shares = np.outer(WEIGHTS.habits.gaps, list(WEIGHTS.habits.biases.values()))
    normalised: Floats = shares / shares.sum()
    return normalised


def biases(rules: Rules, places: PlaceArrays, past: tuple[tuple[int, ...], ...]) -> Floats:
    """By place and bias, in the order of `WEIGHTS`. With no `past`, the last two are uniform."""
    used = np.zeros(places.count)
    for fleet in past:
        used = WEIGHTS.learning.recency * used + np.bincount(fleet, minlength=places.count)
    as_before = used + WEIGHTS.learning.somewhere_new / places.count
    common = np.where(_common(places), 1.0, _exceptions(places, len(past)))
    ones = np.ones(places.count)
    weights = np.column_stack([ones, ones, common, _favourite_cells(places, used), as_before])
    weights[:, GUARDED] *= in_open_sea(rules, places)[:, None]
    return weights


def _exceptions(places: PlaceArrays, games: int) -> Floats:
    """By place and bias: the weight of a place that goes against the bias.

    The shortest ship gains most by breaking a habit, and a loose habit is cheap to feign. So that
    ship is held only to the strict ones, until past games vouch for it.
    """
    usual = WEIGHTS.learning.exception
    looseness = _common(places)[places.of_rank(0)].mean(axis=0)
    shortest = np.minimum(1, WEIGHTS.habits.doubt * looseness) * WEIGHTS.learning.doubt_left**games
    return np.where(places.rank[:, None], usual, np.maximum(shortest, usual))


@lru_cache(maxsize=4)
def _common(places: PlaceArrays) -> Bools:
    """By place and bias: whether the place suits it."""
    top, left, bottom, right = places.boxes
    last_row, last_column = places.rows - 1, places.columns - 1
    from_top_or_bottom = np.minimum(top, last_row - bottom)
    from_either_side = np.minimum(left, last_column - right)
    inland = np.minimum(from_top_or_bottom, from_either_side)
    across, down = bottom - top <= right - left, bottom - top >= right - left
    along_rim = across & (from_top_or_bottom == 0) | down & (from_either_side == 0)
    preferences = [
        along_rim,
        along_rim | (places.rank > 0),
        inland == 0,
        np.maximum(from_top_or_bottom, from_either_side) <= 1,
        inland > 0,
        across,
        down,
        2 * bottom <= last_row,
        2 * top >= last_row,
        2 * right <= last_column,
        2 * left >= last_column,
    ]
    return np.column_stack(preferences)


def _favourite_cells(places: PlaceArrays, used: Floats) -> Floats:
    """Places weigh more where past ships lay, or lay near, more often than chance would have it."""
    expected, learning = places.mean_for_form(used), WEIGHTS.learning

    def nearby(by_place: Floats) -> Floats:
        return places.cells.spread(by_place) + learning.nearby * places.around(by_place)

    ratios = (nearby(used) + learning.pseudocount) / (nearby(expected) + learning.pseudocount)
    weights: Floats = np.exp(
        learning.exponent * places.cells.totals(np.log(ratios)) / places.length
    )
    return weights
