"""Takes the luck out of a mean number of shots, for fleets that are drawn from a known prior.

At each shot, what happened minus its chance averages zero, whoever shoots. So any multiple of
those surprises can be taken from a game's length without moving the mean, to within the error of
the chances. The multiples that leave the least scatter are found by least squares.
"""

from typing import NamedTuple

import numpy as np

from seabattle.computer.inference.constraints import constraints_of
from seabattle.computer.inference.geometry import arrays_of
from seabattle.computer.inference.posterior import posterior_of
from seabattle.computer.inference.prior import uniform
from seabattle.core.knowledge import Knowledge, learn

EFFORT = 400_000


class Step(NamedTuple):
    """One shot. The ships fall in groups: the untouched ones of each form, then the wounded."""

    group: np.ndarray  # by place
    chances: np.ndarray  # by place: that a ship lies there
    covers: np.ndarray  # by place: whether the shot would hit it
    weights: np.ndarray  # by kind of surprise and group; all were known before the shot
    hit: np.ndarray  # by group


def steps(rules, fleet, shots):
    places, known = arrays_of(rules), Knowledge(rules)
    ships = [set(at.cells(ship.length)) for ship, at in zip(rules.ships, fleet, strict=True)]
    forms, tried = len(places.lengths), set()
    for shot in shots:
        constraints, cell = constraints_of(known), shot.cell[0] * rules.columns + shot.cell[1]
        chances = posterior_of(constraints, uniform(rules, places), EFFORT, 0).by_place
        group = np.where(constraints.hits == 0, places.rank, forms)
        covers = places.covers(np.arange(places.count), np.array([cell]))[:, 0]
        weights = _weights(places, group, chances, chances @ (covers & (group == forms)))
        ship = next((ship for ship in ships if shot.cell in ship), set())
        found = np.array(places.lengths) == (0 if ship & tried else len(ship))
        yield Step(group, chances, covers, weights, np.append(found, bool(ship & tried)))
        tried.add(shot.cell)
        known = learn(known, shot, ends_turn=True)


def _weights(places, group, chances, wounding):
    """Guesses at the shots that a hit would save. Least squares finds the best blend of them."""
    forms, lengths = len(places.lengths), np.array(places.lengths)
    untouched = chances * (group < forms)
    counts, by_cell = np.bincount(places.rank, untouched), places.layers.spread(untouched)
    slowness = counts / by_cell.reshape(forms, -1).max(axis=1).clip(1e-9)
    rates = np.maximum.reduceat(by_cell[places.layers.point], places.layers.starts)
    searches = np.bincount(places.rank, untouched / rates.clip(1e-9)) ** 2
    whole = np.sqrt(counts @ searches)
    shortening = whole - np.sqrt((counts - np.eye(forms)).clip(0) @ searches)
    searching, last = min(1, counts.sum()), np.clip(2 - counts.sum(), 0, 1)

    found = [1, lengths, slowness, np.sqrt(counts @ slowness**2), shortening, shortening * lengths]
    found += [slowness ** (n + 1) / max(counts @ slowness**n, 1e-9) for n in (0, 1, 3)]
    found += [last, last * slowness, wounding, wounding > 0]
    wounded = [1, wounding, wounding**2, counts.sum(), searching, searching * wounding]
    weights = np.zeros((len(found) + len(wounded), forms + 1))
    for row, weight in enumerate(found):
        weights[row, :-1] = weight
    weights[len(found) :, -1] = wounded
    return weights


def surprise(step):
    expected = np.bincount(step.group, step.chances * step.covers, len(step.hit))
    return step.weights @ (step.hit - expected)


def surprises(rules, fleet, shots):
    """The sums of each kind of surprise in a game against a uniform fleet."""
    return sum(map(surprise, steps(rules, fleet, shots))).tolist()


def multiples_of(shots, sums):
    return np.linalg.lstsq(sums - sums.mean(axis=0), shots - shots.mean(), rcond=None)[0]


def less_luck(shots, sums):
    """The length of each game, less its luck."""
    shots, sums = np.array(shots, float), np.array(sums)
    return shots - sums @ multiples_of(shots, sums)


def without_luck(shots, sums):
    """The mean of `shots` less their luck, and its standard error."""
    rest = less_luck(shots, sums)
    return rest.mean(), rest.std(ddof=len(sums[0]) + 1) / np.sqrt(len(rest))
