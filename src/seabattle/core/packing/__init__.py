"""Does a fleet fit its grid? Counting refutes most that don't, and a bounded search follows."""

from functools import lru_cache
from random import Random
from typing import Any

from seabattle.core.errors import Refusal
from seabattle.core.fleet import Fleet, fleet_of
from seabattle.core.grid import grid_mask, water
from seabattle.core.packing.lines import LineSearch
from seabattle.core.packing.shapes import ShapeSearch
from seabattle.core.places import has_place
from seabattle.core.rules import Rules

# The search gives up after this many trial placements: about a third of a second.
_EFFORT = 250_000
_FIRST_ATTEMPT = 3_000


def check_fit(rules: Rules) -> None:
    """Refuse rules for which no fleet is found. Rules that pass can always be dealt."""
    known_fleet(rules)


@lru_cache(maxsize=64)
def known_fleet(rules: Rules) -> Fleet:
    """One legal fleet, always the same."""
    refute_by_counting(rules)
    fleet = search_fleet(rules, Random(0), _EFFORT)
    if fleet is None:
        raise _no_fit(rules, "no_fit.gave_up")
    return fleet


def search_fleet(rules: Rules, rng: Random, effort: int) -> Fleet | None:
    """A tightly packed fleet, or None if `effort` ran out first."""
    lines = all(ship.straight for ship in rules.ships) and rules.touching != "corners"
    search = (LineSearch if lines and not rules.islands else ShapeSearch)(rules, rng)
    attempt = 0
    while effort > 0:
        # An early mistake costs a depth-first search dearly, so it restarts in another order.
        allowed = min(effort, _FIRST_ATTEMPT + 4 * len(rules.ships) + 1_000 * attempt)
        masks = search.run(allowed, style=attempt % 4)
        if masks == []:
            raise _no_fit(rules, "no_fit.exhausted")
        if masks is not None:
            return fleet_of(rules, masks)
        effort -= allowed
        attempt += 1
    return None


def refute_by_counting(rules: Rules) -> None:
    """The quick half of `check_fit`. Rules that pass may still not fit."""
    for ship in sorted(dict.fromkeys(rules.ships), key=lambda ship: -ship.length):
        if not has_place(ship, grid_mask(rules.rows, rules.columns)):
            reason = "no_fit.too_long" if ship.straight else "no_fit.too_large"
            raise _no_fit(rules, reason, ship=ship.name, length=ship.length)
        if rules.islands and not has_place(ship, water(rules)):
            raise _no_fit(rules, "no_fit.islands", ship=ship.name)
    needed, cells = sum(ship.length for ship in rules.ships), water(rules).bit_count()
    if needed > cells:
        reason = "no_fit.water" if rules.islands else "no_fit.cells"
        raise _no_fit(rules, reason, ships=len(rules.ships), needed=needed, cells=cells)
    if needed + rules.mines > cells:
        raise _no_fit(rules, "no_fit.mines", mines=rules.mines, cells=cells - needed)
    _refute_lines(rules, [ship.length for ship in rules.ships if ship.straight])


def _refute_lines(rules: Rules, lengths: list[int]) -> None:
    """Do the straight ships alone fit, with no islands?"""
    rows, columns = rules.rows, rules.columns
    # Colour the diagonals in k colours: any k cells in a line hold one of each.
    for k in range(2, max(lengths, default=0) + 1):
        # Only the corner left over after cutting out strips of k cells is coloured unevenly.
        r, c = rows % k, columns % k
        rarest = (rows * columns - r * c) // k + max(0, r + c - k)
        if sum(length // k for length in lengths) > rarest:
            raise _no_fit(rules, "no_fit.long_ships", length=k)
    # Cut the grid into 2x2 squares: ships that may not touch cannot share one.
    squares = ((rows + 1) // 2) * ((columns + 1) // 2)
    if rules.touching is False and (
        sum((length + 1) // 2 for length in lengths) > squares
        or sum(2 * (length + 1) for length in lengths) > (rows + 1) * (columns + 1)
    ):
        raise _no_fit(rules, "no_fit.touching")


def _no_fit(rules: Rules, reason: str, **values: Any) -> Refusal:
    return Refusal(reason, rows=rules.rows, columns=rules.columns, **values)
