"""What a practised player goes by: following up a hit, and keeping to a search pattern."""

from functools import lru_cache

import numpy as np

from seabattle.computer.chances import HitChances
from seabattle.core.grid import Cell, cells_in, on_grid
from seabattle.core.knowledge import Knowledge
from seabattle.core.rules import Ship

# A cell is on line `row * a + column * b`: the two diagonals, then the rows and the columns.
_SLANTS = ((1, 1), (1, -1), (1, 0), (0, 1))


def ships_afloat(known: Knowledge) -> list[Ship]:
    """One of each kind."""
    ships = {ship.kind: ship for ship in known.rules.ships}
    return [ships[kind] for kind in known.afloat]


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


def keeps_pattern(known: Knowledge, misses: int, cell: Cell) -> bool:
    """Is `cell` on the lines that most `misses` are on, spaced so that they catch every ship?"""
    ships, missed = ships_afloat(known), list(cells_in(misses))
    shortest = min(ship.length for ship in ships)
    for spacing in {2, shortest} if shortest > 1 and missed else ():
        for a, b in _SLANTS:
            on_it = sum((a * (r - cell[0]) + b * (c - cell[1])) % spacing == 0 for r, c in missed)
            if on_it / len(missed) >= 1 / spacing + 0.15 and all(
                _always_crosses(ship, a, b, spacing) for ship in ships
            ):
                return True
    return False


@lru_cache(maxsize=1024)
def _always_crosses(ship: Ship, a: int, b: int, spacing: int) -> bool:
    """A seaplane, say, lies on one colour of a chessboard, but never within one row."""
    return all(
        len({(a * row + b * column) % spacing for row, column in outline}) == spacing
        for outline in ship.outlines
    )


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
