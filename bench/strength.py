"""How strong and how quick the computer player is, beside the usual public method.

Every batch of games has its own seed and its own process, so the figures repeat on any number of
cores, and the memory is that of one player.
"""

import json
import resource
import sys
from collections import defaultdict
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import click

import seabattle.computer  # noqa: F401  (holds NumPy to one thread, so it comes first)

# isort: split
import numpy as np
import strength_trials as trials
from strength_luck import without_luck

from seabattle.arena.styles import STYLES


class Row(NamedTuple):
    name: str
    trial: partial
    batches: int
    games: int  # in a batch


def solo(rules="classic", **keys):
    return partial(trials.solo, rules=rules, **keys)


STYLE_BATCHES = {
    "rim": 2,
    "small-on-rim": 2,
    "shore": 2,
    "corners": 2,
    "centre": 2,
    "clustered": 2,
    "apart": 2,
    "spread": 1,
    "one-way": 1,
    "one-half": 1,
    "diagonal": 3,
    "own-lines": 3,
    "ship-by-ship": 1,
}
ROWS = [
    Row("learnt uniform", solo(learns=True, luck=True), 11, 100),
    Row("uniform", solo(luck=True), 6, 100),
    *(Row(style, solo(style=style), batches, 100) for style, batches in STYLE_BATCHES.items()),
    Row("armada", solo("armada", luck=True), 8, 20),
    Row("learnt armada", solo("armada", learns=True, luck=True), 4, 50),
    Row("fog", solo("fog"), 6, 100),
    Row("salvo", solo("salvo"), 1, 100),
    Row("russian", solo("russian"), 1, 50),
    Row("hidden by admiral", partial(trials.hiding), 1, 100),
    Row("captain", solo(level="captain"), 2, 100),
    Row("sailor", solo(level="sailor"), 2, 100),
    Row("games as a stranger", partial(trials.matches, learns=False), 6, 100),
    Row("games in a series", partial(trials.matches, learns=True), 3, 100),
    Row("largest rules", partial(trials.largest, among=trials.LARGEST), len(trials.LARGEST), 1),
    Row("shapes", solo("shapes"), 4, 100),
    Row("arsenal", solo("arsenal"), 4, 100),
    Row("games of arsenal", partial(trials.matches, learns=False, rules="arsenal"), 10, 100),
    Row(
        "largest new rules",
        partial(trials.largest, among=trials.LARGEST_NEW),
        len(trials.LARGEST_NEW),
        1,
    ),
]


def play(batch):
    seed, row = batch
    found = dict(row.trial(seed, row.games))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    found["megabytes"] = [peak / (2**20 if sys.platform == "darwin" else 2**10)]
    return seed, found


def measure(rows, seed, scale, jobs, keep):
    """The results by row. Rows advance together, so a run that is cut short is a smaller one."""
    wanted = [
        ((number + 1) / row.batches, f"{seed} {row.name} {number}", row)
        for row in rows
        for number in range(max(1, round(row.batches * scale)))
    ]
    batches = {name: row for _, name, row in sorted(wanted, key=lambda batch: batch[0])}
    done = dict(map(json.loads, keep.read_text().splitlines())) if keep and keep.exists() else {}
    left = [batch for batch in batches.items() if batch[0] not in done]
    with (
        get_context("spawn").Pool(jobs, maxtasksperchild=1) as pool,
        click.progressbar(pool.imap_unordered(play, left), len(left), file=sys.stderr) as played,
    ):
        for name, found in played:
            done[name] = found
            if keep:
                with keep.open("a") as file:
                    print(json.dumps([name, found]), file=file)
    results = {row.name: defaultdict(list) for row in rows}
    for name, row in batches.items():
        results[row.name]["games"].append(row.games)
        for key, values in done[name].items():
            results[row.name][key] += values
    return results


def mean_and_error(values):
    return np.mean(values), np.std(values, ddof=1) / np.sqrt(len(values))


def figure(pair, digits=2):
    return f"{pair[0]:.{digits}f} ± {pair[1]:.{digits}f}"


def table(header, lines):
    click.echo(f"\n| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for line in lines:
        click.echo(f"| {' | '.join(line)} |")


def report(rows, results):
    shots, wins, costs = [], [], []
    for row in rows:
        found = results[row.name]
        start = [row.name, f"{sum(found['games']):,}"]
        if found["shots"]:
            calm = found["surprises"] and figure(without_luck(found["shots"], found["surprises"]))
            ours, rival = (figure(mean_and_error(found[key])) for key in ("shots", "rival shots"))
            shots.append([*start, ours, calm or "", rival])
        if found["wins"]:
            wins.append([*start, figure(mean_and_error(100 * np.array(found["wins"])), 1)])
        if found["seconds"] and (row.name == "uniform" or row.name not in STYLES):
            took, rival = 1000 * np.array(found["seconds"]), found["rival seconds"]
            times = [f"{ms:.1f}" for ms in (took.mean(), np.percentile(took, 99), took.max())]
            yardstick = f"{1000 * np.mean(rival):.2f}" if rival else ""
            costs.append([row.name, *times, yardstick, f"{max(found['megabytes']):.0f}"])
    table(["shots to sink", "games", "mean", "without luck", "rival"], shots)
    table(["against density", "games", "% won"], wins)
    table(["CPU ms a move", "mean", "99th percentile", "most", "rival's mean", "peak MB"], costs)


def plot(results, path):
    from matplotlib.figure import Figure

    drawing = Figure(figsize=(10, 4.2), layout="constrained")
    race, styles = drawing.subplots(1, 2)
    curves = [
        ("admiral", "uniform", "shots", "#0b3d91"),
        ("density", "uniform", "rival shots", "#d1495b"),
        ("captain", "captain", "shots", "#2a9d8f"),
        ("sailor", "sailor", "shots", "#b8860b"),
    ]
    for label, name, key, colour in curves:
        if name in results:
            race.ecdf(results[name][key], label=label, color=colour)
    race.set(xlabel="shots", ylabel="share of games finished", title="Against uniform fleets")
    names = sorted(set(STYLES) & set(results), key=lambda name: -np.mean(results[name]["shots"]))
    for label, _, key, colour in curves[:2]:
        means, errors = np.reshape([mean_and_error(results[n][key]) for n in names], (-1, 2)).T
        styles.errorbar(means, names, xerr=2 * errors, fmt="o", label=label, color=colour)
    styles.set(xlabel="mean shots, ± 2 standard errors", title="Against a stranger, by style")
    for axes in (race, styles):
        axes.grid(alpha=0.3)
        axes.legend()
    drawing.savefig(path, dpi=90)


@click.command()
@click.argument(
    "names", nargs=-1, type=click.Choice([row.name for row in ROWS]), metavar="[ROW]..."
)
@click.option("--seed", default="final", help="Any text. Tune on another than the default.")
@click.option("--scale", default=1.0, help="Multiplies the number of games.")
@click.option("--jobs", type=click.IntRange(1), help="Processes. The default is one for each core.")
@click.option("--keep", type=Path, help="Add each batch to this file, and skip those that it has.")
@click.option("--plot", "image", type=Path, help="Draw the results in this file.")
def main(names, seed, scale, jobs, keep, image):
    """Measure every row, or only those named."""
    rows = [row for row in ROWS if not names or row.name in names]
    results = measure(rows, seed, scale, jobs, keep)
    report(rows, results)
    if image:
        plot(results, image)


if __name__ == "__main__":
    main()
