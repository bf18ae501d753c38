"""Judges a weapon's use as one decision: where it was aimed, and whether it was the time for it."""

from collections.abc import Mapping

import numpy as np
from msgspec.structs import replace

from seabattle.computer.aiming.weapons import appraise
from seabattle.core.grid import Cell, cell_name, cells_in, mask_of_cells, row_label
from seabattle.core.rules import Weapon
from seabattle.core.weapons import reach
from seabattle.review.grading import Judgement, grade_of
from seabattle.review.position import Position, peak
from seabattle.review.report import SOUND, Grade, Use, Values

# A weapon saves several shots, so its limits are shares of what it could have saved.
_MOST_LOST: dict[Grade, float] = {"best": 0.03, "good": 0.3, "inaccuracy": 0.55}


def judge_use(
    position: Position, weapon: Weapon, aim: Cell, uses_left: Mapping[Weapon, int], shots: int
) -> Judgement:
    """`uses_left` includes this use, and `shots` are those of the turn that it took."""
    rules = position.rules
    covered = list(cells_in(reach(rules, weapon, aim)))
    if weapon == "bomb" and _holds_every_ship(position, covered):
        return Judgement("best", "sure_win", use=Use(reach=covered, share=1.0))
    appraisal = appraise(position.known, uses_left, shots)
    worth = appraisal.values[weapon].round(9)
    best_aim, best = peak(worth), float(worth.max())
    by_aim = best - float(worth[aim])
    by_time = max(0.0, appraisal.shot + appraisal.keep[weapon] - best)
    lost = by_aim + by_time
    grade = grade_of(lost / max(best, appraisal.shot), _MOST_LOST)

    use = Use(reach=covered, share=float(worth[aim]) / best if best else 1.0)
    values: Values = {"weapon": weapon}
    if by_aim > _MOST_LOST["best"] * best:
        better_reach = list(cells_in(reach(rules, weapon, best_aim)))
        use = replace(use, better_aim=best_aim, better_reach=better_reach)
        if weapon == "torpedo":
            values["better_row"] = row_label(rules, best_aim[0])
        else:
            values["better_aim"] = cell_name(rules, best_aim)

    more: Values = {}
    better = None
    if not any(position.chances[cell] for cell in covered):
        grade, code = "blunder", _why_futile(position, covered)
    elif grade in SOUND:
        return Judgement(grade, f"{grade}_use", lost, {"weapon": weapon}, use=use)
    elif by_time > by_aim or use.better_aim is None:
        code, more = _why_not_now(position, appraisal.shot >= best)
        better = position.best_cell
    else:
        code, more = _why_not_there(position, use)
    return Judgement(grade, code, lost, values | more, better, use)


def _holds_every_ship(position: Position, covered: list[Cell]) -> bool:
    possible = np.argwhere(position.chances).tolist()
    return all((row, column) in covered for row, column in possible)


def _tried(position: Position, covered: list[Cell]) -> int:
    return (mask_of_cells(covered) & position.known.tried).bit_count()


def _why_futile(position: Position, covered: list[Cell]) -> str:
    if not covered:
        return "blocked"
    return "all_tried" if _tried(position, covered) == len(covered) else "no_ship"


def _why_not_now(position: Position, shot_was_better: bool) -> tuple[str, Values]:
    rules, better = position.rules, position.best_cell
    values: Values = {
        "better": cell_name(rules, better),
        "better_chance": float(position.chances[better]),
    }
    if hit := position.follow_ups.get(better):
        return "follow_up_first", values | {"hit": cell_name(rules, hit)}
    return "shot_instead" if shot_was_better else "too_soon", values


def _why_not_there(position: Position, use: Use) -> tuple[str, Values]:
    """Names the greatest loss of cells, unless it is too small to be the cause."""
    cells, tried = len(use.reach), _tried(position, use.reach)
    empty = sum(not position.chances[cell] for cell in use.reach) - tried
    lost = {
        "mostly_tried": tried,
        "mostly_empty": empty,
        "short_reach": len(use.better_reach) - cells,
    }
    code = max(lost, key=lost.__getitem__)
    if lost[code] < max(2, len(use.better_reach) / 4):
        return "poor_aim", {}
    return code, {"cells": cells, "lost": lost[code]}
