"""Chooses the shots of a turn, or a weapon. The levels differ only in their `Skill`."""

from collections.abc import Callable
from random import Random

import numpy as np

from seabattle.computer.aiming.backfire import OwnSea, backfire_risks
from seabattle.computer.aiming.belief import belief_of
from seabattle.computer.aiming.information import fleets_for_clues, two_shot_values
from seabattle.computer.aiming.salvo import CERTAIN, batch_size, places_left
from seabattle.computer.aiming.score import Scorer
from seabattle.computer.aiming.weapons import Appraisal, appraisal_of
from seabattle.computer.inference.arrays import CORNERS, SIDES, Floats
from seabattle.computer.inference.posterior import Posterior
from seabattle.computer.levels import Skill
from seabattle.computer.opponent.experience import Experience
from seabattle.computer.opponent.learning import wariness
from seabattle.computer.weights import WEIGHTS
from seabattle.core.commands import Fire
from seabattle.core.grid import Cell, mask_of_cells
from seabattle.core.knowledge import Knowledge, knowledge_of
from seabattle.core.rules import Weapon
from seabattle.core.view import Turn, View

_LEAST_SHARE = 0.1  # the lower levels round smaller shares of the best chance up to this
_FIRST = 1e3  # a score that outweighs all others
# Gumbel noise decides among nearly equal shots in the opening. Against a good hider some of it
# stays, or there would be fleets that every search comes to last.
_OPENING_NOISE = 0.012
_NOISE_DECAY = 0.8
_LEAST_NOISE = 1e-4
_LEAST_GAIN = 0.01  # so that rounding does not spend a weapon on one sure hit


def choose_move(view: View, turn: Turn, skill: Skill, rng: Random, experience: Experience) -> Fire:
    known = knowledge_of(view.rules, view.moves_by(turn.seat))
    posterior = belief_of(known, skill, experience)
    if any(turn.weapons.values()):
        appraisal = appraisal_of(known, posterior, turn.weapons, turn.shots)
        if weapon := _weapon(appraisal, skill):
            return Fire(turn.number, (_aim(appraisal, weapon, skill, rng),), weapon)
    own = OwnSea(view.fleet, mask_of_cells(shot.cell for shot in view.shots_by(1 - turn.seat)))
    risks = backfire_risks(own, known, posterior)
    noise = np.random.default_rng(rng.getrandbits(64)).gumbel(size=posterior.by_cell.size)
    if skill.plans_ahead:
        noise *= _noise_scale(known, experience)
    return Fire(turn.number, tuple(_shots(posterior, risks, turn.shots, skill, noise)))


def _noise_scale(known: Knowledge, experience: Experience) -> float:
    hides = known.rules.placement == "chosen" and not known.rules.clues
    # A search for ships of one cell has no pattern that noise could spoil.
    patterned = any(kind.length > 1 for kind in known.afloat)
    scale = WEIGHTS.search.noise if patterned else WEIGHTS.search.noise_for_one_cell
    lasting = scale * wariness(experience) if hides else 0.0
    return max(_OPENING_NOISE * _NOISE_DECAY ** known.tried.bit_count(), lasting, _LEAST_NOISE)


def _weapon(appraisal: Appraisal, skill: Skill) -> Weapon | None:
    gains = {
        weapon: values.max() - skill.patience * appraisal.keep[weapon] - appraisal.shot
        for weapon, values in appraisal.values.items()
    }
    best = max(gains, key=lambda weapon: gains[weapon])
    return best if gains[best] > _LEAST_GAIN else None


def _aim(appraisal: Appraisal, weapon: Weapon, skill: Skill, rng: Random) -> Cell:
    """Drawn from the aims that are better than an ordinary turn."""
    values = appraisal.values[weapon]
    noise = np.random.default_rng(rng.getrandbits(64)).gumbel(size=values.shape)
    if weapon == "torpedo":  # one lot for each row, which is named by its first cell
        noise = noise[:, :1]
    scores = np.where(values > appraisal.shot, values + skill.aim_noise * noise, -np.inf)
    return divmod(int(scores.argmax()), len(values[0]))


def _shots(
    posterior: Posterior, risks: Floats, count: int, skill: Skill, noise: Floats
) -> list[Cell]:
    if not skill.plans_ahead:
        return _salvo(
            posterior, count, lambda by_place: _log_weights(posterior, by_place, skill) + noise
        )
    # A sure hit costs nothing, and its answer may tell something.
    if count == 1 and posterior.by_cell.max() > CERTAIN:
        return _salvo(
            posterior, count, lambda _: np.where(posterior.by_cell > CERTAIN, noise, -_FIRST)
        )
    if fleets := fleets_for_clues(posterior, count):
        values = two_shot_values(posterior.constraints, *fleets)
        return _salvo(posterior, count, lambda _: values + noise - risks)
    scorer = Scorer(posterior)

    def score(by_place: Floats) -> Floats:
        scores = scorer.of_cells(by_place)
        noisy: Floats = scores + noise - risks
        if skill.most_given_up is not None:
            scores -= risks
            best = scores[posterior.constraints.untried].max()
            poor = scores < best - skill.most_given_up * abs(best)
            noisy[poor] = scores[poor] + noise.min()
        return noisy

    return _salvo(posterior, count, score)


def _salvo(posterior: Posterior, count: int, score: Callable[[Floats], Floats]) -> list[Cell]:
    """The `count` best cells, each scored with the places that the earlier ones left."""
    constraints, places = posterior.constraints, posterior.constraints.places
    chosen: list[int] = []
    by_place = posterior.by_place
    while True:
        scores = np.where(posterior.by_cell > 0, score(by_place), -1e9)
        scores[~constraints.untried] = scores[chosen] = -np.inf
        best = np.argsort(-scores, kind="stable")[: batch_size(count, len(chosen))]
        chosen += best.tolist()
        if len(chosen) == count:
            return [divmod(cell, places.columns) for cell in chosen]
        by_place = places_left(posterior, by_place, best)


def _log_weights(posterior: Posterior, by_place: Floats, skill: Skill) -> Floats:
    """Logarithms of the weights by which a cell is drawn: next to a hit, or else anywhere."""
    constraints, places = posterior.constraints, posterior.constraints.places
    wounded = places.cells.spread(by_place * (constraints.hits > 0))
    hit = np.zeros(places.cells.size)
    hit[constraints.loose] = 1
    joined = SIDES if places.straight.all() else SIDES + CORNERS
    following = (wounded > posterior.least_followed) & (places.beside(hit, joined) > 0)
    anywhere = places.cells.spread(by_place)
    chances = np.where(following, wounded, np.maximum(anywhere, _LEAST_SHARE * anywhere.max()))
    logs = np.log(np.maximum(chances, 1e-12))
    scores: Floats = np.where(following, _FIRST + skill.following * logs, skill.searching * logs)
    scores[anywhere == 0] -= _FIRST
    return scores
