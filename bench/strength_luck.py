"""Takes the luck out of a mean number of shots, for fleets that are placed uniformly.

At each shot, what happened minus its chance averages zero, whoever shoots. So any multiple of
those surprises can be taken from a game's length without moving the mean, to within the error of
the chances. The multiples that leave the least scatter are found by least squares.
"""

import numpy as np

from seabattle.computer.inference.constraints import constraints_of
from seabattle.computer.inference.posterior import posterior_of
from seabattle.computer.inference.prior import uniform
from seabattle.core.knowledge import knowledge_of

EFFORT = 400_000


def surprises(rules, fleet, shots):
    """Sums of a game's surprises, each weighted by something that was known before its shot."""
    ships = [set(at.cells(ship.length)) for ship, at in zip(rules.ships, fleet, strict=True)]
    sums, tried = np.zeros(9), set()
    for taken, shot in enumerate(shots):
        constraints = constraints_of(knowledge_of(rules, shots[:taken]))
        places, cell = constraints.places, shot.cell[0] * rules.columns + shot.cell[1]
        odds = posterior_of(constraints, uniform(rules, places), EFFORT, 0)
        untouched = odds.by_place * (constraints.hits == 0)
        by_cell = places.layers.spread(untouched).reshape(len(places.lengths), -1)
        counts = np.bincount(places.rank, untouched)
        slowness = counts / by_cell.max(axis=1).clip(1e-9)

        ship = next((ship for ship in ships if shot.cell in ship), set())
        found = (np.array(places.lengths) == (0 if ship & tried else len(ship))) - by_cell[:, cell]
        chance = odds.by_cell[cell] - by_cell[:, cell].sum()
        wounded = bool(ship & tried) - chance
        shares = [slowness**power / max(counts @ slowness**power, 1e-9) for power in (0, 1, 3)]
        weights = [1, places.lengths, slowness, np.sqrt(counts @ slowness**2)]
        weights += [slowness * share for share in shares]
        sums += [*((found * weight).sum() for weight in weights), wounded, wounded * chance]
        tried.add(shot.cell)
    return sums.tolist()


def without_luck(shots, sums):
    """The mean of `shots` less their luck, and its standard error."""
    shots, sums = np.array(shots, float), np.array(sums)
    multiples = np.linalg.lstsq(sums - sums.mean(axis=0), shots - shots.mean(), rcond=None)[0]
    rest = shots - sums @ multiples
    return rest.mean(), rest.std(ddof=len(multiples) + 1) / np.sqrt(len(rest))
