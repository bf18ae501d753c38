"""A fleet being arranged by hand. Ships stay on the grid, but may clash until it is sent."""

from random import Random

from seabattle.core.dealing import random_fleet
from seabattle.core.fleet import check_placement, claimed, masks_of
from seabattle.core.grid import Cell, cells_in
from seabattle.core.places import Placement, cells_of, moved, turned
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

    @property
    def by_hand(self) -> bool:
        """Whether any ship has been moved since they were dealt."""
        return tuple(self.ships) != self._dealt

    def shuffle(self) -> None:
        self._dealt = random_fleet(self.rules, Random())
        self.ships = list(self._dealt)

    def cells(self, index: int) -> list[Cell]:
        return cells_of(self.rules.ships[index], self.ships[index])

    def clashes(self) -> set[Cell]:
        """The cells on which one ship lies where another forbids it."""
        masks = masks_of(self.rules, self.ships)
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
        self._put(moved(self.ships[self.chosen], rows, columns))

    def turn(self) -> None:
        self._put(turned(self.ships[self.chosen]))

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
            self._grip = 0
            self.drag(cell)
        else:
            self.chosen = index
        self._grip = self.cells(self.chosen).index(cell)

    def drag(self, cell: Cell) -> None:
        at = self.ships[self.chosen]
        row, column = self.cells(self.chosen)[self._grip]
        self.nudge(cell[0] - row, cell[1] - column)
        self._turn_on_release &= self.ships[self.chosen] == at

    def release(self) -> None:
        if self._turn_on_release:
            self.turn()
        self._turn_on_release = False

    def _put(self, at: Placement) -> None:
        """As near to `at` as the grid allows."""
        rows, columns = zip(*cells_of(self.rules.ships[self.chosen], at), strict=True)
        steps = []
        for used, size in ((rows, self.rules.rows), (columns, self.rules.columns)):
            if max(used) - min(used) >= size:
                return
            steps.append(max(-min(used), min(0, size - 1 - max(used))))
        self.ships[self.chosen] = moved(at, *steps)
