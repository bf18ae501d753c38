"""One player's sea: the secret fleet, and what its owner must answer to a shot."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import astuple, replace

from seabattle.core.errors import Refusal
from seabattle.core.fleet import Fleet, masks_of, seal_of, sealed_text
from seabattle.core.grid import Cell, bit, corners, line_mask, named, on_grid
from seabattle.core.knowledge import Knowledge, learn
from seabattle.core.places import placement_of
from seabattle.core.rules import Rules
from seabattle.core.view import Shot, Wreck


class Sea(Struct, frozen=True, gc=False):
    fleet: Fleet
    salt: str
    seal: str
    masks: tuple[int, ...]
    occupied: int
    afloat: int
    known: Knowledge  # to the shooter


def new_sea(rules: Rules, fleet: Fleet, salt: str) -> Sea:
    masks = tuple(masks_of(rules, fleet))
    seal = seal_of(sealed_text(rules, fleet, salt))
    return Sea(fleet, salt, seal, masks, sum(masks), len(fleet), Knowledge(rules))


def check_targets(rules: Rules, cells: Sequence[Cell], tried: int) -> None:
    """Refuse a turn's `cells` unless each may be shot. `tried` is the mask of earlier shots."""
    called = 0
    for cell in cells:
        if not on_grid(rules, cell):
            raise Refusal("off_grid", **corners(rules))
        target = bit(cell)
        if target & called:
            raise Refusal("same_cell", **named(rules, cell))
        if rules.repeats == "refused" and target & tried:
            raise Refusal("already_shot", **named(rules, cell))
        called |= target


def shoot(
    rules: Rules, sea: Sea, turn: int, shooter: int, cell: Cell, ends_turn: bool = True
) -> tuple[Sea, Shot]:
    shot = _answer(rules, sea, turn, shooter, cell)
    afloat = sea.afloat - (shot.result == "sunk")
    # Wrecks are deduced from the answers alone, so they can give nothing away.
    known = learn(sea.known, shot, ends_turn or not afloat)
    if found := known.wrecks[len(sea.known.wrecks) :]:
        wrecks = (Wreck(*sunk.kind, *astuple(placement_of(sunk.places[0]))) for sunk in found)
        shot = replace(shot, wrecks=tuple(wrecks))
    return replace(sea, known=known, afloat=afloat), shot


def _answer(rules: Rules, sea: Sea, turn: int, shooter: int, cell: Cell) -> Shot:
    target = bit(cell)
    if target & sea.known.tried:
        return Shot(turn, shooter, cell, "wasted")
    if not target & sea.occupied:
        clue = _ships_in_line_with(rules, sea, cell) if rules.clues else None
        return Shot(turn, shooter, cell, "miss", clue=clue)
    ship, mask = next(pair for pair in zip(rules.ships, sea.masks, strict=True) if pair[1] & target)
    if mask & ~sea.known.tried == target:
        return Shot(turn, shooter, cell, "sunk", ship.name, ship.length)
    if rules.announce == "hit":
        return Shot(turn, shooter, cell, "hit", ship.name, ship.length)
    return Shot(turn, shooter, cell, "hit")


def _ships_in_line_with(rules: Rules, sea: Sea, cell: Cell) -> int:
    """Sunk ships still count, so a clue stays true for the whole game."""
    row, column = cell
    cross = line_mask((row, 0), rules.columns, False) | line_mask((0, column), rules.rows, True)
    return sum(1 for mask in sea.masks if mask & cross)
