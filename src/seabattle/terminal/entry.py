"""What a player enters piece by piece: a fleet ship by ship, and a salvo cell by cell."""

import re
from random import Random

from seabattle.core.dealing import random_fleet
from seabattle.core.errors import Refusal
from seabattle.core.fleet import check_placement, claimed, masks_of
from seabattle.core.grid import Cell, cell_name
from seabattle.core.places import Placement, places_for
from seabattle.core.rules import Rules, Ship
from seabattle.core.sea import check_targets
from seabattle.core.text import counted
from seabattle.files.placement import parse_placement


class FleetEntry:
    """A fleet being placed in the order of the rules. What it holds is always legal."""

    def __init__(self, rules: Rules, rng: Random) -> None:
        self.rules = rules
        self.placed: list[Placement] = []
        self._rng = rng

    @property
    def done(self) -> bool:
        return len(self.placed) == len(self.rules.ships)

    @property
    def ship(self) -> Ship:
        """The next to be placed."""
        return self.rules.ships[len(self.placed)]

    @property
    def shut_out(self) -> Ship | None:
        """A ship still to be placed for which the others have left no place."""
        denied = 0
        for mask in masks_of(self.rules, self.placed):
            denied |= claimed(self.rules, mask)
        for ship in dict.fromkeys(self.rules.ships[len(self.placed) :]):
            if all(place & denied for place in places_for(self.rules, ship)):
                return ship
        return None

    @property
    def question(self) -> str:
        if ship := self.shut_out:
            return (
                f"No place is left for your {ship.name} ({counted(ship.length, 'cell')}). "
                "Type undo to take a ship back, or r for a random fleet"
            )
        ship = self.ship
        example = cell_name(self.rules, (0, 0)) + (" across" if ship.length > 1 else "")
        return (
            f"Place your {ship.name} ({counted(ship.length, 'cell')}), "
            f"such as {example}, or r for a random fleet"
        )

    def obey(self, word: str) -> bool:
        """Carry out `r` or `undo`. False if `word` is neither."""
        match word.lower():
            case "r" | "random":
                self.placed = list(random_fleet(self.rules, self._rng))
            case "undo":
                del self.placed[-1:]
            case _:
                return False
        return True

    def add(self, placement: Placement) -> None:
        others = list(zip(self.rules.ships, masks_of(self.rules, self.placed), strict=False))
        check_placement(self.rules, self.ship, placement, others)
        self.placed.append(placement)

    def take(self, line: str) -> None:
        if not self.obey(line):
            self.add(typed_placement(self.rules, self.ship, line))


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
