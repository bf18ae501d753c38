"""Where misses give clues, shots are chosen for information gain, looking two shots ahead.

Each shot is valued with the best shot that could follow each of its answers: by the entropy of
the two answers, and by their chances to hit.
"""

import numpy as np

from seabattle.computer.inference.arrays import Floats, Ints
from seabattle.computer.inference.constraints import Constraints
from seabattle.computer.inference.partial_fleets import sample
from seabattle.computer.inference.posterior import Posterior
from seabattle.computer.weights import WEIGHTS

CLUE_BUDGET = 300_000
_MOST_ENTRIES = 1_200_000  # fleets times cells times answers
_PRODUCTS = 100_000_000  # bounds how many first shots are followed up
_MOST_CLUE = 7  # higher clues are taken for one answer
_OUT_OF_REACH = 100.0


def fleets_for_clues(posterior: Posterior, count: int) -> tuple[Ints, Floats] | None:
    """The fleets and their chances, if a turn of `count` shots is to be chosen for its clue."""
    return posterior.fleets if len(posterior.constraints.clues) and count == 1 else None


def information(constraints: Constraints, fleets: Ints, chances: Floats) -> Floats:
    """By cell, the bits in its answer. `fleets` has rows of options, and `chances` weighs them."""
    cells, gives, weights = _tabulate(constraints, fleets, chances)
    bits = np.zeros(constraints.places.cells.size)
    bits[cells] = _entropy(np.tensordot(weights, gives, 1)).sum(axis=0)
    return bits.clip(0)


def two_shot_values(constraints: Constraints, fleets: Ints, chances: Floats) -> Floats:
    """By cell, a value that is highest for the best first shot of a pair."""
    cells, gives, weights = _tabulate(constraints, fleets, chances)
    for_a_hit = WEIGHTS.clues.bits_for_a_hit
    possible = np.flatnonzero(weights @ gives[:, -1])
    cells, gives = cells[possible], gives.take(possible, axis=2)
    answers, flat = gives.shape[1], gives.reshape(len(gives), -1)
    first = (weights @ flat).reshape(answers, -1)
    alone = _entropy(first).sum(axis=0) + for_a_hit * first[-1]

    best = np.argsort(-alone, kind="stable")[: max(1, _PRODUCTS // (flat.size * answers))]
    leads = (gives[:, :, best] * weights[:, None, None]).reshape(len(gives), -1)
    both = (leads.T @ flat).reshape(answers, len(best), answers, -1)
    # A ship that the first answer gives away is hit at no cost, whenever it is shot.
    certain = both[:, :, -1] >= first[:, best, None] * 0.9999
    then = _entropy(both).sum(axis=2) + for_a_hit * both[:, :, -1]
    then = np.where(certain | (both[:, :, -1] == 0), 0.0, then).max(axis=2)
    solved = _entropy(first[:, best]) + for_a_hit * first[:, best]
    paired = np.where(then > 0, then, solved).sum(axis=0) + for_a_hit * first[-1, best]

    values = np.full(constraints.places.cells.size, -_OUT_OF_REACH)
    values[cells] = alone
    values[cells[best]] = paired + _OUT_OF_REACH
    return values


def _tabulate(
    constraints: Constraints, fleets: Ints, chances: Floats
) -> tuple[Ints, Floats, Floats]:
    """The untried cells; 1 by fleet, answer and cell where it is given; and each fleet's chance.

    The last answer is a hit.
    """
    answers = min(fleets.shape[1], _MOST_CLUE) + 2
    cells = np.flatnonzero(constraints.untried)
    if len(fleets) > (most := max(1, _MOST_ENTRIES // (len(cells) * answers))):
        kept, inclusion = sample(chances, most)
        fleets, chances = fleets[kept], chances[kept] / inclusion
    said = _answers(constraints, constraints.place[fleets], cells, hit=answers - 1)
    gives = said[:, None, :] == np.arange(answers, dtype=np.int8)[:, None]
    return cells, gives.astype(np.float32), (chances / chances.sum()).astype(np.float32)


def _answers(constraints: Constraints, placed: Ints, cells: Ints, hit: int) -> Ints:
    """By fleet and cell: `hit`, or the ships in line. Wrecks add the same to every fleet's clue."""
    places = constraints.places
    used, index = np.unique(placed, return_inverse=True)
    row, column = np.divmod(cells, places.columns)
    lines = places.lines[used].astype(np.int8)
    crosses, covers = lines[:, row] | lines[:, places.rows + column], places.covers(used, cells)
    ships = index.reshape(placed.shape).T
    clues = np.minimum(crosses[ships].sum(axis=0), hit - 1).astype(np.int8)
    return np.where(covers[ships].any(axis=0), np.int8(hit), clues)


def _entropy(chances: Floats) -> Floats:
    terms: Floats = -chances * np.log2(np.maximum(chances, 1e-12))
    return terms
