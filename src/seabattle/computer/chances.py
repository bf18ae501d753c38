"""Where can the ships be? Each cell's chance, with all legal fleets equally likely."""

from dataclasses import dataclass

from msgspec.structs import replace

from seabattle.computer.inference.arrays import Floats
from seabattle.computer.inference.constraints import constraints_of
from seabattle.computer.inference.drawing import needs_drawing
from seabattle.computer.inference.geometry import arrays_of
from seabattle.computer.inference.posterior import SMALL_GRID, Posterior, posterior_of
from seabattle.computer.inference.prior import uniform
from seabattle.core.errors import Refusal
from seabattle.core.grid import bit, cells_in
from seabattle.core.knowledge import Knowledge

_BUDGET = 3_000_000
_LISTING_BUDGET = 1_000_000
_SMALL_GRID_BUDGET = 6_000_000
_DRAWS = 200_000
_MOST_RECOUNTED = 20_000  # places, over all the charts of one `chance_within`
_NEGLIGIBLE = 1e-3


@dataclass(frozen=True)
class HitChances:
    """A chance of 0 means that the cell was tried, or that no ship can be there."""

    chances: Floats  # by row and column, that a shot would hit
    exact: bool
    wounded: Floats  # the part of each chance that comes from ships that were hit


def hit_chances(known: Knowledge) -> HitChances:
    return chart_of(uniform_posterior(known))


def uniform_posterior(known: Knowledge) -> Posterior:
    rules, constraints = known.rules, constraints_of(known)
    small = rules.rows * rules.columns <= SMALL_GRID
    budgets = (_SMALL_GRID_BUDGET, _SMALL_GRID_BUDGET) if small else (_BUDGET, _LISTING_BUDGET)
    prior = uniform(rules, constraints.places)
    return posterior_of(constraints, prior, *budgets, draws=_DRAWS * needs_drawing(rules))


def chart_of(posterior: Posterior) -> HitChances:
    constraints = posterior.constraints
    wounded = constraints.places.cells.spread(posterior.by_place * (constraints.hits > 0))
    grid = (constraints.places.rows, constraints.places.columns)
    return HitChances(posterior.by_cell.reshape(grid), posterior.exact, wounded.reshape(grid))


def chance_within(known: Knowledge, area: int) -> float:
    """That an untried cell of `area` has a ship: each one's chance, if those before it missed."""
    misses, recounts = 1.0, _MOST_RECOUNTED // arrays_of(known.rules).count
    chances = hit_chances(known).chances
    for cell in sorted(cells_in(area), key=lambda cell: -chances[cell]):
        if chances[cell] and misses > _NEGLIGIBLE:
            if misses < 1 and recounts:
                try:
                    chances, recounts = hit_chances(known).chances, recounts - 1
                except Refusal:  # they can't all have missed, which an estimate did not show
                    return 1.0
            misses *= 1 - chances[cell]
            known = replace(known, tried=known.tried | bit(cell))
    return 1 - float(misses)
