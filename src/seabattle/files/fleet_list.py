"""A fleet written as a line for each ship, with the ships' names or with only their lengths."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from seabattle.core.errors import Refusal
from seabattle.core.fleet import Fleet, check_placement
from seabattle.core.notation import LETTER
from seabattle.core.places import Placement
from seabattle.core.rules import Rules, Ship
from seabattle.core.shapes import Outline
from seabattle.files.placement import MAX_LINE, is_direction, mentions_cell, parse_placement
from seabattle.files.text import Line, check_format, located, suggesting

FORMAT = 2  # 1 had no shapes or mines
MAX_TITLE_LINES = 20

_MOST_MISTAKES = 50  # then the rest of the file is not read
_MAX_WORDS = 80  # a name of 40 characters and 26 cells stay below it

_NEXT_COLUMN = r'"? ?[,;\t] ?"?'
_CELL_COLUMN = rf"\b[a-z]\W*+[0-9]++{_NEXT_COLUMN}"
_DIRECTION = "(?:across|down|horizontal|vertical|h|v|up|left|right|h[lr]|v[du])"
# A spreadsheet may have columns after the direction's, or words after the last of several cells.
_NOTES = re.compile(
    rf"(?i){_CELL_COLUMN}"
    rf"(?:{_DIRECTION}{_NEXT_COLUMN}|{_CELL_COLUMN}\W*+(?!{_DIRECTION}\b)(?={LETTER}{{2}}))"
)
_ENDS_IN_COLUMNS = re.compile(r"(?i)\b" + _NEXT_COLUMN.join(["[a-z]", "[0-9]{1,2}"] * 2))
_BULLET = re.compile(r"[-*•–]|[0-9]{1,3}[.)]?")

Words = tuple[str, ...]


class _Mistake(NamedTuple):
    line: Line
    refusal: Refusal
    may_be_title: bool


class _ShipList:
    """Reads every line, so that a title can be told from a ship by what is missing at the end."""

    def __init__(self, rules: Rules, source: str, lines: Sequence[Line]) -> None:
        self._rules = rules
        self._source = source
        self._placed: dict[int, Placement] = {}
        self._masks: list[tuple[Ship, int]] = []
        self._mistakes: list[_Mistake] = []
        for number, text in lines:
            try:
                self._read(text[:MAX_LINE])
            except Refusal as refusal:
                title = self._may_be_title(text, refusal)
                self._mistakes.append(_Mistake((number, text[:MAX_LINE]), refusal, title))
                if len(self._mistakes) == _MOST_MISTAKES:
                    break

    @property
    def understood(self) -> bool:
        """Whether any line was read as a place, be it an illegal one."""
        return bool(self._placed) or any(m.refusal.code == "bad_fleet" for m in self._mistakes)

    def fleet(self) -> Fleet:
        if self._missing() or not all(mistake.may_be_title for mistake in self._mistakes):
            raise self.first_mistake()
        return tuple(self._placed[i] for i in range(len(self._rules.ships)))

    def first_mistake(self) -> Refusal:
        missing = self._missing()
        blamed = [m for m in self._mistakes if not m.may_be_title or _was_a_ship(m, missing)]
        if blamed := blamed or ([] if self._placed else self._mistakes):
            return located(blamed[0].refusal, self._source, blamed[0].line[0])
        return located(missing_ships(missing), self._source)

    def _missing(self) -> Counter[str]:
        ships = enumerate(self._rules.ships)
        return Counter(ship.name for i, ship in ships if i not in self._placed)

    def _read(self, line: str) -> None:
        words = self._uncommented(line)
        if not words or line.startswith("```"):
            return
        if version := re.fullmatch(r"format ?=? ?([0-9]{1,9})", " ".join(words)):
            check_format(int(version[1]), FORMAT, "bad_fleet")
        else:
            self._read_ship(words, line)

    def _uncommented(self, line: str, start: int = 0) -> Words:
        words = _words(line)
        return words[: words.index("#", start)] if "#" in words[start:] else words

    def _read_ship(self, words: Words, line: str) -> None:
        raise NotImplementedError

    def _next_of(self, indexes: Sequence[int]) -> int:
        return next((i for i in indexes if i not in self._placed), indexes[-1])

    def _parse(self, words: Words, ship: Ship, line: str) -> Placement:
        try:
            return parse_placement(self._rules, " ".join(words), ship)
        except Refusal as refusal:
            if refusal.code != "not_a_place":
                raise
            raise Refusal(refusal.reason, **refusal.values | {"typed": line}) from None

    def _place(self, indexes: Sequence[int], placement: Placement) -> None:
        """Put the next of the ships with these `indexes` there."""
        i = self._next_of(indexes)
        ship = self._rules.ships[i]
        if i in self._placed:
            raise Refusal("bad_fleet.too_many", ship=ship.name, count=len(indexes))
        self._masks.append((ship, check_placement(self._rules, ship, placement, self._masks)))
        self._placed[i] = placement

    def _may_be_title(self, line: str, refusal: Refusal) -> bool:
        """Titles and column headings come before the first ship, and name no place."""
        if self._placed or refusal.code == "bad_fleet" or len(self._mistakes) >= MAX_TITLE_LINES:
            return False
        words = _words(line)
        return not (is_direction(words[-1]) and any(re.fullmatch("[a-z]?[0-9]+", w) for w in words))


class NamedShips(_ShipList):
    """`Carrier A1 across`. Ships of one name are taken in the order of the rules."""

    def __init__(self, rules: Rules, source: str, lines: Sequence[Line]) -> None:
        self._named: dict[Words, list[int]] = {}
        for i, ship in enumerate(rules.ships):
            self._named.setdefault(_words(ship.name), []).append(i)
        # Where a line is `Cruiser,J,3,J,5`, the second H in `Destroyer,H,1,H,2` is no direction.
        self._has_notes = not any(
            _ENDS_IN_COLUMNS.search(text) and not _NOTES.search(text) for _, text in lines
        )
        super().__init__(rules, source, lines)

    def _uncommented(self, line: str, start: int = 0) -> Words:
        # A ship's own name may hold the sign that starts a comment.
        words = _words(line)
        name = next((n for n in range(len(words), 0, -1) if words[:n] in self._named), start)
        return super()._uncommented(line, name)

    def _read_ship(self, words: Words, line: str) -> None:
        readings = []
        if self._has_notes and (notes := _NOTES.search(line)):
            readings = list(self._readings(words[: len(_words(line[: notes.end()]))]))
        mistakes = []
        # What passed for a note may be the name, as in `A1,down,Carrier`.
        for indexes, rest in readings or self._readings(words):
            ship = self._rules.ships[self._next_of(indexes)]
            try:
                placement = self._parse(rest, ship, line)
            except Refusal as refusal:
                mistakes.append((ship.name, refusal))
            else:
                return self._place(indexes, placement)
        if not mistakes:
            raise self._unknown(line)
        # Any other reason says more than that the words are no place.
        name, cause = min(mistakes, key=lambda mistake: mistake[1].reason == "not_a_place")
        raise cause if "ship" in cause.values else Refusal("context.ship", ship=name, cause=cause)

    def _readings(self, words: Words) -> Iterator[tuple[list[int], Words]]:
        """Each way to find a ship's name at one end of `words`, with what is left."""
        for n in range(len(words), -1, -1):
            if indexes := self._named.get(words[:n]):
                rest = words[n:]
                if len(indexes) > 1 and len(rest) > 1 and rest[0].isdigit():
                    yield indexes, rest[1:]  # "Destroyer 2 C4 down"
                yield indexes, rest
        for n in range(1, len(words)):
            if indexes := self._named.get(words[n:]):
                yield indexes, words[:n]
        if _BULLET.fullmatch(words[0]):
            for n in range(len(words), 1, -1):
                if indexes := self._named.get(words[1:n]):
                    yield indexes, words[n:]

    def _unknown(self, line: str) -> Refusal:
        names = list(dict.fromkeys(ship.name for ship in self._rules.ships))
        typed = re.split(r"\b[A-Za-z][ ,;-]?[0-9]|\b[0-9]", line[:200])[0].strip(' \t,;:("')
        if not typed:
            return Refusal("unknown_ship.unnamed", typed=line)
        return suggesting(Refusal("unknown_ship", typed=typed), typed, names, "context.ships")


