"""The list of ships beside a sea."""

from collections import Counter

from rich.text import Text

from seabattle.core.rules import Ship
from seabattle.core.shapes import size_of
from seabattle.terminal.picture import SeaPicture
from seabattle.terminal.screen.squares import HULLS, MUTED, RED, WHITE


def roster(sea: SeaPicture, width: int, height: int) -> list[Text]:
    """The fleet by kind, with a picture of each ship afloat and crosses for each ship sunk."""
    kinds, afloat = Counter(ship.kind for ship in sea.rules.ships), sea.afloat
    heading = []
    if afloat is None:  # then this is the fleet as it began, and not what is left of it
        afloat, heading = kinds, [Text("At the start:", MUTED)]
    roomy, brief = list(heading), list(heading)
    for kind, count in kinds.items():
        ship, sunk = sea.rules.ship_of(kind), count - afloat[kind]
        title = Text(kind.name, f"strike {MUTED}" if sunk == count else WHITE)
        figures = Text(f"{count - sunk}×{kind.length}", MUTED)
        pictures = _pictures(ship, count - sunk, sunk)
        roomy += [title, *(pictures if pictures[0].cell_len <= width else [figures])]
        brief.append(Text(" ").join([figures, title]))
    lines = roomy if len(roomy) <= height else brief
    for line in lines:
        line.truncate(width, overflow="ellipsis")
    return lines if len(lines) <= height else [*lines[: height - 1], Text("… /ships", MUTED)]


def _pictures(ship: Ship, afloat: int, sunk: int) -> list[Text]:
    """Side by side. A shape has two rows of cells to a line."""
    lines = ["■" * ship.length]
    if not ship.straight:
        outline = min(ship.outlines, key=lambda each: size_of(each)[0])
        rows, columns = size_of(outline)
        lines = [
            "".join(
                " ▀▄█"[((r, c) in outline) + 2 * ((r + 1, c) in outline)] for c in range(columns)
            )
            for r in range(0, rows, 2)
        ]
    return [
        Text(" ").join([Text(line, HULLS[0])] * afloat + [Text("×" * len(line), RED)] * sunk)
        for line in lines
    ]
