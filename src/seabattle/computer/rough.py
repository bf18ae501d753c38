"""A rough estimate, for positions with too many ways to explain their hits or clues.

Every option gets a weight, and the weights are scaled in turn until each kind has its number of
ships, each hit has one ship, no cell has more, and each clue has its count.
"""

import numpy as np

from seabattle.computer.evidence import Evidence
from seabattle.computer.places import Floats

_ROUNDS = 60
_WORK = 6_000_000  # rounds times the entries that each round reads
# Scaling alone takes hits in a line for separate ships too readily.
_PER_HIT_IN_LINE = 2.0
_TINY = 1e-12


def rough_chances(evidence: Evidence) -> Floats:
    """By option, the chance that a ship lies there."""
    places, cells = evidence.places, evidence.places.cells
    starts = evidence.firsts[:-1]
    logs = _PER_HIT_IN_LINE * np.maximum(evidence.hits - 1.0, 0)
    water = 0.5 * evidence.untried
    heeded = evidence.untried.copy()
    heeded[evidence.loose] = True
    for _ in range(min(_ROUNDS, _WORK // (len(cells.point) + len(evidence.place)))):
        by_option = logs[evidence.place]
        weights = np.exp(by_option - np.maximum.reduceat(by_option, starts)[evidence.kind])
        chances = weights * (evidence.ships / np.add.reduceat(weights, starts))[evidence.kind]
        by_place = np.bincount(evidence.place, chances, places.count)

        filled = np.maximum(cells.spread(by_place) + water, _TINY)
        water = water / filled
        # A place answers to all its cells and clues at once, so it takes the mean of their steps.
        steps = cells.totals(-np.log(filled) * heeded) / places.length
        if len(evidence.clues):
            counted = by_place @ places.lines @ evidence.crosses
            errors = np.log((evidence.clues + _TINY) / (counted + _TINY))
            crossed = places.lines @ evidence.crosses.sum(axis=1)
            steps = (steps + places.lines @ (evidence.crosses @ errors) / crossed.clip(1)) * 0.7
        logs = logs + steps
    capped: Floats = np.minimum(chances, 1.0)
    return capped
