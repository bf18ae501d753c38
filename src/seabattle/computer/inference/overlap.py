"""A mean-field correction for ships that were treated as independent, but can't overlap.

In the overlap of two rectangles, cells - edges + corners = 1 (Euler's formula). So the chance that
a place is clear of other ships is close to a product: the chance that each of its cells and
corners is clear, divided by the same for each edge between two of its cells.

Other shapes have no such formula, so each pair of their places is compared (belief propagation).
"""

from functools import lru_cache

import numpy as np

from seabattle.computer.inference.arrays import Floats, Incidence, PlaceArrays
from seabattle.computer.inference.constraints import Constraints
from seabattle.computer.inference.geometry import Shapes, filled

_LEAST_CLEAR = 0.02
# The fixed-point iteration is damped, since a whole step would overshoot. A slight correction
# takes one step, and a large one several.
_SLIGHT = 0.25
_ONE_STEP = 0.88
_FIRST_STEP = 0.4
_LATER_STEPS = (0.4, 0.4, 0.35, 0.3, 0.25)
_MOST_COMPARED = (
    2_500  # places; with more, the sea is large or still open, and overlap matters less
)
_ROUNDS = 3


def correct_for_overlap(
    constraints: Constraints, by_option: Floats, left: Floats, by_partial: Floats
) -> Floats:
    """Correct `by_option`, given each partial fleet's chance and its ships `left`, by form."""
    places = constraints.places
    expected = np.maximum(by_partial @ left, 1e-12)
    # With one ship of the row's form on a place, this share of the column's are other ships.
    others = ((left.T * by_partial) @ left - np.diag(expected)) / np.outer(expected, expected)
    by_kind = np.add.reduceat(by_option, constraints.firsts[:-1])

    def weighted(logs: Floats) -> Floats:
        weights = by_option * np.exp(logs[constraints.place])
        totals = np.maximum(np.add.reduceat(weights, constraints.firsts[:-1]), 1e-300)
        scaled: Floats = weights * (by_kind / totals)[constraints.kind]
        return scaled

    if isinstance(places, Shapes):
        by_place = np.bincount(constraints.place, by_option, places.count)
        return weighted(_log_chances_clear(places, by_place, others * expected))
    points, signs = _points(places)

    def correction(current: Floats) -> Floats:
        taken = points.spread(np.bincount(constraints.place, current, places.count))
        clear = np.maximum(1 - others @ taken.reshape(len(expected), -1), _LEAST_CLEAR)
        change: Floats = weighted(points.totals((signs * np.log(clear)).ravel())) - current
        return change

    change = correction(by_option)
    if np.abs(change).sum() < _SLIGHT * by_kind.sum():
        return by_option + _ONE_STEP * change
    current = by_option + _FIRST_STEP * change
    for step in _LATER_STEPS:
        current += step * correction(current)
    return current


def _log_chances_clear(places: PlaceArrays, by_place: Floats, others: Floats) -> Floats:
    """By place. Beside one ship of the row's form there are so many `others` of the column's."""
    logs, live = np.zeros(places.count), np.flatnonzero(by_place)
    if not 0 < len(live) <= _MOST_COMPARED:
        return logs
    forms, starts, form = np.unique(places.rank[live], return_index=True, return_inverse=True)
    others = others[np.ix_(forms, forms)].clip(0)[form]
    clashes = (places.distances(live, live) <= places.gap).astype(np.float32)
    spans = list(map(slice, starts, [*starts[1:], None]))
    clear = np.zeros(others.shape)  # by place and form: the log chance that one such ship is clear
    for _ in range(_ROUNDS):
        # Where each ship would lie if one ship of the column's form were not there.
        all_clear = (others * clear).sum(axis=1, keepdims=True)
        without = by_place[live, None] * np.exp((all_clear - clear * others.clip(0, 1)).clip(-30))
        without = (without / np.add.reduceat(without, starts)[form]).astype(np.float32)
        for i, span in enumerate(spans):
            clash = (without[span].T @ clashes[span])[form, np.arange(len(live))]
            clear[:, i] = np.log(np.maximum(1 - clash, _LEAST_CLEAR))
    logs[live] = (others * clear).sum(axis=1).clip(-30)
    return logs


@lru_cache(maxsize=4)
def _points(places: PlaceArrays) -> tuple[Incidence, Floats]:
    """Cells, edges and corners, as the points of a grid twice as fine, with -1 for each edge.

    Ships that may not touch are grown by a cell, down and to the right.
    """
    rows, columns = 2 * (places.rows + places.gap) - 1, 2 * (places.columns + places.gap) - 1
    boxes = 2 * (places.boxes + np.array([[0], [0], [places.gap], [places.gap]]))
    signs = (-1.0) ** np.add.outer(np.arange(rows), np.arange(columns))
    return places.layered(filled(boxes, rows, columns)), signs.ravel()
