"""Whether ships may lie where they do, and the seal that proves they stayed."""

import hashlib
from collections.abc import Sequence

from seabattle.core.errors import Refusal
from seabattle.core.grid import (
    cell_name,
    cells_in,
    grid_span,
    on_grid,
    surroundings,
)
from seabattle.core.places import Placement, cells_of, mask_of
from seabattle.core.rules import Rules, Ship
from seabattle.core.text import counted

Fleet = tuple[Placement, ...]  # in the order of `Rules.ships`


def masks_of(rules: Rules, fleet: Sequence[Placement]) -> list[int]:
    """The place of each ship, in as much of a fleet as there is."""
    return list(map(mask_of, rules.ships, fleet))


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
    if not on_grid(rules, cells_of(ship, placement)[-1]):
        raise Refusal(
            "bad_fleet",
            f"The {ship.name} is {ship.length} cells long, so from "
            f"{cell_name(rules, placement.cell)} it overhangs the "
            f"{'bottom' if placement.down else 'right'} edge.",
        )
    mask = mask_of(ship, placement)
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
