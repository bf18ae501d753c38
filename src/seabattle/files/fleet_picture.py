"""A fleet drawn as its grid, with a character for each cell.

Neighbouring cells with the same mark are one ship. Its shape says which; among ships of one
shape, its mark does if it can.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from seabattle.core.errors import Refusal
from seabattle.core.fleet import Fleet, Mines, check_fleet
from seabattle.core.grid import Cell, column_label, named
from seabattle.core.places import covering
from seabattle.core.rules import Rules, Ship
from seabattle.core.shapes import CORNERS, SIDES, Outline, joins_at_corners, outline_of, size_of
from seabattle.core.text import plain
from seabattle.files.fleet_list import missing_ships
from seabattle.files.placement import MAX_LINE
from seabattle.files.text import Line, located

_WATER = {"", *".-~_·0"}
_MINE = "*"
_LEAST_WIDTH = 5  # unless the grid is narrower, a shorter line is not taken for a faulty row


class _Row(NamedTuple):
    line: Line
    marks: list[str]


class _Drawn(NamedTuple):
    mark: str
    cells: list[Cell]  # the first is the first in reading order
    outline: Outline


def fleet_in_picture(
    rules: Rules, source: str, lines: Sequence[Line]
) -> tuple[Fleet, Mines] | None:
    """The legal fleet and the mines that `lines` draw, or None if they are no picture."""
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
    mines = tuple(at for at, mark in cells.items() if mark == _MINE and rules.mines)
    islands = set(rules.islands)
    land = set(counts) - {mark for at, mark in cells.items() if at not in islands}
    no_ship = water | land | ({_MINE} if mines else set())
    try:
        drawn = list(_ships(rules, {at: mark for at, mark in cells.items() if mark not in no_ship}))
        fleet = _matched(rules, drawn)
        check_fleet(rules, fleet)
    except Refusal as refusal:
        cell = refusal.values.get("cell")
        raise located(refusal, source, rows[cell[0]].line[0] if cell else None) from None
    return fleet, mines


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
    if len(fields) > rules.columns and re.fullmatch(
        f"[0-9]{{1,2}}|[A-Z{rules.alphabet}]?", fields[0]
    ):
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
    return plain(text) in (plain("".join(labels)) for labels in headings)


def _ships(rules: Rules, marks: dict[Cell, str]) -> Iterator[_Drawn]:
    """The ships among `marks`, in reading order."""
    longest = max(ship.length for ship in rules.ships)
    outlines = {outline for ship in set(rules.ships) for outline in ship.outlines}
    steps = SIDES + CORNERS if any(map(joins_at_corners, outlines)) else SIDES
    for first in list(marks):
        if (mark := marks.pop(first, None)) is None:
            continue
        group = [first]
        for row, column in group if longest > 1 else ():
            for cell in [(row + down, column + right) for down, right in steps]:
                if marks.get(cell) == mark:
                    del marks[cell]
                    group.append(cell)
        outline = outline_of(group)
        if outline not in outlines and 1 not in size_of(outline):
            straight = all(ship.straight for ship in rules.ships)
            reason = "bad_fleet.merged" if straight else "bad_fleet.drawn_shape"
            raise Refusal(reason, mark=mark, **named(rules, first))
        yield _Drawn(mark, group, outline)


def _matched(rules: Rules, drawn: list[_Drawn]) -> Fleet:
    placed: dict[int, list[Cell]] = {}
    spare = list(drawn)
    for suits in (_has_letter, _has_initial, lambda ship, mark: True):
        for i, ship in enumerate(rules.ships):
            outlines = ship.outlines
            fitting = (d for d in spare if d.outline in outlines and suits(ship, d.mark))
            if i not in placed and (found := next(fitting, None)):
                placed[i] = found.cells
                spare.remove(found)
    missing = [ship for i, ship in enumerate(rules.ships) if i not in placed]
    if missing and spare:
        ship = missing[0]
        # The ship that was drawn wrong may have passed for another.
        meant = (
            d
            for d in spare + drawn
            if d.outline not in ship.outlines and _has_initial(ship, d.mark)
        )
        values = _described(rules, next(meant, spare[0]))
        reason = (
            "bad_fleet.drawn_other" if values["given"] == ship.length else "bad_fleet.drawn_length"
        )
        raise Refusal(reason, ship=ship.name, length=ship.length, **values)
    if spare:
        raise Refusal("bad_fleet.drawn_extra", **_described(rules, spare[0]))
    if missing:
        raise missing_ships(Counter(ship.name for ship in missing))
    return tuple(covering(placed[i]) for i in range(len(rules.ships)))


def _described(rules: Rules, drawn: _Drawn) -> dict[str, Any]:
    return {"mark": drawn.mark, "given": len(drawn.cells), **named(rules, drawn.cells[0])}


def _has_letter(ship: Ship, mark: str) -> bool:
    return (ship.letter or "").casefold() == mark.casefold()


def _has_initial(ship: Ship, mark: str) -> bool:
    return ship.name[0].casefold() == mark.casefold()
