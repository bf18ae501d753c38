"""A grid's labels, lined up. A letter may be two columns wide, and a number two digits."""

import unicodedata
from collections.abc import Iterable

from seabattle.core.grid import column_label, row_label
from seabattle.core.rules import Rules


def width_of(text: str) -> int:
    """In a terminal's columns."""
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in text)


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def row_labels(rules: Rules) -> list[str]:
    """All of one width, and aligned on the right."""
    labels = [row_label(rules, row) for row in range(rules.rows)]
    width = max(map(width_of, labels))
    return [" " * (width - width_of(label)) + label for label in labels]


def narrowest_cell(rules: Rules) -> int:
    """The least width for `column_labels`. Digits can stand one above another, but not a letter."""
    return 1 if rules.lettered == "rows" else max(map(width_of, _labels(rules)))


def column_labels(rules: Rules, width: int) -> list[list[str]]:
    """The heading's lines, each as a text of `width` for each column, aligned on the left.

    Numbers that would run together take two lines, with the tens above the units.
    """
    *others, last = labels = _labels(rules)
    if len(last) > width or any(1 < len(label) >= width for label in others):
        return [_all_padded((label.rjust(2)[i] for label in labels), width) for i in (0, 1)]
    return [_all_padded(labels, width)]


def _labels(rules: Rules) -> list[str]:
    return [column_label(rules, column) for column in range(rules.columns)]


def _all_padded(texts: Iterable[str], width: int) -> list[str]:
    return [padded(text, width) for text in texts]
