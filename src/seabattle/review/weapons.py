"""Judges a weapon's use as one decision: where it was aimed, and whether it was the time for it."""

from collections.abc import Mapping

from seabattle.computer.aiming.weapons import appraise
from seabattle.core.grid import Cell, cell_name, cells_in, mask_of_cells, row_label
from seabattle.core.rules import Weapon
from seabattle.core.weapons import reach
from seabattle.review.grading import Position, Verdict, peak
from seabattle.review.report import Grade, Use, Values

_AS_GOOD = 0.97
# The most that a use may lose for each grade, as a share of the best aim's worth.
_LOSSES: dict[Grade, float] = {"best": 1 - _AS_GOOD, "good": 0.3, "inaccuracy": 0.55}


def judge_use(
    position: Position, weapon: Weapon, aim: Cell, uses_left: Mapping[Weapon, int], shots: int
) -> Verdict:
    """`uses_left` includes this use, and `shots` are those of the turn that it took."""
    rules = position.rules
    appraisal = appraise(position.known, uses_left, shots)
    worth = appraisal.values[weapon].clip(0).round(9)
    best_aim, best = peak(worth), float(worth.max())
    by_aim = best - float(worth[aim])
    by_time = max(0.0, appraisal.shot + appraisal.keep[weapon] - best)
    loss = (by_aim + by_time) / max(best, appraisal.shot, 1e-9)
    grade = next((grade for grade, most in _LOSSES.items() if loss <= most), "mistake")

    covered = list(cells_in(reach(rules, weapon, aim)))
    use = Use(reach=covered, share=float(worth[aim]) / best if best else 1.0)
    if use.share < _AS_GOOD:
        better_reach = list(cells_in(reach(rules, weapon, best_aim)))
        use = Use(reach=covered, share=use.share, better_aim=best_aim, better_reach=better_reach)

    values: Values = {"weapon": weapon}
    if not any(position.chances[cell] for cell in covered) and not _buys_clues(position, use):
        grade, code = "blunder", "all_tried" if _tried(position, use) == len(covered) else "no_ship"
    elif grade in ("best", "good"):
        return Verdict(grade, f"{grade}_use", "", values, use)
    elif by_time > by_aim or use.better_aim is None:
        code, more = _why_not_now(position, appraisal.shot >= best)
        return Verdict(grade, code, f"{weapon} {code}", values | more, use)
    else:
        code, more = _why_not_there(position, use)
        values |= more
    if weapon == "torpedo":
        values["better_row"] = row_label(rules, best_aim[0])
    else:
        values["better_aim"] = cell_name(rules, best_aim)
    return Verdict(grade, code, f"{weapon} {code}", values, use)


def _tried(position: Position, use: Use) -> int:
    return (mask_of_cells(use.reach) & position.known.tried).bit_count()


def _buys_clues(position: Position, use: Use) -> bool:
    return position.rules.clues and use.share > 0.5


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
    cells, tried = len(use.reach), _tried(position, use)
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
