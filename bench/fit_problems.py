"""What each group of weights is fitted to. A trial takes a seed, and uses the current `WEIGHTS`."""

from functools import cache, partial
from random import Random

import numpy as np
from fit_habits import series_surprise
from fit_surface import Problem, added, scaled, share
from msgspec.structs import replace
from strength_luck import EFFORT, less_luck, surprises
from strength_trials import played

from seabattle.computer.inference.constraints import constraints_of
from seabattle.computer.inference.posterior import posterior_of
from seabattle.computer.inference.prior import uniform
from seabattle.computer.player import shooter
from seabattle.computer.weights import WEIGHTS
from seabattle.core.dealing import random_fleet
from seabattle.core.knowledge import knowledge_of
from seabattle.files.presets import preset
from seabattle.table.solo import Solo, shots_to_sink

POSITIONS = 90

# A player that knows the fleets to be uniform, so that no weight makes up for a wrong prior.
NO_HABITS = {
    "habits": replace(
        WEIGHTS.habits,
        biases=dict.fromkeys(WEIGHTS.habits.biases, 1e-9) | {"anywhere": 1},
        gaps=(1,),
    )
}


def uniform_game(name, seed):
    rules, rng = preset(name), Random(seed)
    fleet = random_fleet(rules, rng)
    solo = played(rules, fleet, shooter("admiral", rng))
    return solo.shots, surprises(rules, fleet, solo.view().shots_by(0))


def shots_less_luck(results):
    return less_luck(*zip(*results, strict=True))


def shots_in(name, seed):
    rules, rng = preset(name), Random(seed)
    return shots_to_sink(rules, random_fleet(rules, rng), shooter("admiral", rng))


@cache
def position(number):
    """A position with too many fleets to list, and its chances from drawing whole fleets."""
    rules, rng = preset(("classic", "salvo", "russian")[number % 3]), Random(number)
    solo, fire = Solo(rules, random_fleet(rules, rng)), shooter("captain", rng)
    last = rng.randrange(25)
    while solo.shots < last:
        solo.send(fire(solo.view()))
    constraints = constraints_of(knowledge_of(rules, solo.view().moves_by(0)))
    prior = uniform(rules, constraints.places)
    return constraints, prior, posterior_of(constraints, prior, EFFORT, 0, draws=200_000).by_cell


def chart_error(seed):
    """The position's number, and the points of error in its worst cell."""
    number = Random(seed).randrange(POSITIONS)
    constraints, prior, truth = position(number)
    return number, 100 * np.abs(posterior_of(constraints, prior, EFFORT, 0).by_cell - truth).max()


def less_their_cases(results):
    """Each trial's cost, less what its case adds to the mean of all."""
    cases, costs = map(np.array, zip(*results, strict=True))
    return costs - (np.bincount(cases, costs) / np.bincount(cases).clip(1))[cases] + costs.mean()


PROBLEMS = {
    # Only the ratios within a score matter, so one weight of each stays as it is.
    "score": Problem(
        {
            "search": {
                "sureness": added(0.15),
                "urgency": scaled(0.3),
                "either_way": added(0.06),
                "in_cover": scaled(0.4),
                "in_lattice": scaled(0.4),
                "sharpness": scaled(0.6),
                "chessboard": added(0.25),
                "first_share": share(0.4),
                "threshold": scaled(0.3),
                "softness": scaled(0.4),
                "step": share(0.6),
            },
            "pursuit": {
                "root_wounding": added(0.3),
                "miss_finding": added(0.2),
                "miss_urgent": added(0.12),
                "miss_in_cover": added(0.06),
                "miss_in_lattice": added(0.07),
                "miss_open_side": added(0.03),
                "miss_open_corner": added(0.02),
            },
        },
        partial(uniform_game, "classic"),
        shots_less_luck,
        trials=1_500,
        ridge=400,
        caution=0.015,
        fixed=NO_HABITS,
    ),
    "salvo": Problem(
        {"salvo": {"wounded_again": share(0.8)}},
        partial(shots_in, "salvo"),
        np.array,
        trials=1_000,
        ridge=400,
        caution=0.1,
    ),
    "clues": Problem(
        {"clues": {"bits_for_a_hit": scaled(0.6)}},
        partial(shots_in, "fog"),
        np.array,
        trials=600,
        ridge=400,
        caution=0.02,
    ),
    "overlap": Problem(
        {"overlap": dict.fromkeys(WEIGHTS.overlap.__struct_fields__, share(0.4))},
        chart_error,
        less_their_cases,
        trials=1_500,
        ridge=10,
        caution=0.01,
    ),
    "learning": Problem(
        {
            "learning": {
                "exception": scaled(0.5),
                "doubt_left": share(0.5),
                "somewhere_new": scaled(0.6),
                "nearby": scaled(0.5),
                "pseudocount": scaled(0.5),
                "exponent": scaled(0.25),
                "recency": share(0.5),
                "memory": share(0.5),
                "change": share(0.5),
            }
        },
        series_surprise,
        less_their_cases,
        trials=200,
        ridge=10,
        caution=0.003,
    ),
}
