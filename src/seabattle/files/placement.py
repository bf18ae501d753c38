"""One ship's place as people write it: `A1 across`, `J5 up`, `B2 V 5`, `B2-B6` or `B2 B3 B4`.

A ship that is not straight can be given only in the last way, by all its cells.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from seabattle.core.errors import Refusal
from seabattle.core.fleet import check_cells, place_in_words
from seabattle.core.grid import Cell, cell_name, named
from seabattle.core.notation import LETTER, parse_cell
from seabattle.core.places import Placement, covering, placement_of, places_for
from seabattle.core.rules import Rules, Ship
from seabattle.core.text import plain

MAX_LINE = 1_000  # characters that are read; the longest ship, cell by cell, takes a quarter

# The step in rows and columns that each direction takes.
_STEPS = {
    word: step
    for step, words in {
        (0, 1): "ACROSS HORIZONTAL HORIZONTALLY RIGHT EAST HR H A R E",
        (1, 0): "DOWN VERTICAL VERTICALLY SOUTH VD V D S",
        (0, -1): "LEFT WEST HL L W",
        (-1, 0): "UP NORTH VU U N",
    }.items()
    for word in words.split()
}
_INITIALS = "RESLWUN"  # directions only in the form `B2 R`: in `V 4 R` the R is a column

_NUMBER = "[0-9]{1,3}"
_WAY = f"(?P<way>{'|'.join(word for word in _STEPS if word not in set(_INITIALS))})"
_CELL = f"(?P<cell>{LETTER} ?{_NUMBER}|{_NUMBER} ?{LETTER})"
_LENGTH = f"(?P<length>{_NUMBER})"
# The first that fits decides, so `A 1 D` is A1 down, and not D1 across.
_FORMS = (
    f"(?:{_LENGTH} )?(?P<cell>{LETTER}{_NUMBER}) (?P<way>[{_INITIALS}])",
    f"(?P<cell>{LETTER}{_NUMBER}) (?P<way>[{_INITIALS}]) {_LENGTH}",
    f"{_CELL}(?: ?{_WAY}(?: {_LENGTH})?)?",
    f"{_WAY} ?{_CELL}(?: {_LENGTH})?",
    f"{_LENGTH} {_CELL}(?: ?{_WAY})?",
    f"{_CELL} {_LENGTH}(?: {_WAY})?",
)
_JOINED_CELL = f"{LETTER}{_NUMBER}|{_NUMBER}{LETTER}"
_SPACED_CELL = f"{LETTER} {_NUMBER}"
_FILLER = r"\b(?:AT|FROM|TO|LENGTH|SIZE|CELLS?|LONG)\b"
_PUNCTUATION = r"""[\s,;:.!|/_=>→()\[\]{}"'‘’“”、。・-]+"""


class _Reading(NamedTuple):
    cells: list[str]
    way: str | None = None
    length: str | None = None


def parse_placement(rules: Rules, text: str, ship: Ship) -> Placement:
    """Where `text` puts `ship`. Whether it may lie there is `check_placement`'s to say."""
    words = _words(text)
    found, mistakes = [], []
    for reading in _readings(words):
        try:
            found.append(_placement(rules, reading, ship, text))
        except Refusal as refusal:
            mistakes.append(refusal)
    if len(set(found)) > 1:
        raise Refusal("not_a_place.ambiguous", typed=text, at=cell_name(rules, found[0].cell))
    if found:
        return found[0]
    if mistakes:
        raise mistakes[0]
    bare = re.fullmatch(f"{_NUMBER}(?: {_NUMBER})+(?: {_WAY}(?: {_NUMBER})?)?", words)
    if not ship.straight:
        raise _not_its_cells(rules, ship, text)
    reason = "not_a_place.numbers" if bare else "not_a_place"
    raise Refusal(reason, typed=text, example=cell_name(rules, (0, 0)))


def sample_place(rules: Rules, ship: Ship) -> str:
    """A place for `ship` in the empty sea, as it is written."""
    at = placement_of(rules, places_for(rules, ship)[0])
    return place_in_words(rules, ship, at)


def mentions_cell(text: str) -> bool:
    """Whether `text` has a cell in it anywhere, as even a mistyped place does."""
    cell = rf"(?<!{LETTER}){LETTER} ?[0-9]|[0-9] ?{LETTER}\b"
    return re.search(cell, _words(text)) is not None


def is_direction(word: str) -> bool:
    return word.upper() in _STEPS


def _words(text: str) -> str:
    """`text` in capitals and parted by single spaces, with `B-2` closed up."""
    joined = re.sub(rf"(?<!\w)({LETTER})-(?=[0-9])", r"\1", plain(text[:MAX_LINE]))
    return re.sub(_PUNCTUATION, " ", re.sub(_FILLER, " ", joined)).strip()


def _readings(words: str) -> Iterator[_Reading]:
    """What `words` may mean. `H1 H2` is two ends, `H1 H 2` has a length, and `H 1 H 2` is both."""
    if cells := _several(_JOINED_CELL, words):
        yield cells
        return
    if form := next(filter(None, (re.fullmatch(form, words) for form in _FORMS)), None):
        yield _Reading([form["cell"]], form["way"], form["length"])
    if cells := _several(_SPACED_CELL, words):
        yield cells


def _several(cell: str, words: str) -> _Reading | None:
    """Two cells or more, perhaps with the ship's length before them or after."""
    cells = f"(?P<cells>(?:{cell})(?: ?(?:{cell}))++)"
    found = re.fullmatch(f"{cells}(?: {_LENGTH})?", words)
    found = found or re.fullmatch(f"{_LENGTH} {cells}", words)
    return _Reading(re.findall(cell, found["cells"]), length=found["length"]) if found else None


def _placement(rules: Rules, reading: _Reading, ship: Ship, typed: str) -> Placement:
    cells = [parse_cell(rules, cell) for cell in reading.cells]
    lengths = [] if reading.length is None else [int(reading.length)]
    if not ship.straight:
        if len(cells) == 1:
            raise _not_its_cells(rules, ship, typed)
        placement = covering(cells)
        lengths.append(len(cells))
    elif len(cells) > 1:
        placement, length = _spanned(cells, typed)
        lengths.append(length)
    elif reading.way is None and ship.length > 1:
        raise Refusal("no_direction", **named(rules, cells[0]))
    else:
        (row, column), (down, right) = cells[0], _STEPS[reading.way or "ACROSS"]
        far_end = (row + down * (ship.length - 1), column + right * (ship.length - 1))
        placement = Placement(min(cells[0], far_end), down=bool(down))
    for length in lengths:
        if length != ship.length:
            raise Refusal(
                "not_a_place.length", typed=typed, given=length, ship=ship.name, length=ship.length
            )
    if placement.covered:
        check_cells(rules, ship, placement.covered)
    return placement


def _not_its_cells(rules: Rules, ship: Ship, typed: str) -> Refusal:
    example = sample_place(rules, ship)
    return Refusal("not_a_place.shaped", typed=typed, ship=ship.name, example=example)


def _spanned(cells: list[Cell], typed: str) -> tuple[Placement, int]:
    """The place and the length of a ship with these two ends, or with just these cells."""
    first, last = min(cells), max(cells)
    placement = Placement(first, down=first[0] != last[0])
    line = placement.cells(max(last[0] - first[0], last[1] - first[1]) + 1)
    if sorted(cells) not in (line, [first, line[-1]]):
        raise Refusal("not_a_place.crooked", typed=typed)
    return placement, len(line)
