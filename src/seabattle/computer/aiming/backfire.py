"""What a shot risks: on a mine, the same cell of the shooter's own sea is shot."""

from typing import NamedTuple

import numpy as np

from seabattle.computer.aiming.savings import mine_chance
from seabattle.computer.inference.arrays import Floats
from seabattle.computer.inference.posterior import Posterior
from seabattle.core.fleet import Fleet, masks_of
from seabattle.core.knowledge import Knowledge

# The shots that a backfire saves the opponent, beyond what one on water does.
_FINDS_A_SHIP = 2.5
_HITS_AGAIN = 0.5
_WINS = 15.0


class OwnSea(NamedTuple):
    fleet: Fleet | None
    tried: int  # by the opponent


def backfire_risks(own: OwnSea, known: Knowledge, posterior: Posterior) -> Floats:
    """By cell, in shots."""
    places = posterior.constraints.places
    if not known.rules.mines or own.fleet is None:
        return np.zeros(places.cells.size)
    ships, tried = masks_of(known.rules, own.fleet), own.tried
    unhit = sum(ships) & ~tried
    costs = places.by_cell(unhit) * (_WINS if unhit.bit_count() == 1 else _HITS_AGAIN)
    hidden = places.by_cell(sum(ship for ship in ships if not ship & tried))
    costs = np.maximum(costs, hidden * _FINDS_A_SHIP)
    risks: Floats = costs * (1 - posterior.by_cell) * mine_chance(known)
    return risks
