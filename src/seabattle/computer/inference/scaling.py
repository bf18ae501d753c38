"""Iterative proportional fitting: a rough estimate, where enumeration would take too long.

Every option gets a weight, and the weights are scaled in turn until each kind has its number of
ships, each hit has one ship, no cell has more, and each clue and sweep has its count.
"""

import numpy as np

from seabattle.computer.inference.arrays import Floats
from seabattle.computer.inference.constraints import Constraints

_ROUNDS = 60
_WORK = 6_000_000  # rounds times the entries that each round reads
# Scaling alone takes hits in a line for separate ships too readily.
_PER_HIT_IN_LINE = 2.0
_TINY = 1e-12


def scaled_chances(constraints: Constraints) -> Floats:
    """By option, the chance that a ship lies there."""
    places, cells = constraints.places, constraints.places.cells
    starts = constraints.firsts[:-1]
    logs = _PER_HIT_IN_LINE * np.maximum(constraints.hits - 1.0, 0)
    water = 0.5 * constraints.untried
    heeded = constraints.untried.copy()
    heeded[constraints.loose] = True
    for _ in range(max(1, min(_ROUNDS, _WORK // (len(cells.point) + len(constraints.place))))):
        by_option = logs[constraints.place]
        weights = np.exp(by_option - np.maximum.reduceat(by_option, starts)[constraints.kind])
        chances = weights * (constraints.ships / np.add.reduceat(weights, starts))[constraints.kind]
        by_place = np.bincount(constraints.place, chances, places.count)

        filled = np.maximum(cells.spread(by_place) + water, _TINY)
        water = water / filled
        # A place answers to all its cells and clues at once, so it takes the mean of their steps.
        steps = cells.totals(-np.log(filled) * heeded) / places.length
        if len(constraints.clues):
            counted = by_place @ places.lines @ constraints.crosses
            errors = np.log((constraints.clues + _TINY) / (counted + _TINY))
            crossed = places.lines @ constraints.crosses.sum(axis=1)
            steps = (steps + places.lines @ (constraints.crosses @ errors) / crossed.clip(1)) * 0.7
        if len(constraints.counts):
            areas = constraints.areas
            errors = np.log(constraints.counts / (areas @ cells.spread(by_place) + _TINY))
            steps += cells.totals(errors @ areas / areas.sum(axis=0).clip(1)) / places.length
        logs = logs + steps
    capped: Floats = np.minimum(chances, 1.0)
    return capped
