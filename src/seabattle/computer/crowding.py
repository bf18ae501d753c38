"""Ships that were counted alone get in each other's way, most of all in open water.

Two rectangles that overlap share one more cell and corner than they share edges. So the chance
that a place is clear of other ships is close to a product: the chance that each of its cells and
corners is clear, divided by the same for each edge between two of its cells.
"""

from functools import lru_cache

import numpy as np

from seabattle.computer.evidence import Evidence
from seabattle.computer.places import Floats, Footprints, Places

_LEAST_CLEAR = 0.02


def uncrowded(evidence: Evidence, by_option: Floats, left: Floats, by_draft: Floats) -> Floats:
    """Correct `by_option`, given each draft's chance and the ships of each length that it left."""
    places = evidence.places
    points, signs = _points(places)
    expected = np.maximum(by_draft @ left, 1e-12)
    # With one ship of the row's length on a place, this share of the column's are other ships.
    company = ((left.T * by_draft) @ left - np.diag(expected)) / np.outer(expected, expected)
    by_kind = np.add.reduceat(by_option, evidence.firsts[:-1])

    taken = points.spread(np.bincount(evidence.place, by_option, places.count))
    clear = np.maximum(1 - company @ taken.reshape(len(expected), -1), _LEAST_CLEAR)
    logs = points.totals((signs * np.log(clear)).ravel())
    corrected = by_option * np.exp(logs[evidence.place])
    totals = np.maximum(np.add.reduceat(corrected, evidence.firsts[:-1]), 1e-300)
    rescaled: Floats = corrected * (by_kind / totals)[evidence.kind]
    return rescaled


@lru_cache(maxsize=4)
def _points(places: Places) -> tuple[Footprints, Floats]:
    """Cells, edges and corners, as the points of a grid twice as fine, with -1 for each edge.

    Ships that may not touch are grown by a cell, down and to the right.
    """
    rows, columns = 2 * (places.rows + places.gap) - 1, 2 * (places.columns + places.gap) - 1
    boxes = 2 * (places.boxes + np.array([[0], [0], [places.gap], [places.gap]]))
    signs = (-1.0) ** np.add.outer(np.arange(rows), np.arange(columns))
    return places.layered(boxes, rows, columns), signs.ravel()
