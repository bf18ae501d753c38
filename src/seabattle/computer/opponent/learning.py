"""Learns an opponent from a finished game, and turns what was learnt into a prior."""

from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from seabattle.computer.inference.arrays import Floats
from seabattle.computer.inference.geometry import arrays_of
from seabattle.computer.inference.prior import Prior, mixture
from seabattle.computer.opponent.experience import Experience
from seabattle.computer.opponent.habits import RECENCY, biases, stranger_shares
from seabattle.core.fleet import Fleet, masks_of
from seabattle.core.rules import Rules
from seabattle.core.view import View

_GAMES_KEPT = 20
# The chance that a habit is dropped from one game to the next, for any that a stranger may have.
_CHANGE = 0.04


def learnt(experience: Experience, view: View) -> Experience:
    """`experience`, and the finished game in `view`."""
    rules = view.rules
    if view.you is None or view.outcome is None:
        return experience
    if experience.rules != rules:
        experience = Experience(rules)
    fleet = view.outcome.fleets[1 - view.you]
    # A fleet that was dealt says nothing of its owner.
    if fleet is not None and rules.placement == "chosen":
        experience = _with_fleet(rules, experience, fleet)
    search = dict.fromkeys(
        r * rules.columns + c for r, c in (s.cell for s in view.shots_by(1 - view.you))
    )
    if search:
        searches = (*experience.searches, tuple(search))[-_GAMES_KEPT:]
        experience = replace(experience, searches=searches)
    return experience


@lru_cache(maxsize=8)
def prior_for(rules: Rules, experience: Experience) -> Prior:
    places = arrays_of(rules)
    return mixture(rules, places, biases(places, experience.fleets), _next(experience.shares))


def _next(shares: tuple[float, ...]) -> Floats:
    """The shares of the habits in the next game."""
    stranger = stranger_shares()
    if not shares:
        return stranger
    mixed: Floats = (1 - _CHANGE) * np.reshape(shares, stranger.shape) + _CHANGE * stranger
    return mixed


def _with_fleet(rules: Rules, experience: Experience, fleet: Fleet) -> Experience:
    """Each habit gains as far as it foresaw `fleet`, from the earlier games alone."""
    places, prior = arrays_of(rules), prior_for(rules, experience)
    placed = places.numbers(masks_of(rules, fleet))
    logs = prior.log_biases[placed].sum(axis=0) - prior.log_fleet_fits
    logs += np.log(_next(experience.belief))
    logs[prior.gaps >= places.spacing(placed)] = -np.inf
    belief = np.exp(logs - logs.max()).ravel()
    belief /= belief.sum()
    # The first fleet counts as much as all that was believed of a stranger.
    weight = 1 / (1 + sum(RECENCY**age for age in range(len(experience.fleets) + 1)))
    shares = (1 - weight) * np.array(
        experience.shares or stranger_shares().ravel()
    ) + weight * belief
    return replace(
        experience,
        fleets=(*experience.fleets, tuple(placed.tolist()))[-_GAMES_KEPT:],
        belief=tuple(belief.tolist()),
        shares=tuple(shares.tolist()),
    )
