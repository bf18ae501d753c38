"""A salvo's shots are scored in order, each for the places that the earlier ones left."""

import numpy as np

from seabattle.computer.inference.arrays import Floats, Ints
from seabattle.computer.inference.posterior import Posterior
from seabattle.computer.weights import WEIGHTS

CERTAIN = 0.9999
_RECOUNTS = 16


def batch_size(count: int, done: int) -> int:
    """How many of a salvo's `count` shots share the next scores. A large one has few recounts."""
    return min(count - done, 1 + count // _RECOUNTS)


def places_left(posterior: Posterior, by_place: Floats, cells: Ints) -> Floats:
    """A place that `cells` meet matters less if it may be a wounded ship's, and else not at all."""
    constraints, places = posterior.constraints, posterior.constraints.places
    unsure = cells[posterior.by_cell[cells] < CERTAIN]
    met = places.covers(np.arange(places.count), unsure).any(axis=1)
    left: Floats = by_place * np.where(met, WEIGHTS.salvo.wounded_again * (constraints.hits > 0), 1)
    return left
