"""A ship's shape, drawn as rows of `X` and `.`, and the ways in which it can be turned."""

from collections.abc import Iterable
from functools import lru_cache

from seabattle.core.errors import Refusal
from seabattle.core.limits import MAX_SIDE

Shape = tuple[str, ...]
# Rows and columns in reading order, counted from the top left corner of the box round them.
Outline = tuple[tuple[int, int], ...]

SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))
CORNERS = ((1, 1), (1, -1), (-1, 1), (-1, -1))


def checked_length(ship: str, shape: Shape) -> int:
    """The number of cells in the `shape` of the `ship` with this name, if it is one piece."""
    if len(shape) > MAX_SIDE or any(len(row) > MAX_SIDE for row in shape):
        raise Refusal("bad_rules.shape_size", ship=ship, most=MAX_SIDE)
    if strays := "".join(shape).strip("X."):
        raise Refusal("bad_rules.shape_mark", ship=ship, mark=strays[0])
    if len(set(map(len, shape))) > 1:
        raise Refusal("bad_rules.shape_rows", ship=ship)
    cells = _drawn(shape)
    if not 1 <= (length := len(cells)) <= MAX_SIDE:
        raise Refusal("bad_rules.shape_cells", ship=ship, most=MAX_SIDE, value=length)
    if not _is_one_piece(cells, SIDES + CORNERS):
        raise Refusal("bad_rules.shape_pieces", ship=ship)
    return length


@lru_cache(maxsize=256)
def outlines_of(shape: Shape) -> tuple[Outline, ...]:
    """Each different way for `shape` to lie: as drawn, turned clockwise, and then mirrored."""
    outline, found = outline_of(_drawn(shape)), []
    for _ in range(2):
        for _ in range(4):
            found.append(outline)
            outline = turned_outline(outline)
        outline = mirrored_outline(outline)
    return tuple(dict.fromkeys(found))


def outline_of(cells: Iterable[tuple[int, int]]) -> Outline:
    cells = sorted(cells)
    top, left = cells[0][0], min(column for _, column in cells)
    return tuple((row - top, column - left) for row, column in cells)


def turned_outline(outline: Outline) -> Outline:
    """A quarter turn clockwise."""
    return outline_of((column, -row) for row, column in outline)


def mirrored_outline(outline: Outline) -> Outline:
    """With left and right exchanged."""
    return outline_of((row, -column) for row, column in outline)


def size_of(outline: Outline) -> tuple[int, int]:
    """The rows and columns that it spans."""
    return outline[-1][0] + 1, max(column for _, column in outline) + 1


def joins_at_corners(outline: Outline) -> bool:
    """Whether it would fall apart if only sides held it together."""
    return not _is_one_piece(outline, SIDES)


@lru_cache(maxsize=128)
def _is_one_piece(cells: Outline, steps: Outline) -> bool:
    left = set(cells)
    reached = [left.pop()]
    for row, column in reached:
        near = {(row + down, column + right) for down, right in steps}
        reached += left & near
        left -= near
    return not left


def _drawn(shape: Shape) -> Outline:
    rows = ((r, row) for r, row in enumerate(shape) if "X" in row)
    return tuple((r, c) for r, row in rows for c, mark in enumerate(row) if mark == "X")
