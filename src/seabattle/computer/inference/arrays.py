"""The table of places as NumPy arrays. The geometry here is that of rectangles.

Cells are numbered in reading order. Places are numbered by length, the shortest first.
"""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from seabattle.core.grid import STRIDE
from seabattle.core.places import places_on_grid
from seabattle.core.rules import Rules

# NumPy's stubs lose track of element types (`bincount` with weights is said to give integers),
# so these names are for the reader.
Floats = NDArray[Any]
Ints = NDArray[Any]
Bools = NDArray[Any]

FAR = 100  # more than any distance on a grid
SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))
CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))


class Incidence:
    """A sparse incidence matrix: each place covers a rectangle of points."""

    def __init__(self, boxes: Ints, rows: int, columns: int) -> None:
        top, left, bottom, right = boxes
        widths = right - left + 1
        sizes = (bottom - top + 1) * widths
        self.size = rows * columns
        self.starts = np.cumsum(sizes) - sizes
        self.place = np.repeat(np.arange(len(sizes)), sizes)
        down, across = np.divmod(
            np.arange(len(self.place)) - self.starts[self.place], widths[self.place]
        )
        self.point = (top[self.place] + down) * columns + left[self.place] + across

    def totals(self, by_point: Floats | Ints | Bools) -> Floats:
        """For each place, the sum over its points."""
        return np.add.reduceat(by_point.take(self.point), self.starts)

    def spread(self, by_place: Floats | Bools) -> Floats:
        """For each point, the sum over the places that cover it."""
        return np.bincount(self.point, by_place.take(self.place), self.size)


class PlaceArrays:
    def __init__(self, rows: int, columns: int, lengths: tuple[int, ...], touching: bool) -> None:
        self.rows, self.columns, self.lengths = rows, columns, lengths
        self.gap = 0 if touching else 1  # the cells of water that the rules put between ships
        by_length = [places_on_grid(rows, columns, length) for length in lengths]
        self.masks = [mask for masks in by_length for mask in masks]
        self.number = {mask: number for number, mask in enumerate(self.masks)}
        # The index of each place's length in `lengths`.
        self.rank: Ints = np.repeat(np.arange(len(lengths)), list(map(len, by_length)))
        first = np.divmod([(mask & -mask).bit_length() - 1 for mask in self.masks], STRIDE)
        last = np.divmod([mask.bit_length() - 1 for mask in self.masks], STRIDE)
        self.boxes: Ints = np.array([*first, *last])  # top, left, bottom and right, all inclusive
        self.length: Ints = np.array(lengths)[self.rank]
        self.across: Bools = self.boxes[0] == self.boxes[2]
        self.count = len(self.masks)
        self.firsts: list[int] = np.searchsorted(self.rank, np.arange(len(lengths) + 1)).tolist()
        self.cells = Incidence(self.boxes, rows, columns)
        self._near = self.boxes.astype(np.int8) * np.array([[1], [1], [-1], [-1]], np.int8)
        self._far = self._near[[2, 3, 0, 1]]

    def of_length(self, length: int) -> slice:
        rank = self.lengths.index(length)
        return slice(self.firsts[rank], self.firsts[rank + 1])

    def mean_for_length(self, by_place: Floats) -> Floats:
        """For each place, the mean over all places of its length."""
        return (np.bincount(self.rank, by_place) / np.bincount(self.rank))[self.rank]

    def numbers(self, masks: Iterable[int]) -> Ints:
        return np.array([self.number[mask] for mask in masks], np.intp)

    def by_cell(self, mask: int) -> Bools:
        packed = np.frombuffer(mask.to_bytes(self.rows * STRIDE // 8 + 1, "little"), np.uint8)
        bits = np.unpackbits(packed, count=self.rows * STRIDE, bitorder="little")
        return bits.reshape(self.rows, STRIDE)[:, : self.columns].astype(bool).ravel()

    def distances(self, these: Ints, those: Ints) -> Ints:
        """Chebyshev distance from each of `these` to each of `those`: 1 touches, less overlaps."""
        near, far = self._near.take(these, axis=1), self._far.take(those, axis=1)
        steps: Ints = (near[:, :, None] + far[:, None, :]).max(axis=0)
        return steps

    def spacing(self, these: Ints) -> int:
        """The least distance between two of `these` places."""
        between = self.distances(these, these)
        np.fill_diagonal(between, FAR)
        return int(between.min(initial=FAR))

    def covers(self, these: Ints, cells: Ints) -> Bools:
        """Whether each of `these` places covers each of `cells`."""
        row, column = np.divmod(cells, self.columns)
        far = np.array([-row, -column, row, column], np.int8)
        covered: Bools = (self._near.take(these, axis=1)[:, None] + far[:, :, None]).max(
            axis=0
        ) <= 0
        return covered.T

    def beside(self, by_cell: Floats, steps: tuple[tuple[int, int], ...] = SIDES) -> Floats:
        """For each cell, the sum over the cells that are one of `steps` away."""
        rows, columns = self.rows, self.columns
        framed = np.zeros((rows + 2, columns + 2))
        framed[1:-1, 1:-1] = by_cell.reshape(rows, columns)
        sums = np.zeros((rows, columns))
        for down, across in steps:
            sums += framed[1 + down : 1 + down + rows, 1 + across : 1 + across + columns]
        return sums.ravel()

    def layered(self, boxes: Ints, rows: int, columns: int) -> Incidence:
        """The incidence of `boxes`, on a separate grid for each length."""
        lowered = boxes + np.array([[rows], [0], [rows], [0]]) * self.rank
        return Incidence(lowered, rows * len(self.lengths), columns)

    @cached_property
    def layers(self) -> Incidence:
        """The cells of each place, on a separate grid for each length."""
        return self.layered(self.boxes, self.rows, self.columns)

    @cached_property
    def neighbourhoods(self) -> Incidence:
        """Each place with the cells that touch it."""
        grown = self.boxes + np.array([[-1], [-1], [1], [1]])
        last = np.array([[self.rows - 1], [self.columns - 1]] * 2)
        return Incidence(np.clip(grown, 0, last), self.rows, self.columns)

    @cached_property
    def lines(self) -> Floats:
        """For each place, 1 for every row that it lies in, and then for every column."""
        top, left, bottom, right = self.boxes[:, :, None]
        rows, columns = np.arange(self.rows), np.arange(self.columns)
        within = [(top <= rows) & (rows <= bottom), (left <= columns) & (columns <= right)]
        return np.hstack(within).astype(np.float32)


def arrays_of(rules: Rules) -> PlaceArrays:
    lengths = tuple(sorted({ship.length for ship in rules.ships}))
    return _places(rules.rows, rules.columns, lengths, rules.touching)


_places = lru_cache(maxsize=4)(PlaceArrays)
