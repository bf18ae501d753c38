"""What each weapon reaches. It depends on nothing secret, so any player can work it out."""

from seabattle.core.grid import Cell, bit, line_mask, surroundings, water
from seabattle.core.rules import Rules, Weapon


def reach(rules: Rules, weapon: Weapon, aim: Cell) -> int:
    """The water that `weapon` covers, tried or not. A torpedo may stop short of its end."""
    if weapon != "torpedo":
        return surroundings(bit(aim)) & water(rules)
    row = line_mask((aim[0], 0), rules.columns, down=False)
    land = row & ~water(rules)
    return row & ((land & -land) - 1)  # with no land, that is the whole row
