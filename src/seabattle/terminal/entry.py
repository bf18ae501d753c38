"""What a player enters piece by piece: a fleet ship by ship, and a salvo cell by cell."""

import re
from random import Random

from seabattle.core.commands import Place
from seabattle.core.dealing import random_fleet
from seabattle.core.errors import Refusal
from seabattle.core.fleet import (
    Mines,
    check_placement,
    check_some_mines,
    claimed,
    masks_of,
    place_in_words,
)
from seabattle.core.grid import Cell, cell_name, cells_in, mask_of_cells, water
from seabattle.core.notation import typed_cells
from seabattle.core.places import Placement, covering, places_for
from seabattle.core.rules import Rules, Ship
from seabattle.core.sea import check_targets
from seabattle.core.text import counted
from seabattle.files.placement import parse_placement
from seabattle.terminal.naming import Naming
from seabattle.terminal.picture import ship_letters
from seabattle.terminal.shape_pictures import shape_picture

MINES = re.compile(r"(?i)^mines?\b[\s:]*")


class FleetEntry:
    """A fleet being placed in the order of the rules, and then its mines. It is always legal."""

    def __init__(self, rules: Rules, rng: Random) -> None:
        self.rules = rules
        self.placed: list[Placement] = []
        self.mines: list[Cell] = []
        self.dealt: Mines = ()  # the mines that were laid at random
        self._rng = rng

    @property
    def steps(self) -> int:
        return len(self.placed) + len(self.mines)

    @property
    def ships_done(self) -> bool:
        return len(self.placed) == len(self.rules.ships)

    @property
    def done(self) -> bool:
        return self.ships_done and len(self.mines) == self.rules.mines

    @property
    def place(self) -> Place:
        return Place(tuple(self.placed), tuple(self.mines))

    @property
    def ship(self) -> Ship:
        """The next to be placed."""
        return self.rules.ships[len(self.placed)]

    @property
    def shut_out(self) -> Ship | None:
        """A ship still to be placed for which the others have left no place."""
        waiting = dict.fromkeys(self.rules.ships[len(self.placed) :])
        return next((ship for ship in waiting if not self._first_place(ship)), None)

    @property
    def example(self) -> list[Cell]:
        """The cells of a legal place for the next ship, unless one is `shut_out`."""
        return list(cells_in(self._first_place(self.ship)))

    def shape(self, letter: str = "") -> list[str]:
        """Lines that show the next ship, if it is not straight."""
        if self.ships_done or self.shut_out or self.ship.straight:
            return []
        picture = shape_picture(self.ship, letter or ship_letters(self.rules)[len(self.placed)])
        return [f"The {self.ship.name} has this shape:", *(f"  {line}" for line in picture)]

    @property
    def question(self) -> str:
        rules = self.rules
        if self.ships_done:
            wanted = rules.mines - len(self.mines)
            example = Naming(rules).cells(self._free_water()[: min(wanted, 2)])
            count = counted(wanted, "more mine" if self.mines else "mine")
            return f"Place {count}, such as {example}, or r for random"
        if ship := self.shut_out:
            return (
                f"No place is left for your {ship.name} ({counted(ship.length, 'cell')}). "
                "Type undo to take a ship back, or r for a random fleet"
            )
        ship = self.ship
        # Under format 1 it is always the corner, as scripts may expect.
        at = covering(self.example) if rules.format > 1 else Placement((0, 0), down=False)
        example = place_in_words(rules, ship, at) if ship.length > 1 else cell_name(rules, at.cell)
        return (
            f"Place your {ship.name} ({counted(ship.length, 'cell')}), "
            f"such as {example}, or r for a random fleet"
        )

    def obey(self, word: str) -> bool:
        """Carry out `r` or `undo`. False if `word` is neither."""
        match word.lower():
            case "r" | "random":
                if not self.ships_done:
                    self.placed = list(random_fleet(self.rules, self._rng))
                wanted = self.rules.mines - len(self.mines)
                self.dealt = tuple(sorted(self._rng.sample(self._free_water(), wanted)))
                self.mines += self.dealt
            case "undo":
                del (self.mines or self.placed)[-1:]
            case _:
                return False
        return True

    def add(self, placement: Placement) -> None:
        others = list(zip(self.rules.ships, masks_of(self.rules, self.placed), strict=False))
        check_placement(self.rules, self.ship, placement, others)
        self.placed.append(placement)

    def add_mines(self, cells: list[Cell]) -> None:
        if len(mines := self.mines + cells) > self.rules.mines:
            raise Refusal("bad_fleet.mine_count", mines=self.rules.mines, placed=len(mines))
        check_some_mines(self.rules, tuple(self.placed), mines)
        self.mines = mines

    def take(self, line: str) -> None:
        if self.obey(line):
            return
        if self.ships_done:
            self.add_mines(typed_mines(self.rules, line))
        else:
            self.add(typed_placement(self.rules, self.ship, line))

    def _first_place(self, ship: Ship) -> int:
        """0 if there is none."""
        denied = 0
        for mask in masks_of(self.rules, self.placed):
            denied |= claimed(self.rules, mask)
        return next((place for place in places_for(self.rules, ship) if not place & denied), 0)

    def _free_water(self) -> list[Cell]:
        taken = sum(masks_of(self.rules, self.placed)) | mask_of_cells(self.mines)
        return list(cells_in(water(self.rules) & ~taken))


def typed_mines(rules: Rules, line: str) -> list[Cell]:
    """`E5 F7`, with or without `Mines` before it."""
    return typed_cells(rules, MINES.sub("", line))


def typed_placement(rules: Rules, ship: Ship, line: str) -> Placement:
    """`A1 across` or `A1 E1`, with or without the ship's name before it, as a fleet file has it."""
    return parse_placement(rules, re.sub(rf"(?i)^{re.escape(ship.name)}\W", "", line), ship)


def with_targets(
    rules: Rules, called: list[Cell], more: list[Cell], due: int, tried: int
) -> list[Cell]:
    """The cells `called` this turn and `more`, if the referee would allow them all."""
    cells = [*called, *more]
    if len(cells) > due:
        raise Refusal("wrong_count", due=due, count=len(cells))
    check_targets(rules, cells, tried)
    return cells
