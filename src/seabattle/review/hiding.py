"""How well a fleet was hidden: the shots that `admiral` needs to sink it, against a typical one."""

import json
from functools import cache
from importlib.resources import files
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from seabattle.computer.player import shooter
from seabattle.core.dealing import random_fleet
from seabattle.core.fleet import Fleet
from seabattle.core.rules import Rules
from seabattle.review.report import Hiding
from seabattle.table.solo import Solo

# Student's t at 95%, by degrees of freedom, for the few games that there is time for.
_T = {1: 12.71, 2: 4.30, 3: 3.18, 4: 2.78, 5: 2.57}


class Typical(NamedTuple):
    """The shots that `admiral` needs for random fleets."""

    mean: float
    spread: float  # one game's standard deviation
    games: int


class Hunt:
    """One of `admiral`'s games against `fleet`, or against a random one, a turn at a time."""

    def __init__(self, rules: Rules, fleet: Fleet | None, seed: int) -> None:
        self.solo = Solo(rules, fleet or random_fleet(rules, Random(f"fleet {seed}")))
        self._rng = Random(f"hunt {seed}")

    def step(self) -> None:
        self.solo.send(shooter("admiral", self._rng)(self.solo.view()))


def trials_for(rules: Rules) -> int:
    """The games to play against each fleet: a few, or none where they would take minutes."""
    dear = rules.rows * rules.columns > 150 and (rules.clues or len(rules.ships) > 30)
    return 0 if dear else 2


def rules_key(rules: Rules) -> str:
    """The rules that bear on a hunt, as a key. Ships' names matter only where they repeat."""
    names = [ship.name for ship in rules.ships]
    ships = sorted(f"{ship.length}x{names.count(ship.name)}" for ship in set(rules.ships))
    options = [
        f"{rules.rows}x{rules.columns}",
        "touching" if rules.touching else "apart",
        rules.shots,
        rules.placement,
        "clues" if rules.clues else "plain",
        rules.announce,
    ]
    return " ".join([*options, *ships])


@cache
def _measured() -> dict[str, Typical]:
    table = json.loads(files("seabattle.review").joinpath("typical.json").read_bytes())
    return {key: Typical(**figures) for key, figures in table.items()}


def known_typical(rules: Rules) -> Typical | None:
    """The presets are measured ahead of time, over many more games, by `bench/review.py`."""
    return _measured().get(rules_key(rules))


def typical_of(trials: list[int]) -> Typical:
    return Typical(fmean(trials), stdev(trials), len(trials))


def hiding_of(trials: list[int], typical: Typical) -> Hiding:
    """The margin uses the typical spread, since a few games can't show their own."""
    shots = fmean(trials)
    doubt = _T.get(typical.games - 1, 2.0)
    margin = doubt * typical.spread * sqrt(1 / len(trials) + 1 / typical.games)
    lead = shots - typical.mean
    if abs(lead) <= 0.75 * margin:
        verdict = "about typical"
    elif abs(lead) <= margin:
        verdict = "perhaps well hidden" if lead > 0 else "perhaps easy to find"
    else:
        verdict = "well hidden" if lead > 0 else "easy to find"
    return Hiding(trials=trials, shots=shots, typical=typical.mean, margin=margin, verdict=verdict)
