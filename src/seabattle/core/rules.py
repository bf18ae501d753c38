"""A rule set: a closed list of fields. No code anywhere tests a preset's name.

A `Rules` that exists is within the limits. Whether its fleet fits is `packing.check_fit`'s to say.
Rules that use no key of format 2 are encoded without those keys, as older versions expect.
"""

import sys
from functools import lru_cache
from string import ascii_uppercase
from typing import Literal, NamedTuple, TypeVar, get_args

from msgspec import Struct, field
from msgspec.structs import asdict, force_setattr, replace

from seabattle.core.errors import Refusal
from seabattle.core.levels import Level, wire_level
from seabattle.core.limits import MAX_LETTERS, MAX_NAME, MAX_SHAPES, MAX_SHIPS, MAX_SIDE, MAX_USES
from seabattle.core.shapes import Outline, Shape, checked_length, outlines_of, size_of
from seabattle.core.text import plain, printable

T = TypeVar("T")

FORMAT = 2  # the newest

Weapon = Literal["bomb", "torpedo", "radar"]
WEAPONS: tuple[Weapon, ...] = get_args(Weapon)


class Kind(NamedTuple):
    """All that an answer tells of a ship. In one fleet, ships of a kind have one shape."""

    name: str
    length: int


class Ship(Struct, frozen=True, omit_defaults=True):
    name: str
    length: int  # its number of cells
    letter: str | None = None
    shape: Shape | None = None

    def __post_init__(self) -> None:
        _check_name("bad_rules.ship_name", self.name)
        if (
            self.shape is not None
            and (drawn := checked_length(self.name, self.shape)) != self.length
        ):
            raise Refusal("bad_rules.shape_length", ship=self.name, drawn=drawn, value=self.length)
        _check_range("bad_rules.length", self.length, 1, MAX_SIDE, ship=self.name)
        letter = self.letter
        if letter is not None and not (len(letter) == 1 and letter.isalpha()):
            raise Refusal("bad_rules.letter", ship=self.name)

    @property
    def kind(self) -> Kind:
        return Kind(self.name, self.length)

    @property
    def outlines(self) -> tuple[Outline, ...]:
        """Each way in which it can lie. For a ship with no `shape`: across, and then down."""
        return outlines_of(self.shape or ("X" * self.length,))

    @property
    def straight(self) -> bool:
        return self.shape is None or 1 in size_of(self.outlines[0])


class Weapons(Struct, frozen=True, omit_defaults=True):
    """How often each player may use each."""

    bomb: int = 0
    torpedo: int = 0
    radar: int = 0

    def __post_init__(self) -> None:
        for weapon, uses in self.uses.items():
            _check_range("bad_rules.uses", uses, 0, MAX_USES, weapon=weapon)

    @property
    def uses(self) -> dict[Weapon, int]:
        """Those that the rules have."""
        if not (self.bomb or self.torpedo or self.radar):  # every view asks
            return {}
        return {weapon: uses for weapon in WEAPONS if (uses := getattr(self, weapon))}


_NO_WEAPONS = Weapons()


def _always_encoded(default: T) -> T:
    """`omit_defaults` does not see a default that a factory makes."""
    return field(default_factory=lambda: default)


