"""One player's sea: the secret fleet and mines, and what its owner must answer to a shot."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import astuple, replace

from seabattle.core.errors import Refusal
from seabattle.core.fleet import Fleet, Mines, masks_of, seal_of, sealed_text
from seabattle.core.grid import Cell, bit, corners, line_mask, mask_of_cells, named, on_grid, water
from seabattle.core.knowledge import Knowledge, learn
from seabattle.core.places import placement_of
from seabattle.core.rules import Rules, Weapon
from seabattle.core.view import Shot, Wreck


class Sea(Struct, frozen=True, gc=False):
    fleet: Fleet
    mines: Mines
    salt: str
    seal: str
    masks: tuple[int, ...]
    occupied: int
    mined: int
    known: Knowledge  # to the shooter
    afloat: int  # kept, since a salvo asks in every turn and a fleet may have hundreds of ships


def new_sea(rules: Rules, fleet: Fleet, salt: str, mines: Mines = ()) -> Sea:
    masks = tuple(masks_of(rules, fleet))
    seal = seal_of(sealed_text(rules, fleet, salt, mines))
    mined, known = mask_of_cells(mines), Knowledge(rules)
    return Sea(fleet, mines, salt, seal, masks, sum(masks), mined, known, len(masks))


def check_targets(rules: Rules, cells: Sequence[Cell], tried: int) -> None:
    """Refuse a turn's `cells` unless each may be shot. `tried` is the mask of earlier shots."""
    called, open_water = 0, water(rules)
    for cell in cells:
        if not on_grid(rules, cell):
            raise Refusal("off_grid", **corners(rules))
        target = bit(cell)
        if not target & open_water:
            raise Refusal("island", **named(rules, cell))
        if target & called:
            raise Refusal("same_cell", **named(rules, cell))
        if rules.repeats == "refused" and target & tried:
            raise Refusal("already_shot", **named(rules, cell))
        called |= target


def check_weapon(
    rules: Rules, weapon: Weapon, cells: Sequence[Cell], uses_left: Mapping[Weapon, int]
) -> None:
    """Refuse `weapon` unless it has a use left and is aimed at one cell of water, tried or not."""
    if not uses_left.get(weapon):
        raise Refusal("no_weapon.spent" if weapon in uses_left else "no_weapon", weapon=weapon)
    if len(cells) != 1:
        raise Refusal("wrong_count.weapon", weapon=weapon, count=len(cells))
    check_targets(rules, cells, tried=0)


def shoot(rules: Rules, sea: Sea, turn: int, shooter: int, cell: Cell) -> tuple[Sea, Shot]:
    """One shot that is a whole turn, with no backfire."""
    return take(sea, answer(rules, sea, sea.known.tried, turn, shooter, cell), ends_turn=True)


def take(sea: Sea, shot: Shot, ends_turn: bool) -> tuple[Sea, Shot]:
    """The sea after an answered `shot`, and the shot with the wrecks that it pins down."""
    # Wrecks are deduced from the answers alone, so they can give nothing away.
    known = learn(sea.known, shot, ends_turn)
    if found := known.wrecks[len(sea.known.wrecks) :]:
        wrecks = (
            Wreck(*sunk.kind, *astuple(placement_of(known.rules, sunk.places[0]))) for sunk in found
        )
        shot = replace(shot, wrecks=tuple(wrecks))
    afloat = sea.afloat
    if shot.result in ("hit", "sunk"):
        afloat = sum(1 for mask in sea.masks if mask & ~known.tried)
    return replace(sea, known=known, afloat=afloat), shot


def answer(rules: Rules, sea: Sea, tried: int, turn: int, shooter: int, cell: Cell) -> Shot:
    """`tried` has this turn's earlier shots too, which `sea` has yet to take."""
    target = bit(cell)
    if target & tried:
        return Shot(turn, shooter, cell, "wasted")
    if target & sea.mined:
        return Shot(turn, shooter, cell, "mine")
    if not target & sea.occupied:
        clue = _ships_in_line_with(rules, sea, cell) if rules.clues else None
        return Shot(turn, shooter, cell, "miss", clue=clue)
    ship, mask = next(pair for pair in zip(rules.ships, sea.masks, strict=True) if pair[1] & target)
    if (sea.occupied if rules.announce == "never" else mask) & ~tried == target:
        return Shot(turn, shooter, cell, "sunk", ship.name, ship.length)
    if rules.announce == "hit":
        return Shot(turn, shooter, cell, "hit", ship.name, ship.length)
    return Shot(turn, shooter, cell, "hit")


def _ships_in_line_with(rules: Rules, sea: Sea, cell: Cell) -> int:
    """Sunk ships still count, so a clue stays true for the whole game."""
    row, column = cell
    cross = line_mask((row, 0), rules.columns, False) | line_mask((0, column), rules.rows, True)
    return sum(1 for mask in sea.masks if mask & cross)
