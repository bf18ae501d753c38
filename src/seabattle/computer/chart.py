"""Where can the ships be? Each cell's chance, with all legal fleets equally likely."""

from collections.abc import Sequence
from dataclasses import dataclass

from seabattle.computer.evidence import gather
from seabattle.computer.lookahead import CLUE_EFFORT, information
from seabattle.computer.odds import SMALL_GRID, reckon
from seabattle.computer.places import Floats
from seabattle.computer.prior import uniform
from seabattle.core.rules import Rules
from seabattle.core.view import Shot

_EFFORT = 3_000_000
_LISTING_EFFORT = 1_000_000
_SMALL_GRID_EFFORT = 6_000_000


@dataclass(frozen=True)
class Chart:
    """A chance of 0 means that the cell was tried, or that no ship can be there."""

    chances: Floats  # by row and column, that a shot would hit
    exact: bool


def chart(rules: Rules, shots: Sequence[Shot]) -> Chart:
    """What one side's `shots`, in order and with their answers, say of the other's fleet."""
    evidence = gather(rules, shots)
    small = rules.rows * rules.columns <= SMALL_GRID
    efforts = (_SMALL_GRID_EFFORT, _SMALL_GRID_EFFORT) if small else (_EFFORT, _LISTING_EFFORT)
    odds = reckon(evidence, uniform(rules, evidence.places), *efforts)
    return Chart(odds.by_cell.reshape(rules.rows, rules.columns), odds.exact)


def answer_bits(rules: Rules, shots: Sequence[Shot]) -> Floats | None:
    """By row and column, the information in a shot's answer: a hit, or a miss with its clue.

    It is found from a sample where the fleets are many. None before the first clue, and where no
    sample is found.
    """
    evidence = gather(rules, shots)
    if not len(evidence.clues):
        return None
    odds = reckon(evidence, uniform(rules, evidence.places), CLUE_EFFORT, 0, whole_fleets=True)
    if odds.fleets is None:
        return None
    return information(evidence, *odds.fleets).reshape(rules.rows, rules.columns)
