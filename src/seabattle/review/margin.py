"""By how many shots a game was won: those that `admiral` needs to finish the loser's work."""

from random import Random
from statistics import fmean

from msgspec.structs import replace

from seabattle.computer.player import shooter
from seabattle.files.record import Record
from seabattle.review.moves import result_of
from seabattle.table.solo import Solo

_GAMES = 3
_LARGE_GRID = 150  # cells. On a larger one a game is slow, and only one is played.


class Margin:
    """A turn to a step. A game that did not end with a sinking has no margin."""

    def __init__(self, record: Record) -> None:
        self._record, rules = record, record.rules
        games = _GAMES if rules.rows * rules.columns <= _LARGE_GRID else 1
        self._games = games if record.outcome.reason == "sunk" else 0
        self._shots: list[int] = []
        self._solo: Solo | None = None
        self._rng = Random("margin")

    @property
    def finished(self) -> bool:
        return len(self._shots) == self._games

    def step(self) -> None:
        self._solo = solo = self._solo or self._where_the_loser_stopped()
        if solo.over:
            self._shots.append(solo.shots)
            self._solo = None
        else:
            solo.send(shooter("admiral", self._rng)(solo.view()))

    def of_first_seat(self) -> float | None:
        if not self._shots:
            return None
        return max(1, fmean(self._shots)) * (1 if self._record.outcome.winner == 0 else -1)

    def _where_the_loser_stopped(self) -> Solo:
        record, winner = self._record, self._record.outcome.winner or 0
        fleet, mines = record.outcome.fleets[winner], (record.outcome.mines or ((), ()))[winner]
        # One shot a turn, or the count would go by whole salvos.
        single = record.rules.shots in ("one", "until-miss")
        rules = record.rules if single else replace(record.rules, shots="one")
        solo = Solo(rules, fleet or (), mines=mines or ())
        solo.repeat(m for m in record.moves if m.seat != winner and result_of(m) != "wasted")
        return solo
