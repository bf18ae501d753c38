"""The prior over fleets: a mixture with one component for each habit.

A habit pairs a bias, which weighs every place, with a gap that the ships keep between them.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from seabattle.computer.inference.arrays import Floats, Ints, PlaceArrays
from seabattle.core.rules import Rules

_PLACES_COMPARED = 1_200
_LEAST_FIT = 0.01


@dataclass(frozen=True)
class Prior:
    gaps: Ints
    biases: Floats  # by place and bias; the places of each form sum to 1
    log_biases: Floats
    log_shares: Floats  # by gap and bias
    log_fleet_fits: Floats  # by gap and bias: the chance that no two ships of a fleet clash
    log_fits: Floats  # by gap, pair of forms and bias: the chance that two ships don't clash


def mixture(rules: Rules, places: PlaceArrays, biases: Floats, shares: Floats) -> Prior:
    """`shares` has a row for each cell of water beyond what the rules ask, from none."""
    gaps = places.gap + np.arange(len(shares))
    biases = biases / np.add.reduceat(biases, places.firsts[:-1])[places.rank]
    log_fits = _log_fits(places, biases, gaps)
    ranks = [places.rank_of[ship.kind] for ship in rules.ships]
    fleet_fits = pairs(np.bincount(ranks)[None].astype(float)) @ log_fits
    return Prior(
        gaps,
        biases if shares.size == 1 else biases.astype(np.float32),  # a guess needs few digits
        np.log(biases),
        np.log(shares),
        fleet_fits[:, 0],
        log_fits,
    )


@lru_cache(maxsize=4)
def uniform(rules: Rules, places: PlaceArrays) -> Prior:
    """Every legal fleet is equally likely."""
    return mixture(rules, places, np.ones((places.count, 1)), np.ones((1, 1)))


def log_likelihoods(prior: Prior, places: PlaceArrays, placed: Ints) -> Floats:
    """By gap and bias: the logarithm of the habit's chance to give this fleet."""
    logs: Floats = prior.log_biases[placed].sum(axis=0) - prior.log_fleet_fits
    logs[prior.gaps >= places.spacing(placed)] = -np.inf
    return logs


def pairs(ships: Floats) -> Floats:
    """From rows of ships by form to rows of pairs by two forms. Each order counts a half."""
    others = ships[:, None, :] - np.eye(ships.shape[1])
    halves: Floats = 0.5 * ships[:, :, None] * others
    return halves.reshape(len(ships), -1)


def _log_fits(places: PlaceArrays, biases: Floats, gaps: Ints) -> Floats:
    forms, rng = len(places.lengths), np.random.default_rng(0)
    samples = [
        rng.permutation(np.flatnonzero(places.rank == rank))[: _PLACES_COMPARED // forms]
        for rank in range(forms)
    ]
    chosen = np.concatenate(samples)
    by_form = places.rank[chosen, None] == np.arange(forms)
    weights = (biases[chosen].T[:, :, None] * by_form).astype(np.float32)
    weights /= weights.sum(axis=1, keepdims=True)
    distances = places.distances(chosen, chosen)
    fits = np.array(
        [
            weights.transpose(0, 2, 1) @ (distances > gap).astype(np.float32) @ weights
            for gap in gaps
        ]
    )
    by_pair = fits.reshape(len(gaps), biases.shape[1], -1).transpose(0, 2, 1)
    logs: Floats = np.log(np.maximum(by_pair, _LEAST_FIT), dtype=float)
    return logs
