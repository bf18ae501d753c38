"""What a review says. These types are also its JSON."""

from typing import Literal, get_args

from msgspec import Struct

from seabattle.core.fleet import Fleet
from seabattle.core.grid import Cell
from seabattle.core.rules import Rules
from seabattle.core.view import Reason, Result
from seabattle.files.record import Player

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]
GRADES: tuple[Grade, ...] = get_args(Grade)


Values = dict[str, str | float]


class GradedShot(Struct, frozen=True, gc=False, kw_only=True, omit_defaults=True):
    turn: int
    seat: int
    cell: Cell
    at: str
    result: Result
    ship: str | None = None
    clue: int | None = None
    chance: float
    best_chance: float
    best_cell: Cell
    exact: bool
    grade: Grade
    reason: str
    reason_code: str
    reason_values: Values = {}
    chart: int  # an index into `Review.charts`


class Side(Struct, frozen=True, kw_only=True):
    """How one seat shot."""

    shots: int
    hits: int
    expected_hits: float
    luck_margin: float  # nineteen times in twenty, hits fall within this of those expected
    luck: str
    luck_code: str
    sound: int  # shots graded best or good
    grades: dict[Grade, int]
    worst: list[int]  # indexes into `Review.shots`


class Hiding(Struct, frozen=True, kw_only=True):
    """The shots that `admiral` needs for one seat's fleet, and for a typical one."""

    trials: list[int]
    shots: float
    typical: float
    margin: float  # a smaller difference between the two may well be chance
    verdict: str
    verdict_code: str


class Review(Struct, frozen=True, kw_only=True):
    game: str
    rules: Rules
    players: tuple[Player, Player]
    fleets: tuple[Fleet | None, Fleet | None]
    winner: int | None
    ending: str
    ending_code: Reason
    sides: tuple[Side, Side]
    hiding: tuple[Hiding | None, Hiding | None]
    shots: list[GradedShot]
    charts: list[list[int]]  # each cell's chance in thousandths, in reading order


def percent(chance: float) -> str:
    """Rounded, but never to an impossibility or a certainty."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 - 1e-9 else f"{chance:.0%}"
