"""Where a player hides, and how far that could be foreseen. It needs NumPy.

Each fleet is guessed from the earlier ones alone: the cells that they used most, as many as a fleet
has. A map that merely fits the past therefore earns nothing.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import sqrt
from statistics import fmean
from typing import Literal

from msgspec import Struct

from seabattle.computer.chances import hit_chances
from seabattle.core.knowledge import Knowledge
from seabattle.core.rules import Rules

_FEWEST_FLEETS = 5
_SIGMAS = 1.65  # luck goes so far one time in twenty
# Shares of the way from what chance finds to finding everything.
_SOMEWHAT = 0.05
_PREDICTABLE = 0.3

Code = Literal["too_few", "unpredictable", "somewhat", "predictable"]


class Predictability(Struct, frozen=True):
    code: Code
    found: float  # the share of the fleets' cells that were guessed
    chance: float  # the share that the same guesses find of random fleets


class Hiding(Struct, frozen=True):
    fleets: int
    cells: list[int]  # the fleets with a ship on each, in reading order
    predictability: Predictability


def hiding_of(rules: Rules, fleets: Sequence[Sequence[int]]) -> Hiding:
    """`fleets` are each a list of cells, and come oldest first."""
    cells = range(rules.rows * rules.columns)
    used: Counter[int] = Counter()
    found, by_chance = [], []
    for fleet in fleets:
        if used:
            chances = _chances(rules)
            guesses = sorted(used, key=lambda cell: (-used[cell], -chances[cell]))[: len(fleet)]
            found.append(len(set(guesses) & set(fleet)) / len(fleet))
            by_chance.append(fmean(chances[cell] for cell in guesses))
        used.update(fleet)
    share, chance = fmean(found or [0]), fmean(by_chance or [0])
    code = "too_few" if len(fleets) < _FEWEST_FLEETS else _code(rules, share, chance, len(found))
    predictability = Predictability(code, round(share, 3), round(chance, 3))
    return Hiding(len(fleets), [used[cell] for cell in cells], predictability)


def _code(rules: Rules, found: float, chance: float, fleets: int) -> Code:
    # Luck is at its greatest if each ship is found whole or not at all.
    lengths = [ship.length for ship in rules.ships]
    lumpiness = sum(length**2 for length in lengths) / sum(lengths) ** 2
    room = max(0.0, 1 - chance)
    luck = _SIGMAS * sqrt(chance * room * lumpiness / fleets)
    if found - chance <= max(luck, _SOMEWHAT * room):
        return "unpredictable"
    return "predictable" if found - chance >= _PREDICTABLE * room else "somewhat"


@lru_cache(maxsize=16)
def _chances(rules: Rules) -> list[float]:
    """That a random fleet has a ship on each cell."""
    return [float(chance) for chance in hit_chances(Knowledge(rules)).chances.flat]
