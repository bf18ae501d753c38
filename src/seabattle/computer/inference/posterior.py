"""The posterior probability of a ship on each place, given the constraints and a prior.

The ships that were hit, or counted by the radar, are enumerated. So are the untouched ones if the
budget allows, which is exact. Otherwise those are treated as independent, and rectangles are then
corrected for overlap. Or whole fleets are drawn, which is slower and suits any shape.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from seabattle.computer.inference.arrays import Floats, Ints
from seabattle.computer.inference.constraints import Constraints
from seabattle.computer.inference.drawing import drawn_chances
from seabattle.computer.inference.geometry import Rectangles
from seabattle.computer.inference.overlap import correct_for_overlap
from seabattle.computer.inference.partial_fleets import NO_OPTION, Enumerator, PartialFleets
from seabattle.computer.inference.prior import Prior, pairs
from seabattle.computer.inference.scaling import scaled_chances
from seabattle.core.limits import MAX_SHIPS

# A game on a grid of this many cells has few positions, so each can have a larger budget.
SMALL_GRID = 64

_LOG_FACTORIALS = np.cumsum(np.log(np.arange(MAX_SHIPS + 1).clip(1)))
_TINY = 1e-30
_LEAST_LOG = -40.0  # keeps what is possible above zero, and clear of slow subnormal numbers
_LEAST_CHANCE = 1e-6
# Below this effective sample size, `scaled_chances` is the better estimate.
_LEAST_SAMPLE = 10
_WORTH_FOLLOWING = 0.5  # of the best chance to find another ship


@dataclass(frozen=True)
class Posterior:
    constraints: Constraints
    by_option: Floats  # the chance that a ship lies there
    exact: bool = False
    sampled: bool = False
    fleets: tuple[Ints, Floats] | None = None  # if listed whole: their options and their chances

    @cached_property
    def by_place(self) -> Floats:
        return np.bincount(self.constraints.place, self.by_option, self.constraints.places.count)

    @cached_property
    def by_cell(self) -> Floats:
        """The chance that a shot hits. It is 0 only where no ship can be."""
        constraints, by_place = self.constraints, self.by_place
        chances = constraints.places.cells.spread(by_place)
        if self.sampled:
            by_place = np.bincount(constraints.place, minlength=len(by_place)) > 0
        if not self.exact:
            possible = (
                constraints.places.cells.spread(by_place) > 0 if self.sampled else chances > 0
            )
            chances = np.maximum(chances, _LEAST_CHANCE * possible)
        return np.minimum(chances, 1.0) * constraints.untried

    @cached_property
    def least_followed(self) -> float:
        """A chance of a wounded ship up to this is not followed up, since that ship may be sunk."""
        constraints = self.constraints
        if not constraints.silent:
            return 0.0
        untouched = constraints.places.cells.spread(self.by_place * (constraints.hits == 0))
        return float(untouched.max()) * _WORTH_FOLLOWING


def posterior_of(
    constraints: Constraints,
    prior: Prior,
    budget: int,
    listing_budget: int,
    whole_fleets: bool = False,
    draws: int = 0,
) -> Posterior:
    """The budgets bound the enumeration of the ships that were hit, and of the untouched ones.

    `draws` is the number of fleets to draw, where they are too many to list.
    """
    if not len(constraints.ships):
        return Posterior(constraints, np.zeros(0), exact=True)
    enumerator = Enumerator(constraints, budget)
    partials = enumerator.cover_hits()
    if partials is not None:
        # A clue counts several ships, so they can't be treated as independent.
        bound = len(constraints.clues) > 0
        whole = enumerator.complete(
            partials, 0 if whole_fleets else 1, None if bound else listing_budget
        )
        if draws and whole is None and not bound:
            by_option = _drawn(constraints, prior, partials, draws)
            if by_option is not None:
                return Posterior(constraints, by_option, sampled=True)
        if whole is not None or not bound:
            posterior = _normalise(constraints, prior, whole or partials, enumerator.sampled)
            if posterior is not None:
                return posterior
    return Posterior(constraints, scaled_chances(constraints), sampled=True)


def _drawn(
    constraints: Constraints, prior: Prior, partials: PartialFleets, draws: int
) -> Floats | None:
    """Only habits that keep no extra gap are drawn, and those that crowd the ships count less."""
    logs = _log_chances_of_placed(constraints, prior, partials)[0]
    logs += np.minimum(0, prior.log_fleet_fits[0] - prior.log_fleet_fits[0, 0])
    logs -= _LOG_FACTORIALS[partials.left].sum(axis=1)[:, None]
    return drawn_chances(constraints, partials, logs, prior.biases, draws)


def _normalise(
    constraints: Constraints, prior: Prior, partials: PartialFleets, sampled: bool
) -> Posterior | None:
    """Arrays here run by gap, partial fleet and bias. None if the sample is too small."""
    gaps = prior.gaps.astype(np.int8)[:, None, None]
    by_form = partials.left @ np.eye(len(constraints.places.lengths))[constraints.ranks]
    listed = bool(by_form.sum(axis=1).max() <= 1)
    logs = _log_chances_of_placed(constraints, prior, partials)
    if not listed:
        logs += pairs(by_form) @ prior.log_fits
        logs -= _LOG_FACTORIALS[partials.left].sum(axis=1)[:, None]
    impossible = np.broadcast_to(partials.spacing[:, None] <= gaps, logs.shape)

    untouched = []
    for kind in np.flatnonzero(partials.left.any(axis=0)).tolist():
        options = slice(constraints.firsts[kind], constraints.firsts[kind + 1])
        free = (partials.clearance[:, options] > gaps).astype(prior.biases.dtype)
        biases, ships = prior.biases[constraints.place[options]], partials.left[:, kind, None]
        room = free @ biases
        impossible = impossible | (room == 0) & (ships > 0)
        np.maximum(room, _TINY, out=room)
        logs += ships * np.log(room)
        untouched.append((options, free, biases, ships / room))
    if impossible.all():
        return None

    logs[impossible] = -np.inf
    chances = np.exp(np.maximum(logs - logs.max(), _LEAST_LOG)) * ~impossible
    chances /= chances.sum()
    by_partial = chances.sum(axis=(0, 2))
    if sampled and by_partial**2 @ (1 - 1 / partials.weight) > 1 / _LEAST_SAMPLE:
        return None

    by_option = np.zeros(len(constraints.place))
    for options, free, biases, density in untouched:
        shares = (chances * density).astype(free.dtype).reshape(-1, biases.shape[1])
        by_option[options] = np.vecdot(free.reshape(len(shares), -1).T @ shares, biases)
    if not listed and isinstance(constraints.places, Rectangles):
        by_option = correct_for_overlap(constraints, by_option, by_form, by_partial)
    for placed in partials.placed.T:
        by_option += np.bincount(placed - NO_OPTION, by_partial, len(by_option) + 1)[1:]
    fleets = None if untouched else (partials.placed, by_partial)
    return Posterior(constraints, by_option, listed and not sampled, sampled, fleets)


def _log_chances_of_placed(
    constraints: Constraints, prior: Prior, partials: PartialFleets
) -> Floats:
    """Each habit's prior weight, times its likelihood of the wrecks and the placed ships."""
    by_habit = prior.log_shares - prior.log_fleet_fits
    by_habit += prior.log_biases[constraints.wrecks].sum(axis=0)
    placed = partials.placed.T
    biases = prior.log_biases[constraints.place[placed]] * (placed != NO_OPTION)[:, :, None]
    logs: Floats = by_habit[:, None] + (biases.sum(axis=0) + np.log(partials.weight)[:, None])
    return logs
