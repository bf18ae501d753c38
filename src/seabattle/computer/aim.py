"""Chooses the shots of a turn. The levels differ only in their `Manner`."""

from collections.abc import Callable, Sequence
from random import Random

import numpy as np

from seabattle.computer.evidence import gather, no_fleet
from seabattle.computer.experience import Experience
from seabattle.computer.learning import prior_for
from seabattle.computer.levels import Manner
from seabattle.computer.lookahead import CLUE_EFFORT, question_values
from seabattle.computer.odds import SMALL_GRID, Odds, reckon
from seabattle.computer.places import Floats
from seabattle.computer.prior import uniform
from seabattle.computer.worth import Worth
from seabattle.core.grid import Cell
from seabattle.core.rules import Rules
from seabattle.core.view import Shot

_EFFORT = 400_000
_LISTING_EFFORT = 10_000
# The other shots of a salvo matter less on a place that may be a wounded ship's, once one is aimed
# there, and not at all on a place for an untouched ship.
_WOUNDED_AGAIN = 0.35
_RECOUNTS = 16
_FAINTEST = 0.1  # to a loose search, chances below this share of the best all look alike
_CERTAIN = 0.9999
_FIRST = 1e3  # a score that outweighs all others
# Chance decides among nearly equal shots in the opening, and later only among equal ones.
_WHIM = 0.012
_WHIM_FADES = 0.8
_LEAST_WHIM = 1e-4


def aim(
    rules: Rules,
    shots: Sequence[Shot],
    count: int,
    manner: Manner,
    rng: Random,
    experience: Experience,
) -> list[Cell]:
    evidence = gather(rules, shots)
    places = evidence.places
    if not len(evidence.ships):
        raise no_fleet()
    guesses_habits = manner.plans_ahead and rules.placement == "chosen"
    prior = prior_for(rules, experience) if guesses_habits else uniform(rules, places)
    asks = manner.plans_ahead and len(evidence.clues) > 0
    effort = CLUE_EFFORT if len(evidence.clues) else _EFFORT
    listing = effort if places.cells.size <= SMALL_GRID else _LISTING_EFFORT
    odds = reckon(evidence, prior, effort, listing, whole_fleets=asks)
    noise = np.random.default_rng(rng.getrandbits(64)).gumbel(size=places.cells.size)

    if not manner.plans_ahead:
        return _salvo(odds, count, lambda by_place: _loosely(odds, by_place, manner) + noise)
    # A sure hit costs nothing, and its answer may tell something.
    if count == 1 and odds.by_cell.max() > _CERTAIN:
        return _salvo(odds, count, lambda _: np.where(odds.by_cell > _CERTAIN, noise, -_FIRST))
    noise *= max(_WHIM * _WHIM_FADES ** len(shots), _LEAST_WHIM)
    if asks and odds.fleets is not None and count == 1:
        values = question_values(evidence, *odds.fleets)
        return _salvo(odds, count, lambda _: values + noise)
    worth = Worth(odds)
    return _salvo(odds, count, lambda by_place: worth.of_cells(by_place) + noise)


def _salvo(odds: Odds, count: int, score: Callable[[Floats], Floats]) -> list[Cell]:
    """The `count` best cells, each scored with the places that the earlier ones left."""
    evidence, places = odds.evidence, odds.evidence.places
    chosen: list[int] = []
    by_place = odds.by_place
    while True:
        scores = np.where(odds.by_cell > 0, score(by_place), -1e9)
        scores[~evidence.untried] = scores[chosen] = -np.inf
        batch = min(count - len(chosen), 1 + count // _RECOUNTS)
        best = np.argsort(-scores, kind="stable")[:batch]
        chosen += best.tolist()
        if len(chosen) == count:
            return [divmod(cell, places.columns) for cell in chosen]
        unsure = best[odds.by_cell[best] < _CERTAIN]
        met = places.covers(np.arange(places.count), unsure).any(axis=1)
        by_place = by_place * np.where(met, _WOUNDED_AGAIN * (evidence.hits > 0), 1.0)


def _loosely(odds: Odds, by_place: Floats, manner: Manner) -> Floats:
    """Logarithms of the weights by which a cell is drawn: next to a hit, or else anywhere."""
    evidence, places = odds.evidence, odds.evidence.places
    wounded = places.cells.spread(by_place * (evidence.hits > 0))
    hit = np.zeros(places.cells.size)
    hit[evidence.loose] = 1
    following = (wounded > 0) & (places.beside(hit) > 0)
    anywhere = places.cells.spread(by_place)
    chances = np.where(following, wounded, np.maximum(anywhere, _FAINTEST * anywhere.max()))
    logs = np.log(np.maximum(chances, 1e-12))
    scores: Floats = np.where(following, _FIRST + manner.following * logs, manner.searching * logs)
    scores[anywhere == 0] -= _FIRST
    return scores
