"""A Seabattle bot: it fires beside its hits, and otherwise at random."""

import json
import os
import random
import sys


def place(rules):
    fleet, denied = [], set()
    gap = [0] if rules["touching"] else [-1, 0, 1]
    while len(fleet) < len(rules["ships"]):
        row, column = random.randrange(rules["rows"]), random.randrange(rules["columns"])
        down, length = random.random() < 0.5, rules["ships"][len(fleet)]["length"]
        cells = {(row + i, column) if down else (row, column + i) for i in range(length)}
        if all(r < rules["rows"] and c < rules["columns"] for r, c in cells) and not cells & denied:
            fleet.append({"cell": [row, column], "down": down})
            denied |= {(r + i, c + j) for r, c in cells for i in gap for j in gap}
        elif random.random() < 0.001:  # perhaps no room is left, so start again
            fleet, denied = [], set()
    return {"type": "place", "ships": fleet}


def fire(view):
    rules, turn = view["rules"], view["turn"]
    mine = [e for e in view["log"] if e["type"] == "shot" and e["seat"] == view["you"]]
    tried = {tuple(shot["cell"]) for shot in mine}
    hits = [shot["cell"] for shot in mine if shot["result"] == "hit"]
    beside = {(r + i, c + j) for r, c in hits for i, j in [(0, 1), (1, 0), (0, -1), (-1, 0)]}
    cells = [(r, c) for r in range(rules["rows"]) for c in range(rules["columns"])]
    cells.sort(key=lambda cell: (cell in tried, cell not in beside, random.random()))
    return {"type": "fire", "turn": turn["number"], "cells": cells[: turn["shots"]]}


random.seed(os.environ.get("SEABATTLE_SEED"))
for line in sys.stdin.buffer:
    view = json.loads(line)
    if view["type"] == "view" and view["phase"] != "over":
        print(json.dumps(fire(view) if view["turn"] else place(view["rules"])), flush=True)
