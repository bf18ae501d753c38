"""One sea on the screen. It draws what it is given and reports the pointer; it knows no rules."""

from collections.abc import Callable

from rich.text import Text
from textual import events
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from seabattle.core.grid import Cell
from seabattle.terminal.labels import column_labels, row_labels, width_of
from seabattle.terminal.picture import SeaPicture
from seabattle.terminal.screen.roster import roster
from seabattle.terminal.screen.sizing import GUTTER, LABEL, Sizing
from seabattle.terminal.screen.squares import AMBER, MUTED, Square

_GAP = 2
_ROSTER = range(9, 19)  # the widths at which the list of ships is worth showing


class Sea(Widget, can_focus=True):
    ALLOW_SELECT = False

    class Pointer(Message):
        def __init__(self, sea: "Sea", deed: str, cell: Cell, button: int) -> None:
            super().__init__()
            self.sea = sea
            self.deed = deed  # "hover", "press", "drag" or "release"
            self.cell = cell
            self.button = button

    def __init__(
        self, sea: Callable[[], SeaPicture], paint: Callable[[Cell], Square], id: str
    ) -> None:
        super().__init__(id=id)
        self._sea = sea
        self._paint = paint
        self._sizing = Sizing("beside", cell_width=2, cell_height=1, rows=1, columns=1)
        self._top = self._left = 0
        self._kept: Cell = (0, 0)
        self.title = self.caption = ""
        self.marked: Cell | None = None  # its row and column labels are lit

    def follow(self, sizing: Sizing) -> None:
        self._sizing = sizing
        self.styles.height = sizing.height
        self.styles.width = sizing.grid_width + GUTTER if sizing.tight else "1fr"
        self.bring_into_view(self._kept)

    def bring_into_view(self, cell: Cell) -> None:
        self._kept = row, column = cell
        sizing = self._sizing
        top = min(max(self._top, row - sizing.rows + 1), row)
        self._slide(top, min(max(self._left, column - sizing.columns + 1), column))

    def _slide(self, top: int, left: int) -> None:
        rules = self._sea().rules
        self._top = max(0, min(top, rules.rows - self._sizing.rows))
        self._left = max(0, min(left, rules.columns - self._sizing.columns))
        self.redraw()

    def redraw(self) -> None:
        arrows = self._arrows()
        self.border_title = Content(self.title)
        self.border_subtitle = Content(
            f"more {arrows} · {self.caption}" if arrows else self.caption
        )
        self.refresh()

    def _arrows(self) -> str:
        """One for each side on which the grid goes on."""
        rules, sizing = self._sea().rules, self._sizing
        sides = {
            "←": self._left > 0,
            "↑": self._top > 0,
            "↓": self._top + sizing.rows < rules.rows,
            "→": self._left + sizing.columns < rules.columns,
        }
        return "".join(arrow for arrow, hidden in sides.items() if hidden)

    def _heading(self) -> Text:
        """What the border would say, for a sea that has none."""
        width = self._sizing.grid_width
        heading = Text(self.title, f"bold {AMBER}" if self.has_focus else "bold")
        tail = f" {self._arrows() or self.caption}"
        if heading.cell_len + len(tail) > width:  # whose sea it is matters more than the count
            tail = self._arrows()
        heading.truncate(max(1, width - len(tail)), overflow="ellipsis", pad=True)
        return Text.assemble(heading, (tail, MUTED))

    def _margins(self) -> tuple[int, int]:
        """The blank columns left of the grid, and the width of the list of ships."""
        spare = 0 if self._sizing.tight else self.size.width - self._sizing.grid_width
        listed = min(spare - _GAP, _ROSTER[-1]) if spare - _GAP >= _ROSTER[0] else 0
        return max(0, spare - (listed and listed + _GAP)) // 2, listed

    def render(self) -> Text:
        sea, width, height = self._sea(), self._sizing.cell_width, self._sizing.cell_height
        margin, listed = self._margins()
        marked_row, marked_column = self.marked or (None, None)
        columns = range(self._left, self._left + self._sizing.columns)
        lines, indent = [], " " * (height - 1)
        for labels in column_labels(sea.rules, width - len(indent)):
            lines.append(Text(" " * (margin + LABEL)))
            for column in columns:
                style = f"bold {AMBER}" if column == marked_column else MUTED
                lines[-1].append(indent + labels[column], style)
        labels = row_labels(sea.rules)
        for row in range(self._top, self._top + self._sizing.rows):
            squares = [self._paint((row, column)) for column in columns]
            for part in range(height):
                label = " " if part else f"{labels[row]} "
                label = " " * (margin + LABEL - width_of(label)) + label
                style = f"bold {AMBER}" if row == marked_row else MUTED
                lines.append(Text.assemble((label, style), *(s.line(width, part) for s in squares)))
        if listed:
            rows = lines[self._sizing.heading :]
            for line, ship in zip(rows, roster(sea, listed, len(rows)), strict=False):
                line.append(" " * _GAP).append(ship)
        if self._sizing.tight:
            lines.insert(0, self._heading())
        return Text("\n", no_wrap=True, overflow="crop").join(lines)

    def cell_at(self, event: events.MouseEvent) -> Cell | None:
        sizing, offset = self._sizing, event.screen_offset - self.content_region.offset
        row = (offset.y - sizing.heading - (1 if sizing.tight else 0)) // sizing.cell_height
        column = (offset.x - self._margins()[0] - LABEL) // sizing.cell_width
        inside = 0 <= row < sizing.rows and 0 <= column < sizing.columns
        return (self._top + row, self._left + column) if inside else None

    def _report(self, deed: str, event: events.MouseEvent) -> None:
        if (cell := self.cell_at(event)) is not None:
            self.post_message(self.Pointer(self, deed, cell, event.button))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._report("press", event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._report("drag" if event.button else "hover", event)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self._report("release", event)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(1, sideways=event.shift or event.ctrl)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(-1, sideways=event.shift or event.ctrl)

    def _wheel(self, step: int, sideways: bool) -> None:
        before = self._top
        if not sideways:
            self._slide(self._top + step, self._left)
        if self._top == before:  # so a plain wheel reaches every corner
            self._slide(self._top, self._left + step)
