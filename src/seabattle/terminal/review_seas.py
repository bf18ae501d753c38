"""A review's grids: a fleet as the game left it, and a weapon's reach beside a better one."""

from collections.abc import Iterable

from rich.columns import Columns
from rich.text import Text

from seabattle.core.grid import Cell
from seabattle.core.places import cells_of
from seabattle.core.rules import Rules
from seabattle.review.report import GradedShot, Lesson, Review, Use
from seabattle.terminal.labels import column_labels, narrowest_cell, padded, row_labels, width_of

Marks = dict[Cell, tuple[str, str]]  # a character and its style

_ANSWERS = {
    "miss": ("X", "cyan"),
    "hit": ("H", "bold red"),
    "sunk": ("H", "bold red"),
    "mine": ("@", "bold magenta"),
}
_WATER = ("-", "dim")
_MANY = ">"  # for a clue over 9. The console's + is a pattern or a reach here.


def fleets(review: Review) -> Columns:
    return Columns([_fleet(review, seat) for seat in (0, 1) if review.fleets[seat]], padding=(1, 4))


def legend(review: Review) -> str:
    rules = review.rules
    miss = "a digit" if rules.clues else "X"
    many = any((shot.clue or 0) > 9 for shot in review.shots)
    sentences = [
        f"H is a hit, {miss} a miss, and # a part of a ship that was never hit.",
        "The digit is its clue: how many ships lie in that row or column." if rules.clues else "",
        f"{_MANY} is a clue of ten or more." if many else "",
        "^ is an island." if rules.islands else "",
        "* is a mine, and @ one that was shot." if rules.mines else "",
    ]
    return " ".join(filter(None, sentences))


def aims(review: Review, index: int, use: Use) -> Columns:
    """The sea as the shooter knew it before the use at `index`, with each aim's reach."""
    seat = review.shots[index].seat
    known = _answers(shot for shot in review.shots[:index] if shot.seat == seat)

    def reaching(title: str, reach: list[Cell], colour: str) -> Text:
        marks = {cell: (known.get(cell, "+")[0], f"reverse {colour}") for cell in reach}
        return _grid(review.rules, Text(title, "dim"), known | marks)

    grids = [
        reaching("Its reach (+)", use.reach, "yellow"),
        reaching("The best aim's", use.better_reach, "green"),
    ]
    return Columns(grids, padding=(1, 4))


def example(review: Review, lesson: Lesson) -> Text:
    """The sea as the shooter knew it at the lesson's first example."""
    shot = review.shots[lesson.shots[0]]
    marks: Marks = dict.fromkeys(lesson.pattern, ("+", "green"))
    marks |= _answers(s for s in review.shots if s.seat == shot.seat and s.turn < shot.turn)
    marks[shot.cell] = ("?", "reverse yellow")
    key = "? your shot"
    if shot.better_cell:
        marks[shot.better_cell] = ("!", "reverse green")
        key += ", ! a better one"
    if lesson.pattern:
        key += ", + the pattern"
    drawn = "".join(mark for mark, _ in marks.values())
    if any(map(str.isdigit, drawn)):  # the legend comes only after the lessons
        key += ", digits are clues"
    if _MANY in drawn:
        key += f", {_MANY} a clue of ten or more"
    return _grid(review.rules, Text(key, "dim"), marks)


def _fleet(review: Review, seat: int) -> Text:
    marks = {
        cell: ("#", "bold")
        for ship, at in zip(review.rules.ships, review.fleets[seat] or (), strict=True)
        for cell in cells_of(ship, at)
    }
    if review.mines:
        marks |= dict.fromkeys(review.mines[seat] or (), ("*", "magenta"))
    marks |= _answers(shot for shot in review.shots if shot.seat != seat)
    title = Text.assemble((f"Fleet of {review.players[seat].name}", "bold"))
    return _grid(review.rules, title, marks)


def _answers(shots: Iterable[GradedShot]) -> Marks:
    return {shot.cell: _answer(shot) for shot in shots if shot.result in _ANSWERS}


def _answer(shot: GradedShot) -> tuple[str, str]:
    if shot.clue is None:
        return _ANSWERS[shot.result]
    return str(shot.clue) if shot.clue <= 9 else _MANY, "cyan"


def _grid(rules: Rules, title: Text, marks: Marks) -> Text:
    marks = marks | dict.fromkeys(rules.islands, ("^", "yellow"))
    width, text = narrowest_cell(rules), Text.assemble(title)
    for line in column_labels(rules, width + 1):
        text.append("\n   " + "".join(line).rstrip(), "dim")
    for row, label in enumerate(row_labels(rules)):
        text.append("\n" + " " * (2 - width_of(label)) + label, "dim")
        for column in range(rules.columns):
            mark, style = marks.get((row, column), _WATER)
            text.append(" ").append(padded(mark, width), style)
    return text
