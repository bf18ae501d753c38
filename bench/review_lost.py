"""Holds the review's shots lost against how much longer each player really takes than `admiral`.

Every player sinks the same random fleets, which the fit never saw. The first games are reviewed.
"""

import json
from pathlib import Path

import click
import numpy as np
from fit_games import workers
from fit_losses import mean_lost
from review_players import JUDGED, solo_game

import seabattle.review
from seabattle.core.levels import LEVELS
from seabattle.files.presets import PRESETS, preset
from seabattle.files.record import record_of
from seabattle.review.replay import Replay
from seabattle.review.report import SOUND

MARKS = Path(seabattle.review.__file__).with_name("levels.json")


def trial(name, player, seed, reviewed):
    """A game's shots, and for each decision what it lost and whether it was sound."""
    game = solo_game(preset(name), player, f"check {seed}")
    replay = Replay(record_of(game.view()))
    while reviewed and not replay.finished:
        replay.step()
    return game.shots, [(shot.lost, shot.grade in SOUND) for shot in replay.shots if shot.grade]


def check(run, name, games, reviewed):
    """Prints a line for each player, and returns each level's mark."""
    trials = {
        player: run(trial, [({}, name, player, seed, seed < reviewed) for seed in range(games)])
        for player in JUDGED
    }
    shots = {player: np.array([count for count, _ in each]) for player, each in trials.items()}
    marks = {}
    for player, each in trials.items():
        moves = [np.array(moves) for _, moves in each[:reviewed]]
        lost = mean_lost([game[:, 0].sum() for game in moves], shots[player])
        extra, sound = shots[player] - shots["admiral"], np.concatenate(moves)[:, 1]
        print(
            f"{name:8} {player:9} {extra.mean():6.1f} ± {extra.std() / games**0.5:3.1f} "
            f"{lost:6.1f} {lost - extra.mean():+6.1f} {sound.mean():8.2%} of {len(sound)}",
            flush=True,
        )
        # A real game ends when the opponent is done, and the last shots are the costliest.
        played = np.concatenate([game[: round(shots["captain"].mean())] for game in moves])
        marks[player] = round(100 * played[:, 0].mean(), 1)
    return {level: marks[level] for level in LEVELS}


@click.command(help=__doc__)
@click.argument("presets", nargs=-1, type=click.Choice(PRESETS))
@click.option("--games", default=400, help="For each player.")
@click.option("--reviewed", default=60, help="How many of them.")
@click.option("--save", is_flag=True, help="Write the levels' marks to review/levels.json.")
def main(presets, games, reviewed, save):
    print("rules    player    extra shots    lost  error    sound")
    with workers() as run:
        marks = {name: check(run, name, games, reviewed) for name in presets or ["classic"]}
    if save:
        marks = json.loads(MARKS.read_bytes()) | marks
        MARKS.write_text(json.dumps(marks, indent=2, sort_keys=True) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
