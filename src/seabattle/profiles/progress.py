"""A player's progress under one rule set. These types are also its JSON. It needs NumPy."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress

import msgspec
from msgspec import UNSET, Struct, UnsetType

from seabattle.core.levels import LEVELS, Level
from seabattle.core.rules import Rules
from seabattle.files.presets import is_edited
from seabattle.profiles.hiding import Hiding, hiding_of
from seabattle.profiles.summary import Grade, Lesson, Result
from seabattle.review.levels import marks

_SHOWN = 200  # games, and fleets
_RECENT = 10  # games, for the habit to work on


class Game(Struct, frozen=True):
    game: str | None
    day: str | None
    at: float
    level: Level | None
    won: bool | None
    sank: bool
    shots: int
    lost: float


class Bests(Struct, frozen=True):
    fewest_shots: Game | None
    least_lost: Game | None  # for each shot
    strongest_beaten: Level | None


class Progress(Struct, frozen=True, kw_only=True):
    rules: Rules
    edited: bool | UnsetType
    marks: dict[Level, float]
    games: list[Game]
    bests: Bests
    habit: Lesson | None
    hiding: Hiding | None


def progress_of(rules: Rules, stored: Iterable[tuple[str, str | None]]) -> Progress:
    """`stored` has each game's `Result` and `Grade` as JSON."""
    played = sorted(_decoded(stored), key=lambda pair: pair[0].at)
    graded = [(result, grade) for result, grade in played if grade]
    games = [
        Game(r.game, r.day, r.at, r.level, r.won, r.sank, r.shots, grade.lost)
        for r, grade in graded
    ]
    beaten = [result.level for result, _ in played if result.won and result.level]
    fleets = [result.hid for result, _ in played if result.hid]
    return Progress(
        rules=rules,
        edited=is_edited(rules) or UNSET,
        marks=marks(rules),
        games=games[-_SHOWN:],
        bests=Bests(
            min((game for game in games if game.sank), key=lambda game: game.shots, default=None),
            min(games, key=lambda game: game.lost / max(game.shots, 1), default=None),
            max(beaten, key=LEVELS.index, default=None),
        ),
        habit=_costliest_habit([grade for _, grade in graded[-_RECENT:]]),
        hiding=hiding_of(rules, fleets[-_SHOWN:]) if rules.placement == "chosen" else None,
    )


def _decoded(stored: Iterable[tuple[str, str | None]]) -> list[tuple[Result, Grade | None]]:
    decode, played = msgspec.json.decode, []
    for result, grade in stored:
        with suppress(msgspec.DecodeError):  # a garbled row spoils no other
            played.append((decode(result, type=Result), decode(grade or "null", type=Grade | None)))
    return played


def _costliest_habit(grades: Sequence[Grade]) -> Lesson | None:
    """With its mean cost for a game."""
    lost: defaultdict[tuple[str, str], float] = defaultdict(float)
    for lesson in (lesson for grade in grades for lesson in grade.lessons):
        lost[lesson.topic, lesson.habit] += lesson.lost
    if not lost:
        return None
    costliest = max(lost, key=lost.__getitem__)
    return Lesson(*costliest, lost=round(lost[costliest] / len(grades), 1))
