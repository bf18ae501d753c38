"""What a practised player goes by: following up a hit, a search pattern, and where ships fit."""

from functools import reduce
from operator import or_

import numpy as np

from seabattle.computer.chances import HitChances
from seabattle.core.fleet import claimed
from seabattle.core.grid import Cell, bit, cell_name, cells_in, on_grid
from seabattle.core.knowledge import Knowledge
from seabattle.core.places import places_through
from seabattle.core.rules import Rules, Ship
from seabattle.review.report import Values

_NEAR = 3  # cells


def ships_afloat(known: Knowledge) -> list[Ship]:
    """One of each kind."""
    ships = {ship.kind: ship for ship in known.rules.ships}
    return [ships[kind] for kind in known.afloat]


def shortest_afloat(known: Knowledge) -> Ship:
    return min(ships_afloat(known), key=lambda ship: ship.length)


def follow_ups(known: Knowledge, chart: HitChances) -> dict[Cell, Cell]:
    """The cells where a wounded ship may go on, each with the nearest hit that leads there."""
    if known.rules.announce != "never" and all(ship.straight for ship in ships_afloat(known)):
        return _in_line(known, chart)
    # A shape may go on in any direction, and with no sinkings told every old hit may be a wound.
    # So a cell must owe most of its chance to ships that were hit.
    wounds = [hit.cell for hit in reversed(known.wounds)]
    found = np.argwhere((chart.chances > 0) & (chart.wounded >= chart.chances / 2))
    if not wounds:
        return {}
    nearest = ((found[:, None] - np.array(wounds)) ** 2).sum(axis=2).argmin(axis=1)
    return {(r, c): wounds[i] for (r, c), i in zip(found.tolist(), nearest, strict=True)}


def is_other_way(hit: Cell, cell: Cell, better: Cell) -> bool:
    """Is `cell` next to the `hit`, and `better` close by in another direction from it?"""
    own, other = (np.subtract(each, hit) for each in (cell, better))
    in_line = not other.all() and abs(other).max() <= _NEAR
    return bool(abs(own).max() == 1 and (in_line or abs(other).max() == 1) and own @ other <= 0)


def on_rim(rules: Rules, cell: Cell) -> bool:
    return cell[0] in (0, rules.rows - 1) or cell[1] in (0, rules.columns - 1)


def search_pattern(known: Knowledge, through: Cell, past: Cell) -> list[Cell]:
    """The untried cells of diagonals that catch every ship afloat, if there are any such."""
    spacing = shortest_afloat(known).length
    if spacing == 1 or not all(ship.straight for ship in ships_afloat(known)):
        return []
    untried, (row, column) = list(cells_in(known.untried)), through
    patterns = (
        [(r, c) for r, c in untried if (r - row + slant * (c - column)) % spacing == 0]
        for slant in (1, -1)
    )
    return min((each for each in patterns if past not in each), key=len, default=[])


def why_empty(known: Knowledge, chart: HitChances, cell: Cell) -> tuple[str, Values]:
    """The reason's code and values, for an untried cell that no ship can be on."""
    rules = known.rules
    if claimed(rules, known.wrecked) & bit(cell):
        return "would_touch", {}
    if any(sweep.area & bit(cell) and not known.unhit_in(sweep) for sweep in known.sweeps):
        return "swept", {}
    room = (known.untried | known.loose) & ~claimed(rules, known.wrecked)
    if not any(places_through(ship, cell, room) for ship in ships_afloat(known)):
        ship = shortest_afloat(known)
        if known.afloat.total() == 1:
            return "last_ship", {"ship": ship.name, "length": ship.length}
        if all(each.straight for each in ships_afloat(known)):
            return "too_small", {"ship": ship.name, "length": ship.length}
        return "no_room", {}
    if claimed(rules, known.struck) & bit(cell):
        return "would_touch", {}
    if known.wounds and (chart.chances - chart.wounded).max() < 1e-5:
        return "all_found", {}
    counted = reduce(or_, (sweep.area for sweep in known.sweeps if known.unhit_in(sweep)), 0)
    if all(bit((r, c)) & counted for r, c in np.argwhere(chart.chances).tolist()):
        return "all_swept", {}
    if clue := _spent_clue(known, cell):
        return "spent_clue", {"clue": cell_name(rules, clue)}
    return "ruled_out", {}


def _spent_clue(known: Knowledge, cell: Cell) -> Cell | None:
    """A clue in line with `cell` that counts no ship but those that are sunk."""

    def in_line(one: Cell, other: Cell) -> bool:
        return one[0] == other[0] or one[1] == other[1]

    wrecks = [list(cells_in(sunk.places[0])) for sunk in known.wrecks]
    for at, count in known.clues.items():
        if in_line(at, cell) and count == sum(any(in_line(at, c) for c in w) for w in wrecks):
            return at
    return None


def _in_line(known: Knowledge, chart: HitChances) -> dict[Cell, Cell]:
    found: dict[Cell, Cell] = {}
    possible = chart.chances.round(12) > 0
    ways = ((0, 1), (1, 0), (0, -1), (-1, 0))
    heads = [(hit.cell, way) for hit in reversed(known.wounds) for way in ways]
    for distance in range(1, max(kind.length for kind in known.afloat)):
        onward = []
        for wound, (down, right) in heads:
            cell = (wound[0] + distance * down, wound[1] + distance * right)
            if on_grid(known.rules, cell) and possible[cell]:
                found.setdefault(cell, wound)
                onward.append((wound, (down, right)))
        heads = onward
    return found
