"""Fits `patience` in `computer/weights.json`: how long each weapon waits for a better use.

`admiral` plays without its weapons, and at each turn notes what each would have saved. Every pair
of numbers is then tried on those notes. The best pair saves most, on average, when it first fires.
"""

from itertools import product
from random import Random

import click
from msgspec.structs import replace

import seabattle.computer  # noqa: F401  (holds NumPy to one thread, so it comes first)

# isort: split
import numpy as np

from seabattle.computer.aiming.belief import belief_of
from seabattle.computer.aiming.savings import Savings
from seabattle.computer.aiming.weapons import in_empty_sea
from seabattle.computer.levels import SKILLS
from seabattle.computer.opponent.experience import STRANGER
from seabattle.computer.player import move
from seabattle.core.dealing import random_fleet
from seabattle.core.knowledge import knowledge_of
from seabattle.core.rules import WEAPONS
from seabattle.files.presets import preset
from seabattle.table.solo import Solo

PAIRS = list(product(np.arange(0.8, 2.01, 0.05), np.arange(0.05, 0.81, 0.05)))


def notes(rules, rng):
    """By turn: the misses left in the search, and the most that each weapon would save."""
    solo, rows = Solo(rules, random_fleet(rules, rng)), []
    while not solo.over:
        view = solo.view()
        known = knowledge_of(rules, view.moves_by(0))
        savings = Savings(known, belief_of(known, SKILLS["admiral"], STRANGER))
        rows.append([savings.search_left, *(savings.of(weapon).max() for weapon in WEAPONS)])
        solo.send(move(replace(view, turn=replace(view.turn, weapons={})), "admiral", rng))
    return np.array(rows).T


def saved(values, needed):
    """By the first of `values` that is as much as `needed`, less the turn that it takes."""
    used = values[values > np.maximum(needed, 1)]
    return used[0] - 1 if len(used) else 0.0


@click.command()
@click.option("--seed", default="tune")
@click.option("--games", default=1_000)
def main(seed, games):
    rules = preset("arsenal")
    whole, opening = in_empty_sea(rules)
    played = [notes(rules, Random(f"{seed} {game}")) for game in range(games)]
    for row, weapon in enumerate(WEAPONS, 1):
        means = [
            np.mean(
                [
                    saved(
                        game[row],
                        opening[weapon] * multiple * (game[0] / whole).clip(0, 1) ** power,
                    )
                    for game in played
                ]
            )
            for multiple, power in PAIRS
        ]
        multiple, power = PAIRS[np.argmax(means)]
        click.echo(
            f"{weapon}: ({multiple:.2f}, {power:.2f}) saves {max(means):.2f} shots,"
            f" against {opening[weapon] - 1:.2f} at once"
        )


if __name__ == "__main__":
    main()
