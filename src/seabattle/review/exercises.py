"""A costly position to try again. Every cell is judged ahead, so that the answer comes at once."""

from seabattle.computer.aiming.backfire import OwnSea
from seabattle.core.grid import bit, cells, mask_of_cells
from seabattle.files.record import Record
from seabattle.review.grading import Judge
from seabattle.review.moves import chosen, known_before
from seabattle.review.position import Position, Turn
from seabattle.review.report import Answer, Exercise
from seabattle.review.sentences import reason_in_words


def exercise_of(record: Record, index: int) -> Exercise:
    """For the shot at `index`. In a salvo, its other shots stay where they were."""
    shot, known = record.moves[index], known_before(record, index)
    salvo = [each for each in record.shots if each.turn == shot.turn and chosen(each)]
    others = [each.cell for each in salvo if each is not shot and each.result != "wasted"]
    at_own = (each for each in record.shots if each.seat != shot.seat and each.turn < shot.turn)
    own = OwnSea(record.outcome.fleets[shot.seat], mask_of_cells(each.cell for each in at_own))
    turn = Turn(Position(known), own, len(salvo))
    judge, lost = Judge(turn, others), turn.lost_by_cell(others)
    free = known.untried & ~mask_of_cells(others)
    judged = [
        judge.shot(cell, float(lost[cell])) if bit(cell) & free else judge.repeat()
        for cell in cells(record.rules)
    ]
    keys = [(each.grade, each.code, *each.values.items()) for each in judged]
    distinct = dict(zip(keys, judged, strict=True))
    numbers = {key: number for number, key in enumerate(distinct)}
    return Exercise(
        shot=index,
        lost=[round(each.lost, 2) for each in judged],
        answer=[numbers[key] for key in keys],
        answers=[
            Answer(
                grade=each.grade,
                reason=reason_in_words(each.code, each.values),
                reason_code=each.code,
                reason_values=each.values,
            )
            for each in distinct.values()
        ],
    )
