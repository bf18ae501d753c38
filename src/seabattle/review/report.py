"""What a review says. These types are also its JSON."""

from typing import Literal, get_args

from msgspec import UNSET, Struct, UnsetType

from seabattle.core.fleet import Fleet, Mines
from seabattle.core.grid import Cell
from seabattle.core.rules import Rules, Weapon
from seabattle.core.view import Reason, Result, Wreck
from seabattle.files.record import Player

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]
GRADES: tuple[Grade, ...] = get_args(Grade)
SOUND = GRADES[:2]
Topic = Literal["search", "follow-up", "impossible", "repeat"]

Values = dict[str, str | float]


class Use(Struct, frozen=True, gc=False, kw_only=True, omit_defaults=True):
    """Where a weapon was aimed, against where it would have done most."""

    reach: list[Cell]
    share: float  # of the best aim's worth
    better_aim: Cell | None = None  # set if the best aim was clearly better
    better_reach: list[Cell] = []


class GradedShot(Struct, frozen=True, gc=False, kw_only=True, omit_defaults=True):
    """One for each move of the record. A weapon's first has the `use`, and the grade for it all."""

    turn: int
    seat: int
    cell: Cell
    at: str
    result: Result | Literal["radar", "dud"]
    ship: str | None = None
    length: int | None = None
    clue: int | None = None
    wrecks: tuple[Wreck, ...] = ()
    count: int | None = None
    weapon: Weapon | None = None
    aim: Cell | None = None
    backfire: bool = False
    use: Use | None = None
    chance: float
    best_chance: float
    best_cell: Cell
    exact: bool
    grade: Grade | None  # None for a shot that nobody chose
    lost: float  # shots, luck aside
    better_cell: Cell | None = None  # for an unsound move, if a plain shot was better
    reason: str
    reason_code: str
    reason_values: Values = {}
    chart: int  # an index into `Review.charts`

    @property
    def hit(self) -> bool:
        return self.result in ("hit", "sunk")

    @property
    def fired(self) -> bool:
        return self.result not in ("radar", "dud")


class Lesson(Struct, frozen=True, kw_only=True, omit_defaults=True):
    topic: Topic
    habit: str  # a key of `sentences.HABITS`: the costliest one of the topic
    lost: float  # by all the side's moves on this topic
    shots: list[int]  # its examples, as indexes into `Review.shots`
    title: str
    advice: str
    pattern: list[Cell] = []  # a search pattern for the position of the first example


class Answer(Struct, frozen=True, kw_only=True, omit_defaults=True):
    grade: Grade | None
    reason: str
    reason_code: str
    reason_values: Values = {}


class Exercise(Struct, frozen=True, kw_only=True):
    """The position before a lesson's example, with each cell judged, in reading order."""

    shot: int
    lost: list[float]
    answer: list[int]  # indexes into `answers`
    answers: list[Answer]


class Verdict(Struct, frozen=True, kw_only=True):
    """A side's result in whole shots, as the sum of two parts. Above 0 is in its favour."""

    margin: int
    skill: int
    luck: int
    cause: Literal["skill", "luck", "both"]


class HidingTip(Struct, frozen=True, kw_only=True):
    text: str
    code: str
    values: Values


class Side(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How one seat shot."""

    shots: int
    hits: int
    expected_hits: float
    luck_margin: float  # nineteen times in twenty, hits fall within this of those expected
    luck: str
    luck_code: str
    sound: int  # shots and uses of a weapon that were graded best or good
    grades: dict[Grade, int]
    worst: list[int]  # indexes into `Review.shots`
    unused: dict[Weapon, int] = {}  # the uses that the loser had left
    unused_note: str | None = None
    lost: float  # the shots that its choices cost, luck aside
    lessons: list[Lesson]
    verdict: Verdict | None = None  # if a fleet was sunk
    hiding_tip: HidingTip | None = None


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
    mines: tuple[Mines | None, Mines | None] | UnsetType = UNSET  # set under rules with mines
    winner: int | None
    ending: str
    ending_code: Reason
    sides: tuple[Side, Side]
    hiding: tuple[Hiding | None, Hiding | None]
    shots: list[GradedShot]
    charts: list[list[int]]  # each cell's chance in thousandths, in reading order
    exercises: list[Exercise]
    par: int | UnsetType = UNSET  # set for a game of seat 0 alone


def percent(chance: float) -> str:
    """Rounded, but never to an impossibility or a certainty."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 - 1e-9 else f"{chance:.0%}"
