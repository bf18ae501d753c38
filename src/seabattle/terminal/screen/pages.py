"""Pages that cover the game until they are closed: the help, and a review."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from seabattle.core.errors import Refusal
from seabattle.core.view import View
from seabattle.terminal.commands import commands_for
from seabattle.terminal.screen.squares import AMBER

_PLAYERS_KEYS = {
    "Placing": "",
    "arrows": "move the yellow ship; or drag a ship, or type A1 across",
    "space, r, s": "choose the next ship, turn it, shuffle the fleet",
    "enter": "say that you are ready",
    "Battle": "",
    "B7 enter": "shoot at B7; words are chat",
    "arrows, enter": "aim and shoot; or click a cell",
    "tab": "go between the grid and the message field",
}
_KEYS = {"page up, down": "scroll the messages; the wheel scrolls a large grid", "Commands": ""}


class Page(ModalScreen[None]):
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,f1,enter,q", "dismiss")]

    def __init__(self, heading: str, text: Content) -> None:
        super().__init__()
        self._heading = heading
        self.text = Static(text)

    def compose(self) -> ComposeResult:
        with VerticalScroll() as page:
            page.border_title, page.border_subtitle = self._heading, "arrows scroll · esc closes"
            yield self.text


class Help(Page):
    def __init__(self, view: View) -> None:
        keys = ({} if view.you is None else _PLAYERS_KEYS) | _KEYS | commands_for(view)
        rows = [
            Content.assemble((f"{key:15}", AMBER), effect)
            if effect
            else Content.styled(key, "bold")
            for key, effect in keys.items()
        ]
        super().__init__("Help", Content("\n").join(rows))


class ReviewPage(Page):
    """It opens at once, so that it never cuts into typing. Closing it stops the work."""

    def __init__(self, view: View) -> None:
        super().__init__("Review", Content("Grading the shots..."))
        self._view = view

    def on_mount(self) -> None:
        self.run_worker(self._fill())

    async def _fill(self) -> None:
        from seabattle.terminal.review import laid_out, review_aside  # it brings NumPy

        try:
            self.text.update(laid_out(await review_aside(self._view), every_shot=False))
        except Refusal as refusal:
            self.text.update(Content(refusal.message))
