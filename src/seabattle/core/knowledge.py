"""What a shooter knows of the sea that they fire at, built from the public answers alone.

The referee, the computer, the review and the terminal all take it from `learn`.
"""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from seabattle.core.errors import Refusal
from seabattle.core.grid import Cell, bit, on_grid
from seabattle.core.places import places_through
from seabattle.core.rules import Kind, Rules
from seabattle.core.view import Shot
from seabattle.core.wrecks import EVERY_CELL, Sinking, narrow_down


class Knowledge(Struct, frozen=True, gc=False):
    """Sets of cells are masks."""

    rules: Rules
    tried: int = 0
    wrecked: int = 0
    loose: int = 0  # the hits that belong to no wreck
    hits: tuple[Shot, ...] = ()  # sinkings too, in order
    clues: dict[Cell, int] = {}
    latest: tuple[Shot, ...] = ()  # the last turn's shots
    wrecks: tuple[Sinking, ...] = ()  # sunk ships with one possible place
    unplaced: tuple[Sinking, ...] = ()  # and those with several
    # The untried cells that the last search for wrecks relied on. A miss elsewhere changes nothing.
    assumed: int = EVERY_CELL

    @property
    def struck(self) -> int:
        return self.wrecked | self.loose

    @property
    def afloat(self) -> Counter[Kind]:
        fleet = Counter(ship.kind for ship in self.rules.ships)
        return fleet - Counter(sunk.kind for sunk in self.wrecks + self.unplaced)

    @property
    def wounds(self) -> list[Shot]:
        """The hits that may be on ships still afloat, in order."""
        if self.loose.bit_count() == sum(sunk.kind.length for sunk in self.unplaced):
            return []
        return [hit for hit in self.hits if hit.result == "hit" and bit(hit.cell) & self.loose]

    def open_to(self, kind: Kind) -> int:
        """The loose hits that may be on a ship of `kind` that has yet to sink."""
        others = (hit for hit in self.hits if hit.ship and (hit.ship, hit.length) != kind)
        named = sum(bit(hit.cell) for hit in others) if self.rules.announce == "hit" else 0
        return self.loose & ~named & ~sum(bit(sunk.cell) for sunk in self.unplaced)


def knowledge_of(rules: Rules, shots: Sequence[Shot]) -> Knowledge:
    return learn_turns(Knowledge(rules), shots)


def learn_turns(known: Knowledge, shots: Sequence[Shot]) -> Knowledge:
    """What is known after one side's `shots`. They may come from outside, and be impossible."""
    sunk = Counter((shot.ship, shot.length) for shot in shots if shot.result == "sunk")
    if (sunk and not sunk <= known.afloat) or not all(on_grid(known.rules, s.cell) for s in shots):
        raise Refusal("bad_view")
    for i, shot in enumerate(shots, 1):
        known = learn(known, shot, i == len(shots) or shots[i].turn != shot.turn)
    return known


def learn(known: Knowledge, shot: Shot, ends_turn: bool) -> Knowledge:
    """What is known after `shot`. Its `wrecks` are not read, since a bot may be sent none."""
    target = bit(shot.cell)
    latest = known.latest if known.latest and known.latest[0].turn == shot.turn else ()
    known = replace(known, tried=known.tried | target, latest=(*latest, shot))
    if shot.clue is not None:
        known = replace(known, clues=known.clues | {shot.cell: shot.clue})
    if shot.result in ("hit", "sunk"):
        hits = (*known.hits, shot)
        known = replace(known, loose=known.loose | target, hits=hits, assumed=EVERY_CELL)
    if shot.result == "sunk":
        kind = Kind(shot.ship or "", shot.length or 0)
        places = tuple(places_through(kind, shot.cell, known.open_to(kind)))
        known = _pin_down(known, (*known.unplaced, Sinking(kind, shot.cell, places)))
    if ends_turn and known.unplaced and known.assumed & known.tried:
        sinkings, assumed = narrow_down(known)
        known = _pin_down(replace(known, assumed=assumed), sinkings)
    return known


def _pin_down(known: Knowledge, sinkings: Sequence[Sinking]) -> Knowledge:
    """A sinking with one place becomes a wreck, which may leave another only one."""
    wrecks, wrecked = known.wrecks, known.wrecked
    while found := tuple(sunk for sunk in sinkings if len(sunk.places) == 1):
        wrecks += found
        for sunk in found:
            wrecked |= sunk.places[0]
        sinkings = [
            replace(sunk, places=tuple(place for place in sunk.places if not place & wrecked))
            for sunk in sinkings
            if len(sunk.places) != 1
        ]
    loose = known.loose & ~wrecked
    return replace(known, wrecked=wrecked, loose=loose, wrecks=wrecks, unplaced=tuple(sinkings))
