"""What one turn does to the two seas: shots, weapons, and the backfires of mines."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from seabattle.core.grid import Cell, bit, cells_in
from seabattle.core.knowledge import learn_radar
from seabattle.core.rules import Rules, Weapon
from seabattle.core.sea import Sea, answer, take
from seabattle.core.view import Dud, Move, Radar, Shot
from seabattle.core.weapons import reach


def play_turn(
    rules: Rules,
    seas: tuple[Sea, Sea],
    turn: int,
    seat: int,
    cells: tuple[Cell, ...],
    weapon: Weapon | None,
) -> tuple[tuple[Sea, Sea], list[Move]]:
    """The seas after `seat` has fired, and the entries for the log."""
    after, target = list(seas), seas[1 - seat]
    aim, targets = cells[0], cells
    moves: list[Move] = []
    if weapon is not None:
        untried = reach(rules, weapon, aim) & ~target.known.tried
        targets = () if weapon == "radar" else tuple(cells_in(untried))
        if weapon == "radar":
            moves = [radar := Radar(turn, seat, aim, (untried & target.occupied).bit_count())]
            after[1 - seat] = replace(target, known=learn_radar(target.known, radar))
        elif not untried:
            moves = [Dud(turn, seat, aim, weapon)]
    shots = list(_answers(rules, seas, turn, seat, targets, stops=weapon == "torpedo"))
    last = {shot.seat: shot for shot in shots}
    for shot in shots:
        ends_turn, owner = shot is last[shot.seat], 1 - shot.seat
        if weapon is not None and not shot.backfire:
            shot = replace(shot, weapon=weapon, aim=aim)
        after[owner], shot = take(after[owner], shot, ends_turn)
        moves.append(shot)
    return (after[0], after[1]), moves


def _answers(
    rules: Rules, seas: tuple[Sea, Sea], turn: int, seat: int, cells: Iterable[Cell], stops: bool
) -> Iterator[Shot]:
    """In order, until a fleet is sunk, or with `stops` until a shot is not a miss."""
    target, own = seas[1 - seat], seas[seat]
    tried, own_tried = target.known.tried, own.known.tried
    for cell in cells:
        yield (shot := answer(rules, target, tried, turn, seat, cell))
        tried |= bit(cell)
        if shot.result == "mine" and not bit(cell) & own_tried:
            yield replace(answer(rules, own, own_tried, turn, 1 - seat, cell), backfire=True)
            own_tried |= bit(cell)
            if not own.occupied & ~own_tried:
                return
        if not target.occupied & ~tried or (stops and shot.result != "miss"):
            return
