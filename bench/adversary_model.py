"""The adversary's guess at what a fleet costs: a Bayesian linear regression on its features.

The features say how each ship lies to the rim, and how each pair of ships lie to each other. None
changes when the grid is turned or mirrored. They share nothing with the computer player's habits.
"""

from functools import lru_cache
from itertools import combinations

import numpy as np

from seabattle.computer.inference.geometry import arrays_of
from seabattle.core.dealing import random_fleet
from seabattle.core.fleet import fleet_of, masks_of

SCATTER = 7.5  # shots, between games against one fleet
SWEEPS = 5


class Features:
    """A fleet is an array with a place for each ship.

    Each kind of feature gives a code to every place, or pair of places. Its `spread` is how many
    shots a code is thought to matter before any game is played.
    """

    def __init__(self, rules):
        self.rules, self.places = rules, (places := arrays_of(rules))
        self.ranks = [places.rank_of[ship.kind] for ship in rules.ships]
        self.pairs = np.array(list(combinations(range(len(self.ranks)), 2))).T
        top, left, bottom, right = places.boxes
        above = np.minimum(top, rules.rows - 1 - bottom)
        beside = np.minimum(left, rules.columns - 1 - right)
        across = places.across & ((places.length > 1) | (above <= beside))
        side, end = np.where(across, above, beside), np.where(across, beside, above)
        rank, zone = places.rank, np.minimum(np.minimum(side, end), 2)
        self.spreads = []
        self.of_place = [
            self._codes(0.3, rank > 0, side.clip(0, 2), end.clip(0, 2)),
            self._codes(0.3, rank, zone),
            self._codes(0.4, rank == 0, side, end),
            self._codes(0.25, rank, side, end),
        ]

        def both(values):
            return np.minimum.outer(values, values), np.maximum.outer(values, values)

        # Cells of water between two ships, down and across; below 0 they share that many lines.
        gaps = [both(a)[1] - both(b)[0] - 1 for a, b in ((top, bottom), (left, right))]
        wide, narrow = np.maximum(*gaps), np.minimum(*gaps)
        self.clash = wide < places.gap
        near, parallel = wide.clip(0, 4), np.equal.outer(across, across)
        close, shortest = wide <= places.gap + 1, both(rank)[0] == 0
        contact = close * (1 + near), close * narrow.clip(-3, 1), close * parallel
        self.of_pair = [
            self._codes(0.3, near, shortest),
            self._codes(0.1, parallel, shortest),
            self._codes(1.0, *contact, close * shortest),
            self._codes(0.25, *contact, *(close * ranks for ranks in both(rank))),
            self._codes(0.25, *contact, *(close * zones for zones in both(zone))),
            self._codes(0.15, *both(3 * (rank > 0) + zone)),
        ]
        self.spreads = np.array(self.spreads)

    def _codes(self, spread, *parts):
        parts = [np.asarray(part, int) - np.min(part) for part in parts]
        joined = np.ravel_multi_index(parts, [part.max() + 1 for part in parts])
        values, codes = np.unique(joined, return_inverse=True)
        first = len(self.spreads)
        self.spreads += [spread] * len(values)
        return (first + codes.reshape(joined.shape)).astype(np.int16)

    def of(self, placed):
        placed = np.asarray(placed)
        one, other = placed[self.pairs]
        codes = [c[placed] for c in self.of_place] + [c[one, other] for c in self.of_pair]
        return np.bincount(np.concatenate(codes), minlength=len(self.spreads))

    def draw(self, effects, greed, rng, start=None, ships=None):
        """A fleet with a chance in proportion to exp(greed x cost), by Gibbs sampling.

        From a `start`, only the `ships` named are moved.
        """
        places, lots = self.places, np.random.default_rng(rng.getrandbits(64))
        if start is None:
            start = places.numbers(masks_of(self.rules, random_fleet(self.rules, rng)))
            ships = list(range(len(start))) * SWEEPS
        placed = np.array(start)
        for ship in ships:
            costs = self.costs_of_places(effects, placed, ship)
            best = np.argmax(greed * costs + lots.gumbel(size=len(costs)))
            placed[ship] = places.firsts[self.ranks[ship]] + best
        return tuple(placed.tolist())

    def costs_of_places(self, effects, placed, ship):
        """For each place of its form, what `ship` would add there; -inf where it can't be."""
        span, others = self.places.of_rank(self.ranks[ship]), np.delete(placed, ship)
        costs = sum(effects[codes[span]] for codes in self.of_place)
        costs += sum(effects[codes[others, span]].sum(axis=0) for codes in self.of_pair)
        return np.where(self.clash[others, span].any(axis=0), -np.inf, costs)

    def fleet(self, placed):
        return fleet_of(self.rules, [self.places.masks[place] for place in placed])


@lru_cache
def features_of(rules):
    return Features(rules)


class Model:
    def __init__(self, features):
        self.features = features
        # The last effect is that of any fleet at all.
        self._before = np.diag(np.append(features.spreads, 100.0) ** -2.0)
        self._precision = self._before.copy()
        self._evidence = np.zeros(len(self._precision))

    def add(self, fleets, shots):
        rows = self._rows(fleets) / SCATTER
        self._precision += rows.T @ rows
        self._evidence += rows.T @ shots / SCATTER

    def forget(self, share):
        self._precision += share * (self._before - self._precision)
        self._evidence *= 1 - share

    def effects(self):
        return np.linalg.solve(self._precision, self._evidence)

    def guesses(self, count, doubt, lots):
        """Effects that the games so far leave plausible (Thompson sampling)."""
        root = np.linalg.cholesky(self._precision)
        errors = np.linalg.solve(root.T, lots.normal(size=(len(root), count)))
        return self.effects() + doubt * errors.T

    def costs(self, fleets):
        return self._rows(fleets) @ self.effects()

    def _rows(self, fleets):
        return np.array([[*self.features.of(placed), 1] for placed in fleets], float)
