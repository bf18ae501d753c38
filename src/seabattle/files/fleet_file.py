"""Fleets as people write them: a line for each ship, such as `Carrier A1 across`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

from seabattle.core.errors import Refusal
from seabattle.core.fleet import Fleet, check_placement
from seabattle.core.grid import cell_name, named, parse_cell
from seabattle.core.places import Placement
from seabattle.core.rules import Rules, Ship
from seabattle.files.text import check_format, check_size, decode_text, located, suggesting

FORMAT = 1
MAX_TITLE_LINES = 20

_DOWN = dict.fromkeys(("across", "horizontal", "horizontally", "right", "h", "a"), False)
_DOWN |= dict.fromkeys(("down", "vertical", "vertically", "v", "d"), True)
_MAX_WORDS = 60  # a name of 40 characters and a position stay well below it

# A spreadsheet may have columns after the direction's.
_NOTES = r'(?i)[0-9]"? ?[,;\t] ?"?(across|down|horizontal|vertical|h|v)"? ?[,;\t]'

Words = tuple[str, ...]


def parse_placement(rules: Rules, text: str, length: int) -> Placement:
    """Read `A1 across`, `down b7` or `c3v`. A ship of one cell needs no direction."""
    parts = re.findall(r"[0-9]+|[^0-9 .]+", " ".join(_words(text)))
    down = None
    if len(parts) == 3 and (parts[-1] in _DOWN or parts[0] in _DOWN):
        down = _DOWN[parts.pop(-1 if parts[-1] in _DOWN else 0)]
    try:
        cell = parse_cell(rules, " ".join(parts))
    except Refusal as refusal:
        if refusal.code != "not_a_cell":
            raise
        raise Refusal("not_a_place", typed=text, example=cell_name(rules, (0, 0))) from None
    if down is None and length > 1:
        raise Refusal("no_direction", **named(rules, cell))
    return Placement(cell, bool(down))


def parse_fleet(data: bytes, source: str, rules: Rules) -> Fleet:
    """The legal fleet in a file's bytes. Ships of one name are taken in the order of the rules."""
    check_size(data, source)
    reader = _Reader(rules)
    titles: list[tuple[str, Refusal]] = []
    for number, line in enumerate(decode_text(data, source).split("\n"), 1):
        try:
            if line.strip():
                reader.read(line)
        except Refusal as refusal:
            if len(titles) == MAX_TITLE_LINES or not reader.may_be_title(line, refusal):
                raise located(refusal, source, number) from None
            titles.append((line, located(refusal, source, number)))
    missing = Counter(ship.name for i, ship in enumerate(rules.ships) if i not in reader.placed)
    if not missing:
        return tuple(reader.placed[i] for i in range(len(rules.ships)))
    for line, mistake in reversed(titles):
        if mistake.code != "unknown_ship" and re.search("[0-9]", line):
            raise mistake  # what passed for a title was a ship after all
    listed = [name if count == 1 else f"{name} ({count})" for name, count in missing.items()]
    shown = listed[:10] + ["..."] * bool(listed[10:])
    raise located(Refusal("bad_fleet.missing", count=missing.total(), ships=shown), source)


class _Reader:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.placed: dict[int, Placement] = {}
        self._masks: list[tuple[Ship, int]] = []
        self._named: dict[Words, list[int]] = {}
        for i, ship in enumerate(rules.ships):
            self._named.setdefault(_words(ship.name), []).append(i)

    def read(self, line: str) -> None:
        words = self._uncommented(line)
        if not words or line.startswith("```"):
            return
        if version := re.fullmatch(r"format ?=? ?([0-9]{1,9})", " ".join(words)):
            check_format(int(version[1]), FORMAT, "bad_fleet")
            return
        mistakes = []
        if notes := re.search(_NOTES, line[:1000]):
            words = words[: len(_words(line[: notes.end()]))]
        for indexes, rest in self._readings(words):
            i = next((i for i in indexes if i not in self.placed), indexes[-1])
            ship = self.rules.ships[i]
            try:
                placement = parse_placement(self.rules, " ".join(rest), ship.length)
            except Refusal as refusal:
                mistakes.append(Refusal("context.ship", ship=ship.name, cause=refusal))
                continue
            if i in self.placed:
                raise Refusal("bad_fleet.too_many", ship=ship.name, count=len(indexes))
            self._masks.append((ship, check_placement(self.rules, ship, placement, self._masks)))
            self.placed[i] = placement
            return
        raise mistakes[0] if mistakes else self._unknown(line)

    def may_be_title(self, line: str, refusal: Refusal) -> bool:
        """Titles and column headings come before the first ship, and name no place."""
        if self.placed or refusal.code == "bad_fleet":
            return False
        words = _words(line)
        return not (words[-1] in _DOWN and any(re.fullmatch("[a-z]?[0-9]+", w) for w in words))

    def _uncommented(self, line: str) -> Words:
        words = _words(line)[:_MAX_WORDS]
        # A ship's own name may hold the sign that starts a comment.
        name = next((words[:n] for n in range(len(words), 0, -1) if words[:n] in self._named), ())
        return words[: words.index("#", len(name))] if "#" in words[len(name) :] else words

    def _readings(self, words: Words) -> Iterator[tuple[list[int], Words]]:
        """Each way to find a ship's name at one end of `words`, with what is left."""
        for n in range(len(words), -1, -1):
            if indexes := self._named.get(words[:n]):
                yield indexes, words[n:]
                rest = words[n:]
                if len(indexes) > 1 and len(rest) > 1 and rest[0].isdigit():
                    yield indexes, rest[1:]  # "Destroyer 2 C4 down"
        for n in range(1, len(words)):
            if indexes := self._named.get(words[n:]):
                yield indexes, words[:n]

    def _unknown(self, line: str) -> Refusal:
        names = list(dict.fromkeys(ship.name for ship in self.rules.ships))
        typed = re.split(r"\b[A-Za-z] ?[0-9]", line[:200])[0].strip(' \t,;"')
        if not typed:
            return Refusal("unknown_ship.unnamed", typed=line)
        return suggesting(Refusal("unknown_ship", typed=typed), typed, names, "context.ships")


def _words(text: str) -> Words:
    """The words of `text` in lower case, whatever a spreadsheet or a phone put between them."""
    plain = unicodedata.normalize("NFKC", text[:1000]).casefold()
    plain = re.sub("['‘’\u200b\ufeff]", "", plain)
    return tuple(re.findall(r'#|[^\s,;:|"“”#]+', plain))
