"""Whether a preset makes a good game: its length at each level, and what decides it."""

from random import Random

import click
from msgspec.structs import replace
from strength import figure, mean_and_error, table
from strength_trials import whole_game

from seabattle.computer.player import Computer, shooter
from seabattle.core.dealing import random_fleet, random_mines
from seabattle.core.levels import LEVELS
from seabattle.core.rules import Weapons
from seabattle.core.view import Shot
from seabattle.core.viewing import view
from seabattle.files.presets import preset
from seabattle.table.solo import shots_to_sink


def shots(rules, level, seed, games):
    for game in range(games):
        rng = Random(f"{seed} {game}")
        fleet = random_fleet(rules, rng)
        yield shots_to_sink(rules, fleet, shooter(level, rng), random_mines(rules, fleet, rng))


def figures(rules, seed, games):
    for level in LEVELS:
        yield f"shots for {level}", shots(rules, level, seed, games)
    for weapon in rules.weapons.uses:
        others = replace(rules, weapons=Weapons(**rules.weapons.uses | {weapon: 0}))
        yield f"shots for admiral with no {weapon}", shots(others, "admiral", seed, games)
    captain = Computer("captain", Random(seed)).move
    played = [whole_game(rules, (captain, captain), first=0) for _ in range(2 * games)]
    yield (
        "% of captains' games won by the first shot",
        (100 * (g.ending.winner == 0) for g in played),
    )
    if rules.mines:
        backfires = [
            [s.result for s in view(g, 0).log if isinstance(s, Shot) and s.backfire] for g in played
        ]
        yield "% with a backfire", (100 * bool(results) for results in backfires)
        yield "% with one that hits", (100 * bool({"hit", "sunk"} & set(r)) for r in backfires)


@click.command()
@click.argument("names", nargs=-1, metavar="[PRESET]...")
@click.option("--seed", default="final", help="Any text. Tune on another than the default.")
@click.option("--games", default=500)
def main(names, seed, games):
    """Measure `arsenal` and `shapes`, or the presets named."""
    for name in names or ("arsenal", "shapes"):
        found = figures(preset(name), seed, games)
        table([name, "mean"], ([what, figure(mean_and_error(list(v)), 1)] for what, v in found))


if __name__ == "__main__":
    main()
