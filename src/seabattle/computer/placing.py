"""Where `admiral` hides its fleet and its mines.

Against a stranger the ships lean toward the rim, which a search reaches last, but too little for
a search of the rim to pay. Against a known opponent they move to where past searches came last.
"""

from random import Random

import numpy as np

from seabattle.computer.inference.arrays import FAR, Floats, PlaceArrays
from seabattle.computer.inference.geometry import arrays_of
from seabattle.computer.opponent.experience import Experience
from seabattle.computer.opponent.hiding import evenly
from seabattle.core.dealing import random_fleet
from seabattle.core.fleet import Fleet, Mines, fleet_of, masks_of
from seabattle.core.grid import water
from seabattle.core.rules import Rules

# Powers of the weights that cover the grid evenly. The shortest ship decides the long games.
_OUTWARD = 1.3
_OUTWARD_SHORTEST = 2.2
# The logarithm of a place's weight grows by this much for each standard deviation of lateness.
_PER_DEVIATION = 4.5
_RECENCY = 0.9  # each older search counts for this share of the one after it
_MOVES_PER_SHIP = 4
_MOST_MOVES = 100
_INWARD = 5.0  # a cell's weight for a mine is its number of places to this power


def place_fleet(rules: Rules, rng: Random, experience: Experience) -> Fleet:
    """Start from any fleet, and move one ship after another to a free place drawn by weight."""
    places = arrays_of(rules)
    weights = evenly(places) ** np.where(places.rank == 0, _OUTWARD_SHORTEST, _OUTWARD)
    weights *= np.exp(_PER_DEVIATION * _lateness(places, experience.searches))
    placed = places.numbers(masks_of(rules, random_fleet(rules, rng)))
    order = rng.sample(range(len(placed)), len(placed))
    for ship in (order * _MOVES_PER_SHIP)[:_MOST_MOVES]:
        options = np.arange(places.count)[places.of_rank(places.rank_of[rules.ships[ship].kind])]
        clearance = places.distances(np.delete(placed, ship), options).min(axis=0, initial=FAR)
        free = options[clearance > places.gap]
        placed[ship] = rng.choices(free.tolist(), weights[free].tolist())[0]
    return fleet_of(rules, [places.masks[place] for place in placed.tolist()])


def place_mines(rules: Rules, fleet: Fleet, rng: Random) -> Mines:
    """Where ships are likeliest: a search comes there early, and the backfire may well hit."""
    if not rules.mines:
        return ()
    places = arrays_of(rules)
    free = np.flatnonzero(places.by_cell(water(rules) & ~sum(masks_of(rules, fleet))))
    scores = _INWARD * np.log1p(places.cells.spread(np.ones(places.count))[free])
    scores += np.random.default_rng(rng.getrandbits(64)).gumbel(size=len(free))
    chosen = sorted(free[np.argsort(-scores)[: rules.mines]].tolist())
    return tuple(divmod(cell, rules.columns) for cell in chosen)


def _lateness(places: PlaceArrays, searches: tuple[tuple[int, ...], ...]) -> Floats:
    """How late each place was first shot at, in standard deviations among those of its form."""
    found, games = np.zeros(places.count), 0.0
    for search in searches:
        # A cell that was never tried would have come, on average, halfway through the rest.
        times = np.full(places.cells.size, (len(search) + places.cells.size) / 2)
        times[list(search)] = np.arange(len(search))
        first = np.minimum.reduceat(times[places.cells.point], places.cells.starts)
        found, games = _RECENCY * found + first, _RECENCY * games + 1

    found -= places.mean_for_form(found)
    deviation = np.sqrt(places.mean_for_form(found**2) + 1e-9)
    # One game's search is partly chance, so trust grows with the number of games.
    scaled: Floats = found / deviation * games / (games + 2)
    return scaled.clip(-2.5, 2.5)
