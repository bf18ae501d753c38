"""Ships and mines being arranged by hand. They stay on the grid, but may clash until sent."""

from random import Random

from seabattle.core.commands import Place
from seabattle.core.dealing import random_fleet, with_mines
from seabattle.core.errors import Refusal
from seabattle.core.fleet import check_placement, claimed, masks_of
from seabattle.core.grid import Cell, bit, cells_in, mask_of_cells
from seabattle.core.places import Placement, cells_of, covering, moved, turned
from seabattle.core.rules import Rules, Ship
from seabattle.core.shapes import Outline, mirrored_outline, outline_of, size_of, turned_outline
from seabattle.terminal.entry import MINES, typed_mines, typed_placement

_MINE = Ship("mine", 1)  # it is moved as a ship of one cell is


class Arrangement:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.mirrors = not all(ship.straight for ship in rules.ships)
        self.chosen = 0  # an index into the pieces: the ships, and then the mines
        self._pieces = (*rules.ships, *[_MINE] * rules.mines)
        self._places: list[Placement] = []
        self._grip = 0  # which of the chosen piece's cells the pointer holds
        self._turn_on_release = False
        self.shuffle()

    @property
    def place(self) -> Place:
        ships = len(self.rules.ships)
        return Place(tuple(self._places[:ships]), tuple(at.cell for at in self._places[ships:]))

    @property
    def ship(self) -> Ship | None:
        """The chosen one, unless a mine is chosen."""
        return self._pieces[self.chosen] if self.chosen < len(self.rules.ships) else None

    @property
    def by_hand(self) -> bool:
        """Whether anything has been moved since it was dealt."""
        return self.place != self._dealt

    def shuffle(self) -> None:
        self._dealt = with_mines(self.rules, random_fleet(self.rules, Random()), Random())
        self.lay(self._dealt)

    def lay(self, place: Place) -> None:
        self._places = [*place.ships, *(Placement(mine, down=False) for mine in place.mines)]

    def cells(self, index: int) -> list[Cell]:
        return cells_of(self._pieces[index], self._places[index])

    def clashes(self) -> set[Cell]:
        """The cells on which a ship or a mine lies where something else forbids it."""
        place, land = self.place, mask_of_cells(self.rules.islands)
        masks = masks_of(self.rules, place.ships)
        clashing, taken = 0, land
        for ordered in (masks, masks[::-1]):
            denied = land
            for mask in ordered:
                clashing |= mask & denied
                denied |= claimed(self.rules, mask)
                taken |= mask
        for mine in map(bit, place.mines):
            clashing |= mine & taken
            taken |= mine
        return set(cells_in(clashing))

    def choose_next(self) -> None:
        self.chosen = (self.chosen + 1) % len(self._pieces)

    def nudge(self, rows: int, columns: int) -> None:
        self._put(moved(self._places[self.chosen], rows, columns))

    def turn(self) -> None:
        if self._pieces[self.chosen].straight:
            self._put(turned(self._places[self.chosen]))
            return
        outline = turned_outline(outline_of(self.cells(self.chosen)))
        rows, columns = size_of(outline)
        fits = rows <= self.rules.rows and columns <= self.rules.columns
        self._reshape(outline if fits else turned_outline(outline))

    def mirror(self) -> None:
        if not self._pieces[self.chosen].straight:
            self._reshape(mirrored_outline(outline_of(self.cells(self.chosen))))

    def take(self, line: str) -> None:
        """Move the ship or mines that `line` names, or else the chosen piece. Choose the next."""
        ships = self.rules.ships
        order = [i for i in self._from_chosen() if i < len(ships)]
        named = [i for i in order if line.lower().startswith(f"{ships[i].name.lower()} ")]
        if not named and self.rules.mines and (self.ship is None or MINES.match(line)):
            self._take_mines(typed_mines(self.rules, line))
        else:
            index = max(named, key=lambda i: len(ships[i].name), default=self.chosen)
            placement = typed_placement(self.rules, ships[index], line)
            check_placement(self.rules, ships[index], placement, ())
            self._places[index], self.chosen = placement, index
        self.choose_next()

    def press(self, cell: Cell) -> None:
        """Pick up the piece on `cell`. On open water, bring the chosen piece there."""
        order = [self.chosen, *range(len(self._pieces))]
        index = next((i for i in order if cell in self.cells(i)), None)
        self._turn_on_release = index == self.chosen
        if index is None:
            self._grip = 0
            self.drag(cell)
        else:
            self.chosen = index
        # At an edge, a shaped ship may have come to rest beside the pointer.
        cells = self.cells(self.chosen)
        self._grip = cells.index(cell) if cell in cells else 0

    def mirror_at(self, cell: Cell) -> None:
        """Mirror the ship on `cell`, or else the chosen one."""
        self.chosen = next((i for i in self._from_chosen() if cell in self.cells(i)), self.chosen)
        self.mirror()

    def drag(self, cell: Cell) -> None:
        at, cells = self._places[self.chosen], self.cells(self.chosen)
        row, column = cells[min(self._grip, len(cells) - 1)]
        self.nudge(cell[0] - row, cell[1] - column)
        self._turn_on_release &= self._places[self.chosen] == at

    def release(self) -> None:
        if self._turn_on_release:
            self.turn()
        self._turn_on_release = False

    def _from_chosen(self) -> list[int]:
        return [*range(self.chosen, len(self._pieces)), *range(self.chosen)]

    def _take_mines(self, cells: list[Cell]) -> None:
        if len(cells) > self.rules.mines:
            raise Refusal("bad_fleet.mine_count", mines=self.rules.mines, placed=len(cells))
        mines = [i for i in self._from_chosen() if i >= len(self.rules.ships)]
        for index, cell in zip(mines, cells, strict=False):
            self._places[index], self.chosen = Placement(cell, down=False), index

    def _reshape(self, outline: Outline) -> None:
        """The box round the ship keeps its top left corner."""
        top, left = map(min, zip(*self.cells(self.chosen), strict=True))
        self._put(moved(covering(outline), top, left))

    def _put(self, at: Placement) -> None:
        """As near to `at` as the grid allows."""
        rows, columns = zip(*cells_of(self._pieces[self.chosen], at), strict=True)
        steps = []
        for used, size in ((rows, self.rules.rows), (columns, self.rules.columns)):
            if max(used) - min(used) >= size:
                return
            steps.append(max(-min(used), min(0, size - 1 - max(used))))
        self._places[self.chosen] = moved(at, *steps)
