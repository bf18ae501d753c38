"""What a player knows of both seas, kept cell by cell for drawing."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import cycle
from string import ascii_letters, ascii_uppercase

from seabattle.core.fleet import Placement
from seabattle.core.grid import Cell, bit
from seabattle.core.rules import Rules
from seabattle.core.view import Shot, View

_MARKS = "HhXx"  # a ship's letter must not read as a hit or a miss


class SeaPicture:
    """One sea: the shots that fell in it, and its ships as far as they are known."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.shots: dict[Cell, Shot] = {}
        self.tried = 0
        self.latest: list[Shot] = []  # the last turn's
        self.ships: dict[Cell, int] = {}  # indexes into `rules.ships`
        self.wrecked: set[Cell] = set()
        self.sunk: Counter[tuple[str, int]] = Counter()

    @property
    def afloat(self) -> int:
        return len(self.rules.ships) - self.sunk.total()

    def lay(self, fleet: Sequence[Placement]) -> None:
        """Show `fleet`, or as much of one as is placed."""
        self.ships = {
            cell: i for i, at in enumerate(fleet) for cell in at.cells(self.rules.ships[i].length)
        }

    def take(self, shot: Shot) -> None:
        if self.latest and self.latest[0].turn != shot.turn:
            self.latest = []
        self.latest.append(shot)
        self.shots.setdefault(shot.cell, shot)  # a wasted shot changes no mark
        self.tried |= bit(shot.cell)
        if shot.result == "sunk" and shot.ship and shot.length:
            self.sunk[shot.ship, shot.length] += 1
        for wreck in shot.wrecks:
            self.wrecked.update(Placement(wreck.cell, wreck.down).cells(wreck.length))


class Picture:
    def __init__(self, rules: Rules, you: int) -> None:
        self.rules = rules
        self.you = you
        self.own = SeaPicture(rules)
        self.enemy = SeaPicture(rules)
        self.letters = ship_letters(rules)

    def take(self, shot: Shot) -> None:
        (self.enemy if shot.seat == self.you else self.own).take(shot)

    def show_own_fleet(self, view: View) -> None:
        if view.fleet is not None:
            self.own.lay(view.fleet)

    def show_enemy_fleet(self, view: View) -> None:
        if view.outcome is not None:
            self.enemy.lay(view.outcome.fleets[1 - self.you] or ())


def ship_letters(rules: Rules) -> list[str]:
    """A letter for each ship: its own, else one from its name, and distinct while letters last."""
    letters = {i: s.letter for i, s in enumerate(rules.ships) if s.letter and _usable(s.letter)}
    taken = set(letters.values())
    spare = cycle(filter(_usable, ascii_uppercase))
    names = [ship.name for ship in rules.ships]
    # The first ship of each name chooses before any second one does.
    for i in sorted(range(len(names)), key=lambda i: names.index(names[i]) != i):
        if i not in letters:
            wishes = names[i].upper() + ascii_uppercase + ascii_letters
            free = (wish for wish in wishes if wish not in taken and _usable(wish))
            letters[i] = next(free, None) or next(spare)
            taken.add(letters[i])
    return [letters[i] for i in range(len(names))]


def _usable(letter: str) -> bool:
    narrow = unicodedata.east_asian_width(letter) not in "WF"
    lookalike = letter in "НнХхΗΧχ"  # Cyrillic and Greek
    return letter.isalpha() and narrow and letter not in _MARKS and not lookalike
