"""Works out a review. It goes in short steps, and can be pickled between any two.

The result depends on the record alone: never on the clock, nor on where the work was paused.
"""

from collections.abc import Callable
from itertools import groupby

from seabattle.core.errors import Refusal
from seabattle.core.grid import cell_name
from seabattle.core.knowledge import Knowledge, learn_turns
from seabattle.files.record import Record
from seabattle.review.grading import Position
from seabattle.review.hiding import Hunt, hiding_of, known_typical, trials_for, typical_of
from seabattle.review.report import GradedShot, Hiding, Review
from seabattle.review.sentences import reason_in_words
from seabattle.review.summary import ending_of, side_of


class Grading:
    """Grades the shots, a turn to a step."""

    stage = "shots"

    def __init__(self, record: Record) -> None:
        self.record = record
        self._turns = [list(turn) for _, turn in groupby(record.shots, lambda shot: shot.turn)]
        self._turns.reverse()
        self._known = [Knowledge(record.rules)] * 2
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
            position = Position(self._known[seat])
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
                    exact=position.chart.exact,
                    grade=verdict.grade,
                    reason=reason_in_words(verdict.code, verdict.values),
                    reason_code=verdict.code,
                    reason_values=verdict.values,
                    chart=chart,
                )
            )
        # A wasted shot teaches nothing, so no game needs more charts than its grids have cells.
        if news := [shot for shot in turn if shot.result != "wasted"]:
            self._known[seat] = learn_turns(self._known[seat], news)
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
            ending_code=record.outcome.reason,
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
                self._hunt = Hunt(self._rules, None if seat is None else self._fleets[seat], seed)
            except Refusal:  # a fleet so tight that no other can be dealt to compare it with
                self._games, self._shots = [], []
                return
        self._hunt.step()
        if self._hunt.solo.over:
            self._shots.append(self._hunt.solo.shots)
            self._hunt = None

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
