"""Learns an opponent from a finished game, and turns what was learnt into a prior."""

import dataclasses
from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from seabattle.computer.inference.arrays import Floats
from seabattle.computer.inference.geometry import arrays_of
from seabattle.computer.inference.prior import Prior, log_likelihoods, mixture
from seabattle.computer.opponent.experience import GAMES_KEPT, Experience, Sighting, sighting_in
from seabattle.computer.opponent.habits import GUARDED, HARD_TO_FIND, biases, stranger_shares
from seabattle.computer.opponent.hiding import among_wrecks
from seabattle.computer.weights import WEIGHTS
from seabattle.core.fleet import Fleet, masks_of
from seabattle.core.rules import Rules
from seabattle.core.view import View


def learnt(experience: Experience, view: View) -> Experience:
    """`experience`, and the finished game in `view`."""
    if view.you is None or view.outcome is None:
        return experience
    return with_sighting(experience, view.rules, sighting_in(view, 1 - view.you))


def with_sighting(experience: Experience, rules: Rules, sighting: Sighting) -> Experience:
    if experience.rules != rules:
        experience = Experience(rules)
    if sighting.fleet is not None:
        experience = _with_fleet(rules, experience, sighting.fleet)
    if sighting.search:
        searches = (*experience.searches, sighting.search)[-GAMES_KEPT:]
        experience = replace(experience, searches=searches)
    return experience


@lru_cache(maxsize=8)
def prior_for(rules: Rules, experience: Experience) -> Prior:
    places = arrays_of(rules)
    return mixture(
        rules, places, biases(rules, places, experience.fleets), _next(experience.shares)
    )


@lru_cache(maxsize=1)  # each is a large copy, and a game never goes back to an earlier one
def prior_among(rules: Rules, experience: Experience, wrecks: tuple[int, ...]) -> Prior:
    """For the ships still afloat, which a good hider may have put close to the `wrecks`."""
    prior, places = prior_for(rules, experience), arrays_of(rules)
    if not wrecks:
        return prior
    sunk = np.array(wrecks)
    free = places.distances(sunk, np.arange(places.count)).min(axis=0) > places.gap
    before = prior.biases[:, GUARDED] * free[:, None]
    after = before * among_wrecks(rules, places, sunk)[:, None]
    # Each form keeps its total, so the wrecks say no more for a habit than they did.
    totals = [np.add.reduceat(each, places.firsts[:-1])[places.rank] for each in (before, after)]
    weights = prior.biases.copy()
    weights[free, GUARDED] = after[free] * totals[0][free] / totals[1][free]
    return dataclasses.replace(prior, biases=weights, log_biases=np.log(weights, dtype=float))


def wariness(experience: Experience) -> float:
    """The chance that the opponent's next fleet is made to be hard to find."""
    return float(_next(experience.shares)[:, HARD_TO_FIND].sum())


def _next(shares: tuple[float, ...]) -> Floats:
    """The shares of the habits in the next game."""
    stranger = stranger_shares()
    if not shares:
        return stranger
    change = WEIGHTS.learning.change
    mixed: Floats = (1 - change) * np.reshape(shares, stranger.shape) + change * stranger
    return mixed


def _with_fleet(rules: Rules, experience: Experience, fleet: Fleet) -> Experience:
    """Each habit gains as far as it foresaw `fleet`, from the earlier games alone."""
    places, prior = arrays_of(rules), prior_for(rules, experience)
    placed = places.numbers(masks_of(rules, fleet))
    logs = log_likelihoods(prior, places, placed) + np.log(_next(experience.belief))
    belief = np.exp(logs - logs.max()).ravel()
    belief /= belief.sum()
    # The first fleet counts as much as all that was believed of a stranger.
    ages = range(len(experience.fleets) + 1)
    weight = 1 / (1 + sum(WEIGHTS.learning.memory**age for age in ages))
    shares = (1 - weight) * np.array(
        experience.shares or stranger_shares().ravel()
    ) + weight * belief
    return replace(
        experience,
        fleets=(*experience.fleets, tuple(placed.tolist()))[-GAMES_KEPT:],
        belief=tuple(belief.tolist()),
        shares=tuple(shares.tolist()),
    )
