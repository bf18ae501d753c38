"""A shooter's `Knowledge` as arrays: the places left for each ship, taken one at a time."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from seabattle.computer.inference.arrays import Bools, Floats, Ints, PlaceArrays
from seabattle.computer.inference.geometry import arrays_of
from seabattle.core.errors import Refusal
from seabattle.core.grid import Cell, bit, water
from seabattle.core.knowledge import Knowledge
from seabattle.core.places import places_through


@dataclass(frozen=True)
class Constraints:
    """Ships that the answers cannot tell apart form a kind. An option is a place for a kind.

    A sunk ship that is not yet a wreck is a kind of its own.
    """

    places: PlaceArrays
    silent: bool  # sinkings are not announced
    untried: Bools  # by cell
    loose: Ints  # the cells that were hit, and belong to no wreck
    wrecks: Ints  # places
    crosses: Floats  # by line and clue: 1 for the clue's row and for its column
    clues: Floats  # the ships that each clue counts, less the wrecks
    areas: Bools  # by sweep and cell: the untried cells in which the radar counts ships still unhit
    counts: Ints  # by sweep: how many of those cells have a ship
    swept: Ints  # by sweep and option: how many of them it covers
    ships: Ints  # how many there are of each kind
    ranks: Ints  # of each kind's form
    firsts: Ints  # each kind's first option, and at the end the number of options
    kind: Ints  # by option
    place: Ints  # by option
    hits: Ints  # by place: how many loose hits it covers

    @property
    def located(self) -> Bools:
        """By place: whether it covers a loose hit, or a cell where the radar counts a ship."""
        located: Bools = self.hits > 0
        located[self.place[self.swept.any(axis=0)]] = True
        return located


def constraints_of(known: Knowledge) -> Constraints:
    places = arrays_of(known.rules)
    loose = places.by_cell(known.loose)
    hits = places.cells.totals(loose)
    # A ship afloat covers no miss, wreck or sinking shot, and has a cell that was not hit.
    closed = known.tried & ~known.loose | sum(bit(sunk.cell) for sunk in known.unplaced)
    empty, areas, counts = _sweeps(places, known)
    afloat = places.cells.totals(places.by_cell(closed | empty)) == 0
    if not (silent := known.rules.announce == "never"):
        afloat &= hits < places.length
    if places.gap:
        afloat &= ~places.touches(places.by_cell(known.struck))
    wrecked = places.numbers(wreck.places[0] for wreck in known.wrecks)
    crosses, clues = _clues(places, known.clues, wrecked)
    if len(clues):
        afloat &= places.lines @ (crosses @ (clues == 0)) == 0

    kinds = [(1, places.numbers(sunk.places)) for sunk in known.unplaced]
    kinds += _kinds_afloat(known, places, afloat, hits)
    sizes = [len(options) for _, options in kinds]
    if 0 in sizes:
        raise Refusal("bad_view")
    place = np.concatenate([np.zeros(0, np.intp), *(options for _, options in kinds)])
    firsts = np.cumsum([0, *sizes])
    swept = [places.covers(place, np.flatnonzero(area)).sum(axis=1, dtype="i1") for area in areas]
    return Constraints(
        places=places,
        silent=silent,
        untried=places.by_cell(known.untried),
        loose=np.flatnonzero(loose),
        wrecks=wrecked,
        crosses=crosses,
        clues=clues,
        areas=areas,
        counts=counts,
        swept=np.array(swept, np.int8).reshape(len(areas), len(place)),
        ships=np.array([ships for ships, _ in kinds], np.intp),
        ranks=places.rank[place[firsts[:-1]]],
        firsts=firsts,
        kind=np.repeat(np.arange(len(kinds)), sizes),
        place=place,
        hits=hits,
    )


def _kinds_afloat(
    known: Knowledge, places: PlaceArrays, afloat: Bools, hits: Ints
) -> list[tuple[int, Ints]]:
    """The number of ships and the places of each kind."""
    rules = known.rules
    named: dict[tuple[str, int | None], list[Cell]] = {}
    for hit in known.hits:
        if hit.result == "hit" and hit.ship is not None and bit(hit.cell) & known.loose:
            named.setdefault((hit.ship, hit.length), []).append(hit.cell)

    kinds = []
    unnamed = [0] * len(places.lengths)
    for kind, left in known.afloat.items():
        if kind not in named:
            unnamed[places.rank_of[kind]] += left
            continue
        has_twins = sum(ship.kind == kind for ship in rules.ships) > 1
        through = (
            place
            for cell in named[kind]
            for place in places_through(rules.ship_of(kind), cell, water(rules))
        )
        own = Counter(places.numbers(through).tolist())
        least = 1 if has_twins else len(named[kind])
        options = sorted(p for p, n in own.items() if afloat[p] and n == hits[p] and n >= least)
        if has_twins:
            options += _among(places, places.rank_of[kind], afloat & (hits == 0)).tolist()
        kinds.append((left, np.array(options, np.intp)))
    allowed = afloat & (hits == 0) if named else afloat
    for rank, left in enumerate(unnamed):
        if left:
            kinds.append((left, _among(places, rank, allowed)))
    return kinds


def _among(places: PlaceArrays, rank: int, allowed: Bools) -> Ints:
    span = places.of_rank(rank)
    first: int = span.start
    return allowed[span].nonzero()[0] + first


def _sweeps(places: PlaceArrays, known: Knowledge) -> tuple[int, Bools, Ints]:
    """The cells that the radar shows to be empty; and the other areas, with their counts."""
    empty, counts = 0, {}
    for sweep in known.sweeps:
        if (unhit := known.unhit_in(sweep)) > 0:
            counts[sweep.area & known.untried] = unhit
        else:
            empty |= sweep.area & known.untried
    return empty, places.by_cells(list(counts)), np.array(list(counts.values()), np.int8)


def _clues(places: PlaceArrays, told: dict[Cell, int], wrecks: Ints) -> tuple[Floats, Floats]:
    crosses = np.zeros((places.rows + places.columns, len(told)), np.float32)
    for i, (row, column) in enumerate(told):
        crosses[[row, places.rows + column], i] = 1
    clues = np.array(list(told.values()), np.float32)
    if told:
        clues -= places.in_line(wrecks, crosses).sum(axis=0)
    return crosses, clues
