"""What a player enters piece by piece: a fleet ship by ship, and a salvo cell by cell."""

import re
import unicodedata
from random import Random

from seabattle.core.dealing import random_fleet
from seabattle.core.errors import Refusal
from seabattle.core.fleet import check_placement, masks_of
from seabattle.core.grid import Cell, cell_name, parse_cell
from seabattle.core.places import Placement
from seabattle.core.rules import Rules, Ship
from seabattle.core.sea import check_targets
from seabattle.core.text import counted
from seabattle.files.fleet_file import parse_placement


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
    def question(self) -> str:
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
    """`A1 across`, with or without the ship's name before it, as a fleet file has it."""
    return parse_placement(rules, re.sub(rf"(?i)^{re.escape(ship.name)}\W", "", line), ship.length)


def typed_cells(rules: Rules, line: str) -> list[Cell]:
    """One cell or several, as in `B7` or `a1, 4 d`. Refused as `parse_cell` refuses."""
    parts = re.findall(r"[0-9]+|[^0-9\s,;]+", unicodedata.normalize("NFKC", line))
    pairs = [parts[i : i + 2] for i in range(0, len(parts), 2)]
    if len(pairs) < 2 or not all(re.fullmatch(r"\D\d+|\d+\D", "".join(pair)) for pair in pairs):
        return [parse_cell(rules, line.strip(",; "))]
    return [parse_cell(rules, " ".join(pair)) for pair in pairs]


def with_targets(
    rules: Rules, called: list[Cell], more: list[Cell], due: int, tried: int
) -> list[Cell]:
    """The cells `called` this turn and `more`, if the referee would allow them all."""
    cells = [*called, *more]
    if len(cells) > due:
        raise Refusal("wrong_count", due=due, count=len(cells))
    check_targets(rules, cells, tried)
    return cells
