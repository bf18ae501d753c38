"""Rules and answers in words, for every terminal game."""

from collections import Counter
from collections.abc import Callable, Sequence

from seabattle.core.grid import Cell
from seabattle.core.rules import Rules
from seabattle.core.text import counted
from seabattle.core.view import Shot
from seabattle.review.report import percent


def fleet_summary(rules: Rules) -> str:
    """As in "Battleship (4 cells), 2 x Cruiser (3 cells)"."""
    kinds = Counter(ship.kind for ship in rules.ships)
    return ", ".join(
        f"{f'{count} x ' if count > 1 else ''}{name} ({counted(length, 'cell')})"
        for (name, length), count in kinds.items()
    )


def special_rules(rules: Rules) -> list[str]:
    """A sentence for each way in which `rules` differ from the usual game."""
    sentences = {
        "The fleets are placed at random.": rules.placement == "random",
        "Ships may not touch, even at corners.": not rules.touching,
        "A hit earns another shot.": rules.shots == "until-miss",
        "You fire one shot a turn for each of your ships afloat.": rules.shots == "salvo",
        "A shot at a cell already shot is wasted.": rules.repeats == "wasted",
        "A miss tells how many ships lie in its row or column, sunk ones too.": rules.clues,
        "Every hit names its ship.": rules.announce == "hit",
    }
    return [sentence for sentence, holds in sentences.items() if holds]


def remark(shot: Shot) -> str:
    """What a fleet's owner adds to "hit" or "miss", if anything."""
    if shot.clue is not None:
        verb = "lies" if shot.clue == 1 else "lie"
        return f"{counted(shot.clue, 'ship')} {verb} in that row or column."
    if shot.result == "wasted":
        return "That cell has already been shot."
    if shot.ship is None:
        return ""
    name = "ship" if shot.ship.lower() == "ship" else shot.ship
    return f"You {'sunk' if shot.result == 'sunk' else 'hit'} my {name}!"


def advice(cells: Sequence[Cell], chances: Sequence[float], name: Callable[[Cell], str]) -> str:
    """A hint, with each cell as `name` writes it."""
    pairs = zip(cells, chances, strict=False)
    shots = (f"{name(cell)} ({percent(chance)} to hit)" for cell, chance in pairs)
    return f"Hint: try {', '.join(shots)}."
