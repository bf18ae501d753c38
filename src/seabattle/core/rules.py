"""A rule set: a closed list of fields. No code anywhere tests a preset's name.

A `Rules` that exists is within the limits. Whether its fleet fits is `packing.check_fit`'s to say.
"""

from typing import Literal, NamedTuple, get_args

from msgspec import Struct

from seabattle.core.errors import Refusal
from seabattle.core.limits import MAX_NAME, MAX_SHIPS, MAX_SIDE
from seabattle.core.text import printable

Level = Literal["random", "sailor", "captain", "admiral"]
LEVELS: tuple[Level, ...] = get_args(Level)


class Kind(NamedTuple):
    """All that an answer tells of a ship."""

    name: str
    length: int


class Ship(Struct, frozen=True, omit_defaults=True):
    name: str
    length: int
    letter: str | None = None

    def __post_init__(self) -> None:
        _check_name("bad_rules.ship_name", self.name)
        _check_range("bad_rules.length", self.length, 1, MAX_SIDE, ship=self.name)
        letter = self.letter
        if letter is not None and not (len(letter) == 1 and letter.isalpha()):
            raise Refusal("bad_rules.letter", ship=self.name)

    @property
    def kind(self) -> Kind:
        return Kind(self.name, self.length)


class Rules(Struct, frozen=True, kw_only=True, cache_hash=True):
    name: str = "Custom"
    rows: int = 10
    columns: int = 10
    first_row: int = 1
    touching: bool = True
    shots: Literal["one", "until-miss", "salvo"] = "one"
    repeats: Literal["refused", "wasted"] = "refused"
    clues: bool = False
    placement: Literal["chosen", "random"] = "chosen"
    announce: Literal["sunk", "hit"] = "sunk"
    level: Level = "captain"
    ships: tuple[Ship, ...]

    def __post_init__(self) -> None:
        _check_name("bad_rules.name", self.name)
        _check_range("bad_rules.rows", self.rows, 1, MAX_SIDE)
        _check_range("bad_rules.columns", self.columns, 1, MAX_SIDE)
        _check_range("bad_rules.first_row", self.first_row, 0, 1)
        _check_range("bad_rules.ships", len(self.ships), 1, MAX_SHIPS)


def _check_range(reason: str, value: int, least: int, most: int, ship: str | None = None) -> None:
    if not least <= value <= most:
        raise Refusal(reason, least=least, most=most, value=value, ship=ship)


def _check_name(reason: str, name: str) -> None:
    if not 1 <= len(name) <= MAX_NAME:
        raise Refusal(f"{reason}_length", most=MAX_NAME, name=name)
    if name != printable(name):
        raise Refusal(f"{reason}_characters", name=name)
