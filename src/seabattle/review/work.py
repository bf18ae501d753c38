"""A review in the making. It goes in short steps, and can be pickled between any two.

The result depends on the record alone: never on the clock, nor on where the work was paused.
"""

from collections.abc import Callable
from itertools import groupby

from seabattle.core.errors import Refusal
from seabattle.core.fleet import Fleet
from seabattle.core.grid import cell_name
from seabattle.core.view import Shot
from seabattle.files.record import Record
from seabattle.review.grading import Position
from seabattle.review.hiding import Hunt, hiding_of, known_typical, trials_for, typical_of
from seabattle.review.report import GradedShot, Hiding, Review
from seabattle.review.summary import ending_of, side_of


class Grading:
    """Grades the shots, a turn to a step."""

    stage = "shots"

    def __init__(self, record: Record) -> None:
        self.record = record
        self._turns = [list(turn) for _, turn in groupby(record.shots, lambda shot: shot.turn)]
        self._turns.reverse()
        self._known: tuple[list[Shot], list[Shot]] = ([], [])
        self._positions: dict[int, tuple[Position, int]] = {}  # by seat, with its chart's index
        self._shots: list[GradedShot] = []
        self._faults: list[str] = []
        self._charts: list[list[int]] = []

    @property
    def finished(self) -> bool:
        return not self._turns

    @property
    def progress(self) -> float:
        return len(self._shots) / len(self.record.shots) if self._turns else 1.0

    def step(self) -> None:
        rules, turn = self.record.rules, self._turns.pop()
        seat = turn[0].seat
        if seat not in self._positions:
            position = Position(rules, self._known[seat])
            self._positions[seat] = position, len(self._charts)
            self._charts.append(position.thousandths())
        position, chart = self._positions[seat]
        for shot, verdict in zip(turn, position.judge(turn), strict=True):
            self._faults.append(verdict.fault)
            self._shots.append(
                GradedShot(
                    turn=shot.turn,
                    seat=seat,
                    cell=shot.cell,
                    at=cell_name(rules, shot.cell),
                    result=shot.result,
                    ship=shot.ship,
                    clue=shot.clue,
                    chance=float(position.chances[shot.cell]),
                    best_chance=float(position.chances.max()),
                    best_cell=position.best_cell,
                    exact=bool(position.chart.exact),
                    grade=verdict.grade,
                    reason=verdict.reason,
                    chart=chart,
                )
            )
        # A wasted shot teaches nothing, so no game needs more charts than its grids have cells.
        if news := [shot for shot in turn if shot.result != "wasted"]:
            self._known[seat].extend(news)
            del self._positions[seat]

    def review(self, hiding: tuple[Hiding | None, Hiding | None] = (None, None)) -> Review:
        record = self.record
        return Review(
            game=record.game,
            rules=record.rules,
            players=record.players,
            fleets=record.outcome.fleets,
            winner=record.outcome.winner,
            ending=ending_of(record),
            sides=(side_of(0, self._shots, self._faults), side_of(1, self._shots, self._faults)),
            hiding=hiding,
            shots=self._shots,
            charts=self._charts,
        )


class Hunting:
    """Sets `admiral` on both fleets, a turn to a step."""

    stage = "hiding"

    def __init__(self, record: Record, hunts: int | None = None) -> None:
        self._rules = rules = record.rules
        self._fleets = record.outcome.fleets
        self._typical = known_typical(rules)
        trials = trials_for(rules) if hunts is None else hunts
        targets: list[Fleet | None] = [
            fleet for fleet in self._fleets if fleet for _ in range(trials)
        ]
        if targets and self._typical is None:
            targets += [None] * (2 * trials)
        self._targets = targets
        self._shots: list[int] = []
        self._hunt: Hunt | None = None

    @property
    def finished(self) -> bool:
        return len(self._shots) == len(self._targets)

    @property
    def progress(self) -> float:
        if self.finished:
            return 1.0
        fired = self._hunt.solo.shots if self._hunt else 0
        cells = self._rules.rows * self._rules.columns
        return (len(self._shots) + fired / cells) / len(self._targets)

    def step(self) -> None:
        number = len(self._shots)
        if self._hunt is None:
            try:
                self._hunt = Hunt(self._rules, self._targets[number], number)
            except Refusal:  # a fleet so tight that no other can be dealt to compare it with
                self._targets, self._shots = [], []
                return
        self._hunt.step()
        if self._hunt.solo.over:
            self._shots.append(self._hunt.solo.shots)
            self._hunt = None

    def hiding(self) -> tuple[Hiding | None, Hiding | None]:
        first, second = (
            hiding_of(self._trials(fleet), self._typical or typical_of(self._trials(None)))
            if fleet in self._targets and fleet
            else None
            for fleet in self._fleets
        )
        return first, second

    def _trials(self, fleet: Fleet | None) -> list[int]:
        games = zip(self._targets, self._shots, strict=True)
        return [shots for target, shots in games if target == fleet]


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
