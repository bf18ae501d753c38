"""A fleet being arranged by hand. Ships stay on the grid, but may clash until it is sent."""

from random import Random

from seabattle.core.dealing import random_fleet
from seabattle.core.fleet import Placement, check_placement, claimed
from seabattle.core.grid import Cell, cells_in
from seabattle.core.rules import Rules
from seabattle.terminal.entry import typed_placement


class Arrangement:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.chosen = 0
        self.ships: list[Placement] = []
        self._grip = 0  # which of the chosen ship's cells the pointer holds
        self._turn_on_release = False
        self.shuffle()

    def shuffle(self) -> None:
        self.ships = list(random_fleet(self.rules, Random()))

    def cells(self, index: int) -> list[Cell]:
        return self.ships[index].cells(self.rules.ships[index].length)

    def clashes(self) -> set[Cell]:
        """The cells on which one ship lies where another forbids it."""
        masks = [at.mask(s.length) for at, s in zip(self.ships, self.rules.ships, strict=True)]
        clashing = 0
        for ordered in (masks, masks[::-1]):
            denied = 0
            for mask in ordered:
                clashing |= mask & denied
                denied |= claimed(self.rules, mask)
        return set(cells_in(clashing))

    def choose_next(self) -> None:
        self.chosen = (self.chosen + 1) % len(self.ships)

    def nudge(self, rows: int, columns: int) -> None:
        at = self.ships[self.chosen]
        self._put((at.cell[0] + rows, at.cell[1] + columns), at.down)

    def turn(self) -> None:
        at = self.ships[self.chosen]
        self._put(at.cell, not at.down)

    def take(self, line: str) -> None:
        """Move the ship that `line` names, or else the chosen one, and choose the next."""
        ships = self.rules.ships
        order = [*range(self.chosen, len(ships)), *range(self.chosen)]
        named = [i for i in order if line.lower().startswith(f"{ships[i].name.lower()} ")]
        index = max(named, key=lambda i: len(ships[i].name), default=self.chosen)
        placement = typed_placement(self.rules, ships[index], line)
        check_placement(self.rules, ships[index], placement, ())
        self.ships[index], self.chosen = placement, index
        self.choose_next()

    def press(self, cell: Cell) -> None:
        """Pick up the ship on `cell`. On open water, bring the chosen ship there."""
        order = [self.chosen, *range(len(self.ships))]
        index = next((i for i in order if cell in self.cells(i)), None)
        self._turn_on_release = index == self.chosen
        if index is None:
            self._put(cell, self.ships[self.chosen].down)
        else:
            self.chosen = index
        self._grip = self.cells(self.chosen).index(cell)

    def drag(self, cell: Cell) -> None:
        at = self.ships[self.chosen]
        row, column = cell
        self._put((row - self._grip, column) if at.down else (row, column - self._grip), at.down)
        self._turn_on_release &= self.ships[self.chosen] == at

    def release(self) -> None:
        if self._turn_on_release:
            self.turn()
        self._turn_on_release = False

    def _put(self, cell: Cell, down: bool) -> None:
        """As near to `cell` as the grid allows."""
        length = self.rules.ships[self.chosen].length
        last_row = self.rules.rows - (length if down else 1)
        last_column = self.rules.columns - (1 if down else length)
        if min(last_row, last_column) >= 0:
            start = (max(0, min(cell[0], last_row)), max(0, min(cell[1], last_column)))
            self.ships[self.chosen] = Placement(start, down)
