"""Fits a `LossCurve`, so that each player's shots lost are the extra shots that it really takes.

Only the players' means are compared. Within one player, bad luck makes both figures grow.
"""

from collections import Counter
from itertools import groupby, product

import numpy as np
from review_players import PLAYERS, solo_game

from seabattle.computer.aiming.backfire import OwnSea
from seabattle.computer.aiming.losses import Shortfalls
from seabattle.computer.weights import LossCurve
from seabattle.core.knowledge import Knowledge, learn_turns
from seabattle.core.weapons import aimed
from seabattle.files.presets import preset
from seabattle.files.record import record_of
from seabattle.review.position import Position
from seabattle.review.weapons import judge_use

# The preset, each player's games, and how many of those are measured shot by shot.
SETTINGS = {
    "single": ("classic", 600, 240),
    "salvo": ("salvo", 300, 60),
    "apart": ("russian", 200, 40),
    "clues": ("fog", 60, 30),
    "shapes": ("shapes", 80, 20),
    "weapons": ("arsenal", 120, 24),
    "large": ("armada", 300, 30),
}
BENDS = np.geomspace(0.1, 4, 31).round(2).tolist()
DELAYS = [0.04, 0.06, 0.08, 0.11, 0.15]  # less, and a forgotten ship would cost next to nothing
LARGE_DELAYS = [0.01, 0.02, *DELAYS]  # on a large grid, it is charged for many more turns
STIFFNESS = 0.1  # keeps a curve straight where the players' games say little about it


def trial(name, player, seed, measured):
    """A game's shots; for each plain turn, an array by belief, kind of shortfall and shot; and
    what its weapons lost, which no curve changes.
    """
    game = solo_game(preset(name), player, f"fit {seed}")
    record, turns, by_weapons = record_of(game.view()), [], 0.0
    own, known = OwnSea(record.outcome.fleets[0], 0), Knowledge(record.rules)
    uses_left = Counter(record.rules.weapons.uses)
    for _, turn in groupby(record.moves if measured else (), lambda move: move.turn):
        moves, position = list(turn), Position(known)
        if use := aimed(moves[0]):
            by_weapons += judge_use(position, *use, +uses_left, 1).lost
            uses_left[use[0]] -= 1
        else:
            cells = position.numbers([shot.cell for shot in moves])
            found = [each.of_turn(cells) for each in position.measures(own, len(cells))]
            turns.append(np.array([found[0], found[-1]]))
        known = learn_turns(known, moves)
    return game.shots, turns, by_weapons


def mean_lost(lost, shots):
    """From the first games' `lost`, corrected for how long those were among all the `shots`."""
    first = shots[: len(lost)]
    slope = np.cov(lost, first)[0, 1] / max(np.var(first, ddof=1), 1e-9)
    return np.mean(lost) + slope * (np.mean(shots) - np.mean(first))


class Sample:
    def __init__(self, trials):
        self.shots = np.array([shots for shots, _, _ in trials])
        games = [turns for _, turns, _ in trials if turns]
        self._by_weapons = np.array([lost for _, turns, lost in trials if turns])
        turns = [turn for game in games for turn in game]
        self._beliefs = [Shortfalls(*each) for each in np.concatenate(turns, axis=2)]
        self._turns = np.cumsum([0, *(turn.shape[2] for turn in turns[:-1])])
        self._games = np.cumsum([0, *map(len, games[:-1])])

    def lost(self, curve):
        by_turn = [np.add.reduceat(each.lost(curve), self._turns) for each in self._beliefs]
        by_game = np.add.reduceat(np.minimum(*by_turn), self._games)
        return mean_lost(by_game + self._by_weapons, self.shots)


def best_curve(samples, delays):
    def error(curve):
        misses = [each.shots.mean() - each.lost(curve) for each in samples.values()]
        # `admiral`'s own mean is a sample too, so it is not taken as exact.
        return np.var(misses) + STIFFNESS * np.sum(np.log([curve.search, curve.pursuit]) ** 2)

    curve = min((LossCurve(*each) for each in product(BENDS, BENDS, delays)), key=error)
    for player, each in samples.items():
        print(f"{player:14} {each.shots.mean():6.1f} shots, {each.lost(curve):5.1f} lost")
    return curve


def fit(run, family):
    name, games, measured = SETTINGS[family]
    tasks = {p: [({}, name, p, seed, seed < measured) for seed in range(games)] for p in PLAYERS}
    samples = {player: Sample(run(trial, each)) for player, each in tasks.items()}
    return best_curve(samples, LARGE_DELAYS if family == "large" else DELAYS)
