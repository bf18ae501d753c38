"""Both seas as lines of text, one character a cell."""

from collections.abc import Callable
from functools import cache

import click

from seabattle.core.grid import Cell, column_label
from seabattle.terminal.picture import Picture, SeaPicture

_COLOURS = {
    "hit": "bright_red",
    "miss": None,
    "clue": "yellow",
    "ship": "green",
    "water": "blue",
}

Mark = tuple[str, str]  # a character, and the key of its colour
_WATER = ("-", "water")


def side_by_side(picture: Picture) -> str:
    """The player's board and, beside it, the player's guesses."""
    rules = picture.rules
    width = len(str(rules.rows - 1 + rules.first_row))
    heading = "".join(column_label(rules, c) for c in range(rules.columns))

    def rows(sea: SeaPicture) -> list[str]:
        def mark(cell: Cell) -> Mark:
            if sea.mark(cell):
                return _shot(sea, cell, "H")
            return (picture.letters[sea.ships[cell]], "ship") if cell in sea.ships else _WATER

        return _rows(picture, mark)

    pairs = enumerate(zip(rows(picture.own), rows(picture.enemy), strict=True), rules.first_row)
    lines = [f"{number:{width}}|{own} {enemy}" for number, (own, enemy) in pairs]
    return "\n".join([f"{'':{width}} {heading} {heading}", *lines])


def stacked(picture: Picture) -> str:
    """The player's model of the enemy's grid, above the player's own."""

    def upper(cell: Cell) -> Mark:
        return _shot(picture.enemy, cell, "X") if picture.enemy.mark(cell) else _WATER

    def lower(cell: Cell) -> Mark:
        if cell not in picture.own.ships:
            return _WATER
        return ("X", "hit") if picture.own.mark(cell) else ("O", "ship")

    return "\n".join([*_rows(picture, upper), "=" * 14, *_rows(picture, lower)])


def clue_mark(clue: int) -> str:
    return str(clue) if clue <= 9 else "+"


def legend(picture: Picture) -> str:
    """Which letter is which ship, as in "C Carrier, B/A Battleship"."""
    letters: dict[str, dict[str, None]] = {}
    for ship, letter in zip(picture.rules.ships, picture.letters, strict=True):
        letters.setdefault(ship.name, {})[letter] = None
    return ", ".join(f"{'/'.join(own)} {name}" for name, own in letters.items())


def _shot(sea: SeaPicture, cell: Cell, hit: str) -> Mark:
    if (clue := sea.known.clues.get(cell)) is not None:
        return clue_mark(clue), "clue"
    return (hit, "hit") if sea.mark(cell) == "hit" else ("X", "miss")


def _rows(picture: Picture, mark: Callable[[Cell], Mark]) -> list[str]:
    """Always in colour: the console takes it out where it is not wanted."""
    rules = picture.rules
    grid = [[mark((row, column)) for column in range(rules.columns)] for row in range(rules.rows)]
    return ["".join(map(_painted, row)) for row in grid]


@cache
def _painted(mark: Mark) -> str:
    character, kind = mark
    return click.style(character, fg=_COLOURS[kind], bold=kind in ("hit", "ship"))
