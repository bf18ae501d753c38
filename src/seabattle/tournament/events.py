"""What is stored. A stored tournament must open in every later version, so change no field.

Players are numbered from 0 as they enter, and rounds and boards from 0 too. `at` is a time on the
store's clock, which stands still while no server runs.
"""

from typing import Literal

from msgspec import Struct

from seabattle.core.rules import Rules

FORMAT = 1

System = Literal["swiss", "knockout"]
Why = Literal["played", "bye", "absent", "unplaced", "left", "hits", "organiser", "unreadable"]
Pair = tuple[int | None, int | None]  # a bye has one player, and an empty part of a bracket none


class Result(Struct, frozen=True):
    points: tuple[float, float]
    why: Why

    @property
    def winner(self) -> int | None:
        """The side, which is also the seat in the game."""
        return self.points.index(1) if 1 in self.points else None


def win_for(side: int | None, why: Why) -> Result:
    """With no side, nobody scores."""
    return Result((float(side == 0), float(side == 1)), why)


def draw(why: Why) -> Result:
    return Result((0.5, 0.5), why)


class Board(Struct, frozen=True, omit_defaults=True):
    """One pairing of one round."""

    players: Pair
    first: int = 0  # the side that shoots first
    game: str | None = None
    opened: float | None = None  # when the game was known to be stored
    result: Result | None = None


class Created(Struct, frozen=True, kw_only=True, tag="created"):
    format: int
    code: str
    name: str
    system: System
    rules: Rules
    clock: int
    minutes: int  # for a round
    rounds: int | None  # of a Swiss; None for as many as the players call for
    chat: bool
    key: str  # the hash of the organiser's token


class Entered(Struct, frozen=True, omit_defaults=True, tag="entered"):
    name: str
    key: str
    tunnel: str | None = None
    bot: bool = False


class Renamed(Struct, frozen=True, tag="renamed"):
    player: int
    name: str


class Removed(Struct, frozen=True, tag="removed"):
    player: int


class SatOut(Struct, frozen=True, tag="sat_out"):
    player: int
    out: bool


class Locked(Struct, frozen=True, tag="locked"):
    on: bool


class Paused(Struct, frozen=True, tag="paused"):
    on: bool


class Called(Struct, frozen=True, tag="called"):
    """The organiser wants the next round now."""


class Paired(Struct, frozen=True, tag="paired"):
    """The games' codes are chosen here, so that any node makes the same games, and only once."""

    boards: tuple[Board, ...]
    planned: int  # rounds in all


class ByeFilled(Struct, frozen=True, tag="bye_filled"):
    board: int
    pairing: Board


class Opened(Struct, frozen=True, tag="opened"):
    boards: tuple[int, ...]
    at: float


class Decided(Struct, frozen=True, tag="decided"):
    round: int
    board: int
    result: Result
    at: float


class Ended(Struct, frozen=True, tag="ended"):
    """No round follows. Any game that is still running is then decided as it stands."""

    drop: bool = False  # the unfinished round does not count at all


class PassIssued(Struct, frozen=True, tag="pass_issued"):
    player: int | None  # None for the organiser's own right
    digest: str
    expires: float  # the time of day
    by_organiser: bool


class PassUsed(Struct, frozen=True, tag="pass_used"):
    digest: str
    key: str
    tunnel: str | None


Event = (
    Created
    | Entered
    | Renamed
    | Removed
    | SatOut
    | Locked
    | Paused
    | Called
    | Paired
    | ByeFilled
    | Opened
    | Decided
    | Ended
    | PassIssued
    | PassUsed
)
