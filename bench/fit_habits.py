"""Fits the habits, and how they are learnt, to made-up hiders: there are no games of people.

Some of the arena's styles are left out, so that `strength.py` can show how a new one fares.
"""

from functools import cache, partial
from itertools import islice
from math import dist
from random import Random

import numpy as np
from adversary_model import features_of
from msgspec.structs import replace
from strength_trials import sunk_at_once

from seabattle.arena.styles import STYLES
from seabattle.computer.inference.geometry import arrays_of
from seabattle.computer.inference.prior import log_likelihoods
from seabattle.computer.opponent.experience import STRANGER
from seabattle.computer.opponent.habits import HARD_TO_FIND
from seabattle.computer.opponent.learning import learnt, prior_for
from seabattle.computer.placing import place_fleet
from seabattle.computer.weights import WEIGHTS
from seabattle.core.dealing import random_fleet
from seabattle.core.fleet import masks_of
from seabattle.core.grid import cells, cells_in
from seabattle.files.presets import preset

RULES = preset("classic")
UNSEEN = ("clustered", "diagonal", "own-lines", "ship-by-ship")
SEEN = [style for name, style in STYLES.items() if name not in UNSEEN]
# Many press "Random", many keep their ships apart, and the rim is the best-known trick.
PEOPLE = SEEN + [STYLES["uniform"]] * 10 + [STYLES["apart"]] * 5 + [STYLES["rim"]]
FLEETS = 5_000
ROUNDS = 200
SERIES, GAMES = 72, 24
SWITCH = 0.02  # the chance that a hider takes to another style after a game


def numbers(fleet):
    return arrays_of(RULES).numbers(masks_of(RULES, fleet))


def likelihoods(fleet, prior):
    return np.exp(log_likelihoods(prior, arrays_of(RULES), numbers(fleet)))


def shares(wary, seed):
    """By expectation-maximisation. The biases that are alike for a stranger keep their ratios."""
    rng, prior = Random(seed), prior_for(RULES, STRANGER)
    chances = np.array([likelihoods(rng.choice(PEOPLE)(RULES, rng), prior) for _ in range(FLEETS)])
    gaps, biases = np.array(WEIGHTS.habits.gaps), np.array(list(WEIGHTS.habits.biases.values()))
    biases[HARD_TO_FIND] = 0
    for _ in range(ROUNDS):
        blame = chances * np.outer(gaps, biases)
        blame = (blame / blame.sum(axis=(1, 2), keepdims=True)).mean(axis=0)
        gaps, biases = blame.sum(axis=1), blame.sum(axis=0)
    gaps, biases = (1 - wary) * gaps, (1 - wary) * biases
    gaps[0] += wary
    biases[HARD_TO_FIND] = wary
    gaps, biases = ((100 * each).round(2).clip(0.01).tolist() for each in (gaps, biases))
    named = dict(zip(WEIGHTS.habits.biases, biases, strict=True))
    return replace(WEIGHTS.habits, gaps=tuple(gaps), biases=named)


def by_style(rng, style):
    while True:
        yield style(RULES, rng)
        if rng.random() < SWITCH:
            style = rng.choice(PEOPLE)


def by_moving(rng):
    """Keeps the last fleet, and moves some of its ships."""
    features, fleet, ships = features_of(RULES), random_fleet(RULES, rng), len(RULES.ships)
    while True:
        yield fleet
        moved, anywhere = rng.sample(range(ships), rng.randint(1, ships)), features.spreads * 0
        fleet = features.fleet(features.draw(anywhere, 1, rng, numbers(fleet), moved))


def by_turns(rng):
    """Has a few fleets, and now and then tries a new one."""
    fleets = [random_fleet(RULES, rng) for _ in range(4)]
    while True:
        yield rng.choice([*fleets, random_fleet(RULES, rng)])


def by_taste(rng):
    """Likes to be near a few cells."""
    liked = rng.sample(cells(RULES), 4)

    def distance(fleet):
        covered = (cell for mask in masks_of(RULES, fleet) for cell in cells_in(mask))
        return sum(min(dist(cell, other) for other in liked) for cell in covered)

    while True:
        yield min((random_fleet(RULES, rng) for _ in range(50)), key=distance)


HIDERS = [partial(by_style, style=style) for style in PEOPLE]
HIDERS += [partial(by_style, style=partial(place_fleet, experience=STRANGER))] * 2
HIDERS += [by_moving, by_turns, by_taste, by_taste] * 2


@cache
def series(number):
    fleets = islice(HIDERS[number % len(HIDERS)](Random(number)), GAMES)
    return [(fleet, sunk_at_once(RULES, fleet)) for fleet in fleets]


def series_surprise(seed):
    """The series' number, and its log loss for each fleet, given the fleets before it."""
    number, experience, loss = Random(seed).randrange(SERIES), STRANGER, 0.0
    for fleet, view in series(number):
        prior = prior_for(RULES, experience)
        loss -= np.log((likelihoods(fleet, prior) * np.exp(prior.log_shares)).sum())
        experience = learnt(experience, view)
    return number, loss / GAMES
