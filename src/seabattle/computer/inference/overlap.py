"""A mean-field correction for ships that were treated as independent, but can't overlap.

In the overlap of two rectangles, cells - edges + corners = 1 (Euler's formula). So the chance that
a place is clear of other ships is close to a product: the chance that each of its cells and
corners is clear, divided by the same for each edge between two of its cells.
"""

from functools import lru_cache

import numpy as np

from seabattle.computer.inference.arrays import Floats, Incidence, PlaceArrays
from seabattle.computer.inference.constraints import Constraints
from seabattle.computer.inference.geometry import filled
from seabattle.computer.weights import WEIGHTS

_LEAST_CLEAR = 0.02
# A slight correction takes one step of the fixed-point iteration, and a large one several.
_SLIGHT = 0.25
_LATER_STEPS = 5


def correct_for_overlap(
    constraints: Constraints, by_option: Floats, left: Floats, by_partial: Floats
) -> Floats:
    """Correct `by_option`, given each partial fleet's chance and its ships `left`, by form."""
    places = constraints.places
    points, signs = _points(places)
    expected = np.maximum(by_partial @ left, 1e-12)
    # With one ship of the row's form on a place, this share of the column's are other ships.
    others = ((left.T * by_partial) @ left - np.diag(expected)) / np.outer(expected, expected)
    by_kind = np.add.reduceat(by_option, constraints.firsts[:-1])

    def correction(current: Floats) -> Floats:
        taken = points.spread(np.bincount(constraints.place, current, places.count))
        clear = np.maximum(1 - others @ taken.reshape(len(expected), -1), _LEAST_CLEAR)
        logs = points.totals((signs * np.log(clear)).ravel())
        weights = by_option * np.exp(logs[constraints.place])
        totals = np.maximum(np.add.reduceat(weights, constraints.firsts[:-1]), 1e-300)
        change: Floats = weights * (by_kind / totals)[constraints.kind] - current
        return change

    change, steps = correction(by_option), WEIGHTS.overlap
    if np.abs(change).sum() < _SLIGHT * by_kind.sum():
        return by_option + steps.only_step * change
    current = by_option + steps.first_step * change
    for step in np.linspace(steps.second_step, steps.last_step, _LATER_STEPS):
        current += step * correction(current)
    return current


@lru_cache(maxsize=4)
def _points(places: PlaceArrays) -> tuple[Incidence, Floats]:
    """Cells, edges and corners, as the points of a grid twice as fine, with -1 for each edge.

    Ships that may not touch are grown by a cell, down and to the right.
    """
    rows, columns = 2 * (places.rows + places.gap) - 1, 2 * (places.columns + places.gap) - 1
    boxes = 2 * (places.boxes + np.array([[0], [0], [places.gap], [places.gap]]))
    signs = (-1.0) ** np.add.outer(np.arange(rows), np.arange(columns))
    return places.layered(filled(boxes, rows, columns)), signs.ravel()
