"""Rules out places for sunk ships, by a depth-first search for a way to explain every hit.

The search is bounded. Where many ships touch, a wreck may be shown late, but never wrongly.
"""

from functools import cache
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from seabattle.core.fleet import claimed
from seabattle.core.grid import Cell, cells_in
from seabattle.core.places import places_through
from seabattle.core.rules import Kind

if TYPE_CHECKING:
    from seabattle.core.knowledge import Knowledge

EVERY_CELL = -1

_BUDGET = 600  # trial places for one turn
_MOST_UNPLACED = 16  # with more sunk ships in doubt than this, there is no search


class Sinking(Struct, frozen=True, gc=False):
    kind: Kind
    cell: Cell  # of the shot that sank it
    places: tuple[int, ...]


def narrow_down(known: "Knowledge") -> tuple[list[Sinking], int]:
    """`known.unplaced` less their impossible places, and the untried cells that the rest need."""
    sinkings = list(known.unplaced)
    if len(sinkings) > _MOST_UNPLACED:
        return sinkings, EVERY_CELL
    search, denied = _Search(known), claimed(known.rules, known.wrecked)
    for i, sinking in enumerate(sinkings):
        others = sinkings[:i] + sinkings[i + 1 :]
        places = (p for p in sinking.places if search.explains(p, others, known.loose, denied))
        sinkings[i] = replace(sinking, places=tuple(places))
    return sinkings, search.assumed


class _Search:
    def __init__(self, known: "Knowledge") -> None:
        self.assumed = 0
        self._rules = known.rules
        self._budget = _BUDGET
        self._untried = known.untried
        self._open_to = cache(known.open_to)
        # Short ships first: they fit most often, and assume the fewest cells.
        self._afloat = dict(sorted(known.afloat.items(), key=lambda item: item[0].length))

    def explains(self, place: int, sinkings: list[Sinking], hits: int, denied: int) -> bool:
        """With a ship on `place`, might the others cover `hits`? True too when out of budget."""
        hits, denied = hits & ~place, denied | claimed(self._rules, place)
        self._budget -= 1
        if self._budget <= 0:
            return True
        if sinkings:
            free = (other for other in sinkings[0].places if not other & denied)
            return any(self.explains(other, sinkings[1:], hits, denied) for other in free)
        if not hits:
            return True
        cell = next(cells_in(hits))
        for kind, count in self._afloat.items():
            if self._budget <= 0:
                return True
            if not count:
                continue
            ship = self._rules.ship_of(kind)
            self._budget -= max(2, len(ship.outlines)) * kind.length
            allowed = (hits & self._open_to(kind) | self._untried) & ~denied
            for other in places_through(ship, cell, allowed):
                if other & self._untried:  # or it would have sunk
                    self._afloat[kind] -= 1
                    explained = self.explains(other, [], hits, denied)
                    self._afloat[kind] += 1
                    if explained:
                        self.assumed |= other & self._untried
                        return True
        return False
