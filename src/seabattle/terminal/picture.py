"""What a terminal draws of both seas."""

import unicodedata
from collections.abc import Sequence
from itertools import cycle
from string import ascii_letters, ascii_uppercase
from typing import Literal

from seabattle.core.fleet import claimed
from seabattle.core.grid import Cell, bit
from seabattle.core.knowledge import Knowledge, learn_turns
from seabattle.core.places import Placement, cells_of
from seabattle.core.rules import Rules
from seabattle.core.view import Entry, Shot, View

_MARKS = "HhXx"  # a ship's letter must not read as a hit or a miss


class SeaPicture:
    """One sea: what its shooter knows, and the ships that the player may see in it."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.known = Knowledge(rules)
        self.ships: dict[Cell, int] = {}  # indexes into `rules.ships`

    def lay(self, fleet: Sequence[Placement]) -> None:
        """Show `fleet`, or as much of one as is placed."""
        ships = map(cells_of, self.rules.ships, fleet)
        self.ships = {cell: i for i, cells in enumerate(ships) for cell in cells}

    def mark(self, cell: Cell) -> Literal["hit", "miss", None]:
        if not bit(cell) & self.known.tried:
            return None
        return "hit" if bit(cell) & self.known.struck else "miss"

    def is_clear(self, cell: Cell) -> bool:
        """Whether `cell` is untried and beside a wreck, where the rules let no ship be."""
        return bool(bit(cell) & claimed(self.rules, self.known.wrecked) & ~self.known.tried)


class Picture:
    """Both seas. For a spectator, seat 0's stands as `own`."""

    def __init__(self, rules: Rules, you: int) -> None:
        self.rules = rules
        self.you = you
        self.own = SeaPicture(rules)
        self.enemy = SeaPicture(rules)
        self.letters = ship_letters(rules)

    def take(self, entries: Sequence[Entry]) -> None:
        """Take in whole turns."""
        for sea, seat in ((self.enemy, self.you), (self.own, 1 - self.you)):
            shots = [entry for entry in entries if isinstance(entry, Shot) and entry.seat == seat]
            sea.known = learn_turns(sea.known, shots)

    def show_own_fleet(self, view: View) -> None:
        if view.fleet is not None:
            self.own.lay(view.fleet)
        elif view.outcome is not None:
            self.own.lay(view.outcome.fleets[self.you] or ())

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
