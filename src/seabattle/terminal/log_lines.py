"""A network game's log, as the lines of the communication box.

A shot or a weapon is called by its shooter, and answered by the owner of the sea that it strikes.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from time import localtime, strftime
from typing import Literal, NamedTuple

from seabattle.core.grid import cell_name
from seabattle.core.text import printable
from seabattle.core.view import Entry, Move, Radar, RematchNote, Returned, Said, Shot, View
from seabattle.terminal.naming import Naming
from seabattle.terminal.narration import name_of
from seabattle.terminal.turn_words import (
    backfire_of,
    own_shots,
    turns_in,
    weapon_aim,
    weapon_of,
    weapon_result,
)
from seabattle.terminal.wording import remark

# A "hit" is on the player's own fleet, or any that a spectator sees; a "strike" is by the player.
Kind = Literal["call", "hit", "strike", "miss", "mine", "radar", "chat", "note", "error"]
ANSWERS = ("hit", "strike", "miss", "mine", "radar")


class Line(NamedTuple):
    kind: Kind
    text: str
    who: str = ""
    own: bool = False


def told(view: View, entries: Sequence[Entry]) -> Iterator[Line]:
    """`entries` has whole turns."""
    for moves, run in groupby(entries, key=lambda entry: isinstance(entry, Move)):
        if moves:
            for turn in turns_in(run):
                yield from _weapon(view, turn) if weapon_of(turn[0]) else _shots(view, turn)
        else:
            for entry in run:
                yield from _message(view, entry)


def _shots(view: View, turn: list[Move]) -> Iterator[Line]:
    for shot in own_shots(turn):
        yield _spoken(view, "call", shot.seat, cell_name(view.rules, shot.cell))
        yield _answer(view, shot)
        if shot.result == "mine":
            yield from _backfire(view, shot, turn)


def _weapon(view: View, turn: list[Move]) -> Iterator[Line]:
    first, shots, naming = turn[0], own_shots(turn), Naming(view.rules)
    yield _spoken(view, "call", first.seat, weapon_aim(first, naming))
    text = weapon_result(turn, naming)
    if sinkings := [remark(shot) for shot in shots if shot.result == "sunk"]:
        text += f". {' '.join(sinkings)}"
    kind = "radar" if isinstance(first, Radar) else _kind(view, shots)
    yield _spoken(view, kind, 1 - first.seat, text)
    for shot in shots:
        if shot.result == "mine":
            yield from _backfire(view, shot, turn)


def _backfire(view: View, mine: Shot, turn: list[Move]) -> Iterator[Line]:
    owner = "Your" if 1 - mine.seat == view.you else f"{name_of(view, 1 - mine.seat)}'s"
    victim = "your" if mine.seat == view.you else f"{name_of(view, mine.seat)}'s"
    at = f"{victim} {cell_name(view.rules, mine.cell)}"
    if (shot := backfire_of(mine, turn)) is None:
        yield Line("note", f"{owner} mine does no harm, as {at} was already shot.")
    else:
        yield Line("call", f"{owner} mine backfires on {at}")
        yield _answer(view, shot)


def _answer(view: View, shot: Shot) -> Line:
    word = "hit" if shot.result == "sunk" else shot.result
    text = f"{word}. {more}" if (more := remark(shot)) else word
    return _spoken(view, _kind(view, [shot]), 1 - shot.seat, text)


def _kind(view: View, shots: list[Shot]) -> Kind:
    results = {shot.result for shot in shots}
    if results & {"hit", "sunk"}:
        return "strike" if shots[0].seat == view.you else "hit"
    return "mine" if "mine" in results else "miss"


def _spoken(view: View, kind: Kind, seat: int, text: str) -> Line:
    return Line(kind, printable(text), name_of(view, seat), own=seat == view.you)


def _message(view: View, entry: Entry) -> Iterator[Line]:
    match entry:
        case Said(seat, text):
            yield _spoken(view, "chat", seat, text)
        case RematchNote(seat, answer):
            deed = {
                "offered": "offered a rematch",
                "withdrawn": "took back the offer of a rematch",
            }.get(answer, f"{answer} the rematch")
            yield Line("note", f"{'You' if seat == view.you else name_of(view, seat)} {deed}.")
        case Returned(seat, at):
            when = strftime("%H:%M on %d %b", localtime(min(max(at, 0), 2**32)))
            if seat == view.you:
                advice = "If that was not you, someone else has seen your fleet."
                yield Line("error", f"The host's link to your seat was used at {when}. {advice}")
            else:
                yield Line("note", f"The link to {name_of(view, seat)}'s seat was used at {when}.")
