"""Fleets as people write them: a line for each ship, or a picture of the grid."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from seabattle.core.commands import Place
from seabattle.core.errors import Refusal
from seabattle.core.fleet import Fleet, Mines, as_stored, check_mines, check_some_mines
from seabattle.core.grid import cell_name
from seabattle.core.notation import LETTER, typed_cells
from seabattle.core.rules import Rules
from seabattle.files.fleet_list import NamedShips, UnnamedShips
from seabattle.files.fleet_picture import fleet_in_picture
from seabattle.files.placement import sample_place
from seabattle.files.text import Line, check_size, decode_text, located

_MINES = re.compile(r'(?i)[\s"*•-]*+(?P<word>mines?)\b(?P<cells>[^#]{0,4000})')


def parse_fleet(data: bytes, source: str, rules: Rules) -> Place:
    """The legal fleet in a file's bytes, with all its mines or none."""
    check_size(data, source)
    numbered = enumerate(decode_text(data, source).split("\n"), 1)
    lines = [(number, line) for number, line in numbered if line.strip(" ")]
    listed = _lists_of_mines(rules, source, lines)
    fleet, mines = _ships(rules, source, [line for line in lines if line[0] not in listed])
    for number, cells in listed.items():
        mines += cells
        with _at(source, number):
            (check_some_mines if len(mines) <= rules.mines else check_mines)(rules, fleet, mines)
    if mines:
        with _at(source):
            check_mines(rules, fleet, mines)
    return Place(as_stored(rules, fleet), mines)


def _lists_of_mines(rules: Rules, source: str, lines: Sequence[Line]) -> dict[int, Mines]:
    """By line number, the cells in each `Mines E5 F7`. A ship may have that word for its name."""
    taken = {ship.name.casefold().split()[0] for ship in rules.ships}
    listed = {}
    for number, text in lines:
        if not (line := _MINES.match(text)) or line["word"].casefold() in taken:
            continue
        cells = line["cells"].strip(':=" \t')
        with _at(source, number):
            if not rules.mines and re.fullmatch(rf"({LETTER}[0-9]+\W*)+", cells):
                raise Refusal("bad_fleet.no_mines")
            if rules.mines and not cells and line["word"].casefold() == "mines":
                raise Refusal("bad_fleet.mines_unplaced", example=cell_name(rules, (0, 0)))
            if rules.mines and re.search(r"\d", cells):
                listed[number] = tuple(typed_cells(rules, cells))
    return listed


@contextmanager
def _at(source: str, line: int | None = None) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise located(refusal, source, line) from None


def _ships(rules: Rules, source: str, lines: Sequence[Line]) -> tuple[Fleet, Mines]:
    """The first notation that finds a ship reads them all. A picture may show mines too."""
    named = NamedShips(rules, source, lines)
    if named.understood:
        return named.fleet(), ()
    if drawn := fleet_in_picture(rules, source, lines):
        return drawn
    unnamed = UnnamedShips(rules, source, lines)
    if unnamed.understood:
        return unnamed.fleet(), ()
    sample = f"{rules.ships[0].name} {sample_place(rules, rules.ships[0])}"
    raise Refusal("context.fleet_line", cause=named.first_mistake(), sample=sample)
