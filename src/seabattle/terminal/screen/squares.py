"""How each cell looks. Every mark has a shape as well as a colour."""

from typing import NamedTuple

from seabattle.core.grid import Cell, bit, cells_in
from seabattle.core.rules import Rules
from seabattle.terminal.boards import clue_mark
from seabattle.terminal.picture import Picture, SeaPicture
from seabattle.terminal.screen.hulls import hull_piece

# Each is also near a fitting one of the 256 colours that many terminals stop at.
WHITE = "#f8f9fa"
RED = "#e52b2e"
AMBER = "#ffc53d"
MUTED = "#8fa6ba"
_INK = "#0a1724"
_WATER = ("#0f4376", "#134d84")
_RIPPLE = "#1d5e9e"
_CALM = "#0b2c4f"
_FOAM = (WHITE, "#dcdfe2")  # two shades, so that neighbouring misses stay two squares
_SPLASH = "#2f7fc1"
_EMBER = "#d9686d"
HULLS = ("#8594a3", "#a0adba")
_WRECK = "#8f1d24"
_REVEALED = "#5d6d7c"
_SAND, _PALM = "#c9b27c", "#1f5c2e"
_MINE, _BLAST = "#5f3d8c", "#d0a3ff"
_SWEPT, _ECHO = "#0b6258", "#8ce9d4"
_REACH = "#ffe3a3"


class Square(NamedTuple):
    small: str  # two characters
    ink: str
    paper: str
    inset: str | None = None  # the colour of a square drawn inside a large cell
    ground: str | None = None  # and what lies around it
    large: tuple[str, str] | None = None  # its own lines for a large cell

    def line(self, width: int, line: int) -> tuple[str, str]:
        """The text and style of one line of a cell that is 1, 2 or 4 characters wide."""
        if width <= 2:
            text = self.small if width == 2 else _narrow(self.small)
            return text, f"bold {self.ink} on {self.paper}"
        if self.inset is not None:
            return (" ▄▄ ", " ▀▀ ")[line], f"{self.inset} on {self.ground}"
        lines = self.large or _FRAMES.get(self.small, (f" {self.small} ", "    "))
        return lines[line], f"bold {self.ink} on {self.paper}"


_NARROW = {"()": "o", "><": "x", "▐▌": "■", "[]": "+", "<>": "*"}
_FRAMES = {"[]": ("┏  ┓", "┗  ┛"), "<>": (" /\\ ", " \\/ ")}


def _narrow(small: str) -> str:
    return "?" if "?" in small else _NARROW.get(small, small.strip()[:1] or " ")


def square(picture: Picture, sea: SeaPicture, cell: Cell) -> Square:
    own = sea is picture.own
    water = _WATER[sum(cell) % 2]
    ship = sea.ships.get(cell)
    if sea.mark(cell) is None:
        if ship is None:
            return _untried(sea, cell, water)
        ink, hull = (_INK, HULLS[ship % 2]) if own else (WHITE, _REVEALED)
        ships = sea.rules.ships  # shades tell ships of a kind apart, so they share a letter
        letter = picture.letters[ships.index(ships[ship])]
        if ships[ship].straight:
            return Square(f"{letter} ", ink, hull)
        piece = hull_piece(cell, [each for each, i in sea.ships.items() if i == ship], letter)
        return Square(piece.small, ink, hull, large=piece.large)
    latest = any(recent.cell == cell for recent in sea.known.latest)
    ground = _SPLASH if latest else water
    foam = _FOAM[sum(cell) % 2]
    if cell in sea.known.clues:
        return Square(f"{clue_mark(sea.known.clues[cell])} ", _INK, foam)
    if sea.mark(cell) == "mine":
        return Square("@@", _INK, _BLAST)
    if sea.mark(cell) == "miss":
        return Square("()" if latest else "  ", _INK, foam, WHITE, ground)
    if bit(cell) & sea.known.wrecked:
        return Square("><", _EMBER, _WRECK, RED, _WRECK)
    if own and ship is not None:
        hull = HULLS[ship % 2]
        return Square("▐▌", RED, hull, RED, hull)
    return Square("><", WHITE, RED, RED, ground)


def _untried(sea: SeaPicture, cell: Cell, water: str) -> Square:
    if cell in sea.rules.islands:
        return Square("^^", _PALM, _SAND)
    if cell in sea.mines:
        return Square("**", WHITE, _MINE)
    if sea.is_clear(cell):
        return Square("- ", MUTED, _CALM)
    if not sea.is_swept(cell):
        return Square("· ", _RIPPLE, water)
    for reading in sea.readings:
        # The count stands where the radar was aimed, or else on the first cell that is in doubt.
        doubtful = [each for each in cells_in(reading.cells) if not sea.is_clear(each)]
        if cell in doubtful and cell == (reading.aim if reading.aim in doubtful else doubtful[0]):
            return Square(f"{reading.left}?", WHITE, _SWEPT)
    return Square(" ?", _ECHO, _SWEPT)


def selected(under: Square) -> Square:
    return Square(under.small, _INK, AMBER, large=under.large)


def clashing(under: Square) -> Square:
    return Square("!!", WHITE, RED if under.paper != AMBER else "#e8590c")


def aimed(under: Square) -> Square:
    return Square("<>", AMBER, under.paper)


def pointed(under: Square) -> Square:
    """The cursor. On a cell that was shot, it keeps the cell's colour."""
    if under.paper == _SWEPT and under.small[0].isdigit():  # it rests here after a sweep
        return Square(f"[{under.small[0]}", _INK, AMBER)
    if under.ink == _RIPPLE or under.paper in (_SWEPT, _REACH):
        return Square("[]", _INK, AMBER)
    return Square("[]", _INK if under.paper in (*_FOAM, _SAND, _BLAST) else AMBER, under.paper)


def in_reach() -> Square:
    return Square("::", _INK, _REACH)


def marks_of(rules: Rules) -> dict[str, str]:
    """The marks that only some rules have, and what each means."""
    marks = {
        ("^^", "island"): rules.islands,
        ("**", "mine"): rules.mines,
        ("@@", "shot mine"): rules.mines,
        ("2?", "radar: 2 left to hit"): rules.weapons.radar,
        ("-", "no ship"): rules.weapons.radar or rules.touching == "corners",
    }
    return dict(mark for mark, shown in marks.items() if shown)
