"""Where `admiral` hides its fleet.

Against a stranger the ships lean toward the rim, which a search reaches last, but too little for
a search of the rim to pay. Against a known opponent they move to where past searches came last.
"""

from random import Random

import numpy as np

from seabattle.computer.experience import Experience
from seabattle.computer.habits import RECENCY, evenly
from seabattle.computer.places import FAR, Floats, Places, places_of
from seabattle.core.dealing import random_fleet
from seabattle.core.fleet import Fleet
from seabattle.core.rules import Rules

# Powers of the weights that cover the grid evenly. The shortest ship decides the long games.
_OUTWARD = 1.3
_OUTWARD_SHORTEST = 2.2
# The logarithm of a place's weight grows by this much for each standard deviation of lateness.
_BOLDNESS = 4.5
_MOVES_PER_SHIP = 4
_MOST_MOVES = 100


def hide(rules: Rules, rng: Random, experience: Experience) -> Fleet:
    """Start from any fleet, and move one ship after another to a free place drawn by weight."""
    places = places_of(rules)
    weights = evenly(places) ** np.where(places.rank == 0, _OUTWARD_SHORTEST, _OUTWARD)
    weights *= np.exp(_BOLDNESS * _lateness(places, experience.searches))
    fleet = zip(rules.ships, random_fleet(rules, rng), strict=True)
    lain = np.array([places.number(ship.length, at) for ship, at in fleet])
    order = rng.sample(range(len(lain)), len(lain))
    for ship in (order * _MOVES_PER_SHIP)[:_MOST_MOVES]:
        options = np.arange(places.count)[places.of_length(rules.ships[ship].length)]
        clearance = places.distances(np.delete(lain, ship), options).min(axis=0, initial=FAR)
        free = options[clearance > places.gap]
        lain[ship] = rng.choices(free.tolist(), weights[free].tolist())[0]
    return tuple(places.placement(place) for place in lain.tolist())


def _lateness(places: Places, searches: tuple[tuple[int, ...], ...]) -> Floats:
    """How late each place was first shot at, in standard deviations among those of its length."""
    found, games = np.zeros(places.count), 0.0
    for search in searches:
        # A cell that was never tried would have come, on average, halfway through the rest.
        times = np.full(places.cells.size, (len(search) + places.cells.size) / 2)
        times[list(search)] = np.arange(len(search))
        first = np.minimum.reduceat(times[places.cells.point], places.cells.starts)
        found, games = RECENCY * found + first, RECENCY * games + 1

    found -= places.mean_for_length(found)
    deviation = np.sqrt(places.mean_for_length(found**2) + 1e-9)
    # One game's search is partly chance, so trust grows with the number of games.
    scaled: Floats = found / deviation * games / (games + 2)
    return scaled.clip(-2.5, 2.5)
