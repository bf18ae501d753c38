"""The bias of someone who hides as well as they can, fitted by playing against such a hider.

A search comes last to the places that share few cells with others: by the rim, and beside or
between wrecks. Expecting a ship there evens out the costs, so that no place stays a good one.
"""

from functools import lru_cache

import numpy as np

from seabattle.computer.inference.arrays import CORNERS, FAR, SIDES, Floats, Ints, PlaceArrays
from seabattle.computer.weights import WEIGHTS, Family
from seabattle.core.rules import Rules

_SCALING_ROUNDS = 4
_ZONES = 4  # by the cells of water to the rim: 0, 1, 2, and more
_MOST_TIGHTNESS = 2.0


def in_open_sea(rules: Rules, places: PlaceArrays) -> Floats:
    """A weight for each place, before any ship is sunk."""
    weights: Floats = np.exp(_fitted(rules, places)[np.arange(places.count), _zones(places)])
    return weights


def among_wrecks(rules: Rules, places: PlaceArrays, wrecks: Ints) -> Floats:
    """What the `wrecks` multiply each place's weight by."""
    fitted = _fitted(rules, places)[:, _ZONES**2 :]
    factors: Floats = np.exp(np.vecdot(fitted, _by_wrecks(places, wrecks)))
    return factors


def family_of(rules: Rules) -> Family:
    if rules.touching is False:
        return "apart"
    return "single" if rules.shots in (1, "one", "until-miss") else "salvo"


def features(places: PlaceArrays, wrecks: Ints) -> Floats:
    """By place: a 1 in the column of its zone, and then how it lies to the wrecks."""
    return np.hstack([np.eye(_ZONES**2)[_zones(places)], _by_wrecks(places, wrecks)])


@lru_cache(maxsize=4)
def evenly(places: PlaceArrays) -> Floats:
    """Weights under which each form covers the cells more evenly, the rim included."""
    return _evenly_among(places, np.ones(places.count))


def _fitted(rules: Rules, places: PlaceArrays) -> Floats:
    """By place and feature. Clues give a ship away from afar, so with them nothing is cover."""
    by_rank = np.array(WEIGHTS.hiding[family_of(rules)]) * (not rules.clues)
    by_place: Floats = by_rank.take(places.rank, axis=0, mode="clip")
    return by_place


def _evenly_among(places: PlaceArrays, free: Floats) -> Floats:
    weights = np.ones(places.count)
    for _ in range(_SCALING_ROUNDS):
        cover = places.layers.spread(weights * free)
        weights /= np.where(free, places.layers.totals(cover) / places.length, 1)
    return weights


@lru_cache(maxsize=4)
def _zones(places: PlaceArrays) -> Ints:
    """By the water between a place's side and the rim, and then the same for its end."""
    top, left, bottom, right = places.boxes
    above = np.minimum(top, places.rows - 1 - bottom).clip(0, _ZONES - 1)
    beside = np.minimum(left, places.columns - 1 - right).clip(0, _ZONES - 1)
    height, width = bottom - top, right - left
    across = (height < width) | (height == width) & (above <= beside)
    zones: Ints = np.where(across, above * _ZONES + beside, beside * _ZONES + above)
    return zones


def _by_wrecks(places: PlaceArrays, wrecks: Ints) -> Floats:
    """How much tighter they make a place, and how much of them is next to it in each direction."""
    clearance = places.distances(wrecks, np.arange(places.count)).min(axis=0, initial=FAR)
    free = 1.0 * (clearance > places.gap)
    tight = np.log(_evenly_among(places, free) / evenly(places))
    tight = tight.clip(-_MOST_TIGHTNESS, _MOST_TIGHTNESS)
    closed = places.cells.spread(np.bincount(wrecks, minlength=places.count)) > 0
    if places.gap:
        closed |= places.beside(closed, SIDES + CORNERS) > 0

    def near(*steps: tuple[int, int]) -> Floats:
        return places.cells.totals(places.beside(closed, steps))

    above, beside = near((-1, 0), (1, 0)), near((0, -1), (0, 1))
    sides = np.where(places.across, above, beside) / places.length
    ends = np.where(places.across, beside, above)
    columns = [
        tight,
        tight.clip(0) ** 2,
        sides,
        (sides - 1).clip(0),  # between two wrecks
        sides * (_zones(places) < _ZONES),  # between a wreck and the rim
        ends,
        sides * ends,
        near(*CORNERS) / places.length,
        places.cells.totals(places.beside(places.beside(closed) * ~closed)) / places.length,
    ]
    weights: Floats = np.column_stack(columns) * free[:, None]
    return weights
