"""A fleet drawn as its grid, with a character for each cell.

Neighbouring cells with the same mark are one ship. Its length says which; among ships of one
length, its mark does if it can.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from seabattle.core.errors import Refusal
from seabattle.core.fleet import Fleet, check_fleet
from seabattle.core.grid import Cell, column_label, named
from seabattle.core.places import Placement
from seabattle.core.rules import Rules, Ship
from seabattle.files.fleet_list import missing_ships
from seabattle.files.placement import MAX_LINE
from seabattle.files.text import Line, located

_WATER = {"", *".-~_·0"}
_LEAST_WIDTH = 5  # unless the grid is narrower, a shorter line is not taken for a faulty row


class _Row(NamedTuple):
    line: Line
    marks: list[str]


class _Drawn(NamedTuple):
    mark: str
    at: Placement
    length: int


def fleet_in_picture(rules: Rules, source: str, lines: Sequence[Line]) -> Fleet | None:
    """The legal fleet that `lines` draw, or None if they are no picture."""
    rows = [_Row(line, marks) for line in lines if (marks := _marks(rules, line[1]))]
    counts = Counter(mark for row in rows for mark in row.marks)
    water = _WATER & set(counts) or {mark for mark, _ in counts.most_common(1)}
    mostly_water = 3 * sum(counts[mark] for mark in water) >= counts.total()
    if 2 * len(rows) <= rules.rows or not (mostly_water or len(rows) == rules.rows):
        return None
    while len(rows) > rules.rows and water.isdisjoint(rows[0].marks):
        del rows[0]  # a title of one word
    for (number, text), marks in rows:
        if len(marks) != rules.columns:
            width = Refusal("bad_fleet.row", typed=text, drawn=len(marks), columns=rules.columns)
            raise located(width, source, number)
    if len(rows) != rules.rows:
        raise located(Refusal("bad_fleet.rows", drawn=len(rows), rows=rules.rows), source)
    cells = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row.marks)}
    try:
        drawn = list(_ships(rules, {at: mark for at, mark in cells.items() if mark not in water}))
        fleet = _matched(rules, drawn)
        check_fleet(rules, fleet)
    except Refusal as refusal:
        cell = refusal.values.get("cell")
        raise located(refusal, source, rows[cell[0]].line[0] if cell else None) from None
    return fleet


def _marks(rules: Rules, line: str) -> list[str] | None:
    """The cells in a row of a picture, without its label. None for any other line."""
    line = unicodedata.normalize("NFKC", line[:MAX_LINE])
    if re.search(r"[,;\t]", line.strip("\t")) or line.count("\t") >= rules.columns - 1 > 0:
        fields = [field.strip(' "') for field in re.split(r"[,;\t]", line.strip("[] "))]
    elif line.count("|") > 2:
        fields = [field.strip() for field in line.strip().strip("|").split("|")]
    else:
        fields = line.replace("|", " ").split()
    if _is_heading(rules, "".join(fields)):
        return None
    if len(written := [field for field in fields if field]) in (1, 2) and len(written[-1]) > 2:
        fields = [*written[:-1], *written[-1]]  # nothing parts the cells
    while len(fields) > rules.columns + 1 and not fields[-1]:
        fields.pop()
    if len(fields) > rules.columns and re.fullmatch("[0-9]{1,2}|[A-Z]?", fields[0]):
        del fields[0]
    is_row = len(fields) >= min(rules.columns, _LEAST_WIDTH) and max(map(len, fields)) <= 1
    return fields if is_row else None


def _is_heading(rules: Rules, text: str) -> bool:
    columns = range(rules.columns)
    headings = (
        (column_label(rules, c) for c in columns),
        map(str, columns),
        (str(c + 1) for c in columns),
    )
    return text.upper() in map("".join, headings)


def _ships(rules: Rules, marks: dict[Cell, str]) -> Iterator[_Drawn]:
    """The ships among `marks`, in reading order."""
    longest = max(ship.length for ship in rules.ships)
    for first in list(marks):
        if (mark := marks.pop(first, None)) is None:
            continue
        group = [first]
        for row, column in group if longest > 1 else ():
            around = [(row, column + 1), (row + 1, column), (row, column - 1), (row - 1, column)]
            for cell in around:
                if marks.get(cell) == mark:
                    del marks[cell]
                    group.append(cell)
        at = Placement(first, down=group[-1][0] != first[0])
        if group != at.cells(len(group)):
            raise Refusal("bad_fleet.merged", mark=mark, **named(rules, first))
        yield _Drawn(mark, at, len(group))


def _matched(rules: Rules, drawn: list[_Drawn]) -> Fleet:
    placed: dict[int, Placement] = {}
    spare = list(drawn)
    for suits in (_has_letter, _has_initial, lambda ship, mark: True):
        for i, ship in enumerate(rules.ships):
            fitting = (d for d in spare if d.length == ship.length and suits(ship, d.mark))
            if i not in placed and (found := next(fitting, None)):
                placed[i] = found.at
                spare.remove(found)
    missing = [ship for i, ship in enumerate(rules.ships) if i not in placed]
    if missing and spare:
        ship = missing[0]
        # The ship that was drawn wrong may have passed for another.
        meant = (d for d in spare + drawn if d.length != ship.length and _has_initial(ship, d.mark))
        values = _described(rules, next(meant, spare[0]))
        raise Refusal("bad_fleet.drawn_length", ship=ship.name, length=ship.length, **values)
    if spare:
        raise Refusal("bad_fleet.drawn_extra", **_described(rules, spare[0]))
    if missing:
        raise missing_ships(Counter(ship.name for ship in missing))
    return tuple(placed[i] for i in range(len(rules.ships)))


def _described(rules: Rules, drawn: _Drawn) -> dict[str, Any]:
    return {"mark": drawn.mark, "given": drawn.length, **named(rules, drawn.at.cell)}


def _has_letter(ship: Ship, mark: str) -> bool:
    return (ship.letter or "").casefold() == mark.casefold()


def _has_initial(ship: Ship, mark: str) -> bool:
    return ship.name[0].casefold() == mark.casefold()
