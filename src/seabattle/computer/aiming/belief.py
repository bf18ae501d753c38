"""What a level believes when it aims: the posterior, on a budget that suits a move."""

from seabattle.computer.aiming.information import CLUE_BUDGET
from seabattle.computer.inference.constraints import constraints_of
from seabattle.computer.inference.drawing import needs_drawing
from seabattle.computer.inference.posterior import SMALL_GRID, Posterior, posterior_of
from seabattle.computer.inference.prior import uniform
from seabattle.computer.levels import Skill
from seabattle.computer.opponent.experience import Experience
from seabattle.computer.opponent.learning import prior_among
from seabattle.core.errors import Refusal
from seabattle.core.knowledge import Knowledge

_BUDGET = 400_000
_LISTING_BUDGET = 10_000
_DRAWS = 40_000


def belief_of(known: Knowledge, skill: Skill, experience: Experience) -> Posterior:
    rules, constraints = known.rules, constraints_of(known)
    places = constraints.places
    if not len(constraints.ships):
        raise Refusal("bad_view")
    guesses_habits = skill.plans_ahead and rules.placement == "chosen"
    wrecks = tuple(constraints.wrecks.tolist())
    prior = prior_among(rules, experience, wrecks) if guesses_habits else uniform(rules, places)
    seeks_clues = skill.plans_ahead and len(constraints.clues) > 0
    budget = CLUE_BUDGET if len(constraints.clues) else _BUDGET
    listing = budget if places.cells.size <= SMALL_GRID else _LISTING_BUDGET
    draws = _DRAWS if skill.plans_ahead and needs_drawing(rules) else 0
    return posterior_of(constraints, prior, budget, listing, seeks_clues, draws)
