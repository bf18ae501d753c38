"""What a profile keeps of one game. It is stored, so add fields with defaults and change none."""

from msgspec import Struct

from seabattle.core.fleet import masks_of
from seabattle.core.grid import cells_in
from seabattle.core.levels import Level, true_level
from seabattle.core.view import View
from seabattle.core.weapons import shots_spent

_FEWEST_SHOTS = 10


class Result(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Known as soon as the game is over."""

    game: str | None = None
    day: str | None = None  # for a try at the daily fleet
    at: float
    level: Level | None = None  # the opponent's
    won: bool | None = None
    sank: bool
    shots: int
    hid: tuple[int, ...] = ()  # the cells of a fleet that the player placed, in reading order

    @property
    def worth_grading(self) -> bool:
        return self.sank or self.shots >= _FEWEST_SHOTS


class Lesson(Struct, frozen=True):
    topic: str
    habit: str
    lost: float


class Grade(Struct, frozen=True):
    """What the review says of the player's side."""

    lost: float
    lessons: list[Lesson]


def result_of(view: View, seat: int, at: float) -> Result:
    rules, outcome, opponent = view.rules, view.outcome, view.players[1 - seat]
    assert outcome is not None and opponent is not None
    fleet = outcome.fleets[seat] if rules.placement == "chosen" else None
    hid = cells_in(sum(masks_of(rules, fleet or ())))
    return Result(
        game=view.game,
        at=at,
        level=true_level(opponent.level, opponent.level_name),
        won=None if outcome.winner is None else outcome.winner == seat,
        sank=outcome.winner == seat and outcome.reason == "sunk",
        shots=shots_spent(view.moves_by(seat)),
        hid=tuple(row * rules.columns + column for row, column in hid),
    )
