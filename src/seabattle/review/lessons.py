"""Sorts a side's lost shots by the habit behind them, and makes lessons of the costliest."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import product
from math import fsum

from seabattle.core.grid import Cell
from seabattle.files.record import Record
from seabattle.review.moves import known_before
from seabattle.review.report import SOUND, GradedShot, Lesson, Topic
from seabattle.review.sentences import HABITS
from seabattle.review.tactics import on_rim, search_pattern

Shots = Mapping[int, GradedShot]  # by index

_MOST = 3  # lessons, and examples of each
_PATTERNS_TRIED = 10
_SHOTS_BEFORE_A_PATTERN = 4
# Each reason's topic and habit. Any other shot is a matter of searching open water.
_KINDS: dict[tuple[Topic, str], tuple[str, ...]] = {
    ("search", "clues"): ("poor_clue", "thin_poor_clue", "empty_poor_clue"),
    ("search", "radar"): ("left_sweep",),
    ("follow-up", "finish"): ("left_wounded", "left_hit", "all_found"),
    ("follow-up", "direction"): ("wrong_way", "follow_up", "poor_follow_up"),
    ("impossible", "room"): ("no_room", "last_ship", "too_small"),
    ("impossible", "apart"): ("would_touch",),
    ("impossible", "radar"): ("swept", "all_swept"),
    ("impossible", "answers"): ("ruled_out", "spent_clue"),
    ("repeat", "repeat"): ("repeat",),
}
_BY_REASON = {code: kind for kind, codes in _KINDS.items() for code in codes}


def lessons_of(record: Record, own: Shots) -> list[Lesson]:
    """One for each topic that has an unsound shot, and one for the weapons."""
    topics: dict[Topic, dict[str, dict[int, GradedShot]]] = defaultdict(lambda: defaultdict(dict))
    uses = {index: shot for index, shot in own.items() if shot.use}
    for index, shot in own.items():
        if index not in uses:
            topic, habit = _BY_REASON.get(shot.reason_code, ("search", "open_water"))
            topics[topic][habit][index] = shot
    lessons = [_lesson(record, topic, habits) for topic, habits in topics.items()]
    lessons.append(_lesson(record, "search", {"weapons": uses}))
    distinct: dict[str, Lesson] = {}  # two topics can both be about the radar
    for lesson in sorted(filter(None, lessons), key=lambda lesson: -lesson.lost):
        distinct.setdefault(lesson.habit, lesson)
    return list(distinct.values())[:_MOST]


def costliest(shots: Shots, most: int = _MOST) -> list[int]:
    """The unsound moves that lost most. Each error is named once, however often it was repeated."""
    examples: dict[object, int] = {}
    for index in sorted(shots, key=lambda index: -shots[index].lost):
        shot = shots[index]
        if shot.grade and shot.grade not in SOUND:
            error = shot.reason_values.get("hit") or (shot.reason_code, shot.better_cell)
            examples.setdefault((shot.weapon, error), index)
    return list(examples.values())[:most]


def _lesson(record: Record, topic: Topic, habits: Mapping[str, Shots]) -> Lesson | None:
    examples = {habit: found for habit, shots in habits.items() if (found := costliest(shots))}
    if not examples:
        return None
    habit = max(examples, key=lambda habit: _lost(habits[habit].values()))
    shots, pattern = examples[habit], list[Cell]()
    if habit == "open_water":
        habit, shots, pattern = _search_habit(record, habits[habit])
    title, advice = HABITS[habit]
    return Lesson(
        topic=topic,
        habit=habit,
        lost=round(_lost(shot for shots in habits.values() for shot in shots.values()), 2),
        shots=shots,
        title=title,
        advice=advice,
        pattern=pattern,
    )


def _kept_a_pattern(searches: Shots) -> bool:
    """Were nine in ten of the searches that lost anything on one set of diagonals?"""
    cells = [shot.cell for shot in searches.values() if shot.grade not in (None, "best")]
    return len(cells) >= 6 and any(
        max(Counter((r + slant * c) % spacing for r, c in cells).values()) >= 0.9 * len(cells)
        for spacing, slant in product((2, 3), (1, -1))
    )


def _search_habit(record: Record, searches: Shots) -> tuple[str, list[int], list[Cell]]:
    """The advice that would have helped most, with its examples and any pattern to show."""
    examples = costliest(searches, _PATTERNS_TRIED)
    patterns = {index: _missed_pattern(record, index, searches[index]) for index in examples}
    clearest = max(examples, key=lambda index: len(patterns[index]))
    if patterns[clearest] and not _kept_a_pattern(searches):
        return "pattern", list(dict.fromkeys([clearest, *examples]))[:_MOST], patterns[clearest]
    # Where the better cell lay by the rim, "open water" would be the wrong advice.
    outward = {
        index: shot
        for index, shot in searches.items()
        if shot.better_cell and on_rim(record.rules, shot.better_cell)
    }
    inward = {index: shot for index, shot in searches.items() if index not in outward}
    if examples[0] in outward:
        return "edges", costliest(outward), []
    return "open_water", costliest(inward), []


def _missed_pattern(record: Record, index: int, shot: GradedShot) -> list[Cell]:
    known = known_before(record, index)
    if shot.better_cell is None or known.tried.bit_count() < _SHOTS_BEFORE_A_PATTERN:
        return []
    return search_pattern(known, shot.better_cell, shot.cell)


def _lost(shots: Iterable[GradedShot]) -> float:
    return fsum(shot.lost for shot in shots)
