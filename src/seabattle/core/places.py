"""The cells that a ship covers, and the table of every place where it can lie.

A place is a mask of cells. Only this module turns a `Placement` into cells, or cells into one.
"""

from functools import cache, lru_cache

from msgspec import Struct

from seabattle.core.grid import STRIDE, Cell, bit, cells_in, grid_mask, line_mask
from seabattle.core.limits import MAX_SIDE
from seabattle.core.rules import Kind, Rules, Ship


class Placement(Struct, frozen=True, gc=False):
    """A ship's top or left cell, and which way it runs from there."""

    cell: Cell
    down: bool

    def cells(self, length: int) -> list[Cell]:
        row, column = self.cell
        return [(row + i, column) if self.down else (row, column + i) for i in range(length)]

    def mask(self, length: int) -> int:
        return line_mask(self.cell, length, self.down)


def cells_of(ship: Ship, at: Placement) -> list[Cell]:
    """In reading order. They may be off the grid."""
    return at.cells(ship.length)


def mask_of(ship: Ship, at: Placement) -> int:
    return at.mask(ship.length)


def placement_of(place: int) -> Placement:
    first = place & -place
    return Placement(next(cells_in(first)), down=bool(place & first << STRIDE))


def moved(at: Placement, rows: int, columns: int) -> Placement:
    return Placement((at.cell[0] + rows, at.cell[1] + columns), at.down)


def turned(at: Placement) -> Placement:
    return Placement(at.cell, not at.down)


def places_for(rules: Rules, ship: Ship) -> tuple[int, ...]:
    """Every place for `ship` on the empty grid."""
    return places_on_grid(rules.rows, rules.columns, ship.length)


@lru_cache(maxsize=128)
def places_on_grid(rows: int, columns: int, length: int) -> tuple[int, ...]:
    outside = ~grid_mask(rows, columns)
    return tuple(place for place in _table(length) if not place & outside)


def places_through(kind: Kind, cell: Cell, allowed: int) -> list[int]:
    """The places for a ship of `kind` that cover `cell`, and only `allowed` cells."""
    return [place for place in _through(kind.length, cell) if place & allowed == place]


@cache
def _through(length: int, cell: Cell) -> tuple[int, ...]:
    target = bit(cell)
    return tuple(place for place in _table(length) if place & target)


@cache
def _table(length: int) -> tuple[int, ...]:
    """Each place on the largest grid, once: those across in reading order, then those down."""
    lines, starts = range(MAX_SIDE), range(MAX_SIDE - length + 1)
    across = [line_mask((row, column), length, False) for row in lines for column in starts]
    down = [line_mask((row, column), length, True) for row in starts for column in lines]
    return tuple(across + down if length > 1 else across)
