"""Does a fleet fit its grid? Counting refutes most that don't; a bounded search settles the rest.

Ships that may not touch are packed as blocks one cell longer and wider, on a grid one cell
larger, so one search serves both kinds of rules.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import Any

from seabattle.core.errors import Refusal
from seabattle.core.fleet import Fleet
from seabattle.core.grid import STRIDE, grid_mask
from seabattle.core.places import Placement
from seabattle.core.rules import Rules

# The search gives up after this many trial placements: about a third of a second.
_EFFORT = 250_000
_FIRST_ATTEMPT = 3_000

_Step = tuple[int, Placement]  # a ship's length and place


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
    search = _Search(rules, rng)
    attempt = 0
    while effort > 0:
        # An early mistake costs a depth-first search dearly, so it restarts in another order.
        allowed = min(effort, _FIRST_ATTEMPT + 4 * len(rules.ships) + 1_000 * attempt)
        steps = search.run(allowed, style=attempt % 4)
        if steps is not None:
            rng.shuffle(steps)
            by_length: dict[int, list[Placement]] = {}
            for length, placement in steps:
                by_length.setdefault(length, []).append(placement)
            return tuple(by_length[ship.length].pop() for ship in rules.ships)
        effort -= allowed
        attempt += 1
    return None


def _no_fit(rules: Rules, reason: str, **values: Any) -> Refusal:
    return Refusal(reason, rows=rules.rows, columns=rules.columns, **values)


def refute_by_counting(rules: Rules) -> None:
    """The quick half of `check_fit`. Rules that pass may still not fit."""
    rows, columns = rules.rows, rules.columns
    lengths = [ship.length for ship in rules.ships]
    longest = max(rules.ships, key=lambda ship: ship.length)
    if longest.length > max(rows, columns):
        raise _no_fit(rules, "no_fit.too_long", ship=longest.name, length=longest.length)
    if sum(lengths) > rows * columns:
        raise _no_fit(
            rules, "no_fit.cells", ships=len(lengths), needed=sum(lengths), cells=rows * columns
        )
    # Colour the diagonals in k colours: any k cells in a line hold one of each.
    for k in range(2, longest.length + 1):
        # Only the corner left over after cutting out strips of k cells is coloured unevenly.
        r, c = rows % k, columns % k
        rarest = (rows * columns - r * c) // k + max(0, r + c - k)
        if sum(length // k for length in lengths) > rarest:
            raise _no_fit(rules, "no_fit.long_ships", length=k)
    # Cut the grid into 2x2 squares: ships that may not touch cannot share one.
    squares = ((rows + 1) // 2) * ((columns + 1) // 2)
    if not rules.touching and (
        sum((length + 1) // 2 for length in lengths) > squares
        or sum(2 * (length + 1) for length in lengths) > (rows + 1) * (columns + 1)
    ):
        raise _no_fit(rules, "no_fit.touching")


class _Search:
    """Fills the grid in reading order: the first free cell starts a ship, or stays water."""

    def __init__(self, rules: Rules, rng: Random) -> None:
        self.rules = rules
        self.rng = rng
        self.margin = margin = 0 if rules.touching else 1
        self.fleet = Counter(ship.length for ship in rules.ships)
        self.lengths = sorted(self.fleet, reverse=True)
        self.blocks = {
            (length, down): grid_mask(length + margin, 1 + margin)
            if down
            else grid_mask(1 + margin, length + margin)
            for length in self.lengths
            for down in (False, True)
        }
        self.dead_ends: set[tuple[int, tuple[int, ...]]] = set()

    def run(self, effort: int, style: int) -> list[_Step] | None:
        rules = self.rules
        left = dict(self.fleet)
        free = grid_mask(rules.rows + self.margin, rules.columns + self.margin)
        needed = sum(self.blocks[ship.length, False].bit_count() for ship in rules.ships)
        steps: list[_Step] = []
        stack = [self._branches(free, free.bit_count() - needed, left, steps, style)]
        while len(steps) < len(rules.ships):
            if not stack:
                raise _no_fit(rules, "no_fit.exhausted")
            if effort <= 0:
                return None
            branch = next(stack[-1], None)
            if branch is None:
                stack.pop()
            else:
                effort -= 3 + len(self.lengths)
                stack.append(self._branches(*branch, left, steps, style))
        return steps

    def _branches(
        self, free: int, spare: int, left: dict[int, int], steps: list[_Step], style: int
    ) -> Iterator[tuple[int, int]]:
        """Each way to use the first free cell, with `left` and `steps` changed meanwhile."""
        state = (free, tuple(left.values()))
        if not free or state in self.dead_ends:
            return
        first = free & -free
        index = first.bit_length() - 1
        row, column = divmod(index, STRIDE)
        for length, down in self._order(left, style):
            block = self.blocks[length, down] << index
            room = self.rules.rows - row if down else self.rules.columns - column
            if length <= room and column < self.rules.columns and block & free == block:
                left[length] -= 1
                steps.append((length, Placement((row, column), down)))
                yield free ^ block, spare
                steps.pop()
                left[length] += 1
        if spare:
            yield free ^ first, spare - 1
        self.dead_ends.add(state)

    def _order(self, left: dict[int, int], style: int) -> list[tuple[int, bool]]:
        """Longest first: all across, all down, or either way. The last style is any order."""
        lengths = [length for length in self.lengths if left[length]]
        first = bool(style) if style < 2 else self.rng.random() < 0.5
        if style == 3:
            self.rng.shuffle(lengths)
        if style < 2:
            order = [(length, down) for down in (first, not first) for length in lengths]
        else:
            order = [(length, down) for length in lengths for down in (first, not first)]
        return [(length, down) for length, down in order if length > 1 or not down]
