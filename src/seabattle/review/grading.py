"""Judges a shot by what its shooter knew, never by how it turned out."""

from collections.abc import Sequence
from functools import cached_property
from math import dist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from seabattle.computer.chances import answer_bits, hit_chances
from seabattle.core.fleet import Placement
from seabattle.core.grid import Cell, bit, cell_name, surroundings
from seabattle.core.rules import Rules
from seabattle.core.view import Shot
from seabattle.review.report import Grade, percent

# Each is a share of the best chance to be had. bench/review.py shows how the levels fare by them.
_AS_GOOD = 0.97
_SOUND = 0.5
_SOUND_IN_PATTERN = 0.2  # a search pattern must visit its poor cells too
_SOUND_FOR_A_CLUE = 0.7  # of the best worth: a cell's chance plus the bits in its answer
_NEARLY = 0.35
_LOOSE = 0.2


class Verdict(NamedTuple):
    grade: Grade
    reason: str
    fault: str = ""  # the same for shots that repeat one error; empty for a sound shot


class Position:
    """One shooter's knowledge at the start of a turn."""

    def __init__(self, rules: Rules, known: Sequence[Shot]) -> None:
        self.rules = rules
        self.chart = hit_chances(rules, known)
        self.chances = self.chart.chances.round(12)  # so that equal cells are equal
        self.best_cell = _peak(self.chances)
        self._struck = sum(bit(shot.cell) for shot in known if shot.result != "miss")
        self._known = tuple(known)
        self._misses = {shot.cell for shot in known if shot.result == "miss"}
        self._wounds = _wounds(known)
        afloat = [ship.length for ship in rules.ships]
        for shot in known:
            if shot.result == "sunk" and shot.length:
                afloat.remove(shot.length)
        self._shortest = min(afloat)
        self._trails = self._trails_from_wounds(max(afloat))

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
        for cell in self._trails:
            searches[cell] = 0
        # Once a salvo has gone after the wounded ship, it is free to search with the rest.
        pursued = any(
            shot.cell in self._trails and self.chances[shot.cell] >= _SOUND * others.max()
            for shot in turn
        )
        return [
            self._judge(shot, _peak(others), others.max(), searches, pursued and len(turn) > 1)
            for shot in turn
        ]

    def _judge(
        self, shot: Shot, rival: Cell, best: float, searches: NDArray[np.float64], free: bool
    ) -> Verdict:
        cell, chance = shot.cell, float(self.chances[shot.cell])
        if chance >= _AS_GOOD * best:
            return Verdict("best", self._praise(chance, best))
        if shot.result == "wasted":
            return Verdict("blunder", "That cell had been shot already.", "repeat")
        if self.rules.clues and chance < _SOUND * best and rival not in self._trails:
            return self._judge_clue(cell, rival)
        if chance == 0:
            return Verdict("blunder", self._why_empty(cell), "impossible")
        if free and searches.any():
            rival, best = _peak(searches), searches.max()
        elif rival in self._trails:
            return self._judge_pursuit(cell, rival, searches.max())
        if chance >= _SOUND * best:
            return self._sound(cell)
        if chance >= _SOUND_IN_PATTERN * best and self._keeps_pattern(cell):
            return Verdict("good", "A thin chance, but it keeps to the search pattern.")
        if chance >= _LOOSE * best:
            return Verdict("inaccuracy", f"A thin chance. {self._offer(rival)}.", f"for {rival}")
        return self._unlikely(rival)

    def _unlikely(self, rival: Cell) -> Verdict:
        reason = f"A ship was unlikely there. {self._offer(rival)}."
        return Verdict("mistake", reason, f"for {rival}")

    def _praise(self, chance: float, best: float) -> str:
        if chance > 1 - 1e-9:
            return "A certain hit."
        if best == 0:
            return "No other cell could hold a ship."
        if chance < self.chances[self.best_cell] * _AS_GOOD:
            return "As good as any cell that the salvo left out."
        if chance < best - 1e-9:
            return "As good as the likeliest cell."
        return "No cell was likelier."

    def _judge_pursuit(self, cell: Cell, rival: Cell, best_search: float) -> Verdict:
        share = self.chances[cell] / self.chances[rival]
        wound = cell_name(self.rules, self._trails[rival])
        if share >= _SOUND:
            return self._sound(cell)
        origin = self._trails.get(cell)
        if origin and dist(origin, cell) == 1 and share >= _LOOSE / 2:
            hit = cell_name(self.rules, origin)
            reason = f"The ship hit at {hit} was less likely to lie that way. {self._offer(rival)}."
            return Verdict("inaccuracy", reason, f"way {hit}")
        reason = f"A wounded ship was waiting at {wound}. {self._offer(rival)}."
        if origin:
            slight = share >= _NEARLY
        else:
            # The mistake is to walk away. A sound search after that loses little more.
            searching = self.chances[cell] >= _SOUND * best_search and self.chances[rival] < 0.5
            slight = searching and not self._just_fired_near(self._trails[rival])
        return Verdict("inaccuracy" if slight else "mistake", reason, f"wounded {wound}")

    def _just_fired_near(self, wound: Cell) -> bool:
        last = self._known[-1].turn
        return any(shot.turn == last and dist(shot.cell, wound) <= 1 for shot in self._known)

    def _sound(self, cell: Cell) -> Verdict:
        following = cell in self._trails
        return Verdict("good", "A sound follow-up." if following else "A sound searching shot.")

    def _judge_clue(self, cell: Cell, rival: Cell) -> Verdict:
        """A poor chance may buy a good clue."""
        odds = "A thin chance" if self.chances[cell] else "It could not hit"
        if self._worth is None:  # the clue may have been worth it, so this is not called a mistake
            return Verdict("inaccuracy", f"{odds}. {self._offer(rival)}.", f"for {rival}")
        share = self._worth[cell] / self._worth.max()
        if share >= _SOUND_FOR_A_CLUE:
            return Verdict("good", f"{odds}, but its clue was worth the shot.")
        if share >= _SOUND:
            reason = f"{odds}, and its clue promised little. {self._offer(rival)}."
            return Verdict("inaccuracy", reason, f"for {rival}")
        if self.chances[cell]:
            return self._unlikely(rival)
        return Verdict("blunder", self._why_empty(cell), "impossible")

    @cached_property
    def _worth(self) -> NDArray[np.float64] | None:
        bits = answer_bits(self.rules, self._known)
        return None if bits is None else self.chances + bits

    def _why_empty(self, cell: Cell) -> str:
        if not self.rules.touching and surroundings(self._struck) & bit(cell):
            return "No ship could fit there: it would have touched one that was hit."
        return (
            "The answers so far had ruled that cell out."
            if self.rules.clues
            else "No ship could fit there."
        )

    def _offer(self, cell: Cell) -> str:
        chance = float(self.chances[cell])
        odds = "was a certain hit" if chance > 1 - 1e-9 else f"offered {percent(chance)}"
        return f"{cell_name(self.rules, cell)} {odds}"

    def _keeps_pattern(self, cell: Cell) -> bool:
        """Is `cell` on the diagonals that most misses are on, spaced to catch the smallest ship?"""
        for spacing in {2, self._shortest} if self._shortest > 1 and self._misses else ():
            for slope in (1, -1):
                on_it = sum(
                    (row - cell[0] + slope * (column - cell[1])) % spacing == 0
                    for row, column in self._misses
                )
                if on_it / len(self._misses) >= 1 / spacing + 0.15:
                    return True
        return False

    def _trails_from_wounds(self, longest: int) -> dict[Cell, Cell]:
        """The cells where a wounded ship may go on, each with the nearest hit that leads there."""
        trails: dict[Cell, Cell] = {}
        heads = [
            (wound, way) for wound in self._wounds for way in ((0, 1), (1, 0), (0, -1), (-1, 0))
        ]
        for distance in range(1, longest):
            onward = []
            for wound, (down, right) in heads:
                cell = (wound[0] + distance * down, wound[1] + distance * right)
                inside = 0 <= cell[0] < self.rules.rows and 0 <= cell[1] < self.rules.columns
                if inside and self.chances[cell] > 0:
                    trails.setdefault(cell, wound)
                    onward.append((wound, (down, right)))
            heads = onward
        return trails


def _wounds(known: Sequence[Shot]) -> list[Cell]:
    """The hits that may be on ships still afloat, the latest first."""
    hits = [shot.cell for shot in reversed(known) if shot.result == "hit"]
    if len(hits) == sum((shot.length or 1) - 1 for shot in known if shot.result == "sunk"):
        return []
    wrecked = {
        cell
        for shot in known
        for wreck in shot.wrecks
        for cell in Placement(wreck.cell, wreck.down).cells(wreck.length)
    }
    return [cell for cell in hits if cell not in wrecked]


def _peak(chances: NDArray[np.float64]) -> Cell:
    """The first of the likeliest cells, whatever rounding errors say between equals."""
    first = int(np.argmax(chances >= chances.max() - 1e-12))
    return divmod(first, int(chances.shape[1]))