class Rules(Struct, frozen=True, kw_only=True, cache_hash=True, omit_defaults=True):
    format: int = 1  # follows from the other keys, whatever is given
    name: str = _always_encoded("Custom")
    rows: int = _always_encoded(10)
    columns: int = _always_encoded(10)
    first_row: int = _always_encoded(1)  # the first number, wherever the numbers are
    touching: bool | Literal["corners"] = _always_encoded(True)
    shots: Literal["one", "until-miss", "salvo"] | int = _always_encoded("one")
    repeats: Literal["refused", "wasted"] = _always_encoded("refused")
    clues: bool = _always_encoded(False)
    placement: Literal["chosen", "random"] = _always_encoded("chosen")
    announce: Literal["sunk", "hit", "never"] = _always_encoded("sunk")
    level: Level = _always_encoded("captain")
    letters: str | None = None
    lettered: Literal["columns", "rows"] = "columns"
    islands: tuple[tuple[int, int], ...] = ()
    mines: int = 0
    weapons: Weapons = _NO_WEAPONS
    ships: tuple[Ship, ...]

    def __post_init__(self) -> None:
        _check_name("bad_rules.name", self.name)
        _check_range("bad_rules.rows", self.rows, 1, MAX_SIDE)
        _check_range("bad_rules.columns", self.columns, 1, MAX_SIDE)
        _check_range("bad_rules.first_row", self.first_row, 0, 1)
        _check_range("bad_rules.ships", len(self.ships), 1, MAX_SHIPS)
        _check_range("bad_rules.mines", self.mines, 0, MAX_SHIPS)
        if isinstance(self.shots, int):
            _check_range("bad_rules.shots", self.shots, 1, MAX_SHIPS)
        if self.announce == "never" and self.shots == "salvo":
            raise Refusal("bad_rules.silent_salvo")
        _check_letters(self)
        _check_islands(self)
        _check_shapes(self.ships)
        # msgspec knows a default by its identity.
        force_setattr(self, "lettered", sys.intern(self.lettered))
        if not self.weapons.uses:
            force_setattr(self, "weapons", _NO_WEAPONS)
        force_setattr(self, "format", FORMAT if self.newer_keys else 1)

    @property
    def newer_keys(self) -> list[str]:
        """The keys whose values format 1 does not have."""
        used = {
            "touching": self.touching == "corners",
            "shots": isinstance(self.shots, int),
            "announce": self.announce == "never",
            "letters": self.letters is not None,
            "lettered": self.lettered == "rows",
            "islands": self.islands,
            "mines": self.mines,
            "weapons": self.weapons.uses,
            "shape": any(ship.shape for ship in self.ships),
        }
        return [key for key, value in used.items() if value]

    @property
    def alphabet(self) -> str:
        """The letters in order. The grid may not need them all."""
        return self.letters or ascii_uppercase

    def label_order(self, row: T, column: T) -> tuple[T, T]:
        """The one that is lettered, and then the one that is numbered."""
        return (row, column) if self.lettered == "rows" else (column, row)

    def ship_of(self, kind: Kind) -> Ship:
        return _by_kind(self)[kind]


@lru_cache(maxsize=32)
def _by_kind(rules: Rules) -> dict[Kind, Ship]:
    return {ship.kind: ship for ship in reversed(rules.ships)}


def for_the_wire(rules: Rules) -> Rules:
    """With a `level` that every version knows. It only chooses an opponent at the console."""
    level = wire_level(rules.level)
    return rules if level == rules.level else replace(rules, level=level)


def changed_keys(rules: Rules) -> dict[str, object]:
    """The keys that are not at their defaults."""
    defaults = asdict(Rules(ships=rules.ships)) | {"ships": ()}
    return {key: value for key, value in asdict(rules).items() if value != defaults[key]}


def _check_letters(rules: Rules) -> None:
    if rules.letters is None:
        return
    needed, _ = rules.label_order(rules.rows, rules.columns)
    if not needed <= (count := len(rules.letters)) <= MAX_LETTERS:
        reason = "bad_rules.few_letters" if count < needed else "bad_rules.many_letters"
        raise Refusal(reason, count=count, needed=needed, axis=rules.lettered, most=MAX_LETTERS)
    seen = set()
    for letter in rules.letters:
        # As it is read when typed, which makes two letters of some, and a hyphen of one.
        if len(typed := plain(letter)) != 1 or not (typed.isalpha() and letter.isalpha()):
            raise Refusal("bad_rules.not_a_letter", letter=letter)
        if typed in seen:
            raise Refusal("bad_rules.letter_twice", letter=letter)
        seen.add(typed)


def _check_islands(rules: Rules) -> None:
    seen = set()
    for row, column in rules.islands:
        if not (0 <= row < rules.rows and 0 <= column < rules.columns):
            raise Refusal(
                "bad_rules.island_off_grid",
                row=row,
                column=column,
                rows=rules.rows,
                columns=rules.columns,
            )
        if (row, column) in seen:
            letter, number = rules.label_order(row, column)
            at = f"{rules.alphabet[letter]}{number + rules.first_row}"
            raise Refusal("bad_rules.island_twice", at=at)
        seen.add((row, column))


def _check_shapes(ships: tuple[Ship, ...]) -> None:
    if not (shapes := {ship.shape for ship in ships if ship.shape}):
        return
    _check_range("bad_rules.shapes", len(shapes), 0, MAX_SHAPES)
    first_of_kind: dict[Kind, Ship] = {}
    for ship in ships:
        first = first_of_kind.setdefault(ship.kind, ship)
        if ship.outlines[0] not in first.outlines:
            raise Refusal("bad_rules.namesakes", ship=ship.name, length=ship.length)


def _check_range(reason: str, value: int, least: int, most: int, **values: str) -> None:
    if not least <= value <= most:
        raise Refusal(reason, least=least, most=most, value=value, **values)


def _check_name(reason: str, name: str) -> None:
    if not 1 <= len(name) <= MAX_NAME:
        raise Refusal(f"{reason}_length", most=MAX_NAME, name=name)
    if name != printable(name):
        raise Refusal(f"{reason}_characters", name=name)
