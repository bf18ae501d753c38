"""Both seas as lines of text, one character a cell."""

from collections.abc import Callable
from functools import cache

import click

from seabattle.core.grid import Cell, column_label
from seabattle.core.rules import Rules
from seabattle.terminal.labels import column_labels, row_labels, width_of
from seabattle.terminal.naming import Naming
from seabattle.terminal.picture import Picture, SeaPicture

_COLOURS = {
    "hit": "bright_red",
    "miss": None,
    "clue": "yellow",
    "ship": "green",
    "water": "blue",
    "island": "yellow",
    "mine": "magenta",
    "radar": "cyan",
}
_SPACED_NUMBERS = 19  # the most columns at which two boards fit a line, with two characters each

Mark = tuple[str, str]  # a character, and the key of its colour
_WATER = ("-", "water")


def side_by_side(picture: Picture) -> str:
    """The player's board and, beside it, the player's guesses."""
    rules = picture.rules
    width, labels = _cell_width(rules), row_labels(rules)

    def rows(sea: SeaPicture) -> list[str]:
        def mark(cell: Cell) -> Mark:
            if sea.mark(cell):
                return _shot(sea, cell, "H")
            if cell in sea.ships:
                return picture.letters[sea.ships[cell]], "ship"
            return ("*", "mine") if cell in sea.mines else _open_water(sea, cell)

        return _rows(picture, mark, gap=" " * (width - 1))

    margin, gap = " " * width_of(labels[0]), " " if width == 1 else "  "
    headings = map("".join, column_labels(rules, width))
    lines = [f"{margin} {heading}{gap}{heading}".rstrip() for heading in headings]
    for label, own, enemy in zip(labels, rows(picture.own), rows(picture.enemy), strict=True):
        lines.append(f"{label}|{own}{gap:{2 * width - 1}}{enemy}")
    return "\n".join(lines)


def stacked(picture: Picture) -> str:
    """The player's model of the enemy's grid, above the player's own."""
    own, enemy = picture.own, picture.enemy

    def upper(cell: Cell) -> Mark:
        if enemy.mark(cell):
            return _shot(enemy, cell, "X")
        return ("*", "mine") if cell in enemy.mines else _open_water(enemy, cell)

    def lower(cell: Cell) -> Mark:
        if cell in own.ships:
            return ("X", "hit") if own.mark(cell) else ("O", "ship")
        if cell in own.mines:
            return "@" if own.mark(cell) else "*", "mine"
        if not own.ships and own.mark(cell):  # with the fleet hidden, it is as its shooter sees it
            return _shot(own, cell, "X")
        return _open_water(own, cell)

    return "\n".join([*_rows(picture, upper), "=" * 14, *_rows(picture, lower)])


def clue_mark(clue: int) -> str:
    return str(clue) if clue <= 9 else "+"


def legend(picture: Picture) -> str:
    """Which letter is which ship, as in "C Carrier, B/A Battleship"."""
    letters: dict[str, dict[str, None]] = {}
    for ship, letter in zip(picture.rules.ships, picture.letters, strict=True):
        letters.setdefault(ship.name, {})[letter] = None
    return ", ".join(f"{'/'.join(own)} {name}" for name, own in letters.items())


def special_marks(rules: Rules) -> list[str]:
    """A sentence on the marks that only some rules have, or none."""
    marks = {
        "^ is an island": rules.islands,
        "* is a mine": rules.mines,
        "@ is a mine that was shot": rules.mines,
    }
    listed = ", ".join(meaning for meaning, shown in marks.items() if shown)
    return [f"On the boards, {listed}."] if listed else []


def radar_readings(sea: SeaPicture, naming: Naming) -> list[str]:
    """What the radar's marks on `sea` mean, while it has any."""
    if sea.ships or not (readings := [each for each in sea.readings if each.cells]):
        return []
    counts = ", ".join(f"{each.left} round {naming.cell(each.aim)}" for each in readings)
    return [f"Left to hit, by radar: {counts}. ? may be a ship, and . is not."]


def _cell_width(rules: Rules) -> int:
    if rules.lettered == "rows" and rules.columns > _SPACED_NUMBERS:
        return 1
    return max(width_of(column_label(rules, column)) for column in range(rules.columns))


def _shot(sea: SeaPicture, cell: Cell, hit: str) -> Mark:
    if (clue := sea.known.clues.get(cell)) is not None:
        return clue_mark(clue), "clue"
    if sea.mark(cell) == "mine":
        return "@", "mine"
    return (hit, "hit") if sea.mark(cell) == "hit" else ("X", "miss")


def _open_water(sea: SeaPicture, cell: Cell) -> Mark:
    if cell in sea.rules.islands:
        return "^", "island"
    if sea.ships or not sea.is_swept(cell):  # where the ships show, the radar adds nothing
        return _WATER
    return "." if sea.is_clear(cell) else "?", "radar"


def _rows(picture: Picture, mark: Callable[[Cell], Mark], gap: str = "") -> list[str]:
    """Always in colour: the console takes it out where it is not wanted."""
    rules = picture.rules
    grid = [[mark((row, column)) for column in range(rules.columns)] for row in range(rules.rows)]
    return [gap.join(map(_painted, row)) for row in grid]


@cache
def _painted(mark: Mark) -> str:
    character, kind = mark
    return click.style(character, fg=_COLOURS[kind], bold=kind in ("hit", "ship"))
