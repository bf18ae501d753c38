"""Packs any fleet round any islands: the first free cell starts a ship, or stays water.

It is slower than `lines.py`, and prunes less where ships may not touch.
"""

from collections import Counter
from collections.abc import Iterator
from random import Random

from seabattle.core.fleet import claimed
from seabattle.core.grid import cells_in, mask_of_cells, water
from seabattle.core.places import patterns
from seabattle.core.rules import Rules

_Step = tuple[int, int]  # the number of a ship's shape, and its place


class ShapeSearch:
    def __init__(self, rules: Rules, rng: Random) -> None:
        self.rules = rules
        self.rng = rng
        # A gap that nothing fills shows sooner when the rows are short.
        self.transposed = rules.columns > rules.rows
        self.water = self._oriented(water(rules))
        shapes = [tuple(sorted(ship.outlines)) for ship in rules.ships]
        numbers = {shape: number for number, shape in enumerate(dict.fromkeys(shapes))}
        self.numbers = [numbers[shape] for shape in shapes]  # of each ship's shape
        self.patterns = [[pattern for pattern, _ in patterns(shape)] for shape in numbers]
        self.dead_ends: set[tuple[int, tuple[int, ...]]] = set()
        self.effort = 0

    def run(self, effort: int, style: int) -> list[int] | None:
        """Each ship's place, or None if `effort` ran out. With none to find, it is empty."""
        self.effort = effort
        self._reorder(style)
        left = list(Counter(self.numbers).values())
        needed = sum(ship.length for ship in self.rules.ships)
        steps: list[_Step] = []
        stack = [self._branches(self.water, needed, left, steps)]
        while len(steps) < len(self.numbers):
            if not stack:
                return []
            if self.effort <= 0:
                return None
            if branch := next(stack[-1], None):
                stack.append(self._branches(*branch, left, steps))
            else:
                stack.pop()
        self.rng.shuffle(steps)
        by_shape: dict[int, list[int]] = {}
        for number, place in steps:
            by_shape.setdefault(number, []).append(self._oriented(place))
        return [by_shape[number].pop() for number in self.numbers]

    def _reorder(self, style: int) -> None:
        """The largest first, flat or upright or any way. The last style is any order."""
        for each in self.patterns:
            each.sort(reverse=style == 1)
            if style > 1:
                self.rng.shuffle(each)
        self.order = self.rng.sample(range(len(self.patterns)), len(self.patterns))
        if style < 3:
            self.order.sort(key=lambda number: -self.patterns[number][0].bit_count())

    def _branches(
        self, free: int, needed: int, left: list[int], steps: list[_Step]
    ) -> Iterator[tuple[int, int]]:
        """Each way to use the first free cell, with `left` and `steps` changed meanwhile."""
        self.effort -= 2
        state = (free, tuple(left))
        if free.bit_count() < needed or state in self.dead_ends:
            return
        first = free & -free
        index = first.bit_length() - 1
        ahead = free >> index
        for number in self.order:
            if not left[number]:
                continue
            self.effort -= 1
            for pattern in self.patterns[number]:
                if pattern & ahead == pattern:
                    place = pattern << index
                    left[number] -= 1
                    steps.append((number, place))
                    yield free & ~claimed(self.rules, place), needed - pattern.bit_count()
                    steps.pop()
                    left[number] += 1
        yield free ^ first, needed
        self.dead_ends.add(state)

    def _oriented(self, mask: int) -> int:
        if not self.transposed:
            return mask
        return mask_of_cells((column, row) for row, column in cells_in(mask))
