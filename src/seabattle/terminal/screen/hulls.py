"""Lines that join a shaped ship's cells, so that it reads as one vessel whatever lies beside it."""

from collections.abc import Collection
from typing import NamedTuple

from seabattle.core.grid import Cell

_SIDES = ((-1, 0), (0, 1), (1, 0), (0, -1))  # up, right, down and left, as the bits of an index
_JOINTS = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"


class Piece(NamedTuple):
    small: str  # two characters
    large: tuple[str, str]  # two lines of four


def hull_piece(cell: Cell, ship: Collection[Cell], letter: str) -> Piece:
    """The ship's `letter` stands on one of its cells with the fewest lines."""
    sides, corners = _links(cell, ship)
    _, right, down, left = sides
    up_left, down_left, down_right, up_right = corners
    joint = _JOINTS[sum(side << i for i, side in enumerate(sides))]
    if cell == min(ship, key=lambda each: (sum(map(sum, _links(each, ship))), each)):
        joint = letter
    lean_left, lean_right = " ╲╱>"[up_left + 2 * down_left], " ╲╱<"[down_right + 2 * up_right]
    if not any(sides) and lean_right == " " and joint == letter:
        small = lean_left + letter
    else:
        small = (lean_left if joint == " " else joint) + ("━" if right else lean_right)
    top = (
        ("━" if left else "╲" if up_left else " ")
        + ("■" if joint == " " else joint)
        + ("━━" if right else " ╱" if up_right else "  ")
    )
    bottom = ("╱" if down_left else " ") + ("┃" if down else " ") + (" ╲" if down_right else "  ")
    return Piece(small, (top, bottom))


def _links(cell: Cell, ship: Collection[Cell]) -> tuple[list[bool], list[bool]]:
    """The sides that join more of the ship, and the corners that are its only way there."""

    def has(down: int, right: int) -> bool:
        return (cell[0] + down, cell[1] + right) in ship

    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return (
        [has(*side) for side in _SIDES],
        [has(down, right) and not (has(down, 0) or has(0, right)) for down, right in corners],
    )
