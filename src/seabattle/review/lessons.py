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
from seabattle.review.tactics import search_pattern

Shots = Mapping[int, GradedShot]  # by index

_MOST = 3  # lessons, and examples of each
_PATTERNS_TRIED = 10
# Each habit's topic, and the reasons that show it. Any other shot is a matter of searching.
_HABITS: dict[str, tuple[Topic, tuple[str, ...]]] = {
    "open_water": ("search", ()),
    "weapons": ("search", ()),
    "clues": ("search", ("poor_clue", "thin_poor_clue", "empty_poor_clue")),
    "finish": ("follow-up", ("left_wounded", "left_hit", "all_found")),
    "direction": ("follow-up", ("wrong_way", "follow_up")),
    "room": ("impossible", ("no_room", "last_ship", "too_small")),
    "apart": ("impossible", ("would_touch",)),
    "answers": ("impossible", ("ruled_out", "swept")),
    "repeat": ("repeat", ("repeat",)),
}
_BY_REASON = {code: habit for habit, (_, codes) in _HABITS.items() for code in codes}


def lessons_of(record: Record, own: Shots) -> list[Lesson]:
    """One for each topic that has an unsound move."""
    topics: dict[Topic, dict[str, dict[int, GradedShot]]] = defaultdict(lambda: defaultdict(dict))
    for index, shot in own.items():
        habit = "weapons" if shot.use else _BY_REASON.get(shot.reason_code, "open_water")
        topics[_HABITS[habit][0]][habit][index] = shot
    lessons = (_lesson(record, topic, habits) for topic, habits in topics.items())
    return sorted(filter(None, lessons), key=lambda lesson: -lesson.lost)[:_MOST]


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
    if habit == "open_water" and not _kept_a_pattern(habits[habit]):
        first, pattern = _clearest_pattern(record, habits[habit])
        if pattern:
            habit, shots = "pattern", list(dict.fromkeys([first, *shots]))[:_MOST]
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


def _clearest_pattern(record: Record, searches: Shots) -> tuple[int, list[Cell]]:
    """Of the costly searches that were off a good pattern, the one with most of it to show."""
    patterns = (
        (index, search_pattern(known_before(record, index), better, searches[index].cell))
        for index in costliest(searches, _PATTERNS_TRIED)
        if (better := searches[index].better_cell)
    )
    return max(patterns, key=lambda found: len(found[1]))


def _lost(shots: Iterable[GradedShot]) -> float:
    return fsum(shot.lost for shot in shots)
