"""`admiral`'s score for a shot: a weighted sum of features, roughly in shots saved.

Every ship's cells must be hit in the end, so only misses cost.
"""

import numpy as np

from seabattle.computer.aiming.covering import lattices, soft_cover
from seabattle.computer.inference.arrays import CORNERS, Floats
from seabattle.computer.inference.posterior import Posterior
from seabattle.computer.weights import WEIGHTS

# A turn's first shot has at least this share of the best chance to hit a wounded ship. So it has
# of the best chance to find one, once a ship has so little room that this is a good chance.
_NEARLY_BEST = 0.5
_GOOD_CHANCE = 1 / 3
_TINY = 1e-12


class Scorer:
    """The hitting sets are found once a turn. The shots of a salvo are then scored one by one."""

    def __init__(self, posterior: Posterior) -> None:
        search, pursuit = WEIGHTS.search, WEIGHTS.pursuit
        self._places = places = posterior.constraints.places
        self._before_salvo, self._untried = posterior.by_place, posterior.constraints.untried
        self._wounded, self._chances = posterior.constraints.hits > 0, posterior.by_cell
        reach = places.cells.spread(posterior.by_place * self._wounded)
        self.hunting = reach[self._untried].max(initial=0) <= posterior.least_followed
        untouched = posterior.by_place * ~self._wounded
        ships = np.bincount(places.rank, untouched)
        self.unfound = float(ships.sum())  # how many ships are untouched, on average
        searching = min(1.0, self.unfound)
        by_cell = places.layers.spread(untouched).reshape(len(ships), -1)
        best = np.maximum(by_cell.max(axis=1), _TINY)
        # The shots that one ship of each form takes to find, at the best rate on offer.
        slowness = ships / best * (ships > 1e-7)
        self._finding = (slowness / max(ships.sum(), _TINY))[places.rank] * ~self._wounded

        # The slowest ship to find decides the length of the game.
        urgency = slowness**search.urgency
        urgent = untouched * urgency[places.rank] / max(ships @ (urgency / slowness.clip(1)), _TINY)
        weights = ships * urgency / max(ships @ urgency, _TINY) * places.straight
        weights *= np.where(np.array(places.lengths) > 2, 1.0, search.chessboard)
        in_lattice = weights @ lattices(places, by_cell / best[:, None])
        in_cover, urgent_here = soft_cover(places, urgent), places.cells.spread(urgent)
        across = places.cells.spread(urgent * places.across)
        finds = posterior.by_cell if self.hunting else by_cell.sum(axis=0)
        self._search_bonus = (
            search.sureness * finds**2
            + search.in_lattice * in_lattice
            + search.in_cover * in_cover
            + search.either_way * np.minimum(across, urgent_here - across)
        )
        if not self.hunting:
            live = posterior.by_cell > 0
            self._miss_bonus = pursuit.miss_in_lattice * in_lattice + searching * (
                pursuit.miss_urgent * urgent_here
                + pursuit.miss_in_cover * in_cover
                + pursuit.miss_open_side * places.beside(live)
                + pursuit.miss_open_corner * places.beside(live, CORNERS)
            )

    def of_cells(self, by_place: Floats) -> Floats:
        scores = self.as_search(by_place) if self.hunting else self.as_pursuit(by_place)
        chances = self._chances if self.hunting else self._wounding(by_place)
        if by_place is self._before_salvo and (not self.hunting or chances.max() >= _GOOD_CHANCE):
            scores[chances < _NEARLY_BEST * chances.max()] -= 1
        return scores

    def as_search(self, by_place: Floats) -> Floats:
        """What each cell does for finding the ships that have not been hit."""
        finding = self._places.cells.spread(by_place * self._finding)
        scores: Floats = WEIGHTS.search.finding * finding + self._search_bonus
        return scores

    def as_pursuit(self, by_place: Floats) -> Floats:
        """What it does for sinking a wounded ship, and for the search if it misses."""
        pursuit, chances = WEIGHTS.pursuit, self._wounding(by_place)
        finding = self._places.cells.spread(by_place * self._finding)
        scores: Floats = pursuit.wounding * chances + pursuit.root_wounding * np.sqrt(chances)
        scores += (1 - chances) * (pursuit.miss_finding * finding + self._miss_bonus)
        return scores

    def _wounding(self, by_place: Floats) -> Floats:
        chances: Floats = self._places.cells.spread(by_place * self._wounded) * self._untried
        return chances
