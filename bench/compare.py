"""Says whether the `admiral` in the working tree needs fewer shots than the one in a git revision.

Both shoot at the same fleets. Their games soon differ all the same, so for uniform fleets the luck
is taken out too, which is worth some fifty times the games.
"""

import subprocess
import sys
import tarfile
from io import BytesIO
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click

import seabattle.computer  # noqa: F401  (holds NumPy to one thread, so it comes first)

# isort: split
import numpy as np
from strength import figure, mean_and_error, table
from strength_luck import less_luck, surprises
from strength_trials import GAMES_TO_LEARN, played, sunk_at_once

from seabattle.arena.styles import STYLES
from seabattle.computer.player import Computer
from seabattle.core.dealing import random_mines
from seabattle.files.presets import PRESETS, preset

ROOT = Path(__file__).parent.parent
BATCH = 25
SURE = 2.5  # standard errors: chance alone gives one such verdict in eighty


def batch(name, fleets, seen, seed, luck):
    """The shots and the surprises of each game, against an opponent known from `seen` fleets."""
    rules, computer, results = preset(name), Computer("admiral", Random(seed)), []
    for fleet, _ in seen:
        computer.learn(sunk_at_once(rules, fleet))
    for fleet, mines in fleets:
        solo = played(rules, fleet, computer.move, mines)
        if seen:
            computer.learn(solo.view())
        results.append((solo.shots, luck and surprises(rules, fleet, solo.view().shots_by(0))))
    return results


def shots_of(source, batches):
    """By game, for the package in the folder `source`. New processes take over `sys.path`."""
    sys.path.insert(0, str(source))
    with get_context("spawn").Pool() as pool:
        found = pool.starmap(batch, batches, chunksize=1)
    del sys.path[0]
    shots, sums = zip(*(game for results in found for game in results), strict=True)
    return less_luck(shots, sums) if sums[0] else np.array(shots)


def export(revision, folder):
    command = ["git", "-C", ROOT, "archive", revision, "src"]
    done = subprocess.run(command, capture_output=True, check=False)
    if done.returncode:
        raise click.ClickException(done.stderr.decode().strip())
    with tarfile.open(fileobj=BytesIO(done.stdout)) as archive:
        archive.extractall(folder, filter="data")
    return Path(folder, "src")


def verdict(change, error):
    if abs(change) <= SURE * error:
        return f"No real change. One of {SURE * error:.2f} shots or less would not show."
    return "A real gain." if change < 0 else "A real loss."


@click.command(help=__doc__)
@click.argument("revision", default="HEAD")
@click.option("--rules", "name", type=click.Choice(list(PRESETS)), default="classic")
@click.option("--style", type=click.Choice(list(STYLES)), default="uniform")
@click.option("--learnt", is_flag=True, help=f"After {GAMES_TO_LEARN} fleets, not as a stranger.")
@click.option("--games", type=click.IntRange(2 * BATCH), default=1_000)
@click.option("--seed", default="compare", help="Any text.")
def main(revision, name, style, learnt, games, seed):
    rules, dealer = preset(name), Random(seed)
    # The surprises are those of single shots at ships that are always announced.
    luck = style == "uniform" and name in ("classic", "armada")

    def deal(count):
        fleets = [STYLES[style](rules, dealer) for _ in range(count)]
        return [(fleet, random_mines(rules, fleet, dealer)) for fleet in fleets]

    batches = [
        (name, deal(min(BATCH, games - at)), deal(learnt * GAMES_TO_LEARN), f"{seed} {at}", luck)
        for at in range(0, games, BATCH)
    ]
    with TemporaryDirectory() as folder:
        before = shots_of(export(revision, folder), batches)
    after = shots_of(ROOT / "src", batches)
    rows = {revision: before, "working tree": after, "change": after - before}
    table(
        [f"{name}, {games:,} {style} fleets", "shots without luck" if luck else "shots"],
        ([label, figure(mean_and_error(each))] for label, each in rows.items()),
    )
    click.echo(f"\n{verdict(*mean_and_error(after - before))}")


if __name__ == "__main__":
    main()
