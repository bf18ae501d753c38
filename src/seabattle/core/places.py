"""The cells that a ship covers, and every place where it can lie.

A place is a mask of cells. Only this module turns a `Placement` into cells, or cells into one.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from msgspec import UNSET, Struct, field
from msgspec.structs import force_setattr

from seabattle.core.grid import STRIDE, Cell, cells_in, line_mask, mask_of_cells, water
from seabattle.core.rules import Rules, Ship
from seabattle.core.shapes import Outline

_FROM_ITS_CELLS: Any = UNSET


class Placement(Struct, frozen=True, gc=False, omit_defaults=True):
    """A straight ship's top or left cell and which way it runs, or else all of any ship's cells.

    Given `covered`, the other two follow from it: the first cell in reading order, and whether
    all are in one column.
    """

    cell: Cell = _FROM_ITS_CELLS
    down: bool = _FROM_ITS_CELLS
    covered: tuple[Cell, ...] = field(default=(), name="cells")

    def __post_init__(self) -> None:
        if self.covered:
            first, *others = covered = tuple(sorted(self.covered))
            force_setattr(self, "covered", covered)
            force_setattr(self, "cell", first)
            force_setattr(self, "down", {column for _, column in others} == {first[1]})
        elif _FROM_ITS_CELLS in (self.cell, self.down):
            raise ValueError("A placement needs `cells`, or else `cell` and `down`")

    def cells(self, length: int) -> list[Cell]:
        if self.covered:
            return list(self.covered)
        row, column = self.cell
        return [(row + i, column) if self.down else (row, column + i) for i in range(length)]

    def mask(self, length: int) -> int:
        if self.covered:
            return mask_of_cells(self.covered)
        return line_mask(self.cell, length, self.down)


def cells_of(ship: Ship, at: Placement) -> list[Cell]:
    """In reading order. They may be off the grid."""
    return at.cells(ship.length)


def mask_of(ship: Ship, at: Placement) -> int:
    return at.mask(ship.length)


def covering(cells: Iterable[Cell]) -> Placement:
    return Placement(covered=tuple(cells))


def placement_of(rules: Rules, place: int) -> Placement:
    """As views and stored games have it: with its cells only under rules of format 2."""
    if rules.format > 1:
        return covering(cells_in(place))
    first = place & -place
    return Placement(next(cells_in(first)), down=bool(place & first << STRIDE))


def moved(at: Placement, rows: int, columns: int) -> Placement:
    if at.covered:
        return covering((row + rows, column + columns) for row, column in at.covered)
    return Placement((at.cell[0] + rows, at.cell[1] + columns), at.down)


def turned(at: Placement) -> Placement:
    return Placement(at.cell, not at.down)


def places_for(rules: Rules, ship: Ship) -> tuple[int, ...]:
    """Every place for `ship` in the empty sea: each of its outlines in turn, in reading order."""
    return _places(ship.outlines, water(rules))


def has_place(ship: Ship, allowed: int) -> bool:
    return any(_starts(offsets, allowed) for _, offsets in patterns(ship.outlines))


def places_through(ship: Ship, cell: Cell, allowed: int) -> list[int]:
    """The places for `ship` that cover `cell`, and only `allowed` cells, which are on the grid."""
    index = cell[0] * STRIDE + cell[1]
    return [
        place
        for pattern, offsets in patterns(ship.outlines)
        for offset in reversed(offsets)
        if offset <= index and (place := pattern << index - offset) & allowed == place
    ]


@lru_cache(maxsize=256)
def patterns(outlines: tuple[Outline, ...]) -> tuple[tuple[int, tuple[int, ...]], ...]:
    """Each outline as a mask whose first cell is bit 0, and the numbers of that mask's bits.

    A ship is one piece, so a pattern that is shifted over an edge always covers the spare column.
    """
    found = []
    for outline in outlines:
        offsets = tuple(row * STRIDE + column - outline[0][1] for row, column in outline)
        found.append((sum(1 << offset for offset in offsets), offsets))
    return tuple(found)


@lru_cache(maxsize=64)
def _places(outlines: tuple[Outline, ...], allowed: int) -> tuple[int, ...]:
    return tuple(
        pattern << row * STRIDE + column
        for pattern, offsets in patterns(outlines)
        for row, column in cells_in(_starts(offsets, allowed))
    )


def _starts(offsets: tuple[int, ...], allowed: int) -> int:
    """The cells from which a pattern covers only `allowed` ones."""
    starts = allowed
    for offset in offsets:
        starts &= allowed >> offset
    return starts
