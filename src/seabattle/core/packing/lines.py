"""Packs straight ships into a sea with no islands: the first free cell starts one, or stays water.

Ships that may not touch are packed as blocks one cell longer and wider, on a grid one cell
larger, so one search serves both kinds of rules.
"""

from collections import Counter
from collections.abc import Iterator
from random import Random

from seabattle.core.grid import STRIDE, grid_mask
from seabattle.core.places import Placement
from seabattle.core.rules import Rules

_Step = tuple[int, Placement]  # a ship's length and place


class LineSearch:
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

    def run(self, effort: int, style: int) -> list[int] | None:
        """Each ship's place, or None if `effort` ran out. With none to find, it is empty."""
        rules = self.rules
        left = dict(self.fleet)
        free = grid_mask(rules.rows + self.margin, rules.columns + self.margin)
        needed = sum(self.blocks[ship.length, False].bit_count() for ship in rules.ships)
        steps: list[_Step] = []
        stack = [self._branches(free, free.bit_count() - needed, left, steps, style)]
        while len(steps) < len(rules.ships):
            if not stack:
                return []
            if effort <= 0:
                return None
            branch = next(stack[-1], None)
            if branch is None:
                stack.pop()
            else:
                effort -= 3 + len(self.lengths)
                stack.append(self._branches(*branch, left, steps, style))
        self.rng.shuffle(steps)
        by_length: dict[int, list[int]] = {}
        for length, placement in steps:
            by_length.setdefault(length, []).append(placement.mask(length))
        return [by_length[ship.length].pop() for ship in rules.ships]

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
