"""Judges a shot by what its shooter knew, never by how it turned out."""

from collections.abc import Sequence
from functools import cached_property
from math import dist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from seabattle.computer.chances import answer_bits, hit_chances
from seabattle.core.grid import Cell, bit, cell_name, cells_in, on_grid, surroundings
from seabattle.core.knowledge import Knowledge
from seabattle.core.view import Shot
from seabattle.review.report import Grade, Values

# Each is a share of the best chance to be had. bench/review.py shows how the levels fare by them.
_AS_GOOD = 0.97
_SOUND = 0.5
_SOUND_IN_PATTERN = 0.2  # a search pattern must visit its poor cells too
_SOUND_FOR_A_CLUE = 0.7  # of the best worth: a cell's chance plus the bits in its answer
_NEARLY = 0.35
_LOOSE = 0.2


class Verdict(NamedTuple):
    grade: Grade
    code: str  # a key of `sentences.REASONS`
    fault: str = ""  # the same for shots that repeat one error; empty for a sound shot
    values: Values = {}  # noqa: RUF012 (never changed)


class Position:
    """What one shooter could work out at the start of a turn."""

    def __init__(self, known: Knowledge) -> None:
        self.rules = known.rules
        self.chart = hit_chances(known)
        self.chances = self.chart.chances.round(12)  # so that equal cells are equal
        self.best_cell = _peak(self.chances)
        self._known = known
        lengths = [kind.length for kind in known.afloat]
        self._shortest = min(lengths)
        self._follow_ups = self._find_follow_ups(max(lengths))

    def thousandths(self) -> list[int]:
        """The chances in reading order. Only the impossible gets 0, and the certain 1000."""
        chances = self.chances.ravel()
        rounded = np.clip(np.rint(chances * 1000), chances > 0, 999 + (chances > 1 - 1e-9))
        return [int(value) for value in rounded]

    def judge(self, turn: Sequence[Shot]) -> list[Verdict]:
        """A salvo's shots are each measured against the cells that it left out."""
        others = self.chances.copy()
        for shot in turn:
            others[shot.cell] = 0
        searches = others.copy()
        for cell in self._follow_ups:
            searches[cell] = 0
        # Once a salvo has gone after the wounded ship, it is free to search with the rest.
        pursued = any(
            shot.cell in self._follow_ups and self.chances[shot.cell] >= _SOUND * others.max()
            for shot in turn
        )
        return [
            self._judge(shot, _peak(others), others.max(), searches, pursued and len(turn) > 1)
            for shot in turn
        ]

    def _judge(
        self, shot: Shot, better: Cell, best: float, searches: NDArray[np.float64], free: bool
    ) -> Verdict:
        cell, chance = shot.cell, float(self.chances[shot.cell])
        if chance >= _AS_GOOD * best:
            return Verdict("best", self._praise(chance, best))
        if shot.result == "wasted":
            return Verdict("blunder", "repeat", "repeat")
        if self.rules.clues and chance < _SOUND * best and better not in self._follow_ups:
            return self._judge_clue(cell, better)
        if chance == 0:
            return Verdict("blunder", self._why_empty(cell), "impossible")
        if free and searches.any():
            better, best = _peak(searches), searches.max()
        elif better in self._follow_ups:
            return self._judge_pursuit(cell, better, searches.max())
        if chance >= _SOUND * best:
            return self._sound(cell)
        if chance >= _SOUND_IN_PATTERN * best and self._keeps_pattern(cell):
            return Verdict("good", "pattern")
        if chance >= _LOOSE * best:
            return self._unsound("inaccuracy", "thin", better)
        return self._unsound("mistake", "unlikely", better)

    def _unsound(self, grade: Grade, code: str, better: Cell, hit: Cell | None = None) -> Verdict:
        """A verdict that names the better cell, and the `hit` that should have led there."""
        name, chance = cell_name(self.rules, better), float(self.chances[better])
        values: Values = {"better": name, "better_chance": chance}
        if hit is None:
            return Verdict(grade, code, f"for {better}", values)
        return Verdict(grade, code, f"{code} {hit}", values | {"hit": cell_name(self.rules, hit)})

    def _praise(self, chance: float, best: float) -> str:
        if chance > 1 - 1e-9:
            return "certain"
        if best == 0:
            return "only_cell"
        if chance < self.chances[self.best_cell] * _AS_GOOD:
            return "best_left"
        return "as_good" if chance < best - 1e-9 else "likeliest"

    def _judge_pursuit(self, cell: Cell, better: Cell, best_search: float) -> Verdict:
        share = self.chances[cell] / self.chances[better]
        if share >= _SOUND:
            return self._sound(cell)
        origin = self._follow_ups.get(cell)
        if origin and dist(origin, cell) == 1 and share >= _LOOSE / 2:
            return self._unsound("inaccuracy", "wrong_way", better, origin)
        if origin:
            slight = share >= _NEARLY
        else:
            # The mistake is to walk away. A sound search after that loses little more.
            searching = self.chances[cell] >= _SOUND * best_search and self.chances[better] < 0.5
            slight = searching and not self._just_fired_near(self._follow_ups[better])
        grade: Grade = "inaccuracy" if slight else "mistake"
        return self._unsound(grade, "left_wounded", better, self._follow_ups[better])

    def _just_fired_near(self, wound: Cell) -> bool:
        return any(dist(shot.cell, wound) <= 1 for shot in self._known.latest)

    def _sound(self, cell: Cell) -> Verdict:
        return Verdict("good", "follow_up" if cell in self._follow_ups else "search")

    def _judge_clue(self, cell: Cell, better: Cell) -> Verdict:
        """A poor chance may buy a good clue."""
        odds = "thin" if self.chances[cell] else "empty"
        if self._worth is None:  # the clue may have been worth it, so this is not called a mistake
            return self._unsound("inaccuracy", odds, better)
        share = self._worth[cell] / self._worth.max()
        if share >= _SOUND_FOR_A_CLUE:
            return Verdict("good", f"{odds}_good_clue")
        if share >= _SOUND:
            return self._unsound("inaccuracy", f"{odds}_poor_clue", better)
        if self.chances[cell]:
            return self._unsound("mistake", "unlikely", better)
        return Verdict("blunder", self._why_empty(cell), "impossible")

    @cached_property
    def _worth(self) -> NDArray[np.float64] | None:
        bits = answer_bits(self._known)
        return None if bits is None else self.chances + bits

    def _why_empty(self, cell: Cell) -> str:
        if not self.rules.touching and surroundings(self._known.struck) & bit(cell):
            return "would_touch"
        return "ruled_out" if self.rules.clues else "no_room"

    def _keeps_pattern(self, cell: Cell) -> bool:
        """Is `cell` on the diagonals that most misses are on, spaced to catch the smallest ship?"""
        misses = list(cells_in(self._known.tried & ~self._known.struck))
        for spacing in {2, self._shortest} if self._shortest > 1 and misses else ():
            for slope in (1, -1):
                on_it = sum(
                    (row - cell[0] + slope * (column - cell[1])) % spacing == 0
                    for row, column in misses
                )
                if on_it / len(misses) >= 1 / spacing + 0.15:
                    return True
        return False

    def _find_follow_ups(self, longest: int) -> dict[Cell, Cell]:
        """The cells where a wounded ship may go on, each with the nearest hit that leads there."""
        found: dict[Cell, Cell] = {}
        ways = ((0, 1), (1, 0), (0, -1), (-1, 0))
        heads = [(hit.cell, way) for hit in reversed(self._known.wounds) for way in ways]
        for distance in range(1, longest):
            onward = []
            for wound, (down, right) in heads:
                cell = (wound[0] + distance * down, wound[1] + distance * right)
                if on_grid(self.rules, cell) and self.chances[cell] > 0:
                    found.setdefault(cell, wound)
                    onward.append((wound, (down, right)))
            heads = onward
        return found


def _peak(chances: NDArray[np.float64]) -> Cell:
    """The first of the likeliest cells, whatever rounding errors say between equals."""
    first = int(np.argmax(chances >= chances.max() - 1e-12))
    return divmod(first, int(chances.shape[1]))
