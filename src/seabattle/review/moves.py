"""A record's moves, sorted into those that were chosen and those that came of them."""

from collections.abc import Sequence
from typing import Literal

from seabattle.core.grid import cell_name
from seabattle.core.knowledge import Knowledge, knowledge_of
from seabattle.core.view import Dud, Move, Radar, Result, Shot
from seabattle.core.weapons import aimed
from seabattle.files.record import Record
from seabattle.review.grading import Judgement
from seabattle.review.position import Position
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


def known_before(record: Record, index: int) -> Knowledge:
    """What the maker of the move at `index` knew when its turn began."""
    seat, turn = record.moves[index].seat, record.moves[index].turn
    earlier = (move for move in record.moves if move.seat == seat and move.turn < turn)
    return knowledge_of(record.rules, [move for move in earlier if result_of(move) != "wasted"])


def result_of(move: Move) -> Result | Literal["radar", "dud"]:
    return "radar" if isinstance(move, Radar) else "dud" if isinstance(move, Dud) else move.result


def graded(move: Move, judged: Judgement, position: Position, chart: int) -> GradedShot:
    shot = move if isinstance(move, Shot) else None
    weapon, aim = aimed(move) or (None, None)
    return GradedShot(
        turn=move.turn,
        seat=move.seat,
        cell=move.cell,
        at=cell_name(position.rules, move.cell),
        result=result_of(move),
        ship=shot.ship if shot else None,
        length=shot.length if shot else None,
        clue=shot.clue if shot else None,
        wrecks=shot.wrecks if shot else (),
        count=move.count if isinstance(move, Radar) else None,
        weapon=weapon,
        aim=aim,
        backfire=shot is not None and shot.backfire,
        use=judged.use,
        chance=float(position.chances[move.cell]) if shot else 0.0,
        best_chance=float(position.chances.max()),
        best_cell=position.best_cell,
        exact=position.chart.exact,
        grade=judged.grade,
        lost=round(judged.lost, 3),
        better_cell=judged.better,
        reason=reason_in_words(judged.code, judged.values),
        reason_code=judged.code,
        reason_values=judged.values,
        chart=chart,
    )
