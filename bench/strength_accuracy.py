"""How far the chart is from a large sample of whole fleets, at positions from seeded games.

The sample shares no code with the chart. It lists the ways to cover the hits, draws the other ships
at random, and drops each fleet that breaks a rule or disagrees with the radar.
"""

import time
from math import prod
from random import Random

import click

import seabattle.computer  # noqa: F401  (holds NumPy to one thread, so it comes first)

# isort: split
import numpy as np

from seabattle.computer.chances import hit_chances
from seabattle.computer.player import move
from seabattle.core.dealing import random_fleet, random_mines
from seabattle.core.fleet import claimed
from seabattle.core.grid import bit, cells
from seabattle.core.knowledge import knowledge_of
from seabattle.core.places import places_for
from seabattle.core.view import Radar, Shot
from seabattle.core.weapons import reach
from seabattle.files.presets import preset
from seabattle.table.solo import Solo

BATCH = 200_000
MOST_BATCHES = 1_000
EVERY = 5  # turns


def evidence(rules, moves):
    """The places that each ship may have, the hits, and each sweep's cells and count."""
    tried, hits, sweeps, sunk = 0, 0, [], {}
    for entry in moves:
        if isinstance(entry, Radar):
            sweeps.append((reach(rules, "radar", entry.cell) & ~tried, entry.count))
        elif isinstance(entry, Shot):
            tried |= bit(entry.cell)
            hits |= bit(entry.cell) if entry.result in ("hit", "sunk") else 0
            if entry.result == "sunk":
                sunk.setdefault(entry.ship, []).append((bit(entry.cell), hits))
    options = []
    for ship in rules.ships:
        places = [
            place
            for place in places_for(rules, ship)
            if not place & tried & ~hits
            and not claimed(rules, place) & hits & ~place
            and all((place & area).bit_count() <= count for area, count in sweeps)
        ]
        if sunk.get(ship.name):
            last, until = sunk[ship.name].pop()
            options.append([place for place in places if place & last and not place & ~until])
        else:
            options.append([place for place in places if place & ~hits])
    return options, hits, sweeps


def coverings(rules, options, hits):
    """For each way to cover `hits`, each ship's places: one, or all that are left for it."""
    if not hits:
        yield options
        return
    for i, places in enumerate(options):
        for place in (place for place in places if place & hits & -hits):
            taken = claimed(rules, place)
            rest = [[other for other in others if not other & taken] for others in options]
            rest[i] = [place]
            if all(rest):
                yield from coverings(rules, rest, hits & ~place)


def sampled_chart(rules, moves, size, rng):
    """The chances that cells have a ship, and the number of fleets behind them."""
    options, hits, sweeps = evidence(rules, moves)
    masks = sorted({place for places in options for place in places})
    number = {mask: i for i, mask in enumerate(masks)}
    grid = [bit(cell) for cell in cells(rules)]

    def as_rows(masks):
        return np.array([[bool(mask & cell) for cell in grid] for mask in masks], np.float32)

    covers = as_rows(masks)
    fits = covers @ as_rows(claimed(rules, mask) for mask in masks).T == 0
    swept = [(covers @ as_rows([area])[0], count) for area, count in sweeps]
    ways = list(coverings(rules, options, hits))
    sizes = np.array([prod(map(len, way)) for way in ways], float)
    ways = [[np.array([number[mask] for mask in places]) for places in way] for way in ways]
    counts = np.zeros(len(masks))
    for _ in range(MOST_BATCHES):
        shares = list(zip(ways, rng.multinomial(BATCH, sizes / sizes.sum()), strict=True))
        fleets = np.hstack([[rng.choice(ship, n) for ship in way] for way, n in shares if n])
        for within, count in swept:
            fleets = fleets[:, within[fleets].sum(axis=0) == count]
        for ship in range(len(fleets)):
            fleets = fleets[:, fits[fleets[ship], fleets[:ship]].all(axis=0)]
        counts += np.bincount(fleets.ravel(), minlength=len(masks))
        if (found := counts.sum() / len(rules.ships)) >= size:
            break
    return (counts @ covers / max(found, 1)).reshape(rules.rows, rules.columns), found


def positions(rules, seed, games):
    """From games of `admiral`, and of `sailor`, whose careless weapons leave more to explain."""
    for game in range(games):
        rng = Random(f"{seed} {game}")
        fleet = random_fleet(rules, rng)
        solo = Solo(rules, fleet, mines=random_mines(rules, fleet, rng))
        while not solo.over:
            view = solo.view()
            if (view.turn.number + game) % EVERY == 0:
                yield view.moves_by(0)
            solo.send(move(view, ("admiral", "sailor")[game % 2], rng))


def measure(rules, seed, games, size):
    errors, seconds, too_few = [], [], 0
    for moves in positions(rules, seed, games):
        began = time.process_time()
        chart = hit_chances(knowledge_of(rules, moves)).chances
        seconds.append(time.process_time() - began)
        truth, fleets = sampled_chart(rules, moves, size, np.random.default_rng(len(errors)))
        for shot in (entry for entry in moves if isinstance(entry, Shot)):
            truth[shot.cell] = 0
        if fleets < size / 2:
            too_few += 1
        else:
            errors.append(100 * np.abs(chart - truth).max())
    click.echo(
        f"{rules.name}: {len(errors)} positions, and {too_few} left out for too small a sample."
        f" Points of error in the worst cell: mean {np.mean(errors):.1f}, most {max(errors):.1f}."
        f" CPU ms a chart: mean {1000 * np.mean(seconds):.0f}, most {1000 * max(seconds):.0f}."
    )
    return errors


@click.command()
@click.argument("names", nargs=-1, metavar="[PRESET]...")
@click.option("--seed", default="final", help="Any text. Tune on another than the default.")
@click.option("--games", default=20)
@click.option("--size", default=40_000, help="Fleets in each sample.")
def main(names, seed, games, size):
    """Measure `arsenal` and `shapes`, or the presets named."""
    for name in names or ("arsenal", "shapes"):
        measure(preset(name), seed, games, size)


if __name__ == "__main__":
    main()
