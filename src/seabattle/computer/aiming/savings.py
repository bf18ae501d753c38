"""How many later shots a weapon would save, wherever it is aimed.

Every hit saves a shot. Misses are saved by the search that the weapon does for the ships still
sought, and by the cells that it settles round those that are located: hit, or seen by the radar.
"""

from functools import lru_cache

import numpy as np

from seabattle.computer.inference.arrays import Bools, Floats
from seabattle.computer.inference.geometry import arrays_of
from seabattle.computer.inference.partial_fleets import sample
from seabattle.computer.inference.posterior import Posterior
from seabattle.core.grid import cells
from seabattle.core.knowledge import Knowledge
from seabattle.core.rules import Rules, Weapon
from seabattle.core.weapons import reach

_MOST_PLACES = 2_000  # of more, a sample is taken
# An empty cell by a located ship would be tried about this much more often than it has the ship.
_TRIED_ANYWAY = 1.5
# Finding a ship that the radar has seen takes this share of the misses of a blind search there.
_LOCATING = 0.6
_TINY = 1e-12


class Savings:
    def __init__(self, known: Knowledge, posterior: Posterior) -> None:
        constraints, places = posterior.constraints, posterior.constraints.places
        self._known, self._chances = known, posterior.by_cell
        # Where a hit earns another shot, only misses take time.
        self._per_hit = float(known.rules.shots != "until-miss")
        sought = posterior.by_place * ~constraints.located
        located = (self._chances - places.cells.spread(sought)).clip(0, 1)
        self._settled = (1 - self._chances) * np.minimum(1, _TRIED_ANYWAY * located)
        self._settled *= constraints.untried

        # By place, the misses saved by a shot at it. The slowest ship to find counts most.
        ships = np.bincount(places.rank, sought)
        best = places.layers.spread(sought).reshape(len(ships), -1).max(axis=1)
        search = sought * ((ships / np.maximum(best, _TINY)) ** 2)[places.rank]
        by_cell = places.cells.spread(search)
        misses = 1 - self._per_hit * self._chances[by_cell.argmax()]
        search *= min(1.0, ships.sum()) * misses / max(by_cell.max(), _TINY)
        self.search_left = float(search.sum())  # the misses in a search of every place
        self._outright = self._per_hit * self._chances + self._settled  # by cell
        self.whole_game = self.search_left / 2 + float(self._outright.sum())

        live, included = np.flatnonzero(posterior.by_place), np.ones(1)
        if len(live) > _MOST_PLACES:
            live, included = sample(posterior.by_place, _MOST_PLACES)
        self._by_place, self._sought, self._search = (
            each[live] / included for each in (posterior.by_place, sought, search)
        )
        self._covers = places.covers(live, np.arange(places.cells.size)) & constraints.untried

    def of(self, weapon: Weapon) -> Floats:
        """By row and column of the aim. It is 0 at an island."""
        rules = self._known.rules
        reaches = _reaches(rules, weapon)
        saved = self._torpedo(reaches) if weapon == "torpedo" else self._square(weapon, reaches)
        by_aim: Floats = saved.clip(0).reshape(rules.rows, -1) * np.ones(rules.columns)
        for island in rules.islands:
            by_aim[island] = 0
        return by_aim

    def _square(self, weapon: Weapon, reaches: Bools) -> Floats:
        within = self._covers.astype(np.float32) @ reaches.T.astype(np.float32)  # by place and aim
        searched = self._searched(self._search @ (within > 0))
        if weapon == "bomb":
            bombed: Floats = searched + reaches @ self._outright
            return bombed
        blind = (np.count_nonzero(reaches & (self._chances > 0), axis=1) - within) / (within + 1)
        swept: Floats = searched - _LOCATING * self._sought @ (blind * (within > 0))
        return swept

    def _torpedo(self, reaches: Bools) -> Floats:
        """By row. It gets to a cell if no ship's first cell in that row, and no mine, is before."""
        rules = self._known.rules
        path = reaches.any(axis=0) & arrays_of(rules).by_cell(self._known.untried)
        met = (self._covers & path).reshape(-1, rules.rows, rules.columns)
        first = met & (met.cumsum(axis=2, dtype=np.int8) == 1)
        ship, search = np.tensordot([self._by_place, self._search], first, 1)
        ship = ship.clip(0, 1)
        passes = (1 - ship) * (1 - mine_chance(self._known) * path.reshape(ship.shape))
        arrives = np.hstack([np.ones((rules.rows, 1)), passes[:, :-1].cumprod(axis=1)])
        others = self._per_hit * ship + (self._settled * path).reshape(ship.shape)
        saved: Floats = self._searched((arrives * search).sum(axis=1))
        saved += (arrives * others).sum(axis=1)
        return saved

    def _searched(self, misses: Floats) -> Floats:
        """On average a search ends halfway, so doing all of it saves only half."""
        return misses * (1 - misses / max(2 * self.search_left, _TINY))


def mine_chance(known: Knowledge) -> float:
    """That an untried cell with no ship has a mine. Every fleet leaves as many such cells."""
    unhit = sum(ship.length for ship in known.rules.ships) - known.struck.bit_count()
    hidden = known.rules.mines - known.mines.bit_count()
    return min(1.0, hidden / max(1, known.untried.bit_count() - unhit))


@lru_cache(maxsize=12)
def _reaches(rules: Rules, weapon: Weapon) -> Bools:
    """By aim and cell."""
    return arrays_of(rules).by_cells([reach(rules, weapon, aim) for aim in cells(rules)])
