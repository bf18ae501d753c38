"""Prints a line for each of many seeded games. Run it on two commits, and diff the outputs.

    python bench/seeded_games.py [GAMES]

A line has the rules, level and seed, the winner's shots, and hashes of all the shots and wrecks.
"""

import sys
from hashlib import sha256
from random import Random

from msgspec import json
from msgspec.structs import replace

from seabattle.api import Computer, load_rules, play_game

RULES = [load_rules(name) for name in ("classic", "salvo", "russian", "fog", "armada", "retro")]
RULES.append(replace(RULES[0], name="named", announce="hit", shots="until-miss"))


def digest(value):
    return sha256(json.encode(value)).hexdigest()[:8]


def main(games):
    for rules in RULES:
        for level in ("random", "cadet", "sailor", "captain", "admiral"):
            for seed in range(games if rules.rows <= 10 else games // 5):
                players = (Computer(level, Random(f"{seed} {seat}")).move for seat in (0, 1))
                end, _ = play_game(rules, *players, seed=seed)
                shots = digest([(shot.cell, shot.result) for shot in end.log])
                wrecks = digest([(shot.turn, shot.wrecks) for shot in end.log])
                length = len(end.shots_by(end.outcome.winner))
                print(rules.name, level, seed, length, shots, wrecks, flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 50)
