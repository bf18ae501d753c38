"""Fits the computer player's weights, from where they are now, and writes `weights.json`.

Check a new fit with `compare.py`, and the hiding tables with `adversary.py`, before keeping it.
"""

import re
from pathlib import Path

import click
from msgspec import json

import seabattle.computer  # holds NumPy to one thread, so it comes first

# isort: split
import fit_habits
import fit_hiding
import fit_losses
import fit_surface
from fit_games import use, workers
from fit_problems import PROBLEMS

from seabattle.computer.weights import WEIGHTS
from seabattle.files.presets import preset

FILE = Path(seabattle.computer.__file__).with_name("weights.json")
SEED = click.option("--seed", default="tune", help="Any text.")


def save(groups):
    use(groups)
    text = json.format(json.encode(WEIGHTS)).decode()
    rows = re.sub(r"\[[-\d.e,\s]+\]", lambda row: str(json.decode(row[0])), text)
    FILE.write_text(rows + "\n")


@click.group(help=__doc__)
def main():
    pass


@main.command()
@click.argument("name", type=click.Choice(list(PROBLEMS)))
@click.option("--rounds", default=6)
@SEED
def weights(name, rounds, seed):
    """Fit a set of weights by trials near the present ones."""
    with workers() as run:
        groups = fit_surface.fit(run, PROBLEMS[name], rounds, seed)
    save(groups)
    print(*groups.values(), sep="\n")


@main.command()
@click.argument("name", type=click.Choice(list(fit_hiding.SETTINGS)))
@click.option("--rounds", default=30)
@click.option("--games", default=200, help="In a round.")
@SEED
def hiding(name, rounds, games, seed):
    """Play a hider against the prior, for the rule sets that are like this one."""
    with workers() as run:
        save({"hiding": fit_hiding.fit(run, preset(name), rounds, games, seed)})


@main.command()
@click.option("--wary", default=0.82, help="The share of strangers who hide as well as they can.")
@SEED
def habits(wary, seed):
    """Fit how common each habit is among the other strangers."""
    save({"habits": fit_habits.shares(wary, seed)})
    print(WEIGHTS.habits)


@main.command()
@click.argument("family", type=click.Choice(list(fit_losses.SETTINGS)))
def losses(family):
    """Fit the curve from a shot's score to the shots that it loses."""
    with workers() as run:
        save({"losses": WEIGHTS.losses | {family: fit_losses.fit(run, family)}})
    print(WEIGHTS.losses[family])


if __name__ == "__main__":
    main()
