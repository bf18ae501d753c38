"""Cells, their names ("B7"), and sets of cells as the bits of an integer."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from seabattle.core.limits import MAX_SIDE
from seabattle.core.rules import Rules

Cell = tuple[int, int]  # row and column, both from 0

# One spare column keeps a mask shifted sideways from running into the next row.
STRIDE = MAX_SIDE + 1

# A line of each length from the top left cell: across, and down.
_LINES = [
    [((1 << (step * length)) - 1) // ((1 << step) - 1) for length in range(STRIDE + 1)]
    for step in (1, STRIDE)
]


def cells(rules: Rules) -> list[Cell]:
    """Islands too."""
    return [(row, column) for row in range(rules.rows) for column in range(rules.columns)]


def on_grid(rules: Rules, cell: Cell) -> bool:
    return 0 <= cell[0] < rules.rows and 0 <= cell[1] < rules.columns


def row_label(rules: Rules, row: int) -> str:
    return rules.alphabet[row] if rules.lettered == "rows" else str(row + rules.first_row)


def column_label(rules: Rules, column: int) -> str:
    return str(column + rules.first_row) if rules.lettered == "rows" else rules.alphabet[column]


def cell_name(rules: Rules, cell: Cell) -> str:
    """The letter always comes first."""
    letter, number = rules.label_order(*cell)
    return f"{rules.alphabet[letter]}{number + rules.first_row}"


def named(rules: Rules, cell: Cell) -> dict[str, Any]:
    """`cell` as a refusal's values."""
    return {"cell": cell, "at": cell_name(rules, cell)}


def corners(rules: Rules) -> dict[str, Any]:
    """The grid's first and last cells, as a refusal's values."""
    last = (rules.rows - 1, rules.columns - 1)
    return {"first": cell_name(rules, (0, 0)), "last": cell_name(rules, last)}


def bit(cell: Cell) -> int:
    return 1 << (cell[0] * STRIDE + cell[1])


def mask_of_cells(cells: Iterable[Cell]) -> int:
    return sum(map(bit, set(cells)))


def line_mask(cell: Cell, length: int, down: bool) -> int:
    """`length` cells from `cell`, downward or to the right."""
    return _LINES[down][length] << (cell[0] * STRIDE + cell[1])


def grid_mask(rows: int, columns: int) -> int:
    return line_mask((0, 0), rows, down=True) * line_mask((0, 0), columns, down=False)


@lru_cache(maxsize=64)
def water(rules: Rules) -> int:
    """The grid without its islands."""
    return grid_mask(rules.rows, rules.columns) & ~mask_of_cells(rules.islands)


def with_sides(mask: int) -> int:
    """`mask` and every cell that shares a side with it. It may reach past the grid."""
    return mask | mask << 1 | mask >> 1 | mask << STRIDE | mask >> STRIDE


def surroundings(mask: int) -> int:
    """`mask` and every cell that touches it, at corners too. It may reach past the grid."""
    wide = mask | mask << 1 | mask >> 1
    return wide | wide << STRIDE | wide >> STRIDE


def cells_in(mask: int) -> Iterator[Cell]:
    """The cells of `mask`, in reading order."""
    while mask:
        lowest = mask & -mask
        yield divmod(lowest.bit_length() - 1, STRIDE)
        mask ^= lowest
