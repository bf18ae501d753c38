"""Chooses the shots of a turn. The levels differ only in their `Skill`."""

from collections.abc import Callable
from random import Random

import numpy as np

from seabattle.computer.aiming.information import CLUE_BUDGET, two_shot_values
from seabattle.computer.aiming.score import Scorer
from seabattle.computer.inference.arrays import CORNERS, SIDES, Floats
from seabattle.computer.inference.constraints import constraints_of
from seabattle.computer.inference.posterior import SMALL_GRID, Posterior, posterior_of
from seabattle.computer.inference.prior import uniform
from seabattle.computer.levels import Skill
from seabattle.computer.opponent.experience import Experience
from seabattle.computer.opponent.learning import prior_for
from seabattle.core.errors import Refusal
from seabattle.core.grid import Cell
from seabattle.core.knowledge import Knowledge

_BUDGET = 400_000
_LISTING_BUDGET = 10_000
# The other shots of a salvo matter less on a place that may be a wounded ship's, once one is aimed
# there, and not at all on a place for an untouched ship.
_WOUNDED_AGAIN = 0.35
_RECOUNTS = 16
_LEAST_SHARE = 0.1  # the lower levels round smaller shares of the best chance up to this
_CERTAIN = 0.9999
_FIRST = 1e3  # a score that outweighs all others
# Gumbel noise decides among nearly equal shots in the opening, and later only among equal ones.
_OPENING_NOISE = 0.012
_NOISE_DECAY = 0.8
_LEAST_NOISE = 1e-4


def choose_shots(
    known: Knowledge, count: int, skill: Skill, rng: Random, experience: Experience
) -> list[Cell]:
    rules, constraints = known.rules, constraints_of(known)
    places = constraints.places
    if not len(constraints.ships):
        raise Refusal("bad_view")
    guesses_habits = skill.plans_ahead and rules.placement == "chosen"
    prior = prior_for(rules, experience) if guesses_habits else uniform(rules, places)
    seeks_clues = skill.plans_ahead and len(constraints.clues) > 0
    budget = CLUE_BUDGET if len(constraints.clues) else _BUDGET
    listing = budget if places.cells.size <= SMALL_GRID else _LISTING_BUDGET
    posterior = posterior_of(constraints, prior, budget, listing, whole_fleets=seeks_clues)
    noise = np.random.default_rng(rng.getrandbits(64)).gumbel(size=places.cells.size)

    if not skill.plans_ahead:
        return _salvo(
            posterior, count, lambda by_place: _log_weights(posterior, by_place, skill) + noise
        )
    # A sure hit costs nothing, and its answer may tell something.
    if count == 1 and posterior.by_cell.max() > _CERTAIN:
        return _salvo(
            posterior, count, lambda _: np.where(posterior.by_cell > _CERTAIN, noise, -_FIRST)
        )
    noise *= max(_OPENING_NOISE * _NOISE_DECAY ** known.tried.bit_count(), _LEAST_NOISE)
    if seeks_clues and posterior.fleets is not None and count == 1:
        values = two_shot_values(constraints, *posterior.fleets)
        return _salvo(posterior, count, lambda _: values + noise)
    scorer = Scorer(posterior)
    return _salvo(posterior, count, lambda by_place: scorer.of_cells(by_place) + noise)


def _salvo(posterior: Posterior, count: int, score: Callable[[Floats], Floats]) -> list[Cell]:
    """The `count` best cells, each scored with the places that the earlier ones left."""
    constraints, places = posterior.constraints, posterior.constraints.places
    chosen: list[int] = []
    by_place = posterior.by_place
    while True:
        scores = np.where(posterior.by_cell > 0, score(by_place), -1e9)
        scores[~constraints.untried] = scores[chosen] = -np.inf
        batch = min(count - len(chosen), 1 + count // _RECOUNTS)
        best = np.argsort(-scores, kind="stable")[:batch]
        chosen += best.tolist()
        if len(chosen) == count:
            return [divmod(cell, places.columns) for cell in chosen]
        unsure = best[posterior.by_cell[best] < _CERTAIN]
        met = places.covers(np.arange(places.count), unsure).any(axis=1)
        by_place = by_place * np.where(met, _WOUNDED_AGAIN * (constraints.hits > 0), 1.0)


def _log_weights(posterior: Posterior, by_place: Floats, skill: Skill) -> Floats:
    """Logarithms of the weights by which a cell is drawn: next to a hit, or else anywhere."""
    constraints, places = posterior.constraints, posterior.constraints.places
    wounded = places.cells.spread(by_place * (constraints.hits > 0))
    hit = np.zeros(places.cells.size)
    hit[constraints.loose] = 1
    joined = SIDES if places.straight.all() else SIDES + CORNERS
    following = (wounded > 0) & (places.beside(hit, joined) > 0)
    anywhere = places.cells.spread(by_place)
    chances = np.where(following, wounded, np.maximum(anywhere, _LEAST_SHARE * anywhere.max()))
    logs = np.log(np.maximum(chances, 1e-12))
    scores: Floats = np.where(following, _FIRST + skill.following * logs, skill.searching * logs)
    scores[anywhere == 0] -= _FIRST
    return scores
