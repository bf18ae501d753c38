"""Which cells belong to a small hitting set: a set of shots that meets every place left?

The best shot now is often not the likeliest one, but one that the rest of the search would need
anyway. Both functions give each cell a share, from 0 to 1, in such a set.
"""

from functools import lru_cache

import numpy as np

from seabattle.computer.inference.arrays import Floats, Ints, PlaceArrays
from seabattle.computer.weights import WEIGHTS

_ROUNDS = 6


def lattices(places: PlaceArrays, by_cell: Floats) -> Floats:
    """A ship of length L meets every Lth diagonal. Favour the sets with the least left to shoot.

    `by_cell` and the result have a row for each form.
    """
    slot, unused = _slots(places)
    work = np.sqrt(by_cell).ravel()
    costs = np.bincount(slot.ravel(), np.concatenate([work, work]), unused.size)
    costs = costs.reshape(unused.shape) + unused
    weights = np.exp(WEIGHTS.search.sharpness * (costs.min(axis=1, keepdims=True) - costs))
    weights /= weights.sum(axis=1, keepdims=True)
    shares: Floats = weights.take(slot).sum(axis=0)
    return shares


def soft_cover(places: PlaceArrays, by_place: Floats) -> Floats:
    """A fractional hitting set for all forms at once, by damped fixed-point iteration.

    In each round a cell's share grows if it meets places that the other cells' shares don't.
    """
    search = WEIGHTS.search
    cells, shares = places.cells, np.full(places.cells.size, search.first_share)
    for _ in range(_ROUNDS):
        spared = 1 - shares
        unmet = by_place * np.multiply.reduceat(spared.take(cells.point), cells.starts)
        merit = (cells.spread(unmet) / spared - search.threshold) / search.softness
        shares += search.step * (0.5 + 0.499 * merit / np.sqrt(1 + merit * merit) - shares)
    return shares


@lru_cache(maxsize=4)
def _slots(places: PlaceArrays) -> tuple[Ints, Floats]:
    """By slant, length and cell, the number of its lattice; and infinity for numbers not in use."""
    row, column = np.divmod(np.arange(places.cells.size), places.columns)
    lengths = np.array(places.lengths)[:, None]
    slots = 2 * max(places.lengths)
    first = slots * np.arange(len(lengths))[:, None]
    slot = first + np.array([(row + column) % lengths, lengths + (row - column) % lengths])
    return slot, np.where(np.arange(slots) < 2 * lengths, 0.0, np.inf)
