"""The usual public methods, to measure `admiral` against."""

from collections import Counter

import numpy as np

from seabattle.computer.chances import hit_chances
from seabattle.computer.inference.geometry import arrays_of
from seabattle.core.commands import Fire
from seabattle.core.fleet import claimed
from seabattle.core.grid import bit, cells_in, on_grid, water
from seabattle.core.knowledge import knowledge_of
from seabattle.core.places import Placement
from seabattle.core.weapons import reach

PER_HIT = 50.0
PER_COUNTED = 3.0
WEAPON_ORDER = ("radar", "bomb", "torpedo")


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


def informed_density(view, rng):
    """`density` for rules of format 2. It fires each weapon at once, at the densest spot.

    It knows the shapes, islands and wrecks, that ships keep apart, and what the radar has counted.
    """
    rules, known = view.rules, knowledge_of(view.rules, view.moves_by(view.you))
    places = arrays_of(rules)

    def covered(mask):
        return places.cells.totals(places.by_cell(mask))

    sinkings = sum(bit(sunk.cell) for sunk in known.unplaced)
    weights = (covered(known.tried & ~known.loose | sinkings) == 0) * (covered(known.untried) > 0)
    if rules.touching is not True:
        weights &= ~places.touches(places.by_cell(known.struck))
    ships = np.zeros(len(places.lengths))
    for kind, count in known.afloat.items():
        ships[places.rank_of[kind]] += count
    # A ship with more ways to lie is no likelier for that.
    weights = weights * (ships / np.bincount(places.rank, weights).clip(1))[places.rank]
    weights *= PER_HIT ** covered(known.loose)
    swept = 0
    for sweep in known.sweeps:
        area, unhit = (
            sweep.area & known.untried,
            sweep.count - (sweep.area & known.struck).bit_count(),
        )
        weights *= (covered(area) <= unhit) * PER_COUNTED ** covered(area)
        swept |= sweep.area
    counts = places.cells.spread(weights) * places.by_cell(known.untried)
    for weapon in WEAPON_ORDER:
        if view.turn.weapons.get(weapon):
            aims = list(cells_in(water(rules)))
            ignored = swept if weapon == "radar" else 0
            sums = places.by_cells([reach(rules, weapon, aim) & ~ignored for aim in aims]) @ counts
            best = rng.choice(np.flatnonzero(sums >= sums.max() * 0.9999))
            return Fire(view.turn.number, (aims[best],), weapon)
    return fire_at_best(view, counts.reshape(rules.rows, rules.columns), rng)


def rival_for(rules):
    return greedy if rules.clues else informed_density if rules.format > 1 else density


def greedy(view, rng):
    """The cell with the highest true chance. It stands in for `density` where there are clues."""
    return fire_at_best(
        view, hit_chances(knowledge_of(view.rules, view.moves_by(view.you))).chances.round(5), rng
    )


def fire_at_best(view, scores, rng):
    for cell in [*view.rules.islands, *(shot.cell for shot in view.shots_by(view.you))]:
        scores[cell] = -1
    lots = np.random.default_rng(rng.getrandbits(64)).random(scores.size)
    best = np.lexsort((lots, -scores.ravel()))[: view.turn.shots].tolist()
    return Fire(view.turn.number, tuple(divmod(cell, view.rules.columns) for cell in best))
