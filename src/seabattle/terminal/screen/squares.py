"""How each cell looks. Every mark has a shape as well as a colour."""

from collections import Counter
from typing import NamedTuple

from rich.text import Text

from seabattle.core.grid import Cell, bit
from seabattle.terminal.boards import clue_mark
from seabattle.terminal.picture import Picture, SeaPicture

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
_HULLS = ("#8594a3", "#a0adba")
_WRECK = "#8f1d24"
_REVEALED = "#5d6d7c"


class Square(NamedTuple):
    small: str  # two characters
    ink: str
    paper: str
    inset: str | None = None  # the colour of a square drawn inside a large cell
    ground: str | None = None  # and what lies around it

    def line(self, width: int, line: int) -> tuple[str, str]:
        """The text and style of one line of a cell that is 1, 2 or 4 characters wide."""
        if width <= 2:
            text = self.small if width == 2 else _NARROW.get(self.small, self.small[0])
            return text, f"bold {self.ink} on {self.paper}"
        if self.inset is not None:
            return (" ▄▄ ", " ▀▀ ")[line], f"{self.inset} on {self.ground}"
        text = (
            _FRAMES[self.small][line]
            if self.small in _FRAMES
            else (f" {self.small} ", "    ")[line]
        )
        return text, f"bold {self.ink} on {self.paper}"


_NARROW = {"()": "o", "><": "x", "▐▌": "■", "[]": "+", "<>": "*"}
_FRAMES = {"[]": ("┏  ┓", "┗  ┛"), "<>": (" /\\ ", " \\/ ")}


def square(picture: Picture, sea: SeaPicture, cell: Cell) -> Square:
    own = sea is picture.own
    water = _WATER[sum(cell) % 2]
    ship = sea.ships.get(cell)
    if sea.mark(cell) is None:
        if ship is None:
            return (
                Square("- ", MUTED, _CALM) if sea.is_clear(cell) else Square("· ", _RIPPLE, water)
            )
        ink, hull = (_INK, _HULLS[ship % 2]) if own else (WHITE, _REVEALED)
        ships = sea.rules.ships  # shades tell ships of a kind apart, so they share a letter
        return Square(f"{picture.letters[ships.index(ships[ship])]} ", ink, hull)
    latest = any(recent.cell == cell for recent in sea.known.latest)
    ground = _SPLASH if latest else water
    foam = _FOAM[sum(cell) % 2]
    if cell in sea.known.clues:
        return Square(f"{clue_mark(sea.known.clues[cell])} ", _INK, foam)
    if sea.mark(cell) == "miss":
        return Square("()" if latest else "  ", _INK, foam, WHITE, ground)
    if bit(cell) & sea.known.wrecked:
        return Square("><", _EMBER, _WRECK, RED, _WRECK)
    if own and ship is not None:
        hull = _HULLS[ship % 2]
        return Square("▐▌", RED, hull, RED, hull)
    return Square("><", WHITE, RED, RED, ground)


def selected(under: Square) -> Square:
    return Square(under.small, _INK, AMBER)


def clashing(under: Square) -> Square:
    return Square("!!", WHITE, RED if under.paper != AMBER else "#e8590c")


def aimed(under: Square) -> Square:
    return Square("<>", AMBER, under.paper)


def pointed(under: Square) -> Square:
    """The cursor. On a cell that was shot, it keeps the cell's colour."""
    if under.ink == _RIPPLE:
        return Square("[]", _INK, AMBER)
    return Square("[]", _INK if under.paper in _FOAM else AMBER, under.paper)


def roster(sea: SeaPicture, width: int, height: int) -> list[Text]:
    """The fleet by kind, with a bar for each ship afloat and a dotted one for each ship sunk."""
    kinds, afloat = Counter(ship.kind for ship in sea.rules.ships), sea.known.afloat
    roomy = 2 * len(kinds) <= height
    lines = []
    for kind, count in kinds.items():
        (name, length), sunk = kind, count - afloat[kind]
        title = Text(name, f"strike {MUTED}" if sunk == count else WHITE)
        if roomy and count * (length + 1) - 1 <= width:
            bars = [Text("■" * length, _HULLS[0])] * (count - sunk)
            detail = Text(" ").join(bars + [Text("×" * length, RED)] * sunk)
        else:
            detail = Text(f"{count - sunk}×{length}", MUTED)
        lines += [title, detail] if roomy else [Text(" ").join([detail, title])]
    for line in lines:
        line.truncate(width, overflow="ellipsis")
    return lines if len(lines) <= height else [*lines[: height - 1], Text("… /ships", MUTED)]
