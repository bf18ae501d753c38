"""Where ships lie, whether they may lie there, and the seal that proves they stayed."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from seabattle.core.errors import Refusal
from seabattle.core.grid import (
    STRIDE,
    Cell,
    cell_name,
    cells_in,
    grid_span,
    line_mask,
    on_grid,
    surroundings,
)
from seabattle.core.rules import Rules, Ship
from seabattle.core.text import counted


class Placement(Struct, frozen=True, gc=False):
    """A ship's top or left cell, and which way it runs from there."""

    cell: Cell
    down: bool

    def cells(self, length: int) -> list[Cell]:
        row, column = self.cell
        return [(row + i, column) if self.down else (row, column + i) for i in range(length)]

    def mask(self, length: int) -> int:
        return line_mask(self.cell, length, self.down)


Fleet = tuple[Placement, ...]  # in the order of `Rules.ships`


def placement_of(mask: int) -> Placement:
    """The placement that covers the straight line `mask`."""
    first = mask & -mask
    return Placement(next(cells_in(first)), down=bool(mask & first << STRIDE))


@lru_cache(maxsize=128)
def ship_masks(rows: int, columns: int, length: int) -> tuple[int, ...]:
    """Every place for a ship of `length` on an empty grid, each once."""
    across = [((r, c), False) for r in range(rows) for c in range(columns - length + 1)]
    down = [((r, c), True) for r in range(rows - length + 1) for c in range(columns)]
    places = across + down if length > 1 else across
    return tuple(line_mask(cell, length, is_down) for cell, is_down in places)


def claimed(rules: Rules, mask: int) -> int:
    """The cells that a ship on `mask` denies to all others."""
    return mask if rules.touching else surroundings(mask)


def check_placement(
    rules: Rules, ship: Ship, placement: Placement, others: Sequence[tuple[Ship, int]]
) -> int:
    """The mask of `ship` at `placement`, if it may join the `others` on their masks."""
    if not on_grid(rules, placement.cell):
        raise Refusal(
            "bad_fleet", f"The {ship.name} is off the grid, which runs from {grid_span(rules)}."
        )
    if not on_grid(rules, placement.cells(ship.length)[-1]):
        raise Refusal(
            "bad_fleet",
            f"The {ship.name} is {ship.length} cells long, so from "
            f"{cell_name(rules, placement.cell)} it overhangs the "
            f"{'bottom' if placement.down else 'right'} edge.",
        )
    mask = placement.mask(ship.length)
    for other, other_mask in others:
        if shared := mask & other_mask:
            where = cell_name(rules, next(cells_in(shared)))
            raise Refusal("bad_fleet", f"The {ship.name} overlaps the {other.name} at {where}.")
    reach = claimed(rules, mask)
    for other, other_mask in others:
        if reach & other_mask:
            raise Refusal(
                "bad_fleet",
                f"The {ship.name} touches the {other.name}, and under these rules "
                "ships may not touch, even at corners.",
            )
    return mask


def check_fleet(rules: Rules, fleet: Fleet) -> None:
    if len(fleet) != len(rules.ships):
        raise Refusal(
            "bad_fleet", f"The fleet has {counted(len(rules.ships), 'ship')}, not {len(fleet)}."
        )
    placed: list[tuple[Ship, int]] = []
    denied = 0
    for ship, placement in zip(rules.ships, fleet, strict=True):
        mask = check_placement(rules, ship, placement, ())
        if mask & denied:  # only now is it worth asking which ship is in the way
            check_placement(rules, ship, placement, placed)
        placed.append((ship, mask))
        denied |= claimed(rules, mask)


def fleet_in_words(rules: Rules, fleet: Fleet) -> list[str]:
    """A line for each ship, as in a fleet file: "Carrier A1 across"."""
    return [
        f"{ship.name} {cell_name(rules, at.cell)} {'down' if at.down else 'across'}"
        for ship, at in zip(rules.ships, fleet, strict=True)
    ]


def sealed_text(rules: Rules, fleet: Fleet, salt: str) -> str:
    """One line, so that `printf %s TEXT | sha256sum` checks it."""
    return "; ".join([salt, *fleet_in_words(rules, fleet)])


def seal_of(sealed: str) -> str:
    return hashlib.sha256(sealed.encode()).hexdigest()
