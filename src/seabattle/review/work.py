"""Works out a review. It goes in short steps, and can be pickled between any two.

The result depends on the record alone: never on the clock, nor on where the work was paused.
"""

from collections import Counter
from collections.abc import Callable, Sequence

from seabattle.core.commands import Place
from seabattle.core.errors import Refusal
from seabattle.core.grid import bit
from seabattle.core.knowledge import Knowledge, learn_turns
from seabattle.core.view import Move, Shot
from seabattle.files.record import Record
from seabattle.review.grading import Position, Verdict
from seabattle.review.hiding import Hunt, hiding_of, known_typical, trials_for, typical_of
from seabattle.review.moves import aimed, chosen, graded, result_of, steps_of
from seabattle.review.report import GradedShot, Hiding, Review
from seabattle.review.summary import ending_of, side_of
from seabattle.review.weapons import judge_use


class Grading:
    """Grades the moves. A step takes those that share a chart."""

    stage = "shots"

    def __init__(self, record: Record) -> None:
        self.record = record
        self._steps = steps_of(record.moves)[::-1]
        self._known = [Knowledge(record.rules)] * 2
        self._unchosen = [0, 0]
        self._uses_left = [Counter(record.rules.weapons.uses) for _ in range(2)]
        self._last_use = 0  # its turn
        self._positions: dict[int, tuple[Position, int]] = {}  # by seat, with its chart's index
        self._graded: dict[int, tuple[GradedShot, str]] = {}  # by index, with its fault
        self._charts: list[list[int]] = []

    @property
    def finished(self) -> bool:
        return not self._steps

    @property
    def progress(self) -> float:
        return len(self._graded) / len(self.record.moves) if self._steps else 1.0

    def step(self) -> None:
        indexes = self._steps[-1]
        moves = [self.record.moves[index] for index in indexes]
        seat = moves[0].seat
        if seat not in self._positions:
            position = Position(self._known[seat], self._unchosen[seat])
            self._positions[seat] = position, len(self._charts)
            self._charts.append(position.thousandths())
            if aimed(moves[0]):
                return  # judging a weapon takes as long again
        self._steps.pop()
        position, chart = self._positions[seat]
        verdicts = self._judge(position, moves)
        for index, move, verdict in zip(indexes, moves, verdicts, strict=True):
            self._graded[index] = graded(move, verdict, position, chart), verdict.fault
        if isinstance(moves[0], Shot) and not chosen(moves[0]):
            self._unchosen[seat] |= bit(moves[0].cell)
        # A wasted shot teaches nothing, so no game needs more charts than it has cells and sweeps.
        if news := [move for move in moves if result_of(move) not in ("wasted", "dud")]:
            self._known[seat] = learn_turns(self._known[seat], news)
            del self._positions[seat]

    def _judge(self, position: Position, moves: Sequence[Move]) -> list[Verdict]:
        if shots := [move for move in moves if isinstance(move, Shot) and chosen(move)]:
            return position.judge(shots)
        (move,) = moves
        if (use := aimed(move)) is None:
            return [Verdict(None, "backfire")]
        if move.turn == self._last_use:
            return [Verdict(None, "same_use")]
        uses_left = self._uses_left[move.seat]
        verdict = judge_use(position, *use, +uses_left, self._shots_due(move.seat))
        uses_left[use[0]] -= 1
        self._last_use = move.turn
        return [verdict]

    def _shots_due(self, seat: int) -> int:
        shots = self.record.rules.shots
        if shots == "salvo":
            return self._known[1 - seat].afloat.total()
        return shots if isinstance(shots, int) else 1

    def review(self, hiding: tuple[Hiding | None, Hiding | None] = (None, None)) -> Review:
        record, found = self.record, [self._graded[index] for index in sorted(self._graded)]
        shots, faults = [shot for shot, _ in found], [fault for _, fault in found]
        return Review(
            game=record.game,
            rules=record.rules,
            players=record.players,
            fleets=record.outcome.fleets,
            mines=record.outcome.mines,
            winner=record.outcome.winner,
            ending=ending_of(record),
            ending_code=record.outcome.reason,
            sides=(side_of(record, 0, shots, faults), side_of(record, 1, shots, faults)),
            hiding=hiding,
            shots=shots,
            charts=self._charts,
        )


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
