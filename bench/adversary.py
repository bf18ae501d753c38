"""Searches for the costliest way to hide from `admiral` as a stranger, and measures what it finds.

Styles come first: fleets are drawn ever more greedily from a model of their cost, which learns
from each game. Then single fleets race: the costlier ones get more games, and breed by moving a
ship. The winner of a search is always flattered, so the finds are measured on fresh games.
"""

import json
import time
from collections import defaultdict
from multiprocessing import get_context
from pathlib import Path
from random import Random

import click

import seabattle.computer  # noqa: F401  (holds NumPy to one thread, so it comes first)

# isort: split
import numpy as np
from adversary_model import SCATTER, Model, features_of
from strength import figure, mean_and_error, table

from seabattle.computer.player import shooter
from seabattle.core.grid import bit
from seabattle.files.presets import preset
from seabattle.table.solo import shots_to_sink

FOR_STYLES = 0.5  # of the time
ROUND = 400  # games
GREED = 5.0  # at the end, a fleet that costs a shot more is drawn exp(GREED) times as often
UNEXPLAINED = 0.7  # shots: how far the model is thought to be out for a single fleet
RUNNERS = 20  # fleets in a round of the race
FINALISTS = 3


def game(rules, placed, seed):
    """Its shots, and the seconds of CPU that it took."""
    began, fleet = time.process_time(), features_of(rules).fleet(placed)
    shots = shots_to_sink(rules, fleet, shooter("admiral", Random(seed)))
    return shots, time.process_time() - began


class Search:
    def __init__(self, rules, pool, seed):
        self.rules, self.pool, self.rng = rules, pool, Random(seed)
        self.features = features_of(rules)
        self.model = Model(self.features)
        self.shots, self.seconds = defaultdict(list), 0.0

    def play(self, fleets):
        tasks = [(self.rules, placed, self.rng.getrandbits(64)) for placed in fleets]
        shots, seconds = np.array(self.pool.starmap(game, tasks, chunksize=5)).T
        self.seconds += seconds.sum()
        return shots

    def learn(self, fleets):
        shots = self.play(fleets)
        self.model.add(fleets, shots)
        for placed, length in zip(fleets, shots, strict=True):
            self.shots[placed].append(length)
        click.echo(f"{self.seconds / 60:.1f} minutes: {shots.mean():.1f} shots", err=True)

    def try_styles(self, progress):
        lots = np.random.default_rng(self.rng.getrandbits(64))
        guesses = self.model.guesses(ROUND, 0.5, lots)
        self.learn(
            [self.features.draw(each, GREED * (progress + 0.02), self.rng) for each in guesses]
        )

    def race(self, breeds):
        """The fleets that could be the costliest play on. Without `breeds`, the field narrows."""
        if breeds:
            effects, ships = self.model.effects(), range(len(self.rules.ships))
            for leader in self.leaders(RUNNERS // 2, hope=0):
                moved = [self.rng.choice(ships)]
                self.shots[self.features.draw(effects, GREED, self.rng, leader, moved)] += []
                self.shots[self.features.draw(effects, 2 * GREED, self.rng)] += []
        runners = RUNNERS if breeds else RUNNERS // 2
        self.learn(self.leaders(runners, hope=float(breeds)) * (ROUND // runners))

    def leaders(self, count, hope):
        """By their likely cost, plus `hope` standard errors."""
        fleets = list(self.shots)
        games = np.array([len(self.shots[placed]) for placed in fleets])
        totals = np.array([sum(self.shots[placed]) for placed in fleets])
        worth = (SCATTER / UNEXPLAINED) ** 2  # the model's guess counts as so many games
        likely = (totals + worth * self.model.costs(fleets)) / (games + worth)
        scores = likely + hope * SCATTER / np.sqrt(games + worth)
        return [fleets[i] for i in np.argsort(-scores)[:count]]

    def style(self, games):
        effects = self.model.effects()
        return [self.features.draw(effects, GREED, self.rng) for _ in range(games)]


def pictures(rules, fleets):
    """Side by side, with each ship drawn by its length."""
    masks = features_of(rules).places.masks
    for row in range(rules.rows):
        lines = []
        for placed in fleets:
            ships = ([p for p in placed if masks[p] & bit((row, c))] for c in range(rules.columns))
            lines.append(" ".join(str(masks[s[0]].bit_count()) if s else "." for s in ships))
        yield "    ".join(lines)


@click.command(help=__doc__)
@click.argument("name", metavar="[PRESET]", default="classic")
@click.option("--minutes", default=60.0, help="Of CPU in the search's games, over all cores.")
@click.option("--games", default=1_000, help="Fresh ones, for each find.")
@click.option("--seed", default="final", help="Any text.")
@click.option("--keep", type=Path, help="Write the search's fleets and shots to this file.")
def main(name, minutes, games, seed, keep):
    rules = preset(name)
    with get_context("spawn").Pool() as pool:
        search = Search(rules, pool, seed)
        while (spent := search.seconds / (60 * minutes)) < 1:
            if spent < FOR_STYLES:
                search.try_styles(spent / FOR_STYLES)
            else:
                search.race(breeds=spent < 0.85)
        if keep:
            keep.write_text(json.dumps(list(search.shots.items())))
        style, finalists = search.style(games), search.leaders(FINALISTS, hope=-1)
        finds = {"the style": style}
        finds |= {f"fleet {i}": [placed] * games for i, placed in enumerate(finalists, 1)}
        rows = [[find, figure(mean_and_error(search.play(each)))] for find, each in finds.items()]
    played = sum(map(len, search.shots.values()))
    table([f"{name}, after {played:,} games", f"shots in {games:,} fresh games"], rows)
    for title, fleets in (("Fleets of the style", style[:4]), ("The single fleets", finalists)):
        click.echo("\n".join(["", title, *pictures(rules, fleets)]))


if __name__ == "__main__":
    main()
