"""Ships that are not straight, as small pictures in their letters."""

from itertools import zip_longest

from seabattle.core.rules import Rules, Ship
from seabattle.core.shapes import size_of
from seabattle.terminal.labels import padded, width_of
from seabattle.terminal.picture import ship_letters

_WIDTH = 72  # the help page's


def shape_picture(ship: Ship, letter: str) -> list[str]:
    outline = ship.outlines[0]
    rows, columns = size_of(outline)
    return [
        " ".join(letter if (row, column) in outline else "." for column in range(columns))
        for row in range(rows)
    ]


def all_shapes(rules: Rules) -> list[str]:
    """Each kind under its name, as many side by side as fit. There are no lines if none is bent."""
    letters = ship_letters(rules)
    bands: list[list[list[str]]] = [[]]
    for ship in map(rules.ship_of, dict.fromkeys(s.kind for s in rules.ships if not s.straight)):
        lines = [ship.name, *shape_picture(ship, letters[rules.ships.index(ship)])]
        width = max(map(width_of, lines)) + 3
        if sum(width_of(each[0]) for each in bands[-1]) + width > _WIDTH:
            bands.append([])
        bands[-1].append([padded(line, width) for line in lines])
    return [line for band in bands for line in _side_by_side(band)]


def _side_by_side(pictures: list[list[str]]) -> list[str]:
    blanks = [" " * width_of(picture[0]) for picture in pictures]
    return [
        "".join(part or blank for part, blank in zip(parts, blanks, strict=True)).rstrip()
        for parts in zip_longest(*pictures)
    ]
