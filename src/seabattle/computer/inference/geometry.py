"""How places lie to each other: from their corners if all are rectangles, or else cell by cell."""

from functools import cached_property, lru_cache

import numpy as np

from seabattle.computer.inference.arrays import (
    CORNERS,
    SIDES,
    Bools,
    Floats,
    Incidence,
    Ints,
    PlaceArrays,
)
from seabattle.core.rules import Rules


@lru_cache(maxsize=4)
def arrays_of(rules: Rules) -> PlaceArrays:
    straight = all(ship.straight for ship in rules.ships)
    return Rectangles(rules) if straight and rules.touching != "corners" else Shapes(rules)


class Rectangles(PlaceArrays):
    """Straight ships, at their Chebyshev distance."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._near = self.boxes.astype(np.int8) * np.array([[1], [1], [-1], [-1]], np.int8)
        self._far = self._near[[2, 3, 0, 1]]

    def distances(self, these: Ints, those: Ints) -> Ints:
        near, far = self._near.take(these, axis=1), self._far.take(those, axis=1)
        steps: Ints = (near[:, :, None] + far[:, None, :]).max(axis=0)
        return steps

    def covers(self, these: Ints, cells: Ints) -> Bools:
        row, column = np.divmod(cells, self.columns)
        far = np.array([-row, -column, row, column], np.int8)
        steps = (self._near.take(these, axis=1)[:, None] + far[:, :, None]).max(axis=0)
        covered: Bools = steps.T <= 0
        return covered

    def touches(self, marked: Bools) -> Bools:
        return self._neighbourhoods.totals(marked) > self.cells.totals(marked)

    def around(self, by_place: Floats) -> Floats:
        return self._neighbourhoods.spread(by_place)

    @cached_property
    def _neighbourhoods(self) -> Incidence:
        """Each place with the cells that touch it."""
        grown = self.boxes + np.array([[-1], [-1], [1], [1]])
        last = np.array([[self.rows - 1], [self.columns - 1]] * 2)
        return filled(np.clip(grown, 0, last), self.rows, self.columns)


class Shapes(PlaceArrays):
    """Any ships. Where they may meet at corners, all but a shared side is one further away."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        row, column = np.divmod(np.arange(self.cells.size), self.columns)
        down, across = abs(row - row[:, None]), abs(column - column[:, None])
        corners = rules.touching == "corners"
        self._apart = (np.maximum(down, across) + corners * (down + across > 1)).astype(np.int8)
        self._touching = SIDES if corners else SIDES + CORNERS
        # By step and place, a cell. A shorter ship repeats its last one.
        self._cell = np.array(
            [
                self.cells.point[self.cells.starts + np.minimum(step, self.length - 1)].astype("i2")
                for step in range(max(self.lengths))
            ]
        )

    def distances(self, these: Ints, those: Ints) -> Ints:
        if len(these) < len(those):
            return np.ascontiguousarray(self.distances(those, these).T)
        return self._least(self._least(self._apart, those).T, these)

    def covers(self, these: Ints, cells: Ints) -> Bools:
        covered: Bools = self._least(self._apart[:, cells], these) == 0
        return covered

    def touches(self, marked: Bools) -> Bools:
        """Counts pairs of a place's cell and a marked one that touch, less those within it."""
        cells = self.cells
        within = np.add.reduceat(marked.take(cells.point) * self._joints, cells.starts)
        touching: Bools = cells.totals(self.beside(marked, self._touching)) > within
        return touching

    def around(self, by_place: Floats) -> Floats:
        """A place that touches a cell does so with about two of its own."""
        by_cell = self.cells.spread(by_place)
        return by_cell + self.beside(by_cell, SIDES + CORNERS) / 2

    def _least(self, by_cell: Ints, these: Ints) -> Ints:
        """For each of `these` places, the least of its cells' rows in `by_cell`."""
        by_cell = np.ascontiguousarray(by_cell)
        first, *others = self._cell[: self.length[these].max(initial=1), these]
        least: Ints = by_cell.take(first, axis=0)
        for cells in others:
            np.minimum(least, by_cell.take(cells, axis=0), out=least)
        return least

    @cached_property
    def _joints(self) -> Ints:
        """For each cell of each place, how many of the place's other cells it touches."""
        joints = []
        for rank, length in enumerate(self.lengths):
            cells = self._cell[:length, self.of_rank(rank)].T
            touching = self._apart[cells[:, :, None], cells[:, None, :]] == 1
            joints.append(touching.sum(axis=2, dtype=np.int8).ravel())
        return np.concatenate(joints)


def filled(boxes: Ints, rows: int, columns: int) -> Incidence:
    """The points of each of `boxes`, on a grid of this size."""
    top, left, bottom, right = boxes
    widths = right - left + 1
    sizes = (bottom - top + 1) * widths
    box = np.repeat(np.arange(len(sizes)), sizes)
    down, across = np.divmod(np.arange(len(box)) - (np.cumsum(sizes) - sizes)[box], widths[box])
    return Incidence(sizes, (top[box] + down) * columns + left[box] + across, rows * columns)
