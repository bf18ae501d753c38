"""What a shooter knows of the sea that they fire at, built from the public answers alone.

The referee, the computer, the review and the terminal all take it from `learn`.
"""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from seabattle.core.errors import Refusal
from seabattle.core.grid import Cell, bit, on_grid, water
from seabattle.core.places import places_through
from seabattle.core.rules import Kind, Rules
from seabattle.core.view import Move, Radar, Shot
from seabattle.core.weapons import reach
from seabattle.core.wrecks import EVERY_CELL, Sinking, narrow_down


class Sweep(Struct, frozen=True, gc=False):
    """What the radar told: ships cover exactly `count` cells of `area`, and always will."""

    area: int  # the cells of its square that were untried at the time
    count: int


class Knowledge(Struct, frozen=True, gc=False):
    """Sets of cells are masks."""

    rules: Rules
    tried: int = 0
    wrecked: int = 0
    loose: int = 0  # the hits that belong to no wreck
    hits: tuple[Shot, ...] = ()  # sinkings too, in order
    clues: dict[Cell, int] = {}
    mines: int = 0  # those that were shot
    sweeps: tuple[Sweep, ...] = ()
    latest: tuple[Shot, ...] = ()  # the last turn's shots
    wrecks: tuple[Sinking, ...] = ()  # sunk ships with one possible place
    unplaced: tuple[Sinking, ...] = ()  # and those with several
    # The untried cells that the last search for wrecks relied on. A miss elsewhere changes nothing.
    assumed: int = EVERY_CELL

    @property
    def untried(self) -> int:
        """The water that has yet to be shot at."""
        return water(self.rules) & ~self.tried

    @property
    def struck(self) -> int:
        return self.wrecked | self.loose

    @property
    def afloat(self) -> Counter[Kind]:
        """The ships that are not known to have sunk. Under `announce = "never"`, that is all."""
        fleet = Counter(ship.kind for ship in self.rules.ships)
        return fleet - Counter(sunk.kind for sunk in self.wrecks + self.unplaced)

    @property
    def wounds(self) -> list[Shot]:
        """The hits that may be on ships still afloat, in order."""
        if self.loose.bit_count() == sum(sunk.kind.length for sunk in self.unplaced):
            return []
        return [hit for hit in self.hits if hit.result == "hit" and bit(hit.cell) & self.loose]

    def unhit_in(self, sweep: Sweep) -> int:
        """How many of the cells that `sweep` counted are still to be hit."""
        return sweep.count - (sweep.area & self.struck).bit_count()

    def open_to(self, kind: Kind) -> int:
        """The loose hits that may be on a ship of `kind` that has yet to sink."""
        others = (hit for hit in self.hits if hit.ship and (hit.ship, hit.length) != kind)
        named = sum(bit(hit.cell) for hit in others) if self.rules.announce == "hit" else 0
        return self.loose & ~named & ~sum(bit(sunk.cell) for sunk in self.unplaced)


def knowledge_of(rules: Rules, moves: Sequence[Move]) -> Knowledge:
    return learn_turns(Knowledge(rules), moves)


def learn_turns(known: Knowledge, moves: Sequence[Move]) -> Knowledge:
    """What is known after one side's `moves`. They may come from outside, and be impossible."""
    shots = (move for move in moves if isinstance(move, Shot))
    sunk = Counter((shot.ship, shot.length) for shot in shots if shot.result == "sunk")
    if (sunk and not sunk <= known.afloat) or not all(on_grid(known.rules, m.cell) for m in moves):
        raise Refusal("bad_view")
    for i, move in enumerate(moves, 1):
        if isinstance(move, Shot):
            known = learn(known, move, i == len(moves) or moves[i].turn != move.turn)
        elif isinstance(move, Radar):
            known = learn_radar(known, move)
    return known


def learn_radar(known: Knowledge, radar: Radar) -> Knowledge:
    area = reach(known.rules, "radar", radar.cell) & ~known.tried
    return replace(known, sweeps=(*known.sweeps, Sweep(area, radar.count)))


def learn(known: Knowledge, shot: Shot, ends_turn: bool) -> Knowledge:
    """What is known after `shot`. Its `wrecks` are not read, since a bot may be sent none."""
    target = bit(shot.cell)
    latest = known.latest if known.latest and known.latest[0].turn == shot.turn else ()
    known = replace(known, tried=known.tried | target, latest=(*latest, shot))
    if shot.clue is not None:
        known = replace(known, clues=known.clues | {shot.cell: shot.clue})
    if shot.result == "mine":
        known = replace(known, mines=known.mines | target)
    if shot.result in ("hit", "sunk"):
        hits = (*known.hits, shot)
        known = replace(known, loose=known.loose | target, hits=hits, assumed=EVERY_CELL)
    # Under "never", the one sinking that is announced ends the game, which shows both fleets.
    if shot.result == "sunk" and known.rules.announce != "never":
        kind = Kind(shot.ship or "", shot.length or 0)
        places = tuple(places_through(known.rules.ship_of(kind), shot.cell, known.open_to(kind)))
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
