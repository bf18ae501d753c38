"""A review in the terminal."""

import asyncio
import sys
import threading
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from seabattle.core.grid import cell_name, row_label
from seabattle.core.rules import Rules
from seabattle.core.text import counted
from seabattle.core.view import View
from seabattle.files.presets import shown_name
from seabattle.files.record import Record, encode_record, parse_record, record_of
from seabattle.review import work
from seabattle.review.report import GRADES, GradedShot, Hiding, Review, Side, percent
from seabattle.terminal import review_seas
from seabattle.terminal.review_coach import coaching

_STYLES = {
    "best": "bold green",
    "good": "green",
    "inaccuracy": "yellow",
    "mistake": "red",
    "blunder": "bold red",
}
_STAGES = {"shots": "Grading the shots", "hiding": "Hunting the fleets"}
_RACE_WIDTH = 50
_UNDER_A_MOVE = (0, 0, 0, 6)  # past its number


class _Move(NamedTuple):
    """A shot, or a weapon's use with all its shots."""

    number: int
    shots: list[GradedShot]


Moves = dict[int, _Move]  # by the index of its first shot


def review_with_progress(record: Record, hunts: int | None) -> Review:
    """The whole review, with a progress bar on standard error if that is a terminal."""
    if not sys.stderr.isatty():
        return work.review(record, hunts)
    with Progress(console=Console(stderr=True), transient=True) as bars:
        bar = bars.add_task(_STAGES["shots"], total=1.0)
        return work.review(
            record,
            hunts,
            lambda stage, done: bars.update(bar, description=_STAGES[stage], completed=done),
        )


async def review_aside(view: View) -> Review:
    """The review of a finished game, worked out in a thread while the connection is kept up."""
    abandoned = threading.Event()

    def carry_on(stage: str, done: float) -> None:
        if abandoned.is_set():  # or the process could not exit before the review was done
            raise asyncio.CancelledError

    def review() -> Review:
        # The review says that the answers and seals are true, so they get a file's checks.
        record = parse_record(encode_record(record_of(view)), f"Game {view.game}")
        return work.review(record, 0, carry_on)

    try:
        return await asyncio.to_thread(review)
    finally:
        abandoned.set()


def laid_out(review: Review, every_shot: bool, you: int | None = None) -> Group:
    spaced = [each for part in _parts(review, every_shot, you) for each in (Text(), part)]
    return Group(*spaced[1:])


def print_review(review: Review, every_shot: bool, you: int | None = None) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    with console.capture() as printed:
        console.print(laid_out(review, every_shot, you))
    lines = "".join(line.rstrip() + "\n" for line in printed.get().splitlines())
    # A name may have letters that this terminal's encoding lacks.
    sys.stdout.write(lines.encode(console.encoding, "replace").decode(console.encoding))


def _parts(review: Review, every_shot: bool, you: int | None) -> Iterator[RenderableType]:
    first, second = review.players
    seals = ["no fleet was placed", "the one seal is true", "both seals are true"]
    sealed = seals[sum(fleet is not None for fleet in review.fleets)]
    yield Text.assemble(
        (f"{first.name} against {second.name}", "bold"),
        f" ({shown_name(review.rules)}, game {review.game})\n{review.ending}\n",
        (f"Checked: {counted(len(review.shots), 'answer')}, and {sealed}.", "dim"),
    )
    moves = _moves(review)
    yield from coaching(review, you, lambda index: _verdict(review, moves[index]))
    if any(review.fleets):
        yield review_seas.fleets(review)
        yield Text(review_seas.legend(review), "dim")
    if review.shots or any(review.hiding):
        yield _summary(review)
    if hiding := review.hiding[0] or review.hiding[1]:
        yield Text(_hiding_note(review, hiding), "dim")
    if not review.shots:
        yield "No shot was fired."
        return
    yield _race(review, moves)
    noun = _noun(review.rules)
    if every_shot:
        yield _listed(review, moves, f"Every {noun}", moves)
    for player, side in zip(review.players, review.sides, strict=True):
        if side.worst and not every_shot:
            yield _listed(review, moves, f"Worst {noun}s by {player.name}", side.worst)
        elif side.sound and not every_shot:
            yield Text(f"Every {noun} by {player.name} was sound.", "green")
        if side.unused_note:
            yield Text(f"{player.name}: {side.unused_note}", "yellow")
    if every_shot or any(side.worst for side in review.sides):
        yield Text("Chances are the shooter's at the time. ~ marks an estimate.", "dim")


def _moves(review: Review) -> Moves:
    moves: Moves = {}
    latest_use: list[GradedShot] = []
    for index, shot in enumerate(review.shots):
        if shot.weapon and not shot.use:
            latest_use.append(shot)
            continue
        moves[index] = _Move(len(moves) + 1, [shot])
        if shot.use:
            latest_use = moves[index].shots
    return moves


def _noun(rules: Rules) -> str:
    return "move" if rules.weapons.uses else "shot"