class UnnamedShips(_ShipList):
    """`A1 across 5` or `A1 E1`. Ships of one shape are taken in the order of the rules."""

    def __init__(self, rules: Rules, source: str, lines: Sequence[Line]) -> None:
        self._of_shape: dict[Outline, list[int]] = {}
        for i, ship in enumerate(rules.ships):
            self._of_shape.setdefault(min(ship.outlines), []).append(i)
        super().__init__(rules, source, lines)

    def _read_ship(self, words: Words, line: str) -> None:
        fitting, mistakes = [], []
        for indexes in self._of_shape.values():
            try:
                fitting.append((indexes, self._parse(words, self._rules.ships[indexes[0]], line)))
            except Refusal as refusal:
                mistakes.append(refusal)
        if len(fitting) == 1:
            return self._place(*fitting[0])
        if fitting:
            raise Refusal("unknown_ship.unnamed", typed=line)
        mistake = min(mistakes, key=lambda mistake: mistake.reason == "not_a_place.length")
        if mistake.reason == "not_a_place.length":
            raise Refusal("unknown_ship.length", typed=line, given=mistake.values["given"])
        raise mistake


def missing_ships(missing: Counter[str]) -> Refusal:
    listed = [name if count == 1 else f"{name} ({count})" for name, count in missing.items()]
    shown = listed[:10] + ["..."] * bool(listed[10:])
    return Refusal("bad_fleet.missing", count=missing.total(), ships=shown)


def _was_a_ship(mistake: _Mistake, missing: Counter[str]) -> bool:
    """Whether what passed for a title is more likely the line of a `missing` ship."""
    text, ship = mistake.line[1], mistake.refusal.values.get("ship")
    numbers = re.search(r"\b[0-9]{1,2}\W{1,3}[0-9]{1,2}\b", text) is not None
    if ship is not None:
        return ship in missing and (mentions_cell(text) or numbers)
    version = re.search(r"(?i)\bv[0-9.]+\W*$", text)
    return bool(missing) and mentions_cell(text) and not version


def _words(text: str) -> Words:
    """The words of `text` in lower case, whatever a spreadsheet or a phone put between them."""
    plain = unicodedata.normalize("NFKC", text[:MAX_LINE]).casefold()
    plain = re.sub("['‘’\u200b\ufeff]", "", plain)
    return tuple(re.findall(r'#|[^\s,;:|"“”#]+', plain)[:_MAX_WORDS])
