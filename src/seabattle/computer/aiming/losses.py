"""Shots lost: how much longer a game takes for one shot, than for `admiral`'s in its place.

A shot's *shortfall* is the share of the best score that it lacks. The best shot loses nothing, and
one that can neither hit nor teach loses a whole shot. Between the two runs a curve, which
`bench/fit_losses.py` fits so that a player's losses add up to the extra shots that they take.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from seabattle.computer.aiming.backfire import OwnSea, backfire_risks
from seabattle.computer.aiming.information import fleets_for_clues, information, two_shot_values
from seabattle.computer.aiming.salvo import batch_size, places_left
from seabattle.computer.aiming.score import Scorer
from seabattle.computer.inference.arrays import Bools, Floats, Ints
from seabattle.computer.inference.posterior import Posterior
from seabattle.computer.opponent.hiding import family_of
from seabattle.computer.weights import WEIGHTS, LossCurve, LossFamily
from seabattle.core.knowledge import Knowledge
from seabattle.core.rules import Rules

_TINY = 1e-9
_LARGE_GRID = 250  # cells: halfway from `classic` to `armada`, which the two curves were fitted on


class Shortfalls(NamedTuple):
    """Each has a number for each cell."""

    search: Floats  # as a way to find a new ship
    pursuit: Floats  # as a way to sink a wounded one; 1 if there is none
    waiting: Floats  # how many wounded ships there are
    unfound: Floats  # how many untouched ones
    most: Floats  # a hit is never wasted, so a shot loses no more than its chance to miss

    def at(self, cells: Ints) -> "Shortfalls":
        return Shortfalls(*(each[cells] for each in self))

    def lost(self, curve: LossCurve) -> Floats:
        """A shot is taken for what it does better: search, or follow up a hit."""
        worth = np.minimum(1, self.unfound) * (1 - _bent(self.search, curve.search))
        search = 1 - worth + curve.delay * self.waiting
        lost: Floats = np.minimum.reduce([search, _bent(self.pursuit, curve.pursuit), self.most])
        return lost


def loss_family(rules: Rules) -> LossFamily:
    if rules.clues:
        return "clues"
    if not all(ship.straight for ship in rules.ships):
        return "shapes"
    if rules.weapons.uses:
        return "weapons"
    family = family_of(rules)
    return "large" if family == "single" and rules.rows * rules.columns > _LARGE_GRID else family


def curve_for(rules: Rules) -> LossCurve:
    return WEIGHTS.losses[loss_family(rules)]


class Measure:
    """Measures a turn of `count` shots under one belief. Cells are numbers in reading order."""

    def __init__(self, known: Knowledge, own: OwnSea, posterior: Posterior, count: int) -> None:
        self._posterior = posterior
        self._risks = backfire_risks(own, known, posterior)
        self._scorer = Scorer(posterior)
        self._fleets = fleets_for_clues(posterior, count)
        constraints = posterior.constraints
        wounded = (constraints.hits > 0) & (
            constraints.places.cells.totals(constraints.untried) > 0
        )
        self._waiting = 0.0 if self._scorer.hunting else float(posterior.by_place @ wounded)

    def of_turn(self, cells: Sequence[int]) -> Shortfalls:
        """For each of the different `cells`. They are taken best first, as `admiral` picks them."""
        posterior, called = self._posterior, np.array(cells)
        by_place, free = posterior.by_place, posterior.constraints.untried.copy()
        found, left = np.empty((len(Shortfalls._fields), len(cells))), np.arange(len(cells))
        while True:
            scores = self._scores(by_place, free)
            ranked = left[np.argsort(-scores[called[left]], kind="stable")]
            batch, left = np.split(ranked, [batch_size(len(cells), len(cells) - len(left))])
            found[:, batch] = self._shortfalls(by_place, free, scores, len(batch)).at(called[batch])
            if not len(left):
                return Shortfalls(*found)
            by_place, free[called[batch]] = places_left(posterior, by_place, called[batch]), False

    def of_grid(self, others: Sequence[int]) -> Shortfalls:
        """For every cell, as one more shot of a turn that has the `others` already."""
        by_place, free = self._posterior.by_place, self._posterior.constraints.untried.copy()
        if others:
            by_place = places_left(self._posterior, by_place, np.array(others))
            free[list(others)] = False
        return self._shortfalls(by_place, free, self._scores(by_place, free), 1)

    def _scores(self, by_place: Floats, free: Bools) -> Floats:
        worthwhile = free & (self._posterior.by_cell > 0)
        return np.where(worthwhile, self._scorer.of_cells(by_place) - self._risks, -np.inf)

    def _shortfalls(self, by_place: Floats, free: Bools, scores: Floats, rank: int) -> Shortfalls:
        """Against the cell that `admiral` would take as the last of its next `rank`."""
        scorer, chances = self._scorer, self._posterior.by_cell
        zeros, ones = np.zeros(len(free)), np.ones(len(free))
        best = int(np.argsort(-scores, kind="stable")[rank - 1])
        if scores[best] == -np.inf:  # the salvo has more shots than there are cells to try
            return Shortfalls(zeros, ones, zeros, ones, zeros)
        if self._fleets:
            search = self._for_clue(*self._fleets)
            return Shortfalls(np.where(free, search, 1), ones, zeros, ones, 1 - chances)
        worthwhile, searches = scores > -np.inf, scorer.as_search(by_place)
        if scorer.hunting:
            search, pursuit = self._short_of(searches, best), ones
        else:
            best_search = int(np.where(worthwhile, searches - self._risks, -np.inf).argmax())
            search = self._short_of(searches, best_search)
            pursuit = self._short_of(scorer.as_pursuit(by_place), best)
        search, pursuit = np.where(worthwhile, [search, pursuit], 1)
        unfound = max(1, scorer.unfound) if scorer.hunting else scorer.unfound
        return Shortfalls(search, pursuit, ones * self._waiting, ones * unfound, 1 - chances * free)

    def _short_of(self, scores: Floats, best: int) -> Floats:
        net = scores - self._risks
        short: Floats = ((net[best] - net) / max(scores[best], _TINY)).clip(0, 1)
        return short

    def _for_clue(self, fleets: Ints, weights: Floats) -> Floats:
        """By the shot alone or with the best one after it, whichever says more for it."""
        constraints, chances = self._posterior.constraints, self._posterior.by_cell
        alone = information(constraints, fleets, weights) + WEIGHTS.clues.bits_for_a_hit * chances
        paired = two_shot_values(constraints, fleets, weights) - self._risks
        short: Floats = np.minimum(alone.max() - alone, paired.max() - paired) / alone.max()
        return short.clip(0, 1)


def _bent(shortfalls: Floats, bend: float) -> Floats:
    """From 0 to 1 as the shortfalls are, with a slope of `bend` at 0 and of `1 / bend` at 1."""
    bent: Floats = bend * shortfalls / (1 + (bend - 1) * shortfalls)
    return bent
