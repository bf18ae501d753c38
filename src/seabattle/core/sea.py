"""One player's waters: the secret fleet, and what its owner must answer to a shot."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from seabattle.core.errors import Refusal
from seabattle.core.fleet import Fleet, seal_of, sealed_text
from seabattle.core.grid import Cell, bit, cell_name, grid_span, line_mask, on_grid
from seabattle.core.rules import Rules
from seabattle.core.view import Shot
from seabattle.core.wrecks import Soundings, sound


class Sea(Struct, frozen=True, gc=False):
    fleet: Fleet
    salt: str
    seal: str
    masks: tuple[int, ...]
    occupied: int
    afloat: int
    soundings: Soundings


def new_sea(rules: Rules, fleet: Fleet, salt: str) -> Sea:
    masks = tuple(at.mask(ship.length) for ship, at in zip(rules.ships, fleet, strict=True))
    seal = seal_of(sealed_text(rules, fleet, salt))
    return Sea(fleet, salt, seal, masks, sum(masks), len(fleet), Soundings())


def check_targets(rules: Rules, cells: Sequence[Cell], tried: int) -> None:
    """Refuse a turn's `cells` unless each may be shot. `tried` is the mask of earlier shots."""
    called = 0
    for cell in cells:
        if not on_grid(rules, cell):
            raise Refusal("off_grid", f"That is off the grid, which runs from {grid_span(rules)}.")
        target = bit(cell)
        if target & called:
            raise Refusal("same_cell", f"The salvo calls {cell_name(rules, cell)} twice.")
        if rules.repeats == "refused" and target & tried:
            raise Refusal("already_shot", f"You have already shot at {cell_name(rules, cell)}.")
        called |= target


def shoot(
    rules: Rules, sea: Sea, turn: int, shooter: int, cell: Cell, ends_turn: bool = True
) -> tuple[Sea, Shot]:
    shot = _answer(rules, sea, turn, shooter, cell)
    # Wrecks are deduced from the answers alone, so they can give nothing away.
    soundings, wrecks = sound(
        rules, sea.soundings, shot, ends_turn or (shot.result == "sunk" and sea.afloat == 1)
    )
    sea = replace(sea, soundings=soundings, afloat=sea.afloat - (shot.result == "sunk"))
    return sea, replace(shot, wrecks=wrecks) if wrecks else shot


def _answer(rules: Rules, sea: Sea, turn: int, shooter: int, cell: Cell) -> Shot:
    target = bit(cell)
    if target & sea.soundings.tried:
        return Shot(turn, shooter, cell, "wasted")
    if not target & sea.occupied:
        clue = _ships_in_line_with(rules, sea, cell) if rules.clues else None
        return Shot(turn, shooter, cell, "miss", clue=clue)
    ship, mask = next(pair for pair in zip(rules.ships, sea.masks, strict=True) if pair[1] & target)
    if mask & ~sea.soundings.tried == target:
        return Shot(turn, shooter, cell, "sunk", ship.name, ship.length)
    if rules.announce == "hit":
        return Shot(turn, shooter, cell, "hit", ship.name, ship.length)
    return Shot(turn, shooter, cell, "hit")


def _ships_in_line_with(rules: Rules, sea: Sea, cell: Cell) -> int:
    """Sunk ships still count, so a clue stays true for the whole game."""
    row, column = cell
    cross = line_mask((row, 0), rules.columns, False) | line_mask((0, column), rules.rows, True)
    return sum(1 for mask in sea.masks if mask & cross)
