"""Pages that cover the game until they are closed: the help, and a review."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from seabattle.core.errors import Refusal
from seabattle.core.grid import cell_name
from seabattle.core.rules import Rules
from seabattle.core.view import View
from seabattle.terminal.commands import commands_for
from seabattle.terminal.labels import padded
from seabattle.terminal.screen.squares import AMBER, marks_of
from seabattle.terminal.screen.weapon_row import WEAPON_KEYS
from seabattle.terminal.shape_pictures import all_shapes
from seabattle.terminal.wording import example_cell, special_rules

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
        keys = ({} if view.you is None else _players_keys(view.rules)) | _KEYS | commands_for(view)
        rows = [
            Content.assemble((padded(key, 15), AMBER), effect)
            if effect
            else Content.styled(key, "bold")
            for key, effect in keys.items()
        ]
        if view.rules.format > 1:
            rows += _rules_in_force(view.rules)
        super().__init__("Help", Content("\n").join(rows))


def _players_keys(rules: Rules) -> dict[str, str]:
    bent, weapons = not all(ship.straight for ship in rules.ships), rules.weapons.uses
    corner, cell = cell_name(rules, (0, 0)), example_cell(rules)
    place = "its cells" if bent else f"{corner} across"
    arming = ", ".join(WEAPON_KEYS[weapon] for weapon in weapons)
    rows = [
        ("Placing", "", True),
        ("arrows", f"move the yellow ship; or drag a ship, or type {place}", True),
        ("space, r, s", "choose the next ship, turn it, shuffle the fleet", True),
        ("m", "mirror the yellow ship; or click it with the right button", bent),
        (f"mine {corner}", "move a mine; or choose it and move it like a ship", rules.mines),
        ("enter", "say that you are ready", True),
        ("Battle", "", True),
        (f"{cell} enter", f"shoot at {cell}; words are chat", True),
        ("arrows, enter", "aim and shoot; or click a cell", True),
        (arming, f"arm the {', '.join(weapons)}; :: shows its reach", weapons),
        ("esc", "put the weapon away; using one takes the whole turn", weapons),
        ("tab", "go between the grid and the message field", True),
    ]
    return {key: effect for key, effect, applies in rows if applies}


def _rules_in_force(rules: Rules) -> list[Content]:
    marks = [Content.assemble((f"{mark:15}", AMBER), of) for mark, of in marks_of(rules).items()]
    sentences = [*special_rules(rules), *all_shapes(rules)]
    return [Content.styled("These rules", "bold"), *marks, *map(Content, sentences)]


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
            review = await review_aside(self._view)
            self.text.update(laid_out(review, every_shot=False, you=self._view.you))
        except Refusal as refusal:
            self.text.update(Content(refusal.message))
