"""How to share a window between two seas and the communication box."""

from typing import Literal, NamedTuple

from seabattle.core.rules import Rules
from seabattle.terminal.labels import column_labels, narrowest_cell

LABEL = 3  # columns for the rows' labels
GUTTER = 2  # columns after a sea that has no border
_BORDER = 2
_BARS = 2  # lines for the status and the keys
_BOX_LINES = 6  # the least for the communication box below the seas
_BOX_COLUMNS = 26  # and beside them

# The box is below the seas, except in a tight window. There it is beside them, and they have a
# heading in place of a border.
Layout = Literal["beside", "stacked", "tight"]

# In order of preference, with the characters and lines of a cell.
_CHOICES: list[tuple[Layout, int, int]] = [
    ("beside", 2, 1),
    ("beside", 4, 2),
    ("stacked", 2, 1),
    ("stacked", 4, 2),
    ("tight", 2, 1),
    ("tight", 1, 1),
]


class Sizing(NamedTuple):
    layout: Layout
    cell_width: int
    cell_height: int
    rows: int  # how many fit; a larger grid scrolls
    columns: int
    heading: int = 1  # lines for the columns' labels

    @property
    def tight(self) -> bool:
        return self.layout == "tight"

    @property
    def grid_width(self) -> int:
        """With its rows' labels."""
        return LABEL + self.columns * self.cell_width

    @property
    def height(self) -> int:
        """Of one sea, with its columns' labels and its border or heading."""
        return self.rows * self.cell_height + self.heading + (1 if self.tight else _BORDER)


def best_sizing(rules: Rules, width: int, height: int) -> Sizing:
    """The sizing that shows the most cells, and then shows them largest."""
    room = {
        "beside": (width // 2 - _BORDER, height - _BARS - _BOX_LINES - _BORDER),
        "stacked": (width - _BORDER, (height - _BARS - _BOX_LINES) // 2 - _BORDER),
        "tight": ((width - _BOX_COLUMNS) // 2 - GUTTER, height - _BARS - 1),
    }

    def fitted(layout: Layout, cell_width: int, cell_height: int) -> Sizing:
        across, down = room[layout]
        heading = len(column_labels(rules, cell_width))
        rows = min(rules.rows, (down - heading) // cell_height)
        columns = min(rules.columns, (across - LABEL) // cell_width)
        return Sizing(layout, cell_width, cell_height, max(1, rows), max(1, columns), heading)

    def merit(sizing: Sizing) -> tuple[int, int]:
        shown = sizing.rows * sizing.columns
        return shown, sizing.cell_width if shown == rules.rows * rules.columns else 0

    choices = [choice for choice in _CHOICES if choice[1] >= narrowest_cell(rules)]
    return max((fitted(*choice) for choice in choices), key=merit)
