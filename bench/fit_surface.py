"""Minimises a noisy cost by a response surface.

Each trial gets its own random weights, near the best so far. A quadratic is fitted to all the
trials by ridge regression, and its lowest point becomes the centre of the next round.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from seabattle.computer.weights import WEIGHTS

FARTHEST = 2.0  # steps from the centre, for a trial
MOST_MOVE = 1.0  # steps, for the centre in one round


def added(step):
    return lambda start, steps: start + step * steps


def scaled(step):
    """For a weight that must keep its sign."""
    return lambda start, steps: start * np.exp(step * steps)


def share(step):
    """For a weight between 0 and 1."""
    return lambda start, steps: 1 / (1 + (1 / start - 1) * np.exp(-step * steps))


class Problem(NamedTuple):
    moves: dict[str, dict[str, Callable]]  # by group and weight: how a step changes it
    trial: Callable  # of a seed
    costs: Callable  # from all the trials' results to a cost for each
    trials: int  # in a round
    ridge: float  # the variance of a trial's noise, over that of a step's likely effect
    caution: float  # what a squared step is taken to cost, until the trials say more
    fixed: dict = {}  # noqa: RUF012 (never changed) other groups, as they are during the trials


def fit(run, problem, rounds, seed):
    """The groups of `problem`, fitted."""
    size, lots = sum(map(len, problem.moves.values())), np.random.default_rng(list(seed.encode()))
    centre, points, results = np.zeros(size), np.zeros((0, size)), []
    for number in range(rounds):
        batch = centre + lots.normal(size=(problem.trials, size)).clip(-FARTHEST, FARTHEST)
        tasks = [
            (problem.fixed | _groups(problem, point), f"{seed} {number} {i}")
            for i, point in enumerate(batch)
        ]
        points, results = np.vstack([points, batch]), results + run(problem.trial, tasks)
        costs = problem.costs(results)
        move, gain = _lowest(points - centre, costs, problem)
        centre += move
        mean = costs[-problem.trials :].mean()
        print(f"round {number + 1}: {mean:.4g}, and the move should save {gain:.2g}", flush=True)
    return _groups(problem, centre)


def _groups(problem, point):
    steps, groups = iter(point), {}
    for group, moves in problem.moves.items():
        start = getattr(WEIGHTS, group)
        values = {name: move(getattr(start, name), next(steps)) for name, move in moves.items()}
        groups[group] = replace(start, **{name: float(f"{v:.3g}") for name, v in values.items()})
    return groups


def _lowest(points, costs, problem):
    size = points.shape[1]
    one, other = np.triu_indices(size)
    # Two weights together are thought to matter less than one alone.
    likely = np.where(one == other, 0.5, 0.2)
    terms = np.hstack([points, likely * points[:, one] * points[:, other]])
    terms -= terms.mean(axis=0)
    normal = terms.T @ terms + problem.ridge * np.eye(terms.shape[1])
    fitted = np.linalg.solve(normal, terms.T @ (costs - costs.mean()))
    slope, curvature = fitted[:size], np.zeros((size, size))
    curvature[one, other] = likely * fitted[size:]
    values, axes = np.linalg.eigh(curvature + curvature.T)
    move = -axes @ (axes.T @ slope / (values.clip(0) + 2 * problem.caution))
    move = move.clip(-MOST_MOVE, MOST_MOVE)
    return move, -(slope @ move + move @ curvature @ move)
