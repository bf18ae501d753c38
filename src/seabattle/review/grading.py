"""Judges a shot by the shots that it loses, given what its shooter knew, and says why."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from math import dist
from typing import NamedTuple

import numpy as np

from seabattle.core.grid import Cell, bit, cell_name, cells_in, with_sides
from seabattle.core.view import Shot
from seabattle.review.position import Turn, peak
from seabattle.review.report import SOUND, Grade, Use, Values
from seabattle.review.tactics import is_other_way, on_rim, shortest_afloat, why_empty

# In shots. The noise in `admiral`'s own play seldom passes "good": see `bench/review_lost.py`.
_MOST_LOST: dict[Grade, float] = {"best": 0.03, "good": 0.1, "inaccuracy": 0.4}
_NOTHING = 0.005  # half the least that a loss curve charges for leaving a wounded ship
# These two only choose the words. Each is a share of a better cell's chance.
_AS_LIKELY = 0.97
_THIN = 0.75
_NOT_FOR_ITS_CHANCE = ("beside_miss", "leaves_gaps", "inland", "poor_clue", "poor_follow_up")


class Judgement(NamedTuple):
    grade: Grade | None
    code: str  # a key of `sentences.REASONS`
    lost: float = 0.0
    values: Values = {}  # noqa: RUF012 (never changed)
    better: Cell | None = None  # for an unsound shot
    use: Use | None = None


def grade_of(lost: float, limits: Mapping[Grade, float] = _MOST_LOST) -> Grade:
    return next((grade for grade, most in limits.items() if lost <= most), "mistake")


def judge_turn(turn: Turn, shots: Sequence[Shot]) -> list[Judgement]:
    """A salvo's shots are measured against the cells that it left out."""
    called = [shot.cell for shot in shots if shot.result != "wasted"]
    lost = dict(zip(called, turn.lost(called) if called else (), strict=True))
    judge = Judge(turn, called)
    return [
        judge.repeat() if shot.result == "wasted" else judge.shot(shot.cell, lost[shot.cell])
        for shot in shots
    ]


class Judge:
    """Words the losses of shots, in a turn that has `called` some cells."""

    def __init__(self, turn: Turn, called: Sequence[Cell]) -> None:
        self._turn, self._called = turn, called
        self._position = position = turn.position
        self._left_out = position.chances.copy()
        for cell in called:
            self._left_out[cell] = 0
        self._best_chance = float(self._left_out.max())

    def repeat(self) -> Judgement:
        if not self._best_chance:
            return Judgement("best", "only_cell")
        return Judgement("blunder", "repeat", 1.0)

    def shot(self, cell: Cell, lost: float) -> Judgement:
        position = self._position
        chance = float(position.chances[cell])
        if not self._best_chance or chance > 1 - 1e-9:
            return Judgement("best", "certain" if chance > 1 - 1e-9 else "only_cell")
        if chance == 0 and not position.rules.clues:
            lost = 1.0  # the chart is sure of this, where a belief may be an estimate
        grade = grade_of(lost)
        # It loses little if the shooter comes back to that ship, but it is how one gets forgotten.
        if grade in SOUND and lost > _NOTHING and self._leaves_a_wounded_ship(cell):
            grade = "inaccuracy"
        if grade in SOUND:
            return Judgement(grade, self._praise(cell, grade), lost)
        better = self._better
        if chance == 0 and lost > 1 - _MOST_LOST["best"]:
            code, values = why_empty(position.known, position.chart, cell)
            return Judgement("blunder", code, lost, values, better)
        code, values = self._fault(cell, better, grade)
        values["better"] = cell_name(position.rules, better)
        if code not in _NOT_FOR_ITS_CHANCE:
            values["better_chance"] = float(position.chances[better])
        return Judgement(grade, code, lost, values, better)

    @cached_property
    def _better(self) -> Cell:
        """The likeliest of the best cells. A sound one beside a hit is easier to learn from."""
        others = self._called if self._turn.count > 1 else ()
        lost = np.where(self._left_out > 0, self._turn.lost_by_cell(others), np.inf)
        best = peak(np.where(lost <= max(lost.min(), _MOST_LOST["best"]), self._left_out, -1))
        follow_ups = self._position.follow_ups
        beside = [cell for cell, hit in follow_ups.items() if dist(cell, hit) < 2]
        if best in follow_ups and best not in beside:
            sound = [cell for cell in beside if lost[cell] <= _MOST_LOST["good"]]
            return min(sound, key=lost.__getitem__, default=best)
        return best

    def _leaves_a_wounded_ship(self, cell: Cell) -> bool:
        """Has no shot of the turn even half the chance that a follow-up offered?

        A ship that the radar has found counts as wounded.
        """
        position = self._position
        follows_up = position.follow_ups and self._better in position.follow_ups
        if not follows_up and not self._leaves_a_sweep(cell):
            return False
        best_taken = max(position.chances[each] for each in (cell, *self._called))
        return bool(best_taken < position.chances[self._better] / 2)

    def _leaves_a_sweep(self, cell: Cell) -> bool:
        """Is the better cell, and not this one, where the radar counted more than has been hit?"""
        known = self._position.known
        return any(
            known.unhit_in(sweep) and not sweep.area & bit(cell) and sweep.area & bit(self._better)
            for sweep in known.sweeps
        )

    def _praise(self, cell: Cell, grade: Grade) -> str:
        position, best = self._position, self._best_chance
        chance = position.chances[cell]
        if grade == "best" and chance >= _AS_LIKELY * best:
            if chance < _AS_LIKELY * position.chances[position.best_cell]:
                return "best_left"
            return "as_good" if chance < best - 1e-9 else "likeliest"
        if position.rules.clues and chance < _THIN * best:
            return "thin_good_clue" if chance else "empty_good_clue"
        if cell in position.follow_ups:
            return "follow_up"
        return "best_search" if grade == "best" else "search"

    def _fault(self, cell: Cell, better: Cell, grade: Grade) -> tuple[str, Values]:
        position, known, rules = self._position, self._position.known, self._position.rules
        chance = position.chances[cell]
        thin = chance < _THIN * position.chances[better]
        if wound := position.follow_ups.get(better):
            origin = position.follow_ups.get(cell)
            if origin is None and thin:
                code = "left_hit" if rules.announce == "never" else "left_wounded"
                return code, {"hit": cell_name(rules, wound)}
            if origin and thin and is_other_way(origin, cell, better):
                return "wrong_way", {"hit": cell_name(rules, origin)}
            return "poor_follow_up", {}
        if known.clues:
            if not thin:
                return "poor_clue", {}
            return "thin_poor_clue" if chance else "empty_poor_clue", {}
        if self._leaves_a_sweep(cell):
            return "left_sweep", {}
        misses = with_sides(bit(cell)) & known.tried & ~known.struck
        if misses and (ship := shortest_afloat(known)).straight and ship.length > 1:
            miss = cell_name(rules, next(cells_in(misses)))
            return "beside_miss", {"miss": miss, "length": ship.length}
        if not thin:
            inland = on_rim(rules, better) and not on_rim(rules, cell)
            return "inland" if inland else "leaves_gaps", {}
        return "thin" if grade == "inaccuracy" else "unlikely", {}
