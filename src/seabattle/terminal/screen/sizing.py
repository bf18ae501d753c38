"""How to share a window between two seas and the communication box."""

from typing import NamedTuple

from seabattle.core.rules import Rules

LABEL = 3  # columns for the row numbers
_BORDER = 2
_REST = 8  # lines for the status bar, the keys, and the smallest communication box


class Sizing(NamedTuple):
    stacked: bool
    scale: int  # a cell is this many lines high, and twice as many characters wide
    rows: int  # how many fit; a larger grid scrolls
    columns: int

    @property
    def height(self) -> int:
        """Of one sea, with its letters and its border."""
        return self.rows * self.scale + 1 + _BORDER


def best_sizing(rules: Rules, width: int, height: int) -> Sizing:
    """The sizing that shows the most cells, and then shows them largest."""

    def fitted(stacked: bool, scale: int) -> Sizing:
        across = (width if stacked else width // 2) - _BORDER - LABEL
        down = (height - _REST) // (2 if stacked else 1) - _BORDER - 1
        rows, columns = min(rules.rows, down // scale), min(rules.columns, across // (2 * scale))
        return Sizing(stacked, scale, max(1, rows), max(1, columns))

    sizings = [fitted(stacked, scale) for stacked in (False, True) for scale in (1, 2)]
    whole = (rules.rows, rules.columns)
    return max(
        sizings, key=lambda p: (p.rows * p.columns, p.scale * ((p.rows, p.columns) == whole))
    )
