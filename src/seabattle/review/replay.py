"""Goes through a record's moves, and grades each by what its side knew at the time."""

from collections import Counter
from collections.abc import Sequence
from itertools import count, takewhile

from seabattle.computer.aiming.backfire import OwnSea
from seabattle.core.knowledge import Knowledge, learn_turns
from seabattle.core.view import Move, Shot
from seabattle.core.weapons import aimed
from seabattle.files.record import Record
from seabattle.review.grading import Judgement, judge_turn
from seabattle.review.moves import chosen, graded, result_of, steps_of
from seabattle.review.position import Position, Turn
from seabattle.review.report import GradedShot
from seabattle.review.weapons import judge_use


class Replay:
    """A step takes the moves that share a chart."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self._steps = steps_of(record.moves)[::-1]
        self._known = [Knowledge(record.rules)] * 2
        self._uses_left = [Counter(record.rules.weapons.uses) for _ in range(2)]
        self._last_use = 0  # its turn
        self._positions: dict[int, tuple[Position, int]] = {}  # by seat, with its chart's index
        self._graded: dict[int, GradedShot] = {}  # by index
        self.charts: list[list[int]] = []

    @property
    def finished(self) -> bool:
        return not self._steps

    @property
    def progress(self) -> float:
        return len(self._graded) / len(self.record.moves) if self._steps else 1.0

    @property
    def shots(self) -> list[GradedShot]:
        """The first moves of the game, as far as all are graded."""
        return [self._graded[index] for index in takewhile(self._graded.__contains__, count())]

    def step(self) -> None:
        indexes = self._steps[-1]
        moves = [self.record.moves[index] for index in indexes]
        seat = moves[0].seat
        if seat not in self._positions:
            position = Position(self._known[seat])
            self._positions[seat] = position, len(self.charts)
            self.charts.append(position.thousandths())
            if aimed(moves[0]):
                return  # judging a weapon takes as long again
        self._steps.pop()
        position, chart = self._positions[seat]
        for index, move, judged in zip(indexes, moves, self._judge(position, moves), strict=True):
            self._graded[index] = graded(move, judged, position, chart)
        # A wasted shot teaches nothing, so no game needs more charts than it has cells and sweeps.
        if news := [move for move in moves if result_of(move) not in ("wasted", "dud")]:
            self._known[seat] = learn_turns(self._known[seat], news)
            del self._positions[seat]

    def _judge(self, position: Position, moves: Sequence[Move]) -> list[Judgement]:
        if shots := [move for move in moves if isinstance(move, Shot) and chosen(move)]:
            seat = shots[0].seat
            own = OwnSea(self.record.outcome.fleets[seat], self._known[1 - seat].tried)
            return judge_turn(Turn(position, own, len(shots)), shots)
        (move,) = moves
        if (use := aimed(move)) is None:
            return [Judgement(None, "backfire")]
        if move.turn == self._last_use:
            return [Judgement(None, "same_use")]
        uses_left = self._uses_left[move.seat]
        judged = judge_use(position, *use, +uses_left, self._shots_due(move.seat))
        uses_left[use[0]] -= 1
        self._last_use = move.turn
        return [judged]

    def _shots_due(self, seat: int) -> int:
        shots = self.record.rules.shots
        if shots == "salvo":
            return self._known[1 - seat].afloat.total()
        return shots if isinstance(shots, int) else 1
