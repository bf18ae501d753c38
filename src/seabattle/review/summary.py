"""A whole game in a few figures: who shot well, who was lucky, and the shots to learn from."""

from collections import Counter
from collections.abc import Sequence
from math import fsum, sqrt

from seabattle.core.rules import Weapon
from seabattle.files.record import Record
from seabattle.review.report import GRADES, GradedShot, Side
from seabattle.review.sentences import CALLED_OFF, ENDINGS, LUCK, unused_in_words

WORST = 3


def side_of(record: Record, seat: int, shots: Sequence[GradedShot], faults: Sequence[str]) -> Side:
    """`faults` has a key for each shot. Shots that share one repeat the same error."""
    own = [shot for shot in shots if shot.seat == seat]
    hits = sum(shot.hit for shot in own)
    lost = record.outcome.winner == 1 - seat
    unused = _uses_left(record, own) if lost and own else {}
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
        worst=_worst(seat, shots, faults),
        unused=unused,
        unused_note=unused_in_words(unused) if unused else None,
    )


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


def _worst(seat: int, shots: Sequence[GradedShot], faults: Sequence[str]) -> list[int]:
    """The gravest example of each error, so that one wounded ship does not fill the list."""

    def gravity(index: int) -> tuple[int, float]:
        shot = shots[index]
        missed = 1 - shot.use.share if shot.use else shot.best_chance - shot.chance
        return GRADES.index(shot.grade), round(missed, 1)

    unsound = [i for i, shot in enumerate(shots) if shot.seat == seat and faults[i]]
    examples: dict[str, int] = {}
    for index in sorted(unsound, key=gravity, reverse=True):
        examples.setdefault(faults[index], index)
    return list(examples.values())[:WORST]
