"""A Seabattle bot: it fires beside its hits, and otherwise at random."""

import json
import os
import random
import sys

SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]
CORNERS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]


def water(rules):
    grid = {(r, c) for r in range(rules["rows"]) for c in range(rules["columns"])}
    return sorted(grid - {tuple(cell) for cell in rules.get("islands", [])})


def anywhere(ship, rules):
    """The ship's cells, turned, mirrored and moved at random. They may be off the grid."""
    shape = ship.get("shape", ["X" * ship["length"]])
    cells = [(r, c) for r, row in enumerate(shape) for c, mark in enumerate(row) if mark == "X"]
    for step in range(random.randrange(8)):  # two reflections make a turn
        cells = [(c, r) if step % 2 else (r, -c) for r, c in cells]
    (row, column), (top, left) = random.choice(water(rules)), cells[0]
    return {(row + r - top, column + c - left) for r, c in cells}


def place(rules):
    gap = {True: [], "corners": SIDES, False: SIDES + CORNERS}[rules["touching"]]
    fleet, free = [], set(water(rules))
    while len(fleet) < len(rules["ships"]):
        if (cells := anywhere(rules["ships"][len(fleet)], rules)) <= free:
            fleet.append(cells)
            free -= cells | {(r + i, c + j) for r, c in cells for i, j in gap}
        elif random.random() < 0.001:  # perhaps no room is left, so start again
            fleet, free = [], set(water(rules))
    mines = random.sample(sorted(set(water(rules)).difference(*fleet)), rules.get("mines", 0))
    return {"type": "place", "ships": [{"cells": list(cells)} for cells in fleet], "mines": mines}


def fire(view):
    rules, turn = view["rules"], view["turn"]
    mine = [e for e in view["log"] if e["type"] == "shot" and e["seat"] == view["you"]]
    tried = {tuple(shot["cell"]) for shot in mine}
    hits = [shot["cell"] for shot in mine if shot["result"] == "hit"]
    beside = {(r + i, c + j) for r, c in hits for i, j in SIDES}
    cells = water(rules)
    cells.sort(key=lambda cell: (cell in tried, cell not in beside, random.random()))
    return {"type": "fire", "turn": turn["number"], "cells": cells[: turn["shots"]]}


random.seed(os.environ.get("SEABATTLE_SEED"))
for line in sys.stdin.buffer:
    view = json.loads(line)
    if view["type"] == "view" and view["phase"] != "over":
        print(json.dumps(fire(view) if view["turn"] else place(view["rules"])), flush=True)
