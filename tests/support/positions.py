"""Positions to put to the computer, and their true chances, found the slow and obvious way."""

from collections import Counter
from functools import cache

import numpy as np

from seabattle.core.dealing import random_fleet
from seabattle.core.fleet import claimed
from seabattle.core.grid import bit, cells, cells_in
from seabattle.core.places import places_for
from seabattle.core.rules import Rules, Ship
from seabattle.core.sea import new_sea, shoot


def rules_with(rows, columns, *lengths, names=None, **keys):
    names = names or [f"Ship {i}" for i in range(len(lengths))]
    ships = tuple(Ship(name, length) for name, length in zip(names, lengths, strict=True))
    return Rules(rows=rows, columns=columns, ships=ships, **keys)


def answers(rules, fleet, targets):
    """The shots at `targets`, up to the one that sinks the last ship."""
    sea, shots = new_sea(rules, fleet, ""), []
    for turn, cell in enumerate(targets, 1):
        if sea.afloat:
            sea, shot = shoot(rules, sea, turn, 0, cell)
            shots.append(shot)
    return shots


def blind_game(rules, rng):
    """A random fleet, and the shots of someone who tries the cells in a random order."""
    fleet, targets = random_fleet(rules, rng), cells(rules)
    rng.shuffle(targets)
    if rules.repeats == "wasted":
        targets.insert(3, targets[0])
    return fleet, answers(rules, fleet, targets)


@cache
def every_fleet(rules):
    """Each legal fleet, as a mask for each ship."""
    fleets = [((), 0)]
    for ship in rules.ships:
        fleets = [
            ((*masks, mask), denied | claimed(rules, mask))
            for masks, denied in fleets
            for mask in places_for(rules, ship)
            if not mask & denied
        ]
    return [masks for masks, _ in fleets]


def true_charts(rules, shots):
    """The chances before each of `shots` and after the last, from every fleet that agrees."""
    fleets, tried = every_fleet(rules), 0
    yield _chances(rules, fleets, tried)
    for shot in shots:
        if shot.result != "wasted":
            tried |= bit(shot.cell)
            said = (shot.result, shot.ship, shot.length, shot.clue)
            cross = sum(
                bit(c) for c in cells(rules) if c[0] == shot.cell[0] or c[1] == shot.cell[1]
            )
            fleets = [f for f in fleets if _answer(rules, f, bit(shot.cell), cross, tried) == said]
        yield _chances(rules, fleets, tried)


def _answer(rules, masks, target, cross, tried):
    for ship, mask in zip(rules.ships, masks, strict=True):
        if mask & target and not mask & ~tried:
            return "sunk", ship.name, ship.length, None
        if mask & target:
            named = (ship.name, ship.length) if rules.announce == "hit" else (None, None)
            return "hit", *named, None
    return "miss", None, None, sum(bool(mask & cross) for mask in masks) if rules.clues else None


def _chances(rules, fleets, tried):
    chances = np.zeros((rules.rows, rules.columns))
    for mask, count in Counter(mask for masks in fleets for mask in masks).items():
        for cell in cells_in(mask & ~tried):
            chances[cell] += count / len(fleets)
    return chances
