"""Where can the ships be? Each cell's chance, with all legal fleets equally likely."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from seabattle.core.fleet import ship_masks
from seabattle.core.grid import bit, cells_in
from seabattle.core.rules import Rules
from seabattle.core.view import Shot


@dataclass(frozen=True)
class Chart:
    chances: NDArray[np.float64]  # by row and column, that a shot would hit: 0 once tried
    exact: bool


def chart(rules: Rules, shots: Sequence[Shot]) -> Chart:
    """What one side's `shots`, in order and with their answers, say of the other's fleet."""
    tried = sum({bit(shot.cell) for shot in shots})
    hits = sum(bit(shot.cell) for shot in shots if shot.result in ("hit", "sunk"))
    afloat = Counter(ship.length for ship in rules.ships)
    afloat.subtract(shot.length for shot in shots if shot.result == "sunk" and shot.length)
    chances = np.zeros((rules.rows, rules.columns))
    for length, count in (+afloat).items():
        places = ship_masks(rules.rows, rules.columns, length)
        weights = {
            place: 20.0 ** (place & hits).bit_count()
            for place in places
            if not place & tried & ~hits and place & ~tried
        }
        total = sum(weights.values())
        for place, weight in weights.items():
            for cell in cells_in(place & ~tried):
                chances[cell] += count * weight / total
    return Chart(np.minimum(chances, 1.0), exact=False)
