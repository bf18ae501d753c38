"""Completes partial fleets by drawing their untouched ships at random.

All the fleets get one ship at a time. Those in which it clashes are dropped, and the rest are
copied to fill their room (sequential Monte Carlo), which favours no legal fleet over another.
"""

import numpy as np

from seabattle.computer.inference.arrays import Floats, Ints
from seabattle.computer.inference.constraints import Constraints
from seabattle.computer.inference.geometry import Shapes, arrays_of
from seabattle.computer.inference.partial_fleets import NO_OPTION, PartialFleets
from seabattle.core.rules import Rules

_MOST_OPTIONS = 3_000
_MOST_SHIPS = 12
_LEAST_LEFT = 200  # with fewer fleets after any ship, the sample is too poor
_LOTS = 8_192  # for each kind and bias, shared out among the options


def needs_drawing(rules: Rules) -> bool:
    """Only rectangles have a correction for overlap, and among islands it can be 3 points out."""
    return isinstance(arrays_of(rules), Shapes) or bool(rules.islands)


def drawn_chances(
    constraints: Constraints, partials: PartialFleets, logs: Floats, biases: Floats, fleets: int
) -> Floats | None:
    """By option, the chance that a ship lies there. None if that is beyond the budget.

    `logs` weighs each partial fleet and bias, and `biases` each place and bias.
    """
    places, options = constraints.places, len(constraints.place)
    most = partials.left.max(axis=0)
    if options > _MOST_OPTIONS or most.sum() > _MOST_SHIPS:
        return None
    # One more option stands for no ship, and fits with any.
    fits = _padded(places.distances(constraints.place, constraints.place) > places.gap)
    free = _padded(partials.clearance > places.gap)
    weights = biases[constraints.place] * free[:-1, :-1].any(axis=0, keepdims=True).T
    room = np.add.reduceat(weights, constraints.firsts[:-1]).clip(1e-30)
    logs = logs + partials.left @ np.log(room)
    shares = _shared_out(np.exp(logs - logs.max()).reshape(1, -1), fleets)
    partial, bias = np.divmod(shares, biases.shape[1])

    rng = np.random.default_rng(options)
    drawn = np.zeros((0, fleets), np.int32)
    for kind in np.flatnonzero(most)[::-1].tolist():
        first, end = constraints.firsts[kind : kind + 2].tolist()
        lots = first + _shared_out(weights[first:end].T + 1e-30, _LOTS)
        for earlier in range(most[kind]):
            copies = fleets // len(partial)
            partial, bias, drawn = (each.repeat(copies, axis=-1) for each in (partial, bias, drawn))
            option = lots.take(bias * _LOTS + rng.integers(_LOTS, size=len(bias), dtype=np.int32))
            option[(partials.left[:, kind] <= earlier).take(partial)] = options
            clear = fits.take(drawn + option * len(fits)).all(axis=0)
            legal = np.flatnonzero(clear & free.take(partial * len(fits) + option))
            if len(legal) < _LEAST_LEFT:
                return None
            partial, bias = partial[legal], bias[legal]
            drawn = np.vstack([drawn.take(legal, axis=1), option[legal]])

    counts: Floats = np.bincount(drawn.ravel(), minlength=options + 1)[:-1].astype(float)
    by_partial = np.bincount(partial, minlength=len(partials))
    for placed in partials.placed.T:
        counts += np.bincount(placed - NO_OPTION, by_partial, options + 1)[1:]
    return counts / len(partial)


def _padded(table: Ints) -> Ints:
    return np.pad(table, (0, 1), constant_values=True)


def _shared_out(weights: Floats, lots: int) -> Ints:
    """For each row in turn, so many `lots` that name its columns in proportion to `weights`."""
    sums = weights.cumsum(axis=1, dtype=float)
    counts = np.diff(np.rint(sums / sums[:, -1:] * lots).astype(np.intp), prepend=0)
    columns = np.arange(weights.shape[1], dtype=np.int32)
    return np.tile(columns, len(weights)).repeat(counts.ravel())
