"""The usual public methods, to measure `admiral` against."""

from collections import Counter

import numpy as np

from seabattle.computer.chances import hit_chances
from seabattle.computer.inference.geometry import arrays_of
from seabattle.core.commands import Fire
from seabattle.core.fleet import claimed
from seabattle.core.grid import cells_in, on_grid
from seabattle.core.knowledge import knowledge_of
from seabattle.core.places import Placement

PER_HIT = 50.0


def density(view, rng):
    """Count the places of each ship afloat through each cell. Those through hits count far more."""
    rules, shots = view.rules, view.shots_by(view.you)
    places = arrays_of(rules)
    closed, hits = np.zeros((2, rules.rows, rules.columns))
    afloat = Counter(ship.length for ship in rules.ships)
    for shot in shots:
        (hits if shot.result == "hit" else closed)[shot.cell] = 1
        if shot.result == "sunk":
            afloat[shot.length] -= 1
        for wreck in shot.wrecks:
            for cell in cells_in(
                claimed(rules, Placement(wreck.cell, wreck.down).mask(wreck.length))
            ):
                if on_grid(rules, cell):
                    closed[cell] = 1
    ships = np.array([afloat[length] for length in places.lengths])[places.rank]
    fits = places.cells.totals(closed.ravel()) == 0
    counts = places.cells.spread(ships * fits * PER_HIT ** places.cells.totals(hits.ravel()))
    return fire_at_best(view, counts.reshape(closed.shape), rng)


def greedy(view, rng):
    """The cell with the highest true chance. It stands in for `density` where there are clues."""
    return fire_at_best(
        view, hit_chances(knowledge_of(view.rules, view.shots_by(view.you))).chances.round(5), rng
    )


def fire_at_best(view, scores, rng):
    for shot in view.shots_by(view.you):
        scores[shot.cell] = -1
    lots = np.random.default_rng(rng.getrandbits(64)).random(scores.size)
    best = np.lexsort((lots, -scores.ravel()))[: view.turn.shots].tolist()
    return Fire(view.turn.number, tuple(divmod(cell, view.rules.columns) for cell in best))
