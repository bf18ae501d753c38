"""Works out a review. It goes in short steps, and can be pickled between any two.

The result depends on the record alone: never on the clock, nor on where the work was paused.
"""

from collections.abc import Callable

from msgspec import UNSET
from msgspec.structs import replace

from seabattle.core.commands import Place
from seabattle.core.errors import Refusal
from seabattle.files.record import Record
from seabattle.review.exercises import exercise_of
from seabattle.review.hiding import Hunt, hiding_of, known_typical, trials_for, typical_of
from seabattle.review.margin import Margin
from seabattle.review.replay import Replay
from seabattle.review.report import Exercise, Hiding, Review, Side
from seabattle.review.summary import ending_of, side_of, verdict_of


class Grading:
    """Grades the moves, then sets the exercises, and then finds the margin of the win."""

    stage = "shots"

    def __init__(self, record: Record, par: int | None = None) -> None:
        """With a `par`, seat 0 has played alone, and its verdict is against that."""
        self.record = record
        self._par = par
        self._replay = Replay(record)
        self._examples: list[int] | None = None  # those that have yet to get their exercise
        self._exercises: list[Exercise] = []
        self._margin = Margin(record) if par is None else None

    @property
    def finished(self) -> bool:
        return self._examples == [] and (self._margin is None or self._margin.finished)

    @property
    def progress(self) -> float:
        return self._replay.progress

    def step(self) -> None:
        if not self._replay.finished:
            self._replay.step()
        elif self._examples is None:
            lessons = [lesson for side in self._sides() for lesson in side.lessons]
            shots = self._replay.shots
            self._examples = [i for lesson in lessons for i in lesson.shots if not shots[i].use]
        elif self._examples:
            self._exercises.append(exercise_of(self.record, self._examples.pop(0)))
        elif self._margin:
            self._margin.step()

    def review(self, hiding: tuple[Hiding | None, Hiding | None] = (None, None)) -> Review:
        """Before the work is finished, it has the moves so far and no verdict."""
        record, (first, second) = self.record, self._sides()
        if (margin := self._margin_of_first(first)) is not None:
            first = replace(first, verdict=verdict_of(margin, first, second))
            if self._par is None:
                second = replace(second, verdict=verdict_of(-margin, second, first))
        return Review(
            game=record.game,
            rules=record.rules,
            players=record.players,
            fleets=record.outcome.fleets,
            mines=record.outcome.mines,
            winner=record.outcome.winner,
            ending=ending_of(record),
            ending_code=record.outcome.reason,
            sides=(first, second),
            hiding=hiding,
            shots=self._replay.shots,
            charts=self._replay.charts,
            exercises=self._exercises,
            par=UNSET if self._par is None else self._par,
        )

    def _sides(self) -> tuple[Side, Side]:
        shots = self._replay.shots
        return side_of(self.record, 0, shots), side_of(self.record, 1, shots)

    def _margin_of_first(self, first: Side) -> float | None:
        if not self.finished:
            return None
        if self._par is not None:
            return self._par - first.shots
        return self._margin.of_first_seat() if self._margin else None


class Hunting:
    """Sets `admiral` on both fleets, a turn to a step."""

    stage = "hiding"

    def __init__(self, record: Record, hunts: int | None = None) -> None:
        self._rules = rules = record.rules
        self._fleets = record.outcome.fleets
        self._mines = record.outcome.mines or (None, None)
        self._typical = known_typical(rules)
        trials = trials_for(rules) if hunts is None else hunts
        # A seat and a seed for each game. With no seat, the fleet is a random one.
        self._games: list[tuple[int | None, int]] = [
            (seat, seed) for seat in (0, 1) if self._fleets[seat] for seed in range(trials)
        ]
        if self._games and self._typical is None:
            self._games += [(None, -seed - 1) for seed in range(2 * trials)]
        self._shots: list[int] = []
        self._hunt: Hunt | None = None

    @property
    def finished(self) -> bool:
        return len(self._shots) == len(self._games)

    @property
    def progress(self) -> float:
        if self.finished:
            return 1.0
        fired = self._hunt.solo.shots if self._hunt else 0
        cells = self._rules.rows * self._rules.columns
        return (len(self._shots) + fired / cells) / len(self._games)

    def step(self) -> None:
        if self._hunt is None:
            seat, seed = self._games[len(self._shots)]
            try:
                self._hunt = Hunt(self._rules, None if seat is None else self._hidden(seat), seed)
            except Refusal:  # a fleet so tight that no other can be dealt to compare it with
                self._games, self._shots = [], []
                return
        self._hunt.step()
        if self._hunt.solo.over:
            self._shots.append(self._hunt.solo.shots)
            self._hunt = None

    def _hidden(self, seat: int) -> Place:
        return Place(self._fleets[seat] or (), self._mines[seat] or ())

    def hiding(self) -> tuple[Hiding | None, Hiding | None]:
        first, second = (
            hiding_of(self._trials(seat), self._typical or typical_of(self._trials(None)))
            if self._trials(seat)
            else None
            for seat in (0, 1)
        )
        return first, second

    def _trials(self, seat: int | None) -> list[int]:
        games = zip(self._games, self._shots, strict=True)
        return [shots for (target, _), shots in games if target == seat]


def review(
    record: Record,
    hunts: int | None = None,
    on_progress: Callable[[str, float], object] = lambda stage, done: None,
) -> Review:
    """The whole review at one go. `hunts` is the number of `admiral`'s games against each fleet."""
    grading, hunting = Grading(record), Hunting(record, hunts)
    for work in (grading, hunting):
        while not work.finished:
            work.step()
            on_progress(work.stage, work.progress)
    return grading.review(hunting.hiding())
