"""Named ways to place a fleet, to measure a shooter against.

A style is a wish. Where the rules leave no room for it, it is met as far as it can be, and the
fleet is legal all the same.
"""

from collections.abc import Callable
from random import Random

from seabattle.core.dealing import random_fleet
from seabattle.core.fleet import Fleet, claimed
from seabattle.core.grid import STRIDE, bit, cells_in, grid_mask, line_mask, surroundings
from seabattle.core.places import placement_of, places_for
from seabattle.core.rules import Rules
from seabattle.core.shapes import outline_of, size_of

Style = Callable[[Rules, Random], Fleet]
# Does a ship on the first mask suit the style, given the cells of those already placed?
_Wish = Callable[[int, int], bool]

_ATTEMPTS = 20


def _rim(rules: Rules, rng: Random) -> Fleet:
    inside = _inside(rules, 1)
    return _arrange(rules, rng, lambda ship, _: not ship & inside)


def _small_on_rim(rules: Rules, rng: Random) -> Fleet:
    inside, shortest = _inside(rules, 1), min(ship.length for ship in rules.ships)
    return _arrange(rules, rng, lambda ship, _: ship.bit_count() > shortest or not ship & inside)


def _shore(rules: Rules, rng: Random) -> Fleet:
    inside = _inside(rules, 1)
    return _arrange(rules, rng, lambda ship, _: bool(ship & ~inside))


def _centre(rules: Rules, rng: Random) -> Fleet:
    inside = _inside(rules, max(1, min(rules.rows, rules.columns) // 5))
    return _arrange(rules, rng, lambda ship, _: not ship & ~inside)


def _corners(rules: Rules, rng: Random) -> Fleet:
    ends = {(r, c) for r in (0, rules.rows - 1) for c in (0, rules.columns - 1)}
    corners = surroundings(sum(map(bit, ends)))
    return _arrange(rules, rng, lambda ship, _: bool(ship & corners))


def _one_half(rules: Rules, rng: Random) -> Fleet:
    rows, columns = rules.rows, rules.columns
    top, left = grid_mask((rows + 1) // 2, columns), grid_mask(rows, (columns + 1) // 2)
    half = rng.choice([top, top << rows // 2 * STRIDE, left, left << columns // 2])
    return _arrange(rules, rng, lambda ship, _: not ship & ~half)


def _one_way(rules: Rules, rng: Random) -> Fleet:
    down = rng.random() < 0.5

    def lies_that_way(ship: int, _: int) -> bool:
        rows, columns = size_of(outline_of(cells_in(ship)))
        return rows >= columns if down else rows <= columns

    return _arrange(rules, rng, lies_that_way)


def _clustered(rules: Rules, rng: Random) -> Fleet:
    return _arrange(
        rules, rng, lambda ship, others: bool(surroundings(claimed(rules, ship)) & others)
    )


def _apart(rules: Rules, rng: Random) -> Fleet:
    return _arrange(rules, rng, lambda ship, others: not surroundings(ship) & others)


def _spread(rules: Rules, rng: Random) -> Fleet:
    return _arrange(rules, rng, lambda ship, others: not surroundings(surroundings(ship)) & others)


def _own_lines(rules: Rules, rng: Random) -> Fleet:
    def alone(ship: int, others: int) -> bool:
        row, column = next(cells_in(ship))
        cross = line_mask((row, 0), rules.columns, False) | line_mask((0, column), rules.rows, True)
        return not cross & others

    return _arrange(rules, rng, alone)


def _diagonal(rules: Rules, rng: Random) -> Fleet:
    steps = max(rules.rows, rules.columns)
    line = [(i * rules.rows // steps, i * rules.columns // steps) for i in range(steps)]
    cross = sum({bit((r, c)) for r, left in line for c in (left, rules.columns - 1 - left)})
    return _arrange(rules, rng, lambda ship, _: bool(ship & cross))


def _ship_by_ship(rules: Rules, rng: Random) -> Fleet:
    return _arrange(rules, rng, lambda _, __: True)


def _inside(rules: Rules, margin: int) -> int:
    rows, columns = rules.rows - 2 * margin, rules.columns - 2 * margin
    return grid_mask(rows, columns) * bit((margin, margin)) if min(rows, columns) > 0 else 0


def _arrange(rules: Rules, rng: Random, wish: _Wish) -> Fleet:
    """Place ship by ship, the longest first, and keep the attempt that grants the most wishes."""
    order = sorted(range(len(rules.ships)), key=lambda i: -rules.ships[i].length)
    best: tuple[int, dict[int, int]] | None = None
    for _ in range(max(1, _ATTEMPTS * 10 // max(10, len(order)))):
        masks: dict[int, int] = {}
        others = denied = granted = 0
        for i in order:
            places = places_for(rules, rules.ships[i])
            free = [place for place in places if not place & denied]
            if not free:
                break
            rng.shuffle(free)
            wished = next((place for place in free if wish(place, others)), None)
            granted += wished is not None or not others
            masks[i] = wished or free[0]
            others |= masks[i]
            denied |= claimed(rules, masks[i])
        else:
            if best is None or granted > best[0]:
                best = granted, masks
            if granted == len(order):
                break
    if best is None:
        return random_fleet(rules, rng)
    return tuple(placement_of(rules, best[1][i]) for i in range(len(order)))


STYLES: dict[str, Style] = {
    "uniform": random_fleet,
    "rim": _rim,
    "small-on-rim": _small_on_rim,
    "shore": _shore,
    "corners": _corners,
    "centre": _centre,
    "clustered": _clustered,
    "apart": _apart,
    "spread": _spread,
    "one-way": _one_way,
    "one-half": _one_half,
    "diagonal": _diagonal,
    "own-lines": _own_lines,
    "ship-by-ship": _ship_by_ship,
}

STYLE_SUMMARIES: dict[str, str] = {
    "uniform": "Every legal fleet is equally likely.",
    "rim": "Every ship lies along an edge.",
    "small-on-rim": "The shortest ships lie along an edge, and the others anywhere.",
    "shore": "Every ship reaches an edge, if only with one end.",
    "corners": "Every ship has an end in, or next to, a corner.",
    "centre": "Every ship keeps well away from the edges.",
    "clustered": "Each ship lies as near to another as the rules allow.",
    "apart": "No two ships touch.",
    "spread": "Two cells of water lie between any two ships.",
    "one-way": "The ships all lie across, or all down.",
    "one-half": "All ships lie in one half of the grid.",
    "diagonal": "Every ship crosses one of the two long diagonals.",
    "own-lines": "No ship starts in a row or a column that a longer one uses.",
    "ship-by-ship": "The longest ship first, each anywhere that is still free.",
}
