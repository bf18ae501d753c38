"""All that one viewer may know. Nothing else leaves a table.

These types are the protocol's messages as well. They do not import the game's state, so code
that is handed a view has no way back to a secret.
"""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType, field

from seabattle.core.fleet import Fleet, Mines
from seabattle.core.grid import Cell
from seabattle.core.levels import WireLevel
from seabattle.core.rules import Rules, Weapon

PROTOCOL = 2  # the newest. A view has the format of its rules.

Phase = Literal["placing", "battle", "over"]
Result = Literal["miss", "hit", "sunk", "wasted", "mine"]
Reason = Literal["sunk", "resigned", "time", "abandoned", "limit"]


class Wreck(Struct, frozen=True, gc=False, omit_defaults=True):
    """A sunk ship that the shots leave only one place."""

    ship: str
    length: int
    cell: Cell
    down: bool
    covered: tuple[Cell, ...] = field(default=(), name="cells")  # as in a `Placement`


class Shot(Struct, frozen=True, gc=False, omit_defaults=True, tag="shot"):
    turn: int
    seat: int  # the shooter
    cell: Cell
    result: Result
    ship: str | None = None
    length: int | None = None
    clue: int | None = None
    wrecks: tuple[Wreck, ...] = ()  # those that this shot pins down
    weapon: Weapon | None = None
    aim: Cell | None = None  # where that weapon was aimed
    backfire: bool = False  # nobody chose it: the other seat has shot a mine on this cell


class Radar(Struct, frozen=True, gc=False, tag="radar"):
    turn: int
    seat: int
    cell: Cell
    count: int  # the ships' cells in the square round it that had not been hit


class Dud(Struct, frozen=True, gc=False, tag="dud"):
    """A bomb or torpedo that had no untried cell to shoot."""

    turn: int
    seat: int
    cell: Cell
    weapon: Weapon


Move = Shot | Radar | Dud


class Said(Struct, frozen=True, gc=False, tag="said"):
    seat: int
    text: str


class RematchNote(Struct, frozen=True, gc=False, tag="rematch"):
    seat: int
    answer: Literal["offered", "accepted", "declined", "withdrawn"]


class Returned(Struct, frozen=True, gc=False, tag="returned"):
    """Someone has taken the seat with a return link from the host."""

    seat: int
    at: float  # seconds since 1970


class Unknown(Struct, frozen=True, tag="unknown"):
    """Holds the place of an entry from a later version, so that indexes stay true."""


Entry = Move | Said | RematchNote | Returned | Unknown


class PlayerView(Struct, frozen=True, gc=False, omit_defaults=True):
    name: str
    placed: bool
    seal: str | None
    level: WireLevel | None = None  # set for the computer
    level_name: str | None = None  # the true level, where `level` is only the nearest
    present: bool | None = None
    claim_in: float | None = None  # seconds until the other player may claim the win
    rematch: bool | None = None
    tunnel: bool = False  # came through the host's tunnel
    cut_off: bool = False  # is away, and that tunnel's address does not work
    awaited: bool = False  # has yet to arrive, so no clock runs and no win can be claimed
    left: float | None = None  # with a clock, the seconds in which to arrive, or else to place
    bot: bool = False  # by the player's own word


class Turn(Struct, frozen=True, gc=False, omit_defaults=True):
    number: int
    seat: int
    shots: int
    left: float | None = None  # seconds on the clock
    weapons: dict[Weapon, int] = {}  # the shooter's uses left, of each that the rules have


class Outcome(Struct, frozen=True):
    winner: int | None
    reason: Reason
    fleets: tuple[Fleet | None, Fleet | None]
    sealed: tuple[str | None, str | None]
    mines: tuple[Mines | None, Mines | None] | UnsetType = UNSET  # set under rules with mines

    @property
    def called_off(self) -> bool:
        return self.winner is None and self.reason == "abandoned"


class View(Struct, frozen=True, kw_only=True, tag="view"):
    protocol: int = 1
    game: str
    you: int | None
    rules: Rules
    phase: Phase
    players: tuple[PlayerView | None, PlayerView | None]
    fleet: Fleet | None
    mines: Mines | UnsetType | None = UNSET  # set under rules with mines
    turn: Turn | None
    start: int = field(default=0, name="from")
    log: list[Entry]
    outcome: Outcome | None
    next: str | None = None
    previous: str | None = None
    series: tuple[int, int] = (0, 0)  # wins, this game's included
    clock: int | None = None  # seconds for each turn
    spectators: int = 0
    hurry: bool = True  # False if nobody may claim the win
    edited: bool | UnsetType = UNSET  # True if the rules have a preset's name, but not its keys
    chat: bool | UnsetType = UNSET  # False if the players may not talk
    tournament: str | UnsetType = UNSET  # the code of the one that the game is part of

    @property
    def must_place(self) -> bool:
        chosen = self.rules.placement == "chosen"
        return self.phase == "placing" and chosen and self.you is not None and self.fleet is None

    @property
    def must_fire(self) -> bool:
        return self.turn is not None and self.turn.seat == self.you

    def shots_by(self, seat: int) -> list[Shot]:
        return [entry for entry in self.log if isinstance(entry, Shot) and entry.seat == seat]

    def moves_by(self, seat: int) -> list[Move]:
        """The seat's shots, and its uses of a weapon that shot nothing."""
        return [entry for entry in self.log if isinstance(entry, Move) and entry.seat == seat]
