"""A record's moves, sorted into those that were chosen and those that came of them."""

from collections.abc import Sequence
from typing import Literal

from seabattle.core.grid import Cell, cell_name
from seabattle.core.rules import Weapon
from seabattle.core.view import Dud, Move, Radar, Result, Shot
from seabattle.review.grading import Position, Verdict
from seabattle.review.report import GradedShot
from seabattle.review.sentences import reason_in_words


def steps_of(moves: Sequence[Move]) -> list[list[int]]:
    """Indexes of the moves: a turn's chosen shots together, and every other move alone.

    A torpedo goes on only after a miss, so luck would be misjudged by the chances from before it.
    """
    steps: dict[tuple[int, int | None], list[int]] = {}
    for index, move in enumerate(moves):
        together = isinstance(move, Shot) and chosen(move)
        steps.setdefault((move.turn, None if together else index), []).append(index)
    return list(steps.values())


def chosen(shot: Shot) -> bool:
    return not (shot.weapon or shot.backfire)


def aimed(move: Move) -> tuple[Weapon, Cell] | None:
    """The weapon that made `move`, and its aim."""
    if isinstance(move, Shot):
        return (move.weapon, move.aim) if move.weapon and move.aim else None
    return "radar" if isinstance(move, Radar) else move.weapon, move.cell


def result_of(move: Move) -> Result | Literal["radar", "dud"]:
    return "radar" if isinstance(move, Radar) else "dud" if isinstance(move, Dud) else move.result


def graded(move: Move, verdict: Verdict, position: Position, chart: int) -> GradedShot:
    shot = move if isinstance(move, Shot) else None
    weapon, aim = aimed(move) or (None, None)
    return GradedShot(
        turn=move.turn,
        seat=move.seat,
        cell=move.cell,
        at=cell_name(position.rules, move.cell),
        result=result_of(move),
        ship=shot.ship if shot else None,
        clue=shot.clue if shot else None,
        count=move.count if isinstance(move, Radar) else None,
        weapon=weapon,
        aim=aim,
        backfire=shot is not None and shot.backfire,
        use=verdict.use,
        chance=float(position.chances[move.cell]) if shot else 0.0,
        best_chance=float(position.chances.max()),
        best_cell=position.best_cell,
        exact=position.chart.exact,
        grade=verdict.grade,
        reason=reason_in_words(verdict.code, verdict.values),
        reason_code=verdict.code,
        reason_values=verdict.values,
        chart=chart,
    )
