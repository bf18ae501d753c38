"""Every sea that agrees with the answers, as plain sets of cells. It shares no code with `src`."""

from collections import Counter
from itertools import combinations, product

import numpy as np

from seabattle.core.view import Dud, Radar

SIDES = [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)]
SQUARE = list(product((-1, 0, 1), repeat=2))


def near(cells, steps):
    return {(row + down, column + right) for row, column in cells for down, right in steps}


def every_sea(rules):
    """Each legal fleet, with each way to lay the mines."""
    water = set(product(range(rules.rows), range(rules.columns))) - set(rules.islands)
    barred = {True: [(0, 0)], "corners": SIDES, False: SQUARE}[rules.touching]
    fleets = [((), set())]
    for ship in rules.ships:
        places = [(place, near(place, barred)) for place in _places(ship, water)]
        fleets = [
            ((*fleet, place), denied | claim)
            for fleet, denied in fleets
            for place, claim in places
            if not place & denied
        ]
    return [
        (fleet, occupied, mines)
        for fleet, _ in fleets
        for occupied in [frozenset().union(*fleet)]
        for mines in combinations(water - occupied, rules.mines)
    ]


def seas_after_each(rules, moves):
    """Before each of `moves` and after the last: the seas that agree, and the cells tried."""
    seas, tried = every_sea(rules), set()
    yield seas, tried
    for move in moves:
        if isinstance(move, Radar):
            area = near([move.cell], SQUARE) - tried
            seas = [sea for sea in seas if len(sea[1] & area) == move.count]
        elif not isinstance(move, Dud):
            tried = tried | {move.cell}
            said = (move.result, move.ship, move.clue)
            seas = [sea for sea in seas if _answer(rules, *sea, move.cell, tried) == said]
        yield seas, tried


def chart(rules, seas, tried):
    chances = np.zeros((rules.rows, rules.columns))
    for occupied, count in Counter(occupied for _, occupied, _ in seas).items():
        for cell in occupied - tried:
            chances[cell] += count / len(seas)
    return chances


def _places(ship, water):
    drawing = ship.shape or ["X" * ship.length]
    drawn = [(r, c) for r, row in enumerate(drawing) for c, mark in enumerate(row) if mark == "X"]
    places = set()
    for swap, down, right, (row, column) in product((1, -1), (1, -1), (1, -1), water):
        (top, left), *_ = cells = [(down * r, right * c)[::swap] for r, c in drawn]
        places.add(frozenset((row + r - top, column + c - left) for r, c in cells))
    return [place for place in places if place <= water]


def _answer(rules, fleet, occupied, mines, cell, tried):
    if cell in mines:
        return "mine", None, None
    for ship, place in zip(rules.ships, fleet, strict=True):
        if cell in place:
            if (occupied if rules.announce == "never" else place) <= tried:
                return "sunk", ship.name, None
            return "hit", ship.name if rules.announce == "hit" else None, None
    if not rules.clues:
        return "miss", None, None
    return "miss", None, sum(any(r == cell[0] or c == cell[1] for r, c in p) for p in fleet)
