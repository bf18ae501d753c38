"""The table of places as NumPy arrays.

Cells are numbered in reading order, islands too. Ships that cover the same places have one form,
and places are numbered by form, the shortest first.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from seabattle.core.grid import STRIDE
from seabattle.core.places import places_for
from seabattle.core.rules import Rules

# NumPy's stubs lose track of element types (`bincount` with weights is said to give integers),
# so these names are for the reader.
Floats = NDArray[Any]
Ints = NDArray[Any]
Bools = NDArray[Any]
Steps = tuple[tuple[int, int], ...]

FAR = 100  # more than any distance on a grid
SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))
CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))


class Incidence:
    """A sparse incidence matrix: each place covers its number of `sizes` of the `point`s."""

    def __init__(self, sizes: Ints, point: Ints, size: int) -> None:
        self.size, self.sizes, self.point = size, sizes, point
        self.starts = np.cumsum(sizes) - sizes

    def totals(self, by_point: Floats | Ints | Bools) -> Floats:
        """For each place, the sum over its points."""
        return np.add.reduceat(by_point.take(self.point), self.starts)

    def spread(self, by_place: Floats | Bools) -> Floats:
        """For each point, the sum over the places that cover it."""
        return np.bincount(self.point, by_place.repeat(self.sizes), self.size)


class PlaceArrays(ABC):
    """What depends on the ships' geometry is left to the two classes in `geometry.py`."""

    def __init__(self, rules: Rules) -> None:
        self.rows, self.columns = rules.rows, rules.columns
        self.gap = 0 if rules.touching is True else 1  # ships must be at a greater distance
        form_of = {ship: (ship.length, min(ship.outlines)) for ship in rules.ships}
        forms = dict(sorted({form: ship for ship, form in form_of.items()}.items()))
        # A form's index is its rank.
        self.rank_of = {ship.kind: list(forms).index(form) for ship, form in form_of.items()}
        self.lengths = tuple(ship.length for ship in forms.values())
        self.straight: Bools = np.array([ship.straight for ship in forms.values()])
        by_form = [places_for(rules, ship) for ship in forms.values()]
        self.masks = [mask for masks in by_form for mask in masks]
        self.number = {mask: number for number, mask in enumerate(self.masks)}
        self.count = len(self.masks)
        self.rank: Ints = np.repeat(np.arange(len(forms)), list(map(len, by_form)))
        self.firsts: list[int] = np.searchsorted(self.rank, np.arange(len(forms) + 1)).tolist()
        self.length: Ints = np.array(self.lengths)[self.rank]
        size = self.rows * self.columns
        point = np.concatenate([np.flatnonzero(self.by_cells(masks)) % size for masks in by_form])
        self.cells = Incidence(self.length, point, size)
        axes = np.divmod(point.astype(np.int16), self.columns)
        ends = [
            end.reduceat(axis, self.cells.starts)
            for end in (np.minimum, np.maximum)
            for axis in axes
        ]
        self.boxes: Ints = np.array(ends, np.intp)  # top, left, bottom and right, all inclusive
        self.across: Bools = self.boxes[0] == self.boxes[2]

    @abstractmethod
    def distances(self, these: Ints, those: Ints) -> Ints:
        """From each of `these` places to each of `those`: 1 touches, and less overlaps."""

    @abstractmethod
    def covers(self, these: Ints, cells: Ints) -> Bools:
        """Whether each of `these` places covers each of `cells`."""

    @abstractmethod
    def touches(self, marked: Bools) -> Bools:
        """For each place, whether a `marked` cell outside it is at a distance of 1."""

    @abstractmethod
    def around(self, by_place: Floats) -> Floats:
        """For each cell, about the sum over the places that cover or touch it."""

    def of_rank(self, rank: int) -> slice:
        return slice(self.firsts[rank], self.firsts[rank + 1])

    def mean_for_form(self, by_place: Floats) -> Floats:
        """For each place, the mean over all places of its form."""
        return (np.bincount(self.rank, by_place) / np.bincount(self.rank))[self.rank]

    def numbers(self, masks: Iterable[int]) -> Ints:
        return np.array([self.number[mask] for mask in masks], np.intp)

    def by_cell(self, mask: int) -> Bools:
        return self.by_cells([mask]).ravel()

    def by_cells(self, masks: Sequence[int]) -> Bools:
        """By mask and cell."""
        size = self.rows * STRIDE // 8 + 1
        packed = np.frombuffer(b"".join(mask.to_bytes(size, "little") for mask in masks), np.uint8)
        bits = np.unpackbits(packed.reshape(-1, size), 1, self.rows * STRIDE, "little")
        grids = bits.reshape(-1, self.rows, STRIDE)[:, :, : self.columns]
        return grids.astype(bool).reshape(-1, self.rows * self.columns)

    def spacing(self, these: Ints) -> int:
        """The least distance between two of `these` places."""
        between = self.distances(these, these)
        np.fill_diagonal(between, FAR)
        return int(between.min(initial=FAR))

    def beside(self, by_cell: Floats, steps: Steps = SIDES) -> Floats:
        """For each cell, the sum over the cells that are one of `steps` away."""
        rows, columns = self.rows, self.columns
        framed = np.zeros((rows + 2, columns + 2))
        framed[1:-1, 1:-1] = by_cell.reshape(rows, columns)
        sums = np.zeros((rows, columns))
        for down, across in steps:
            sums += framed[1 + down : 1 + down + rows, 1 + across : 1 + across + columns]
        return sums.ravel()

    def in_line(self, these: Ints, crosses: Floats) -> Floats:
        """By place and clue, 1 if the clue counts it. A bent ship in both lines counts once."""
        counted: Floats = np.minimum(self.lines[these] @ crosses, 1)
        return counted

    def layered(self, points: Incidence) -> Incidence:
        """The same `points`, on a separate grid for each form."""
        point = points.point + (self.rank * points.size).repeat(points.sizes)
        return Incidence(points.sizes, point, points.size * len(self.lengths))

    @cached_property
    def layers(self) -> Incidence:
        """The cells of each place, on a separate grid for each form."""
        return self.layered(self.cells)

    @cached_property
    def lines(self) -> Floats:
        """For each place, 1 for every row that it lies in, and then for every column."""
        top, left, bottom, right = self.boxes[:, :, None]
        rows, columns = np.arange(self.rows), np.arange(self.columns)
        within = [(top <= rows) & (rows <= bottom), (left <= columns) & (columns <= right)]
        return np.hstack(within).astype(np.float32)
