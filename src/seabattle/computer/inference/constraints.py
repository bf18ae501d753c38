"""What the answers so far say of each ship, taken one at a time.

Only the contract's fields of a shot are read, since a bot may be sent no others.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from seabattle.computer.inference.arrays import Bools, Floats, Ints, PlaceArrays, arrays_of
from seabattle.core.errors import Refusal
from seabattle.core.grid import on_grid
from seabattle.core.rules import Rules
from seabattle.core.view import Shot

_Name = tuple[str | None, int | None]  # all that an answer tells of a ship: its name and length


@dataclass(frozen=True)
class Constraints:
    """Ships that the answers cannot tell apart form a kind. An option is a place for a kind.

    A sunk ship with one possible place is a wreck, and any other is a kind of its own.
    """

    places: PlaceArrays
    untried: Bools  # by cell
    loose: Ints  # the cells that were hit, and belong to no wreck
    wrecks: Ints  # places
    crosses: Floats  # by line and clue: 1 for the clue's row and for its column
    clues: Floats  # the ships that each clue counts, less the wrecks
    ships: Ints  # how many there are of each kind
    ranks: Ints  # of each kind's length
    firsts: Ints  # each kind's first option, and at the end the number of options
    kind: Ints  # by option
    place: Ints  # by option
    hits: Ints  # by place: how many loose hits it covers


def constraints_of(rules: Rules, shots: Sequence[Shot]) -> Constraints:
    places = arrays_of(rules)
    _check(rules, shots)
    numbers = [shot.cell[0] * rules.columns + shot.cell[1] for shot in shots]
    numbered = zip(numbers, shots, strict=True)
    struck = {cell: shot for cell, shot in numbered if shot.result in ("hit", "sunk")}
    untried = np.ones(places.cells.size, bool)
    untried[numbers] = False
    hit = np.zeros(places.cells.size, np.intp)
    hit[list(struck)] = 1

    wrecks, sinkings = _pin_down(_sinkings(places, struck))
    sunk = Counter(_name(shot) for shot in struck.values() if shot.result == "sunk")
    for _, wreck_cells in wrecks:
        for cell in wreck_cells:
            del struck[cell]
    loose = np.zeros_like(hit)
    loose[list(struck)] = 1
    closed = (~untried).astype(np.intp)
    closed[[cell for cell, shot in struck.items() if shot.result == "hit"]] = 0

    hits = places.cells.totals(loose).astype(np.intp)
    afloat = (places.cells.totals(closed) == 0) & (hits < places.length)
    if not rules.touching:
        afloat &= places.neighbourhoods.totals(hit) == hits
    wrecked = np.array([place for place, _ in wrecks], np.intp)
    crosses, clues = _clues(places, shots, wrecked)
    if len(clues):
        afloat &= places.lines @ (crosses @ (clues == 0)) == 0

    kinds = [(1, np.array([place for place, _ in options])) for options in sinkings]
    kinds += _kinds_afloat(rules, places, sunk, struck, afloat, hits)
    sizes = [len(options) for _, options in kinds]
    if 0 in sizes:
        raise no_fleet()
    place = np.concatenate([np.zeros(0, np.intp), *(options for _, options in kinds)])
    firsts = np.cumsum([0, *sizes])
    return Constraints(
        places=places,
        untried=untried,
        loose=np.flatnonzero(loose),
        wrecks=wrecked,
        crosses=crosses,
        clues=clues,
        ships=np.array([ships for ships, _ in kinds], np.intp),
        ranks=places.rank[place[firsts[:-1]]],
        firsts=firsts,
        kind=np.repeat(np.arange(len(kinds)), sizes),
        place=place,
        hits=hits,
    )


def no_fleet() -> Refusal:
    return Refusal("bad_view", "No fleet under these rules could have given these answers.")


def _check(rules: Rules, shots: Sequence[Shot]) -> None:
    """A bot's views come from outside, so they can be wrong."""
    sunk = Counter(_name(shot) for shot in shots if shot.result == "sunk")
    if sunk and not sunk <= Counter((ship.name, ship.length) for ship in rules.ships):
        raise no_fleet()
    if not all(on_grid(rules, shot.cell) for shot in shots):
        raise no_fleet()


def _name(shot: Shot) -> _Name:
    return shot.ship, shot.length


_Option = tuple[int, range]  # a place and its cells


def _sinkings(places: PlaceArrays, struck: dict[int, Shot]) -> list[list[_Option]]:
    """For each sunk ship, the places that its last hit completed."""
    earlier: dict[_Name, list[int]] = defaultdict(list)
    sinkings = []
    for cell, shot in struck.items():
        if shot.result == "hit":
            earlier[_name(shot)].append(cell)
        elif shot.length is not None:
            own = {cell, *earlier[_name(shot)], *earlier[None, None]}
            options = places.through(cell, shot.length)
            sinkings.append([option for option in options if own.issuperset(option[1])])
    return sinkings


def _pin_down(sinkings: list[list[_Option]]) -> tuple[list[_Option], list[list[_Option]]]:
    """The wrecks, and the options that they leave to the other sunk ships."""
    wrecks: list[_Option] = []
    while found := [options[0] for options in sinkings if len(options) == 1]:
        wrecks += found
        taken = {cell for _, cells in found for cell in cells}
        sinkings = [
            [option for option in options if taken.isdisjoint(option[1])]
            for options in sinkings
            if len(options) != 1
        ]
    return wrecks, sinkings


def _kinds_afloat(
    rules: Rules,
    places: PlaceArrays,
    sunk: Counter[_Name],
    struck: dict[int, Shot],
    afloat: Bools,
    hits: Ints,
) -> list[tuple[int, Ints]]:
    """The number of ships and the places of each kind."""
    fleet: Counter[_Name] = Counter((ship.name, ship.length) for ship in rules.ships)
    named: dict[_Name, list[int]] = {}
    for cell, shot in struck.items():
        if shot.result == "hit" and shot.ship is not None:
            named.setdefault(_name(shot), []).append(cell)

    kinds = []
    unnamed = [0] * len(places.lengths)
    for name, ships in fleet.items():
        length, left = name[1] or 0, ships - sunk[name]
        if not left:
            continue
        if name not in named:
            unnamed[places.lengths.index(length)] += left
            continue
        own = Counter(place for cell in named[name] for place, _ in places.through(cell, length))
        least = len(named[name]) if ships == 1 else 1
        options = sorted(p for p, n in own.items() if afloat[p] and n == hits[p] and n >= least)
        if ships > 1:
            options += _among(places, length, afloat & (hits == 0)).tolist()
        kinds.append((left, np.array(options, np.intp)))
    allowed = afloat & (hits == 0) if named else afloat
    for length, left in zip(places.lengths, unnamed, strict=True):
        if left:
            kinds.append((left, _among(places, length, allowed)))
    return kinds


def _among(places: PlaceArrays, length: int, allowed: Bools) -> Ints:
    span = places.of_length(length)
    first: int = span.start
    return allowed[span].nonzero()[0] + first


def _clues(places: PlaceArrays, shots: Sequence[Shot], wrecks: Ints) -> tuple[Floats, Floats]:
    """A clue's own cell is water, so no ship is counted in both its row and its column."""
    told = [shot for shot in shots if shot.clue is not None]
    crosses = np.zeros((places.rows + places.columns, len(told)), np.float32)
    for i, shot in enumerate(told):
        crosses[[shot.cell[0], places.rows + shot.cell[1]], i] = 1
    clues = np.array([shot.clue for shot in told], np.float32)
    if told:
        clues -= places.lines[wrecks].sum(axis=0) @ crosses
    return crosses, clues
