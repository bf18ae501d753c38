"""Shots as people type them. `web/lib/notation.js` reads them alike: see tests/notation.json.

A text is cut into tokens, and their kinds spell its shape: `(B-7)` has the shape `LJN`.
The shape alone says whether the text is cells, an attempt at them, or chat.
"""

import re
from collections.abc import Container
from functools import lru_cache
from typing import Literal

from seabattle.core.errors import Refusal
from seabattle.core.grid import Cell, cell_name, corners, on_grid
from seabattle.core.rules import Rules
from seabattle.core.text import plain

LETTER = r"[^\W\d_]"  # of any script

# The first kind that matches is the token's.
_KINDS = {
    # Stray: the words that go with a shot, and a key pressed twice.
    "S": rf"(?:FIRE|SHOOT|ATTACK|AT|AND|ROW|COLUMN|PLEASE)(?!{LETTER})"
    r"|(?P<key>[A-Z])(?=(?P=key)[0-9])",
    # Word, which makes the text chat. One Chinese character is a word, and so is a smiley.
    "W": rf"{LETTER}{{2,}}|[\u4e00-\u9fff]|[0-9]{{4,}}|<3| :-?[DP]",
    "L": LETTER,
    "N": "[0-9]+",
    # Joiner, for inside a cell only: elsewhere it may mean a range, a score or a minus.
    "J": r"[-:/_]|\.(?=[0-9])|\.\.(?= ?[A-Z])",
    "gap": r"""[\s\x00-\x1f\x7f-\x9f,;.!?¡¿()\[\]{}"'‘’“”„«»、。・「」\u060c]""",
    "other": ".",
}
_TOKEN = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()))
_CELL = re.compile("LJ*N|NJ*L")
# Without its joiners and strays: cells, and perhaps half of another. `1v1` is chat.
_ATTEMPT = re.compile("NL|(?:LN|NL(?=..))(?:LN|NL)*[LN]?")


def shots_in_message(rules: Rules, text: str) -> list[Cell] | None:
    """The cells that a chat box's `text` calls, or None for chat. A failed attempt is refused."""
    try:
        return _read(rules, text)
    except Refusal as refusal:
        raise Refusal("context.chat", cause=refusal) from None


def typed_cells(rules: Rules, text: str) -> list[Cell]:
    """One cell or several, as in `B-7` or `a1, 4 d`. The code is `not_a_cell` or `off_grid`."""
    if (cells := _read(rules, text)) is None:
        raise Refusal("not_a_cell", typed=text, example=_example(rules))
    return cells


def parse_cell(rules: Rules, text: str) -> Cell:
    """As `typed_cells`, where only one will do."""
    cell, *others = typed_cells(rules, text)
    if others:
        raise Refusal("not_a_cell", typed=text, example=_example(rules))
    return cell


def half_cell(rules: Rules, text: str) -> Literal["row", "column"] | None:
    """Which half of a cell `text` is, if it is one of the grid's numbers or letters alone."""
    letters, numbers = rules.label_order(rules.rows, rules.columns)
    match _tokens(text, _indexes(rules.alphabet)):
        case "N", [number] if 0 <= int(number) - rules.first_row < numbers:
            return "column" if rules.lettered == "rows" else "row"
        case "L", [letter] if _indexes(rules.alphabet).get(letter, letters) < letters:
            return "row" if rules.lettered == "rows" else "column"
    return None


def typed_numbers(text: str) -> list[int]:
    """The numbers in `4`, `-1` or `(2,6)`. There are none if `text` holds anything else."""
    if signed := re.fullmatch("[+-]?[0-9]{1,9}", plain(text)):
        return [int(signed[0])]
    shape, tokens = _tokens(text, ())
    return list(map(int, tokens)) if set(shape) == {"N"} else []


@lru_cache(maxsize=32)
def _indexes(alphabet: str) -> dict[str, int]:
    return {plain(letter): index for index, letter in enumerate(alphabet)}


def _tokens(text: str, letters: Container[str]) -> tuple[str, list[str]]:
    """The shape of `text`, and the token for each of its characters."""
    found = [token for token in _TOKEN.finditer(plain(text)) if token.lastgroup != "gap"]
    # A grid's own letters are never words, although they may be Chinese characters.
    kinds = ("L" if t.lastgroup == "W" and t[0] in letters else str(t.lastgroup) for t in found)
    return "".join(kinds).replace("other", "S"), [token[0] for token in found]


def _read(rules: Rules, text: str) -> list[Cell] | None:
    indexes = _indexes(rules.alphabet)
    shape, tokens = _tokens(text, indexes)
    example = _example(rules)
    if shape == "NN" and all(len(number) <= 2 for number in tokens):
        raise Refusal("not_a_cell.numbers", example=example)
    if not _ATTEMPT.fullmatch(re.sub("[JS]", "", shape)):
        return None
    letters, numbers = (
        [token for kind, token in zip(shape, tokens, strict=True) if kind == wanted]
        for wanted in "LN"
    )
    if foreign := [letter for letter in letters if letter not in indexes]:
        # Never taken for its lookalike: the Cyrillic letter that looks like B is the third.
        used = rules.alphabet[: rules.label_order(rules.rows, rules.columns)[0]]
        reason = "not_a_cell.alphabet" if rules.letters else "not_a_cell.letter"
        if foreign[0].isascii() and not used.isascii():
            reason = "not_a_cell.latin"
        span = {"letters": used, "first": used[0], "last": used[-1]}
        raise Refusal(reason, letter=foreign[0], example=example, **span)
    if len(letters) != len(numbers):
        raise Refusal("not_a_cell.half", example=example)
    outside = _CELL.sub(lambda cell: " " * len(cell[0]), shape)
    if stray := re.search("S", outside) or re.search("J", outside):
        raise Refusal("not_a_cell.stray", stray=tokens[stray.start()], example=example)
    return [_cell(rules, letter, number) for letter, number in zip(letters, numbers, strict=True)]


def _cell(rules: Rules, letter: str, number: str) -> Cell:
    lettered, numbered = _indexes(rules.alphabet)[letter], int(number) - rules.first_row
    cell = (lettered, numbered) if rules.lettered == "rows" else (numbered, lettered)
    if not on_grid(rules, cell):
        raise Refusal("off_grid.typed", typed=cell_name(rules, cell), **corners(rules))
    return cell


def _example(rules: Rules) -> str:
    return cell_name(rules, (rules.rows // 2, rules.columns // 3))
