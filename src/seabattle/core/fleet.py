"""Whether ships may lie where they do, and the seal that proves they stayed."""

import hashlib
from collections.abc import Sequence

from seabattle.core.errors import Refusal
from seabattle.core.grid import cell_name, cells_in, corners, named, on_grid, surroundings
from seabattle.core.places import Placement, cells_of, mask_of
from seabattle.core.rules import Rules, Ship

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
        raise Refusal("bad_fleet.off_grid", ship=ship.name, **corners(rules))
    if not on_grid(rules, cells_of(ship, placement)[-1]):
        reason = "bad_fleet.overhangs_bottom" if placement.down else "bad_fleet.overhangs_right"
        raise Refusal(reason, ship=ship.name, length=ship.length, **named(rules, placement.cell))
    mask = mask_of(ship, placement)
    for other, other_mask in others:
        if shared := mask & other_mask:
            where = named(rules, next(cells_in(shared)))
            raise Refusal("bad_fleet.overlaps", ship=ship.name, other=other.name, **where)
    reach = claimed(rules, mask)
    for other, other_mask in others:
        if reach & other_mask:
            raise Refusal("bad_fleet.touches", ship=ship.name, other=other.name)
    return mask


def check_fleet(rules: Rules, fleet: Fleet) -> None:
    if len(fleet) != len(rules.ships):
        raise Refusal("bad_fleet.count", ships=len(rules.ships), placed=len(fleet))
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
