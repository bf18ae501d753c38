"""Fits `cadet_focus` in `computer/weights.json`, and measures the level as it is shipped."""

from random import Random
from statistics import linear_regression, mean, quantiles

import click
from msgspec.structs import replace
from strength import figure, mean_and_error, table
from strength_balance import shots

from seabattle.api import Computer, play_game
from seabattle.computer.levels import SKILLS
from seabattle.files.presets import preset

TARGET = 75  # shots on `classic`: well clear of both `random` and `sailor`
FOCUSES = (0.3, 0.4, 0.5, 0.6, 0.7)


@click.group(help=__doc__)
def main():
    pass


@main.command()
@click.option("--games", default=400, help="For each focus.")
def fit(games):
    """The focus at which a line through the means meets the target."""
    means = []
    for focus in FOCUSES:
        SKILLS["cadet"] = replace(SKILLS["cadet"], focus=focus)
        means.append(mean(shots(preset("classic"), "cadet", f"tuning {focus}", games)))
        print(f"focus {focus}: {means[-1]:.1f} shots", flush=True)
    slope, intercept = linear_regression(FOCUSES, means)
    print(f"focus for {TARGET} shots: {(TARGET - intercept) / slope:.2f}")


@main.command("shots")
@click.argument("names", nargs=-1, metavar="[PRESET]...")
@click.option("--games", default=1000)
def measure_shots(names, games):
    """Shots to sink a uniform fleet, in `classic` or the presets named."""
    found = ((n, list(shots(preset(n), "cadet", "final", games))) for n in names or ("classic",))
    table(["rules", "shots"], ([name, figure(mean_and_error(each), 1)] for name, each in found))


@main.command("turns")
@click.argument("name", metavar="[PRESET]", default="junior")
@click.option("--games", default=1000)
def measure_turns(name, games):
    """The winner's turns in a game between two cadets."""
    turns = []
    for seed in range(games):
        players = (Computer("cadet", Random(f"{seed} {seat}")).move for seat in (0, 1))
        end, _ = play_game(preset(name), *players, seed=seed)
        turns.append(len({move.turn for move in end.moves_by(end.outcome.winner)}))
    mean_turns, long_game = figure(mean_and_error(turns), 1), quantiles(turns, n=20)[-1]
    print(f"{name}: {mean_turns} turns each, and at most {long_game:.0f} in 19 games of 20")


if __name__ == "__main__":
    main()
