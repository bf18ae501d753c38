"""The communication box and the help page. Other people's text is never read as markup."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from seabattle.terminal.narration import Line
from seabattle.terminal.network_game import COMMANDS
from seabattle.terminal.screen.squares import AMBER, MUTED, RED, WHITE

KEPT_LINES = 300
_CALL_WIDTH = 18

_NAMES = {True: "bold #6cc4ff", False: "bold #ffb088"}
_STYLES = {"call": "bold", "hit": "bold #ff8785", "note": MUTED, "error": AMBER}
_SIGNS = {"call": ("» ", MUTED), "hit": ("■ ", RED), "miss": ("■ ", WHITE)}
_KEYS = {
    "Placing": "",
    "arrows": "move the yellow ship; or drag a ship, or type A1 across",
    "space, r, s": "choose the next ship, turn it, shuffle the fleet",
    "enter": "say that you are ready",
    "Battle": "",
    "B7 enter": "shoot at B7; any other text is chat",
    "arrows, enter": "aim and shoot; or click a cell",
    "tab": "go between the grid and the message field",
    "page up, down": "scroll the messages; the wheel scrolls a large grid",
    "Commands": "",
}


class Transcript(VerticalScroll, can_focus=False):
    def __init__(self) -> None:
        super().__init__()
        self._lines: list[Content] = []
        self._text = Static()
        self._stale = False

    def compose(self) -> ComposeResult:
        yield self._text

    def on_mount(self) -> None:
        self.anchor()

    def add(self, line: Line) -> None:
        sign = _SIGNS.get(line.kind, "")
        who = (f"{line.who}: ", _NAMES[line.own]) if line.who else ""
        shown = Content.assemble(sign, who, (line.text, _STYLES.get(line.kind, "")))
        if line.kind in ("hit", "miss"):  # beside its call, which leaves more room for talk
            call = self._lines.pop()
            shown = call + " " * max(2, _CALL_WIDTH - call.cell_length) + shown
        self._lines.append(shown)
        if not self._stale:  # a resumed game brings its whole log at once
            self._stale = True
            self.call_later(self._show)

    def _show(self) -> None:
        self._stale = False
        del self._lines[:-KEPT_LINES]
        self._text.update(Content("\n").join(self._lines))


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


class Help(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,f1,enter,q", "dismiss")]

    def compose(self) -> ComposeResult:
        rows = [
            Content.assemble((f"{key:15}", AMBER), effect)
            if effect
            else Content.styled(key, "bold")
            for key, effect in {**_KEYS, **COMMANDS}.items()
        ]
        with VerticalScroll() as page:
            page.border_title, page.border_subtitle = "Help", "esc closes"
            yield Static(Content("\n").join(rows))
