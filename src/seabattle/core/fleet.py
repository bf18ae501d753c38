"""Whether ships and mines may lie where they do, and the seal that proves they stayed."""

import hashlib
from collections.abc import Sequence

from seabattle.core.errors import Refusal
from seabattle.core.grid import (
    Cell,
    bit,
    cell_name,
    cells_in,
    corners,
    named,
    on_grid,
    surroundings,
    water,
    with_sides,
)
from seabattle.core.places import Placement, cells_of, mask_of, placement_of
from seabattle.core.rules import Rules, Ship
from seabattle.core.shapes import outline_of

Fleet = tuple[Placement, ...]  # in the order of `Rules.ships`
Mines = tuple[Cell, ...]


def masks_of(rules: Rules, fleet: Sequence[Placement]) -> list[int]:
    """The place of each ship, in as much of a fleet as there is."""
    return list(map(mask_of, rules.ships, fleet))


def fleet_of(rules: Rules, masks: Sequence[int]) -> Fleet:
    return tuple(placement_of(rules, mask) for mask in masks)


def as_stored(rules: Rules, fleet: Fleet) -> Fleet:
    """A legal `fleet` in the form that views under `rules` have, however it was given."""
    return tuple(
        at if bool(at.covered) == (rules.format > 1) else placement_of(rules, mask_of(ship, at))
        for ship, at in zip(rules.ships, fleet, strict=True)
    )


def claimed(rules: Rules, mask: int) -> int:
    """The cells that a ship on `mask` denies to all others."""
    if rules.touching == "corners":
        return with_sides(mask)
    return mask if rules.touching else surroundings(mask)


def check_placement(
    rules: Rules, ship: Ship, placement: Placement, others: Sequence[tuple[Ship, int]]
) -> int:
    """The mask of `ship` at `placement`, if it may join the `others` on their masks."""
    if placement.covered:
        check_cells(rules, ship, placement.covered)
    else:
        _check_line(rules, ship, placement)
    mask = mask_of(ship, placement)
    if rules.islands and (land := mask & ~water(rules)):
        raise Refusal("bad_fleet.island", ship=ship.name, **named(rules, next(cells_in(land))))
    for other, other_mask in others:
        if shared := mask & other_mask:
            where = named(rules, next(cells_in(shared)))
            raise Refusal("bad_fleet.overlaps", ship=ship.name, other=other.name, **where)
    reach = claimed(rules, mask)
    for other, other_mask in others:
        if reach & other_mask:
            reason = "bad_fleet.alongside" if rules.touching == "corners" else "bad_fleet.touches"
            raise Refusal(reason, ship=ship.name, other=other.name)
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


def check_mines(rules: Rules, fleet: Fleet, mines: Sequence[Cell]) -> None:
    """`fleet` is legal."""
    if len(mines) != rules.mines:
        raise Refusal("bad_fleet.mine_count", mines=rules.mines, placed=len(mines))
    if mines:
        check_some_mines(rules, fleet, mines)


def check_some_mines(rules: Rules, fleet: Fleet, mines: Sequence[Cell]) -> None:
    """As `check_mines`, while there may be more to come."""
    masks, laid = masks_of(rules, fleet), 0
    occupied = sum(masks)
    for cell in mines:
        if not on_grid(rules, cell):
            raise Refusal("bad_fleet.mine_off_grid", **corners(rules))
        mine = bit(cell)
        if mine & occupied:
            ship = next(ship for ship, mask in zip(rules.ships, masks, strict=True) if mask & mine)
            raise Refusal("bad_fleet.mine_on_ship", ship=ship.name, **named(rules, cell))
        if mine & laid or not mine & water(rules):
            reason = "bad_fleet.mine_twice" if mine & laid else "bad_fleet.mine_on_island"
            raise Refusal(reason, **named(rules, cell))
        laid |= mine


def place_in_words(rules: Rules, ship: Ship, at: Placement) -> str:
    if not ship.straight:
        return _names(rules, at.covered)
    return f"{cell_name(rules, at.cell)} {'down' if at.down else 'across'}"


def fleet_in_words(rules: Rules, fleet: Fleet, mines: Mines = ()) -> list[str]:
    """As in a fleet file: "Carrier A1 across", "Seaplane B3 A4 C4", and last "Mines E5 F7"."""
    lines = [
        f"{ship.name} {place_in_words(rules, ship, at)}"
        for ship, at in zip(rules.ships, fleet, strict=True)
    ]
    return [*lines, f"Mines {_names(rules, mines)}"] if mines else lines


def sealed_text(rules: Rules, fleet: Fleet, salt: str, mines: Mines = ()) -> str:
    """One line, so that `printf %s TEXT | sha256sum` checks it."""
    return "; ".join([salt, *fleet_in_words(rules, fleet, mines)])


def seal_of(sealed: str) -> str:
    return hashlib.sha256(sealed.encode()).hexdigest()


def _names(rules: Rules, cells: Sequence[Cell]) -> str:
    return " ".join(cell_name(rules, cell) for cell in sorted(cells))


def _check_line(rules: Rules, ship: Ship, placement: Placement) -> None:
    if not ship.straight:
        raise Refusal("bad_fleet.not_straight", ship=ship.name, length=ship.length)
    if not on_grid(rules, placement.cell):
        raise Refusal("bad_fleet.off_grid", ship=ship.name, **corners(rules))
    if not on_grid(rules, cells_of(ship, placement)[-1]):
        reason = "bad_fleet.overhangs_bottom" if placement.down else "bad_fleet.overhangs_right"
        raise Refusal(reason, ship=ship.name, length=ship.length, **named(rules, placement.cell))


def check_cells(rules: Rules, ship: Ship, cells: tuple[Cell, ...]) -> None:
    """Refuse `cells` unless they are on the grid, and have the shape of `ship`."""
    if len(cells) != ship.length:
        raise Refusal("bad_fleet.cells", ship=ship.name, length=ship.length, given=len(cells))
    if not all(on_grid(rules, cell) for cell in cells):
        raise Refusal("bad_fleet.off_grid", ship=ship.name, **corners(rules))
    if outline_of(cells) not in ship.outlines:
        reason = "bad_fleet.crooked" if ship.straight else "bad_fleet.shape"
        raise Refusal(reason, ship=ship.name, cells=_names(rules, cells))
