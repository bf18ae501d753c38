"""What a player may ask for."""

from msgspec import Struct

from seabattle.core.fleet import Fleet, Mines
from seabattle.core.grid import Cell
from seabattle.core.rules import Weapon


class Place(Struct, frozen=True, omit_defaults=True, tag="place"):
    ships: Fleet
    mines: Mines = ()


class Fire(Struct, frozen=True, omit_defaults=True, tag="fire"):
    turn: int  # so that a double click or a resend never shoots twice
    cells: tuple[Cell, ...]  # for a weapon, the one at which it is aimed
    weapon: Weapon | None = None


class Say(Struct, frozen=True, tag="say"):
    text: str


class Resign(Struct, frozen=True, tag="resign"):
    pass


class Rematch(Struct, frozen=True, tag="rematch"):
    accept: bool = True


class Claim(Struct, frozen=True, tag="claim"):
    """Take the win from an opponent who has stayed away."""


class Cancel(Struct, frozen=True, tag="cancel"):
    """Call off, with no winner, a game whose other player has not arrived."""


Command = Place | Fire | Say | Resign | Rematch | Claim | Cancel
