"""`admiral`'s score for a shot: a weighted sum of features, roughly in shots saved.

Every ship's cells must be hit in the end, so only misses cost. The weights are a regression of the
misses that followed a shot on its features.
"""

import numpy as np

from seabattle.computer.aiming.covering import lattices, soft_cover
from seabattle.computer.inference.arrays import CORNERS, Floats
from seabattle.computer.inference.posterior import Posterior

# While no ship is wounded.
_FINDING = 0.21  # each untouched ship's chance to be here, over its best chance anywhere
_EITHER_WAY = -0.07  # a hit here would leave open which way the ship lies
_IN_COVER = 0.11
_IN_LATTICE = 0.10
# With a ship wounded: the chance to hit it, and what a miss would do for the search.
_WOUNDING = 0.62
_ROOT_WOUNDING = 0.72
_MISS_FINDING = 0.56
_MISS_IN_LATTICE = 0.13
_MISS_OPEN_SIDE = 0.075
_MISS_OPEN_CORNER = -0.035
# A turn's first shot has at least this share of the best chance to hit a wounded ship.
_NEARLY_BEST = 0.5
# `soft_cover` already favours the two colours of a chessboard.
_CHESSBOARD = 0.3
_TINY = 1e-12


class Scorer:
    """The hitting sets are found once a turn. The shots of a salvo are then scored one by one."""

    def __init__(self, posterior: Posterior) -> None:
        self._places = places = posterior.constraints.places
        self._before_salvo, self._untried = posterior.by_place, posterior.constraints.untried
        self._wounded = posterior.constraints.hits > 0
        reach = places.cells.spread(posterior.by_place * self._wounded)
        self._hunting = reach[self._untried].max(initial=0) <= posterior.least_followed
        untouched = posterior.by_place * ~self._wounded
        ships = np.bincount(places.rank, untouched)
        searching = min(1.0, ships.sum())
        by_cell = places.layers.spread(untouched).reshape(len(ships), -1)
        best = np.maximum(by_cell.max(axis=1), _TINY)
        # The shots that one ship of each form takes to find, at the best rate on offer.
        slowness = ships / best * (ships > 1e-7)
        self._finding = (slowness / max(ships.sum(), _TINY))[places.rank] * ~self._wounded

        # The slowest ship to find decides the length of the game.
        urgency = slowness**2 / max(ships @ slowness**2, _TINY)
        lengths = np.array(places.lengths)
        weights = ships * urgency * np.where(lengths > 2, 1.0, _CHESSBOARD) * places.straight
        in_lattice = weights @ lattices(places, by_cell / best[:, None])
        if self._hunting:
            urgent = untouched * urgency[places.rank]
            urgent *= ships @ slowness**2 / max(ships @ slowness, _TINY)
            across = places.cells.spread(urgent * places.across)
            either_way = np.minimum(across, places.cells.spread(urgent) - across)
            self._bonus = (
                _IN_LATTICE * in_lattice
                + _IN_COVER * soft_cover(places, urgent)
                + _EITHER_WAY * either_way
            )
        else:
            live = posterior.by_cell > 0
            room = _MISS_OPEN_SIDE * places.beside(live)
            room += _MISS_OPEN_CORNER * places.beside(live, CORNERS)
            self._bonus = _MISS_IN_LATTICE * in_lattice + searching * room

    def of_cells(self, by_place: Floats) -> Floats:
        cells = self._places.cells
        finding = cells.spread(by_place * self._finding)
        if self._hunting:
            hunt: Floats = _FINDING * finding + self._bonus
            return hunt
        wounding = cells.spread(by_place * self._wounded) * self._untried
        scorer: Floats = _WOUNDING * wounding + _ROOT_WOUNDING * np.sqrt(wounding)
        scorer += (1 - wounding) * (_MISS_FINDING * finding + self._bonus)
        if by_place is self._before_salvo:
            scorer[wounding < _NEARLY_BEST * wounding.max()] -= 1
        return scorer
