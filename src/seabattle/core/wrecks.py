"""Where a sunk ship must lie, deduced from the public answers alone.

A place is ruled out when no arrangement of the other sunk and wounded ships explains the
remaining hits. The work is bounded: in a tangle a wreck is shown late, but never wrongly.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from seabattle.core.fleet import claimed, placement_of
from seabattle.core.grid import Cell, bit, cells_in, line_mask
from seabattle.core.rules import Rules
from seabattle.core.view import Shot, Wreck

_EFFORT = 600  # trial places for one turn
_MOST_TANGLED = 16  # with more sunk ships in doubt than this, only the plain cases are settled
_EVERY_CELL = -1

Kind = tuple[str, int]  # all that an answer tells of a ship: its name and length


class Sinking(Struct, frozen=True, gc=False):
    kind: Kind
    places: tuple[int, ...]


class Soundings(Struct, frozen=True, gc=False):
    """What everyone knows about one sea."""

    tried: int = 0
    loose: int = 0  # hits that belong to no known wreck
    wrecked: int = 0
    sunk: tuple[Kind, ...] = ()
    unplaced: tuple[Sinking, ...] = ()
    named: tuple[tuple[int, Kind], ...] = ()  # loose hits whose ship was announced
    # The untried cells that the last deduction relied on. A miss elsewhere changes nothing.
    assumed: int = _EVERY_CELL


def sound(
    rules: Rules, known: Soundings, shot: Shot, ends_turn: bool
) -> tuple[Soundings, tuple[Wreck, ...]]:
    """What is known after `shot`, and the wrecks that it pins down."""
    target = bit(shot.cell)
    loose = known.loose | target if shot.result in ("hit", "sunk") else known.loose
    sunk, unplaced, named = known.sunk, known.unplaced, known.named
    if shot.ship is not None and shot.length is not None:
        kind = (shot.ship, shot.length)
        if shot.result == "sunk":
            places = _places(rules, shot.cell, kind, loose, named)
            sunk, unplaced = (*sunk, kind), (*unplaced, Sinking(kind, tuple(places)))
        else:
            named = (*named, (target, kind))
    assumed = known.assumed if loose == known.loose else _EVERY_CELL
    known = Soundings(known.tried | target, loose, known.wrecked, sunk, unplaced, named, assumed)
    if ends_turn and 0 < len(unplaced) <= _MOST_TANGLED and assumed & known.tried:
        deduction = _Deduction(rules, known)
        sinkings = deduction.narrowed()
        return _pin_down(replace(known, assumed=deduction.assumed), sinkings)
    if shot.result == "sunk" and len(unplaced[-1].places) == 1:
        return _pin_down(known, unplaced)
    return known, ()


def _places(
    rules: Rules, cell: Cell, kind: Kind, allowed: int, named: tuple[tuple[int, Kind], ...]
) -> Iterator[int]:
    """Every place through `cell` for a ship of `kind`, on `allowed` cells only."""
    allowed &= ~sum(hit for hit, other in named if other != kind)
    (row, column), length = cell, kind[1]
    for start in range(max(0, column - length + 1), min(column, rules.columns - length) + 1):
        if not (mask := line_mask((row, start), length, False)) & ~allowed:
            yield mask
    if length > 1:
        for start in range(max(0, row - length + 1), min(row, rules.rows - length) + 1):
            if not (mask := line_mask((start, column), length, True)) & ~allowed:
                yield mask


def _pin_down(known: Soundings, sinkings: Sequence[Sinking]) -> tuple[Soundings, tuple[Wreck, ...]]:
    wrecks = []
    found = 0
    for sinking in sinkings:
        if len(sinking.places) == 1:
            at = placement_of(sinking.places[0])
            wrecks.append(Wreck(*sinking.kind, at.cell, at.down))
            found |= sinking.places[0]
    unplaced = tuple(
        Sinking(sinking.kind, tuple(place for place in sinking.places if not place & found))
        for sinking in sinkings
        if len(sinking.places) > 1
    )
    named = tuple((hit, kind) for hit, kind in known.named if not hit & found)
    loose, wrecked = known.loose & ~found, known.wrecked | found
    return replace(known, loose=loose, wrecked=wrecked, unplaced=unplaced, named=named), tuple(
        wrecks
    )


class _Deduction:
    def __init__(self, rules: Rules, known: Soundings) -> None:
        self.rules = rules
        self.known = known
        self.effort = _EFFORT
        self.assumed = 0

    @cached_property
    def afloat(self) -> Counter[Kind]:
        # Short ships first: they fit most often, and assume the fewest cells.
        ships = sorted(self.rules.ships, key=attrgetter("length"))
        fleet = Counter([(ship.name, ship.length) for ship in ships])
        return fleet - Counter(self.known.sunk)

    def narrowed(self) -> list[Sinking]:
        sinkings = list(self.known.unplaced)
        denied = claimed(self.rules, self.known.wrecked)
        for i, sinking in enumerate(sinkings):
            if len(sinking.places) == 1:
                continue
            others = sinkings[:i] + sinkings[i + 1 :]
            places = tuple(
                place
                for place in sinking.places
                if self._explains(others, self.known.loose & ~place, denied | self._claim(place))
            )
            sinkings[i] = Sinking(sinking.kind, places)
        return sinkings

    def _claim(self, place: int) -> int:
        self.effort -= 1
        return claimed(self.rules, place)

    def _explains(self, sinkings: list[Sinking], hits: int, denied: int) -> bool:
        """Might `sinkings` and the ships afloat cover `hits`? True too when out of effort."""
        if self.effort <= 0:
            return True
        if sinkings:
            return any(
                self._explains(sinkings[1:], hits & ~place, denied | self._claim(place))
                for place in sinkings[0].places
                if not place & denied
            )
        if not hits:
            return True
        cell, tried = next(cells_in(hits)), self.known.tried
        allowed = (hits | ~tried) & ~denied
        for kind, count in self.afloat.items():
            if self.effort <= 0:
                return True
            if not count:
                continue
            self.effort -= 2 * kind[1]
            for place in _places(self.rules, cell, kind, allowed, self.known.named):
                if place & ~tried:  # or it would have sunk
                    self.afloat[kind] -= 1
                    explained = self._explains([], hits & ~place, denied | self._claim(place))
                    self.afloat[kind] += 1
                    if explained:
                        self.assumed |= place & ~tried
                        return True
        return False
