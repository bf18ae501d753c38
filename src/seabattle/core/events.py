"""What is stored. A game is its events, and they hold every secret: they never leave a table.

Stored games must open in every later version, so add fields with defaults and change none.
A `receipt` is a hash of the seat and the id of the command that made the event, if it had an id.
"""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from seabattle.core.fleet import Fleet, Mines
from seabattle.core.grid import Cell
from seabattle.core.levels import WireLevel
from seabattle.core.rules import Rules, Weapon, for_the_wire
from seabattle.core.view import Reason

FORMAT = 2  # the newest. A game has the format of its rules.

SeatNumber = Annotated[int, Meta(ge=0, le=1)]


class Created(Struct, frozen=True, kw_only=True, omit_defaults=True, tag="created"):
    format: int
    game: str
    rules: Rules
    first: SeatNumber  # the seat that shoots first
    clock: int | None = None
    listed: bool = False
    previous: str | None = None
    series: tuple[int, int] = (0, 0)  # wins before this game
    hurry: bool = True  # False if nobody may claim the win
    chat: bool = True
    tournament: str | None = None  # its code; there is then no claim, calling off or rematch

    def __post_init__(self) -> None:
        # Every view and record takes its rules from here.
        force_setattr(self, "rules", for_the_wire(self.rules))


class Joined(Struct, frozen=True, omit_defaults=True, tag="joined"):
    """Who has a seat. When an awaited player arrives, a second one replaces the first."""

    seat: SeatNumber
    name: str
    keys: tuple[str, ...] = ()  # hashes of the seat's tokens
    level: WireLevel | None = None
    tunnel: str | None = None  # the address of the tunnel through which the player last came
    awaited: bool = False  # has yet to be in the game while both seats are taken
    at: float | None = None
    level_name: str | None = None  # the true level, where `level` is only the nearest
    bot: bool = False  # by the player's own word


class Placed(Struct, frozen=True, omit_defaults=True, tag="placed"):
    seat: SeatNumber
    fleet: Fleet
    salt: str
    at: float
    receipt: str = ""
    mines: Mines = ()


class Fired(Struct, frozen=True, omit_defaults=True, tag="fired"):
    """The answers follow from the fleets, so they are not stored."""

    seat: SeatNumber
    cells: tuple[Cell, ...]
    at: float
    receipt: str = ""
    weapon: Weapon | None = None


class Spoke(Struct, frozen=True, omit_defaults=True, tag="spoke"):
    seat: SeatNumber
    text: str
    receipt: str = ""


class Ended(Struct, frozen=True, omit_defaults=True, tag="ended"):
    """Any ending but the last sinking, which follows from its shot."""

    winner: SeatNumber | None
    reason: Reason
    receipt: str = ""


class RematchAnswered(Struct, frozen=True, omit_defaults=True, tag="rematch_answered"):
    seat: SeatNumber
    accept: bool
    receipt: str = ""


class RematchBegun(Struct, frozen=True, tag="rematch_begun"):
    game: str


class PassIssued(Struct, frozen=True, omit_defaults=True, tag="pass_issued"):
    """A seat may be picked up on another device by whoever shows this pass in time."""

    seat: SeatNumber
    digest: str
    expires: float
    by_host: bool = False  # a return link, which the seat's player did not make
    muted: bool = False  # the player has muted the opponent, and the other device should too


class PassUsed(Struct, frozen=True, omit_defaults=True, tag="pass_used"):
    seat: SeatNumber
    key: str
    tunnel: str | None = None
    returned_at: float | None = None  # the time of day, if the pass was a return link


Event = (
    Created
    | Joined
    | Placed
    | Fired
    | Spoke
    | Ended
    | RematchAnswered
    | RematchBegun
    | PassIssued
    | PassUsed
)


Commanded = Placed | Fired | Spoke | Ended | RematchAnswered  # what a command can make
