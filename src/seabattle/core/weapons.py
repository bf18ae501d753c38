"""What each weapon reaches and costs. Neither is secret, so any player can work them out."""

from collections.abc import Iterable

from seabattle.core.grid import Cell, bit, line_mask, surroundings, water
from seabattle.core.rules import Rules, Weapon
from seabattle.core.view import Entry, Move, Radar, Shot


def reach(rules: Rules, weapon: Weapon, aim: Cell) -> int:
    """The water that `weapon` covers, tried or not. A torpedo may stop short of its end."""
    if weapon != "torpedo":
        return surroundings(bit(aim)) & water(rules)
    row = line_mask((aim[0], 0), rules.columns, down=False)
    land = row & ~water(rules)
    return row & ((land & -land) - 1)  # with no land, that is the whole row


def aimed(move: Move) -> tuple[Weapon, Cell] | None:
    """The weapon that made `move`, and its aim."""
    if isinstance(move, Shot):
        return (move.weapon, move.aim) if move.weapon and move.aim else None
    return "radar" if isinstance(move, Radar) else move.weapon, move.cell


def shots_spent(entries: Iterable[Entry]) -> int:
    """One side's shots, for comparing players: a weapon's use is one, and a backfire none."""
    called, armed = 0, set()
    for entry in entries:
        if isinstance(entry, Shot) and not entry.weapon:
            called += not entry.backfire
        elif isinstance(entry, Move):
            armed.add(entry.turn)
    return called + len(armed)
