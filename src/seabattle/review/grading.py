"""Judges a shot by what its shooter knew, never by how it turned out."""

from collections.abc import Sequence
from functools import cached_property
from math import dist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from seabattle.computer.chances import answer_bits, hit_chances
from seabattle.core.fleet import claimed
from seabattle.core.grid import Cell, bit, cell_name
from seabattle.core.knowledge import Knowledge
from seabattle.core.view import Shot
from seabattle.review.report import Grade, Use, Values
from seabattle.review.tactics import follow_ups, keeps_pattern, ships_afloat

# Each is a share of the best chance to be had. bench/review.py shows how the levels fare by them.
_AS_GOOD = 0.97
_SOUND = 0.5
_SOUND_IN_PATTERN = 0.2  # a search pattern must visit its poor cells too
_SOUND_FOR_A_CLUE = 0.7  # of the best worth: a cell's chance plus the bits in its answer
_NEARLY = 0.35
_LOOSE = 0.2


class Verdict(NamedTuple):
    grade: Grade | None
    code: str  # a key of `sentences.REASONS`
    fault: str = ""  # the same for shots that repeat one error; empty for a sound shot
    values: Values = {}  # noqa: RUF012 (never changed)
    use: Use | None = None


class Position:
    """What one shooter could work out at the start of a turn."""

    def __init__(self, known: Knowledge, unchosen: int) -> None:
        """`unchosen` has the cells that weapons and backfires shot. They are in no pattern."""
        self.rules = known.rules
        self.known = known
        self.chart = hit_chances(known)
        self.chances = self.chart.chances.round(12)  # so that equal cells are equal
        self.best_cell = peak(self.chances)
        self.follow_ups = follow_ups(known, self.chart)
        self._misses = known.tried & ~known.struck & ~unchosen
        # How far it is from a hit to the next cell of its ship. A shape's may be at a corner.
        self._beside = 1.0 if all(ship.straight for ship in ships_afloat(known)) else 1.5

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
        for cell in self.follow_ups:
            searches[cell] = 0
        # Once a salvo has gone after the wounded ship, it is free to search with the rest.
        pursued = any(
            shot.cell in self.follow_ups and self.chances[shot.cell] >= _SOUND * others.max()
            for shot in turn
        )
        return [
            self._judge(shot, peak(others), others.max(), searches, pursued and len(turn) > 1)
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
        if self.rules.clues and chance < _SOUND * best and better not in self.follow_ups:
            return self._judge_clue(cell, better)
        if chance == 0:
            return Verdict("blunder", self._why_empty(cell), "impossible")
        if free and searches.any():
            better, best = peak(searches), searches.max()
        elif better in self.follow_ups:
            return self._judge_pursuit(cell, better, searches.max())
        if chance >= _SOUND * best:
            return self._sound(cell)
        if chance >= _SOUND_IN_PATTERN * best and keeps_pattern(self.known, self._misses, cell):
            return Verdict("good", "pattern")
        seen = any(
            sweep.area & bit(better) and not sweep.area & bit(cell) and self.known.unhit_in(sweep)
            for sweep in self.known.sweeps
        )
        if chance >= _LOOSE * best:
            return self._unsound("inaccuracy", "left_sweep" if seen else "thin", better)
        return self._unsound("mistake", "left_sweep" if seen else "unlikely", better)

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
        origin = self.follow_ups.get(cell)
        if origin and dist(origin, cell) <= self._beside and share >= _LOOSE / 2:
            return self._unsound("inaccuracy", "wrong_way", better, origin)
        if origin:
            slight = share >= _NEARLY
        else:
            # The mistake is to walk away. A sound search after that loses little more.
            searching = self.chances[cell] >= _SOUND * best_search and self.chances[better] < 0.5
            slight = searching and not self._just_fired_near(self.follow_ups[better])
        grade: Grade = "inaccuracy" if slight else "mistake"
        code = "left_hit" if self.rules.announce == "never" else "left_wounded"
        return self._unsound(grade, code, better, self.follow_ups[better])

    def _just_fired_near(self, wound: Cell) -> bool:
        return any(dist(shot.cell, wound) <= self._beside for shot in self.known.latest)

    def _sound(self, cell: Cell) -> Verdict:
        return Verdict("good", "follow_up" if cell in self.follow_ups else "search")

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
        bits = answer_bits(self.known)
        return None if bits is None else self.chances + bits

    def _why_empty(self, cell: Cell) -> str:
        known = self.known
        if claimed(self.rules, known.struck) & bit(cell):
            return "would_touch"
        if any(sweep.area & bit(cell) and not known.unhit_in(sweep) for sweep in known.sweeps):
            return "swept"
        return "ruled_out" if self.rules.clues or known.sweeps else "no_room"


def peak(chances: NDArray[np.float64]) -> Cell:
    """The first of the likeliest cells, whatever rounding errors say between equals."""
    first = int(np.argmax(chances >= chances.max() - 1e-12))
    return divmod(first, int(chances.shape[1]))
