"""Plays the adversary and `admiral`'s prior against each other, until neither gains.

In each round the adversary draws the fleets that it thinks costly. A regression then finds what
each feature of a place costs `admiral`, and the prior moves toward those costs, divided by a
temperature (a quantal response equilibrium). At a temperature of 0 all places would cost the same,
but ordinary fleets would cost as much as the best ones.
"""

from random import Random

import numpy as np
from adversary_model import Model, features_of
from strength_luck import multiples_of, steps
from strength_trials import played

from seabattle.computer.opponent.hiding import family_of, features
from seabattle.computer.player import shooter
from seabattle.computer.weights import WEIGHTS

# The temperature, and the adversary's greed. That of `classic` holds uniform fleets to 44.7 shots.
SETTINGS = {"classic": (0.9, 2.0), "salvo": (0.4, 2.0), "russian": (0.3, 5.0)}
STEP = 0.08  # in the logarithm of a place's weight, for each shot of cost; 0.3 overshoots
RIDGE = 0.01  # for each game, so that a feature that is seldom met moves slowly
DOUBT = 0.6  # how far it tries fleets that it is unsure of
MEMORY = 0.95  # what the adversary keeps of its games from one round to the next


def game(rules, effects, greed, seed):
    """The fleet, its shots and its luck; and by rank, the sums for a regression of luck.

    Given the other ships, every place that a ship may still have at a shot counts by its chance,
    and not only its true one (Rao-Blackwellisation). So one game tells something of every place.
    """
    adversary, rng = features_of(rules), Random(seed)
    places, placed = adversary.places, adversary.draw(effects, greed, rng)
    solo = played(rules, adversary.fleet(placed), shooter("admiral", rng))
    taken = list(steps(rules, adversary.fleet(placed), solo.view().shots_by(0)))
    ranks, size = np.shape(WEIGHTS.hiding[family_of(rules)])
    luck = np.zeros(len(taken[0].weights))
    moments, products = np.zeros((ranks, len(luck), size)), np.zeros((ranks, size, size))
    for ship, place in enumerate(placed):
        span, rank = places.of_rank(places.rank[place]), places.rank[place]
        chances = np.exp(greed * adversary.costs_of_places(effects, placed, ship))
        chances /= chances.sum()
        rows = features(places, np.delete(placed, ship))[span]
        rows -= chances @ rows
        products[rank] += (rows.T * chances) @ rows
        group = rank
        for step in taken:
            covers, hit = step.covers[span], step.covers[place]
            chance = chances @ covers
            luck += step.weights[:, group] * (hit - chance)
            moments[rank] += np.outer(step.weights[:, group], (chances * (covers - chance)) @ rows)
            chances *= covers == hit
            chances /= chances.sum()
            group = -1 if hit else group
    return placed, solo.shots, luck, moments, products


def fit(run, rules, rounds, games, seed):
    """The weights, with those for `rules` fitted: their mean over the later half of the rounds."""
    temperature, greed = SETTINGS[rules.name]
    family, model = family_of(rules), Model(features_of(rules))
    weights, history, all_shots, all_luck = np.array(WEIGHTS.hiding[family]), [], [], []
    lots = np.random.default_rng(list(seed.encode()))
    for number in range(rounds):
        changes = {"hiding": WEIGHTS.hiding | {family: weights.tolist()}}
        guesses = enumerate(model.guesses(games, DOUBT, lots))
        tasks = [(changes, rules, each, greed, f"{seed} {number} {i}") for i, each in guesses]
        found = run(game, tasks)
        fleets, shots, luck, moments, products = map(np.array, zip(*found, strict=True))
        model.forget(1 - MEMORY)
        model.add(fleets, shots)
        all_shots, all_luck = [*all_shots, *shots], [*all_luck, *luck]
        costs = multiples_of(np.array(all_shots), np.array(all_luck)) @ moments.sum(axis=0)
        products = products.sum(axis=0)
        ridge = RIDGE * games * np.eye(weights.shape[1])
        pull = costs[:, :, None] - temperature * products @ weights[:, :, None]
        weights = weights + STEP * np.linalg.solve(products + ridge, pull)[:, :, 0]
        history.append(weights)
        print(f"round {number + 1}: {shots.mean():.1f} shots", flush=True)
    return WEIGHTS.hiding | {family: np.mean(history[rounds // 2 :], axis=0).round(2).tolist()}