def _summary(review: Review) -> Table:
    table = Table(box=None, pad_edge=False, padding=(0, 2))
    table.add_column()
    for player in review.players:
        table.add_column(Text(player.name), overflow="fold")
    if review.shots:
        sides = review.sides
        table.add_row("Shots lost", *(f"{side.lost:.1f}" for side in sides))
        table.add_row(f"Sound {_noun(review.rules)}s", *map(_sound, sides))
        for grade in GRADES:
            counts = (str(side.grades[grade]) for side in sides)
            table.add_row(Text(f"  {grade}", _STYLES[grade]), *counts)
        table.add_row("Hits expected", *(f"{side.expected_hits:.1f}" for side in sides))
        table.add_row("Hits made", *map(_hits, sides))
    if any(review.hiding):
        table.add_row("Fleet hidden for", *map(_hidden, review.hiding))
    return table


def _hits(side: Side) -> str:
    """A verdict weighs all the luck, and hits are only a part of it."""
    return str(side.hits) if side.verdict else f"{side.hits} ({side.luck})"


def _sound(side: Side) -> str:
    graded = sum(side.grades.values())
    return f"{side.sound} of {graded} ({percent(side.sound / graded)})" if graded else "-"


def _hidden(hiding: Hiding | None) -> str:
    return f"{hiding.shots:.0f} shots ({hiding.verdict})" if hiding else "-"


def _hiding_note(review: Review, hiding: Hiding) -> str:
    return (
        f"Admiral played {counted(len(hiding.trials), 'game')} against each fleet. It needs "
        f"{hiding.typical:.0f} shots for a typical one, and a difference of up to "
        f"{hiding.margin:.0f} may be chance (more --hunts narrow that)."
    ) + (" A weapon counts as the turn that it took." if review.rules.weapons.uses else "")


def _race(review: Review, moves: Moves) -> Table:
    """A line for each side, which rises with its hits."""
    table = Table.grid(padding=(0, 2))
    noun = _noun(review.rules)
    span = f"hits, from {noun} 1 to {noun} {len(moves)}"
    table.add_row(Text("The race", "bold"), Text(span, "dim"))
    target = sum(ship.length for ship in review.rules.ships)
    blocks = " ▁▂▃▄▅▆▇█" if Console().encoding.startswith("utf") else " ..::==+#"
    width = min(_RACE_WIDTH, len(moves))
    for seat, player in enumerate(review.players):
        hits, heights = 0, [0] * width
        for index, move in enumerate(moves.values()):
            hits += sum(shot.hit for shot in move.shots if shot.seat == seat)
            heights[index * width // len(moves)] = hits and 1 + hits * 7 // target
        line = Text("".join(blocks[height] for height in heights), ("cyan", "magenta")[seat])
        table.add_row(Text(player.name), line, f"{hits} of {target}")
    return table


def _listed(review: Review, moves: Moves, title: str, indexes: Iterable[int]) -> Group:
    """No table, since that of the longest game would take a minute to lay out."""
    parts: list[RenderableType] = [Text(title, "bold")]
    for index in indexes:
        parts.append(_verdict(review, moves[index]))
        use = review.shots[index].use
        if use and use.better_aim and index in review.sides[review.shots[index].seat].worst:
            parts.append(Padding(review_seas.aims(review, index, use), _UNDER_A_MOVE))
    return Group(*parts)


def _verdict(review: Review, move: _Move) -> RenderableType:
    shot = move.shots[0]
    text = Text(f"{move.number:4}. {review.players[shot.seat].name}")
    if shot.grade is None:
        text.append(f"'s mine backfired at {shot.at}, {shot.result}: ").append("not graded", "dim")
        return text
    if shot.use:
        deed, figures = _use(review.rules, move.shots), f"{shot.use.share:.0%} of the best aim"
    else:
        deed, figures = f" at {shot.at}, {shot.result}", _chances(shot)
    text.append(f"{deed}: ").append(shot.grade, _STYLES[shot.grade])
    return Group(text.append(f" ({figures})"), Padding(Text(shot.reason), _UNDER_A_MOVE))


def _use(rules: Rules, shots: list[GradedShot]) -> str:
    first = shots[0]
    aim = first.aim or first.cell
    where = f"at {cell_name(rules, aim)}"
    if first.weapon == "torpedo":
        where = f"along row {row_label(rules, aim[0])}"
    answer = f"{counted(sum(shot.hit for shot in shots), 'hit')} in {counted(len(shots), 'shot')}"
    if not first.fired:
        answer = "no shot" if first.count is None else f"count {first.count}"
    return f"'s {first.weapon} {where}, {answer}"


def _chances(shot: GradedShot) -> str:
    about = "" if shot.exact else "~"
    chances = f"chance {about}{percent(shot.chance)}, best {about}{percent(shot.best_chance)}"
    return chances if shot.grade == "best" else f"{chances}, lost {shot.lost:.1f}"
