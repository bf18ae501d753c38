"""When to use a weapon: once it saves more, over an ordinary turn, than it is likely to later."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from seabattle.computer.aiming.belief import belief_of
from seabattle.computer.aiming.savings import Savings
from seabattle.computer.inference.arrays import Floats
from seabattle.computer.inference.posterior import Posterior
from seabattle.computer.levels import SKILLS
from seabattle.computer.opponent.experience import STRANGER
from seabattle.computer.weights import WEIGHTS
from seabattle.core.knowledge import Knowledge
from seabattle.core.rules import Rules, Weapon


@dataclass(frozen=True)
class Appraisal:
    """In shots saved. `admiral` uses the weapon whose `values - keep` is most above `shot`."""

    shot: float  # the best ordinary turn
    values: dict[Weapon, Floats]  # by row and column: aiming it there now
    keep: dict[Weapon, float]  # what that use would gain later, over the turn that it then takes


def appraise(known: Knowledge, uses_left: Mapping[Weapon, int], shots: int) -> Appraisal:
    """As `admiral` sees a stranger's sea, for each weapon that has a use left."""
    return appraisal_of(known, belief_of(known, SKILLS["admiral"], STRANGER), uses_left, shots)


def appraisal_of(
    known: Knowledge, posterior: Posterior, uses_left: Mapping[Weapon, int], shots: int
) -> Appraisal:
    savings = Savings(known, posterior)
    whole_search, opening = in_empty_sea(known.rules)
    values, keep = {}, {}
    for weapon, uses in uses_left.items():
        if uses:
            values[weapon] = savings.of(weapon)
            # The other uses need their part of the search too.
            left = max(0.0, savings.search_left - (uses - 1) * opening[weapon])
            multiple, power = WEIGHTS.patience[weapon]
            later = opening[weapon] * multiple * min(1.0, left / whole_search) ** power
            # After one more turn, no weapon can save more than the rest of the game.
            keep[weapon] = max(0.0, min(later, savings.whole_game - shots) - shots)
    return Appraisal(float(shots), values, keep)


@lru_cache(maxsize=4)
def in_empty_sea(rules: Rules) -> tuple[float, dict[Weapon, float]]:
    """The misses in a search of every place, or 1 if more; and the most that each weapon saves."""
    known = Knowledge(rules)
    savings = Savings(known, belief_of(known, SKILLS["admiral"], STRANGER))
    most = {weapon: float(savings.of(weapon).max()) for weapon in rules.weapons.uses}
    return max(1.0, savings.search_left), most
