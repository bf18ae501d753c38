"""The communication box. Other people's text is never read as markup."""

from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Input, Static

from seabattle.core.text import printable
from seabattle.terminal.log_lines import ANSWERS, Line
from seabattle.terminal.screen.squares import AMBER, MUTED, RED, WHITE

KEPT_LINES = 300
_CALL_WIDTH = 18
_WIDE = 50  # columns, from which an answer stands beside its call

_NAMES = {True: "bold #6cc4ff", False: "bold #ffb088"}
_STYLES = {
    "call": "bold",
    "hit": "bold #ff8785",
    "strike": "bold #8ce99a",
    "mine": f"bold {AMBER}",
    "note": MUTED,
    "error": AMBER,
}
_SIGNS = {
    "call": ("» ", MUTED),
    "hit": ("■ ", RED),
    "strike": ("■ ", RED),
    "miss": ("■ ", WHITE),
    "mine": ("@ ", AMBER),
    "radar": ("? ", MUTED),
}


class Transcript(VerticalScroll, can_focus=False):
    def __init__(self) -> None:
        super().__init__()
        self._lines: list[Line] = []
        self._text = Static()
        self._stale = False

    def compose(self) -> ComposeResult:
        yield self._text

    def on_mount(self) -> None:
        self.anchor()

    def on_resize(self) -> None:
        self._show()

    def add(self, line: Line) -> None:
        self._lines.append(line)
        if not self._stale:  # a resumed game brings its whole log at once
            self._stale = True
            self.call_later(self._show)

    def _show(self) -> None:
        self._stale = False
        del self._lines[: -2 * KEPT_LINES]  # a call and its answer count as one
        rows: list[Content] = []
        for line in self._lines:
            who = (f"{line.who}: ", _NAMES[line.own]) if line.who else ""
            text = (line.text, _STYLES.get(line.kind, ""))
            shown = Content.assemble(_SIGNS.get(line.kind, ""), who, text)
            if line.kind in ANSWERS and rows and self.size.width >= _WIDE:
                call = rows.pop()  # beside its call, it leaves more room for talk
                shown = call + " " * max(2, _CALL_WIDTH - call.cell_length) + shown
            rows.append(shown)
        self._text.update(Content("\n").join(rows[-KEPT_LINES:]))


class MessageField(Input):
    """Keys typed ahead keep their order. As bindings, these two would wait behind later letters."""

    def on_key(self, event: events.Key) -> None:
        if event.key == "enter":
            self.post_message(self.Submitted(self, self.value))
            self.clear()
        elif event.key == "backspace":
            self.action_delete_left()
        else:
            return
        event.stop()

    def on_paste(self, event: events.Paste) -> None:
        event.text = printable(event.text)  # `Input` would keep only the first line
