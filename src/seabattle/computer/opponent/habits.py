"""The habits that a fleet's owner may have, and how likely each is in a stranger.

A habit is a bias toward some places together with a gap kept between ships. The answers soon
tell the habits apart, so allowing for one costs little and takes away a hiding place.
"""

from functools import lru_cache

import numpy as np

from seabattle.computer.inference.arrays import Floats, PlaceArrays

# The last two biases come from an opponent's own past fleets. For a stranger they are
# "anywhere" again, and then these are shares of a hundred.
_BIASES = {
    "anywhere": 58,
    "evenly": 9,
    "along the rim": 2.5,
    "the shortest along the rim": 4,
    "reaching the rim": 2,
    "near the corners": 0.7,
    "off the rim": 0.8,
    "across": 0.5,
    "down": 0.5,
    "in the top half": 0.5,
    "in the bottom half": 0.5,
    "in the left half": 0.5,
    "in the right half": 0.5,
    "on favourite cells": 12,
    "as before": 8,
}
# With no cell of water beyond what the rules ask, with one, and with two.
_GAPS = (88, 10, 2)
# A place that goes against a bias keeps this weight: people make exceptions.
_EXCEPTION = 0.01
_SOMEWHERE_NEW = 0.1  # against 1 for each place of the last fleet
_NEARBY = 0.3  # what a past ship adds to the cells around it, against 1 for its own
_PSEUDOCOUNT = 0.3  # added to every cell's count, so that one fleet does not say too much
_EXPONENT = 1.5  # a place weighs its cells' mean excess of past ships, to this power
_SCALING_ROUNDS = 4
# Each older game counts for this share of the one after it.
RECENCY = 0.9


def stranger_shares() -> Floats:
    """By gap and bias."""
    shares = np.outer(_GAPS, list(_BIASES.values()))
    normalised: Floats = shares / shares.sum()
    return normalised


def biases(places: PlaceArrays, past: tuple[tuple[int, ...], ...]) -> Floats:
    """By place and bias. With no `past` fleets, the two personal ones are uniform."""
    used = np.zeros(places.count)
    for fleet in past:
        used = RECENCY * used + np.bincount(fleet, minlength=places.count)
    as_before = used + _SOMEWHERE_NEW / places.count
    return np.column_stack([_common(places), _favourite_cells(places, used), as_before])


@lru_cache(maxsize=4)
def evenly(places: PlaceArrays) -> Floats:
    """Weights under which each form covers the cells more evenly, the rim included."""
    weights = np.ones(places.count)
    for _ in range(_SCALING_ROUNDS):
        cover = places.layers.spread(weights)
        weights /= places.layers.totals(cover) / places.length
    return weights


@lru_cache(maxsize=4)
def _common(places: PlaceArrays) -> Floats:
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
    biased = [np.where(preferred, 1.0, _EXCEPTION) for preferred in preferences]
    return np.column_stack([np.ones(places.count), evenly(places), *biased])


def _favourite_cells(places: PlaceArrays, used: Floats) -> Floats:
    """Places weigh more where past ships lay, or lay near, more often than chance would have it."""
    expected = places.mean_for_form(used)

    def nearby(by_place: Floats) -> Floats:
        return places.cells.spread(by_place) + _NEARBY * places.around(by_place)

    ratios = (nearby(used) + _PSEUDOCOUNT) / (nearby(expected) + _PSEUDOCOUNT)
    weights: Floats = np.exp(_EXPONENT * places.cells.totals(np.log(ratios)) / places.length)
    return weights
