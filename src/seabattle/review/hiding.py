"""How well a fleet was hidden: what gave a ship away, and the shots that `admiral` needs for it."""

import json
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from seabattle.computer.player import shooter
from seabattle.core.commands import Place
from seabattle.core.dealing import random_fleet, with_mines
from seabattle.core.fleet import masks_of
from seabattle.core.grid import bit, with_sides
from seabattle.core.intervals import student_t
from seabattle.core.rules import Rules, Ship
from seabattle.files.record import Record
from seabattle.review.report import Hiding, HidingTip, Values
from seabattle.review.sentences import HIDING_TIPS, VERDICTS
from seabattle.table.solo import Solo


class Typical(NamedTuple):
    """The shots that `admiral` needs for random fleets."""

    mean: float
    spread: float  # one game's standard deviation
    games: int


class Hunt:
    """One of `admiral`'s games against `hidden`, or against a random fleet, a turn at a time."""

    def __init__(self, rules: Rules, hidden: Place | None, seed: int) -> None:
        if hidden is None:
            rng = Random(f"fleet {seed}")
            hidden = with_mines(rules, random_fleet(rules, rng), rng)
        self.solo = Solo(rules, hidden.ships, mines=hidden.mines)
        self._rng = Random(f"hunt {seed}")

    def step(self) -> None:
        self.solo.send(shooter("admiral", self._rng)(self.solo.view()))


def hiding_tip(record: Record, seat: int) -> HidingTip | None:
    """Only for what happened in this game: a shot beside one wounded ship found another."""
    rules, fleet = record.rules, record.outcome.fleets[seat]
    if fleet is None or rules.placement != "chosen":
        return None
    ships = list(zip(rules.ships, masks_of(rules, fleet), strict=True))
    struck = known = turn = 0  # the hits so far, and those from before this turn
    for shot in record.shots:
        if shot.seat == seat or shot.result not in ("hit", "sunk"):
            continue
        if shot.turn != turn:
            turn, known = shot.turn, struck
        found, mask = next(each for each in ships if each[1] & bit(shot.cell))
        beside = 0 if shot.weapon or shot.backfire else with_sides(bit(shot.cell)) & known
        if beside and not mask & struck:
            for ship, other in ships:
                if other & beside and other & ~known:
                    values: Values = {"ship": found.name, "other": ship.name}
                    text = HIDING_TIPS["touching"].format(**values)
                    return HidingTip(text=text, code="touching", values=values)
        struck |= bit(shot.cell)
    return None


def trials_for(rules: Rules) -> int:
    """The games to play against each fleet: a few, or none where they would take minutes."""
    pieces = sum(1 if ship.straight else 3 for ship in rules.ships) + sum(
        rules.weapons.uses.values()
    )
    dear = rules.rows * rules.columns > 150 and (rules.clues or pieces > 30)
    return 0 if dear else 2


def rules_key(rules: Rules) -> str:
    """The rules that bear on a hunt, as a key. Ships' names matter only where they repeat."""
    names = [ship.name for ship in rules.ships]
    ships = sorted(f"{_form(ship)}x{names.count(ship.name)}" for ship in set(rules.ships))
    options = [
        f"{rules.rows}x{rules.columns}",
        "touching" if rules.touching is True else rules.touching or "apart",
        str(rules.shots),
        rules.placement,
        "clues" if rules.clues else "plain",
        rules.announce,
    ]
    extras = [
        ("islands", _spelt(rules.islands)),
        ("mines", rules.mines),
        *rules.weapons.uses.items(),
    ]
    return " ".join([*options, *ships, *(f"{key}={value}" for key, value in extras if value)])


def _form(ship: Ship) -> str:
    """The same however the shape was drawn."""
    return str(ship.length) if ship.straight else _spelt(min(ship.outlines))


def _spelt(cells: Iterable[tuple[int, int]]) -> str:
    return "+".join(f"{row}.{column}" for row, column in sorted(cells))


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
    margin = (
        student_t(typical.games - 1) * typical.spread * sqrt(1 / len(trials) + 1 / typical.games)
    )
    lead = shots - typical.mean
    code = ("perhaps_" if abs(lead) <= margin else "") + ("hard" if lead > 0 else "easy")
    if abs(lead) <= 0.75 * margin:
        code = "typical"
    return Hiding(
        trials=trials,
        shots=shots,
        typical=typical.mean,
        margin=margin,
        verdict=VERDICTS[code],
        verdict_code=code,
    )
