"""A whole game in a few figures: who shot well, who was lucky, and the shots to learn from."""

from collections import Counter
from collections.abc import Sequence
from math import fsum, sqrt
from typing import Literal

from seabattle.core.rules import Weapon
from seabattle.files.record import Record
from seabattle.review.hiding import hiding_tip
from seabattle.review.lessons import costliest, lessons_of
from seabattle.review.report import GRADES, GradedShot, Side, Verdict
from seabattle.review.sentences import CALLED_OFF, ENDINGS, LUCK, unused_in_words


def side_of(record: Record, seat: int, shots: Sequence[GradedShot]) -> Side:
    by_index = {index: shot for index, shot in enumerate(shots) if shot.seat == seat}
    own = list(by_index.values())
    hits = sum(shot.hit for shot in own)
    beaten = record.outcome.winner == 1 - seat
    unused = _uses_left(record, own) if beaten and own else {}
    expected = fsum(shot.chance for shot in own)
    spread = sqrt(max(0.0, fsum(shot.chance * (1 - shot.chance) for shot in own)))
    grades = Counter(shot.grade for shot in own)
    luck = _luck(hits - expected, spread)
    return Side(
        shots=sum(shot.fired for shot in own),
        hits=hits,
        expected_hits=expected,
        luck_margin=2 * spread,
        luck=LUCK[luck],
        luck_code=luck,
        sound=grades["best"] + grades["good"],
        grades={grade: grades[grade] for grade in GRADES},
        worst=costliest(by_index),
        unused=unused,
        unused_note=unused_in_words(unused) if unused else None,
        lost=round(fsum(shot.lost for shot in own), 2),
        lessons=lessons_of(record, by_index),
        hiding_tip=hiding_tip(record, seat),
    )


def verdict_of(margin: float, own: Side, opponent: Side) -> Verdict:
    """What the two sides' choices do not explain of the `margin` is luck."""
    whole, skill = round(margin), round(opponent.lost) - round(own.lost)
    # The margin supposes a perfect finish. One who leaves ships wounded loses even with luck.
    lessons = (opponent if whole > 0 else own).lessons
    unfinished = sum(lesson.lost for lesson in lessons if lesson.habit == "finish")
    luck, sign = whole - skill, 1 if whole > 0 else -1
    cause: Literal["skill", "luck", "both"] = "both"
    if sign * skill >= 2 * sign * luck:
        cause = "skill"
    elif sign * luck >= 2 * sign * skill and unfinished < abs(whole) / 2:
        cause = "luck"
    return Verdict(margin=whole, skill=skill, luck=luck, cause=cause)


def _uses_left(record: Record, own: Sequence[GradedShot]) -> dict[Weapon, int]:
    used = Counter(shot.weapon for shot in own if shot.use and shot.weapon)
    return dict(Counter(record.rules.weapons.uses) - used)


def ending_of(record: Record) -> str:
    if record.outcome.called_off:
        return CALLED_OFF
    seat = record.outcome.winner or 0
    winner, loser = record.players[seat].name, record.players[1 - seat].name
    return ENDINGS[record.outcome.reason].format(winner=winner, loser=loser)


def _luck(surplus: float, spread: float) -> str:
    if abs(surplus) < max(0.5, spread):
        return "ordinary"
    word = "lucky" if surplus > 0 else "unlucky"
    return f"very_{word}" if abs(surplus) >= 2 * spread else word
