"""Enumerates, breadth first, the ways to place some ships that agree with every answer.

Each step adds one ship to every partial fleet. Past a limit, a weighted sample is kept in their
place (sequential importance sampling).
"""

from dataclasses import dataclass, fields, replace
from math import comb, prod

import numpy as np

from seabattle.computer.inference.arrays import FAR, Bools, Floats, Ints
from seabattle.computer.inference.constraints import Constraints
from seabattle.computer.inference.geometry import Shapes

NO_OPTION = -1
_LEAST_KEPT = 100
_MOST_KEPT = 100_000
_MOST_HITS = 80
_MOST_SHIPS_LISTED = 32
_MOST_OPTIONS = 20_000
# All steps together may make this many times the partial fleets allowed to one.
_STEPS = 6
# A sample favours those that cover more hits, since those need fewer coincidences.
_PER_HIT = 8.0
_PER_UNSWEPT = 0.6  # for each sweep, and each of its cells, that is still to be explained


@dataclass(frozen=True)
class PartialFleets:
    """Each array has a row for each partial fleet."""

    placed: Ints  # options, padded with NO_OPTION
    left: Ints  # by kind: the ships still to place
    clearance: Ints  # by option: its distance from the nearest placed ship, or 0 if ruled out
    spacing: Ints  # the least distance between two placed ships
    uncovered: Bools  # by loose hit
    unmet: Floats  # by clue: the ships that it counts and that are still to place
    unswept: Ints  # by sweep: the cells that it counts and that no placed ship covers
    weight: Floats  # its importance weight: 1, unless others were dropped

    def __len__(self) -> int:
        return len(self.left)

    def only(self, rows: Bools) -> "PartialFleets":
        return PartialFleets(*(getattr(self, field.name)[rows] for field in fields(self)))


