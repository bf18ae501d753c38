"""Fleets as people write them: a line for each ship, or a picture of the grid."""

from seabattle.core.errors import Refusal
from seabattle.core.fleet import Fleet
from seabattle.core.grid import cell_name
from seabattle.core.rules import Rules
from seabattle.files.fleet_list import NamedShips, UnnamedShips
from seabattle.files.fleet_picture import fleet_in_picture
from seabattle.files.text import check_size, decode_text


def parse_fleet(data: bytes, source: str, rules: Rules) -> Fleet:
    """The legal fleet in a file's bytes. The first notation that finds a ship reads them all."""
    check_size(data, source)
    numbered = enumerate(decode_text(data, source).split("\n"), 1)
    lines = [(number, line) for number, line in numbered if line.strip(" ")]
    named = NamedShips(rules, source, lines)
    if named.understood:
        return named.fleet()
    if fleet := fleet_in_picture(rules, source, lines):
        return fleet
    unnamed = UnnamedShips(rules, source, lines)
    if unnamed.understood:
        return unnamed.fleet()
    sample = f"{rules.ships[0].name} {cell_name(rules, (0, 0))} across"
    raise Refusal("context.fleet_line", cause=named.first_mistake(), sample=sample)
