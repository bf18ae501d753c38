"""What a terminal draws of both seas."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle
from string import ascii_letters, ascii_uppercase
from typing import Literal, NamedTuple

from seabattle.core.fleet import claimed
from seabattle.core.grid import Cell, bit
from seabattle.core.knowledge import Knowledge, learn_turns
from seabattle.core.places import Placement, cells_of
from seabattle.core.rules import Kind, Rules
from seabattle.core.view import Entry, Move, Radar, View
from seabattle.terminal.labels import width_of
from seabattle.terminal.turn_words import turns_in, weapon_of

_MARKS = "HhXx"  # a ship's letter must not read as a hit or a miss


class Reading(NamedTuple):
    """What a sweep of the radar still says, after the shots since."""

    aim: Cell
    cells: int  # the mask of those in its square that are untried
    left: int  # how many of them are ships' cells


class SeaPicture:
    """One sea: what its shooter knows, and the ships and mines that the player may see in it."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.known = Knowledge(rules)
        self.ships: dict[Cell, int] = {}  # indexes into `rules.ships`
        self.mines: Sequence[Cell] = ()
        self.readings: list[Reading] = []
        self.weapons_left = rules.weapons.uses  # its shooter's

    def lay(self, fleet: Sequence[Placement], mines: Sequence[Cell] = ()) -> None:
        """Show `fleet`, or as much of one as is placed."""
        ships = map(cells_of, self.rules.ships, fleet)
        self.ships = {cell: i for i, cells in enumerate(ships) for cell in cells}
        self.mines = mines

    def take(self, moves: Sequence[Move]) -> None:
        """Take in whole turns of its shooter's."""
        self.known = known = learn_turns(self.known, moves)
        for first, *_ in turns_in(moves):
            if (weapon := weapon_of(first)) in self.weapons_left:
                self.weapons_left[weapon] -= 1
        aims = [reading.aim for reading in self.readings]
        aims += [move.cell for move in moves if isinstance(move, Radar)]
        self.readings = [
            Reading(aim, each.area & ~known.tried, known.unhit_in(each))
            for aim, each in zip(aims, known.sweeps, strict=True)
        ]

    @property
    def afloat(self) -> Counter[Kind] | None:
        """None where sinkings are not announced, unless the player can see the ships."""
        if self.rules.announce != "never":
            return self.known.afloat
        if not self.ships:
            return None
        sunk = {*self.ships.values()} - {i for cell, i in self.ships.items() if not self.mark(cell)}
        return Counter(ship.kind for i, ship in enumerate(self.rules.ships) if i not in sunk)

    def mark(self, cell: Cell) -> Literal["hit", "miss", "mine", None]:
        if not bit(cell) & self.known.tried:
            return None
        if bit(cell) & self.known.mines:
            return "mine"
        return "hit" if bit(cell) & self.known.struck else "miss"

    def is_swept(self, cell: Cell) -> bool:
        """Whether `cell` is untried and in a square of the radar's."""
        return any(bit(cell) & reading.cells for reading in self.readings)

    def is_beside_wreck(self, cell: Cell) -> bool:
        """Whether `cell` is untried, and so near a wreck that the rules let no ship be there."""
        return bool(bit(cell) & claimed(self.rules, self.known.wrecked) & self.known.untried)

    def is_clear(self, cell: Cell) -> bool:
        """Whether `cell` is untried, and a wreck or the radar shows that no ship is there."""
        emptied = (reading.cells for reading in self.readings if not reading.left)
        return self.is_beside_wreck(cell) or any(bit(cell) & cells for cells in emptied)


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
            sea.take([entry for entry in entries if isinstance(entry, Move) and entry.seat == seat])

    def show_own_fleet(self, view: View) -> None:
        if view.fleet is not None:
            self.own.lay(view.fleet, view.mines or ())
        else:
            _reveal(self.own, view, self.you)

    def show_enemy_fleet(self, view: View) -> None:
        _reveal(self.enemy, view, 1 - self.you)


def _reveal(sea: SeaPicture, view: View, seat: int) -> None:
    if (outcome := view.outcome) is not None:
        sea.lay(outcome.fleets[seat] or (), (outcome.mines or (None, None))[seat] or ())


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
    narrow = width_of(letter) == 1
    lookalike = letter in "НнХхΗΧχ"  # Cyrillic and Greek
    return letter.isalpha() and narrow and letter not in _MARKS and not lookalike