class Enumerator:
    """`budget` is the most partial fleets times options that one step may hold."""

    def __init__(self, constraints: Constraints, budget: int) -> None:
        self.constraints = constraints
        self.sampled = False
        options = len(constraints.place)
        width = options + 2 * (
            len(constraints.loose) + len(constraints.clues) + len(constraints.ships)
        )
        if isinstance(constraints.places, Shapes):  # each pair of its many forms takes room too
            width = max(width, len(constraints.places.lengths) ** 2)
        self._limit = min(max(_LEAST_KEPT, budget // width), _MOST_KEPT)
        self._allowance = _STEPS * self._limit if options <= _MOST_OPTIONS else 0

    def cover_hits(self) -> PartialFleets | None:
        """Every way to account for the hits and the radar's counts. None if beyond the budget."""
        constraints, places = self.constraints, self.constraints.places
        if not self._allowance or len(constraints.loose) > _MOST_HITS:
            return None
        self._covers = places.covers(constraints.place, constraints.loose)
        self._crosses = places.in_line(constraints.place, constraints.crosses)
        meets = np.vstack([self._covers.T, constraints.swept > 0])
        partials = self._empty()
        done: list[PartialFleets] = []
        while len(partials) and self._allowance > 0:
            unfinished = partials.uncovered.sum(axis=1) + partials.unswept.sum(axis=1) > 0
            if not unfinished.any():
                return _joined([*done, partials])
            if not unfinished.all():
                done.append(partials.only(~unfinished))
                partials = partials.only(unfinished)
            needs = np.hstack([partials.uncovered, partials.unswept > 0])
            choices = meets[needs.argmax(axis=1)]
            choices &= partials.clearance > places.gap
            choices &= (partials.left > 0).take(constraints.kind, axis=1)
            partials = self._grown(partials, choices, in_order=False)
        return _joined(done) if done and not len(partials) else None

    def complete(
        self, partials: PartialFleets, spare: int, budget: int | None
    ) -> PartialFleets | None:
        """Place all ships but `spare` in every way. None if that needs more than `budget`.

        With no budget, a sample is kept instead.
        """
        constraints = self.constraints
        if partials.left[0].sum() > _MOST_SHIPS_LISTED:
            return None
        if budget is not None and self._fewest_fleets(partials) > budget:
            return None
        done: list[PartialFleets] = []
        # Ships are placed from the last option to the first, so that each fleet is found once.
        below = np.arange(len(constraints.place)) - constraints.firsts[constraints.kind]
        while len(partials) and self._allowance > 0:
            unfinished = partials.left.sum(axis=1) > spare
            if not unfinished.any():
                return _joined([*done, partials])
            if not unfinished.all():
                done.append(partials.only(~unfinished))
                partials = partials.only(unfinished)
            kind = len(constraints.ships) - 1 - (partials.left[:, ::-1] > 0).argmax(axis=1)
            twins = partials.left[np.arange(len(partials)), kind] - 1
            choices = (constraints.kind == kind[:, None]) & (below >= twins[:, None])
            choices &= partials.clearance > constraints.places.gap
            count = int(np.count_nonzero(choices))
            if budget is not None and (count * choices.shape[1] > budget or count > self._limit):
                return None
            if count > 4 * self._limit:  # thinning blindly first takes less time and memory
                one_in = min(255, count // (2 * self._limit))
                lots = np.random.default_rng(count).integers(one_in, size=choices.shape, dtype="u1")
                choices &= lots == 0
                partials = replace(partials, weight=partials.weight * one_in)
                self.sampled = True
            partials = self._grown(partials, choices, in_order=True)
        return _joined(done) if done and not len(partials) else None

    def _fewest_fleets(self, partials: PartialFleets) -> int:
        """A low guess, to save starting on a listing that cannot be finished."""
        options = np.diff(self.constraints.firsts).tolist()
        kinds = zip(options, partials.left[0].tolist(), strict=True)
        return prod(comb(max(ships, count // 2), ships) for count, ships in kinds)

    def _empty(self) -> PartialFleets:
        constraints, places, wrecks = (
            self.constraints,
            self.constraints.places,
            self.constraints.wrecks,
        )
        empty = PartialFleets(
            placed=np.zeros((1, 0), np.intp),
            left=constraints.ships[None].astype(np.int16),
            clearance=places.distances(wrecks, constraints.place).min(axis=0, initial=FAR)[None],
            spacing=np.array([places.spacing(wrecks)]),
            uncovered=np.ones((1, len(constraints.loose)), bool),
            unmet=constraints.clues[None],
            unswept=constraints.counts[None],
            weight=np.ones(1),
        )
        return self._obeying_counts(empty)

    def _grown(self, partials: PartialFleets, choices: Bools, in_order: bool) -> PartialFleets:
        """A partial fleet for each of the `choices` of a next ship."""
        constraints = self.constraints
        parent, option = np.divmod(np.flatnonzero(choices), choices.shape[1])
        weight = partials.weight[parent]
        if len(parent) > self._limit:
            explained = len(constraints.loose) - partials.uncovered.sum(axis=1)
            hits = explained[parent] + constraints.hits[constraints.place[option]]
            odds = weight * _PER_HIT ** (hits - hits.max())
            if len(constraints.counts):
                unswept = partials.unswept[parent] - constraints.swept.T[option]
                odds *= _PER_UNSWEPT ** (unswept.sum(axis=1) + (unswept > 0).sum(axis=1))
            kept, chances = sample(odds, self._limit)
            parent, option, weight = parent[kept], option[kept], weight[kept] / chances
            self.sampled = True
        self._allowance -= len(parent)

        left = partials.left[parent]
        left[np.arange(len(parent)), constraints.kind[option]] -= 1
        clearance = self._distances(option, in_order)
        np.minimum(clearance, partials.clearance[parent], out=clearance)
        # A sweep's ships are placed from the last option to the first, to find each set once.
        waiting = partials.uncovered.sum(axis=1)[parent] == 0
        for unswept, swept in zip(partials.unswept.T, constraints.swept, strict=True):
            rows = np.flatnonzero(waiting & (unswept[parent] > 0))
            clearance[rows] *= (swept == 0) | (np.arange(len(swept)) < option[rows, None])
            waiting[rows] = False
        grown = PartialFleets(
            placed=np.concatenate([partials.placed[parent], option[:, None]], axis=1),
            left=left,
            clearance=clearance,
            spacing=np.minimum(partials.spacing[parent], partials.clearance[parent, option]),
            uncovered=partials.uncovered[parent] & ~self._covers[option],
            unmet=partials.unmet[parent] - self._crosses[option],
            unswept=partials.unswept[parent] - constraints.swept.T[option],
            weight=weight,
        )
        return self._obeying_counts(grown)

    def _distances(self, options: Ints, in_order: bool) -> Ints:
        place = self.constraints.place
        every = np.arange(len(place))
        if len(options) > len(place):
            return self._distances(every, in_order)[options]
        distances = self.constraints.places.distances(place[options], place)
        if in_order:
            distances *= every < options[:, None]
        return distances

    def _obeying_counts(self, partials: PartialFleets) -> PartialFleets:
        """No ship may exceed a sweep's or clue's count, or avoid a clue that needs all ships."""
        for unswept, swept in zip(partials.unswept.T, self.constraints.swept, strict=True):
            within = np.flatnonzero(swept)
            partials.clearance[:, within] *= swept[within] <= unswept[:, None]
        if len(self.constraints.clues):
            met = (partials.unmet == 0).astype(np.float32)
            needs_all = (partials.unmet == partials.left.sum(axis=1)[:, None]).astype(np.float32)
            faults = np.hstack([met, needs_all]) @ np.vstack([self._crosses.T, 1 - self._crosses.T])
            np.multiply(partials.clearance, faults == 0, out=partials.clearance)
        return partials


def sample(weights: Floats, size: int) -> tuple[Ints, Floats]:
    """About `size` indexes, always the same for the same weights, and the chance that each had."""
    chances = np.minimum(1.0, weights * (size / weights.sum()))
    kept = np.flatnonzero(np.random.default_rng(len(weights)).random(len(weights)) < chances)
    return kept, chances[kept]


def _joined(parts: list[PartialFleets]) -> PartialFleets:
    if len(parts) == 1:
        return parts[0]
    padded = []
    for part in parts:
        placed = np.full((len(part), parts[-1].placed.shape[1]), NO_OPTION)
        placed[:, : part.placed.shape[1]] = part.placed
        padded.append(replace(part, placed=placed))
    return PartialFleets(
        *(
            np.concatenate([getattr(part, field.name) for part in padded])
            for field in fields(PartialFleets)
        )
    )
