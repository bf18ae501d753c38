"""A review in the terminal."""

import asyncio
import sys
import threading
from collections.abc import Iterable, Iterator

from rich.columns import Columns
from rich.console import Console, Group, RenderableType
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from seabattle.core.grid import column_label
from seabattle.core.places import cells_of
from seabattle.core.text import counted
from seabattle.core.view import View
from seabattle.files.presets import shown_name
from seabattle.files.record import Record, encode_record, parse_record, record_of
from seabattle.review import work
from seabattle.review.report import GRADES, GradedShot, Hiding, Review, Side, percent

_STYLES = {
    "best": "bold green",
    "good": "green",
    "inaccuracy": "yellow",
    "mistake": "red",
    "blunder": "bold red",
}
_STAGES = {"shots": "Grading the shots", "hiding": "Hunting the fleets"}
_RACE_WIDTH = 50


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
        return work.review(record, None, carry_on)

    try:
        return await asyncio.to_thread(review)
    finally:
        abandoned.set()


def laid_out(review: Review, every_shot: bool) -> Group:
    spaced = [each for part in _parts(review, every_shot) for each in (Text(), part)]
    return Group(*spaced[1:])


def print_review(review: Review, every_shot: bool) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    with console.capture() as printed:
        console.print(laid_out(review, every_shot))
    lines = "".join(line.rstrip() + "\n" for line in printed.get().splitlines())
    # A name may have letters that this terminal's encoding lacks.
    sys.stdout.write(lines.encode(console.encoding, "replace").decode(console.encoding))


def _parts(review: Review, every_shot: bool) -> Iterator[RenderableType]:
    first, second = review.players
    seals = ["no fleet was placed", "the one seal is true", "both seals are true"]
    sealed = seals[sum(fleet is not None for fleet in review.fleets)]
    yield Text.assemble(
        (f"{first.name} against {second.name}", "bold"),
        f" ({shown_name(review.rules)}, game {review.game})\n{review.ending}\n",
        (f"Checked: {counted(len(review.shots), 'answer')}, and {sealed}.", "dim"),
    )
    if any(review.fleets):
        yield Columns(
            [_sea(review, seat) for seat in (0, 1) if review.fleets[seat]], padding=(1, 4)
        )
        yield Text("H is a hit, X a miss, and # a part of a ship that was never hit.", "dim")
        yield _summary(review)
        yield Text(_hiding_note(review), "dim")
    if not review.shots:
        yield "No shot was fired."
        return
    yield _race(review)
    if every_shot:
        listed: Iterable[int] = range(len(review.shots))
        yield _shots(review, "Every shot", listed)
    else:
        for player, side in zip(review.players, review.sides, strict=True):
            if side.worst:
                yield _shots(review, f"Worst shots by {player.name}", side.worst)
            elif side.shots:
                yield Text(f"Every shot by {player.name} was sound.", "green")
    if every_shot or any(side.worst for side in review.sides):
        yield Text("Chances are the shooter's at the time. ~ marks an estimate.", "dim")


def _sea(review: Review, seat: int) -> Text:
    rules = review.rules
    marks = {
        cell: ("#", "bold")
        for ship, at in zip(rules.ships, review.fleets[seat] or (), strict=True)
        for cell in cells_of(ship, at)
    }
    for shot in review.shots:
        if shot.seat != seat and shot.result != "wasted":
            marks[shot.cell] = ("X", "cyan") if shot.result == "miss" else ("H", "bold red")
    text = Text.assemble((f"Fleet of {review.players[seat].name}\n", "bold"))
    text.append("   " + " ".join(column_label(rules, c) for c in range(rules.columns)), "dim")
    for row in range(rules.rows):
        text.append(f"\n{row + rules.first_row:2}", "dim")
        for column in range(rules.columns):
            text.append(" ").append(*marks.get((row, column), ("-", "dim")))
    return text


def _summary(review: Review) -> Table:
    table = Table(box=None, pad_edge=False, padding=(0, 2))
    table.add_column()
    for player in review.players:
        table.add_column(Text(player.name), overflow="fold")
    if review.shots:
        sides = review.sides
        table.add_row("Sound shots", *map(_sound, sides))
        for grade in GRADES:
            counts = (str(side.grades[grade]) for side in sides)
            table.add_row(Text(f"  {grade}", _STYLES[grade]), *counts)
        table.add_row("Hits expected", *(f"{side.expected_hits:.1f}" for side in sides))
        table.add_row("Hits made", *(f"{side.hits} ({side.luck})" for side in sides))
    table.add_row("Fleet hidden for", *map(_hidden, review.hiding))
    return table


def _sound(side: Side) -> str:
    return (
        f"{side.sound} of {side.shots} ({percent(side.sound / side.shots)})" if side.shots else "-"
    )


def _hidden(hiding: Hiding | None) -> str:
    return f"{hiding.shots:.0f} shots ({hiding.verdict})" if hiding else "-"


def _hiding_note(review: Review) -> str:
    hiding = review.hiding[0] or review.hiding[1]
    if hiding is None:
        return "Admiral did not try the fleets. --hunts N makes it."
    return (
        f"Admiral played {counted(len(hiding.trials), 'game')} against each fleet. It needs "
        f"{hiding.typical:.0f} shots for a typical one, and a difference of up to "
        f"{hiding.margin:.0f} may be chance (more --hunts narrow that)."
    )


def _race(review: Review) -> Table:
    """A line for each side, which rises with its hits."""
    table = Table.grid(padding=(0, 2))
    table.add_row(
        Text("The race", "bold"), Text(f"hits, from shot 1 to shot {len(review.shots)}", "dim")
    )
    target = sum(ship.length for ship in review.rules.ships)
    blocks = " ▁▂▃▄▅▆▇█" if Console().encoding.startswith("utf") else " ..::==+#"
    width = min(_RACE_WIDTH, len(review.shots))
    for seat, player in enumerate(review.players):
        hits, heights = 0, [0] * width
        for index, shot in enumerate(review.shots):
            hits += shot.seat == seat and shot.result in ("hit", "sunk")
            heights[index * width // len(review.shots)] = hits and 1 + hits * 7 // target
        line = Text("".join(blocks[height] for height in heights), ("cyan", "magenta")[seat])
        table.add_row(Text(player.name), line, f"{hits} of {target}")
    return table


def _shots(review: Review, title: str, indexes: Iterable[int]) -> Text:
    """Plain lines, since a table of the longest game would take a minute to lay out."""
    text = Text.assemble((title, "bold"))
    for index in indexes:
        shot = review.shots[index]
        text.append(
            f"\n{index + 1:4}. {review.players[shot.seat].name} at {shot.at}, {shot.result}: "
        )
        text.append(shot.grade, _STYLES[shot.grade])
        text.append(f" ({_chances(shot)})\n      {shot.reason}")
    return text


def _chances(shot: GradedShot) -> str:
    about = "" if shot.exact else "~"
    return f"chance {about}{percent(shot.chance)}, best {about}{percent(shot.best_chance)}"
