"""Rules as a command line's --level, --size and --ships change them."""

import re

from msgspec.structs import asdict, replace

from seabattle.core.errors import Refusal
from seabattle.core.levels import Level
from seabattle.core.packing import check_fit
from seabattle.core.rules import Rules


def adjusted(
    rules: Rules, level: Level | None = None, size: str | None = None, ships: int | None = None
) -> Rules:
    """`size` is as typed, such as 12 or 8x12. The new rules are checked, and their fleet fits."""
    rules = replace(rules, level=level or rules.level)
    if size is not None:
        rows, columns = _sides(size)
        islands = tuple(cell for cell in rules.islands if cell[0] < rows and cell[1] < columns)
        rules = replace(rules, rows=rows, columns=columns, islands=islands)
    if ships is not None:
        if len(set(rules.ships)) > 1:
            raise Refusal("bad_rules.unlike_ships", rules=rules.name)
        rules = replace(rules, ships=rules.ships[:1] * ships)
    rules = Rules(**asdict(rules))  # older versions of `replace` skip the checks
    check_fit(rules)
    return rules


def _sides(size: str) -> tuple[int, int]:
    sides = re.fullmatch(r"\s*(\d{1,9})\s*(?:[xX×*,]\s*(\d{1,9})\s*)?", size)
    if sides is None:
        raise Refusal("bad_rules.size", typed=size)
    return int(sides[1]), int(sides[2] or sides[1])
