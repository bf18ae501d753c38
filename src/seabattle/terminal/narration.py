"""A network game in words: the lines of the communication box, and how things stand."""

from collections.abc import Iterator
from math import ceil
from time import localtime, strftime
from typing import Literal, NamedTuple

from seabattle.core.grid import cell_name
from seabattle.core.text import counted, printable
from seabattle.core.view import Entry, PlayerView, RematchNote, Returned, Said, Shot, View
from seabattle.terminal.wording import fleet_summary, remark, special_rules

Kind = Literal["call", "hit", "miss", "chat", "note", "error"]


class Line(NamedTuple):
    kind: Kind
    text: str
    who: str = ""
    own: bool = False


def opponent(view: View) -> PlayerView | None:
    return view.players[1 - (view.you or 0)]


def name_of(view: View, seat: int) -> str:
    player = view.players[seat] if seat in (0, 1) else None
    return printable(player.name) if player else "Your opponent"


def opponent_name(view: View) -> str:
    return name_of(view, 1 - (view.you or 0))


def opening(view: View) -> Iterator[str]:
    rules = view.rules
    if view.previous is not None:
        yield "The rematch begins."
        return
    yield f"{rules.name}, on a {rules.rows}x{rules.columns} grid: {fleet_summary(rules)}."
    yield from special_rules(rules)
    if view.clock is not None:
        yield f"Each turn may take {counted(view.clock, 'second')}."
    if not view.hurry:
        yield "There is no hurry: leave and come back as you like. Nobody can claim the win."


def changes(before: View | None, view: View) -> Iterator[str]:
    """What has happened to the players since `before`, which is not in the log."""
    was, now = opponent(before) if before else None, opponent(view)
    name = opponent_name(view)
    if now is not None and was is None:
        yield f"{name} has joined." if before else f"You are playing {name}."
    elif now is not None and was is not None and now.present != was.present and view.hurry:
        if now.present is False:
            claim = "" if now.claim_in is None else " If they stay away, you can /claim the win."
            yield f"{name} has left.{claim}"
        elif view.log or was.placed:  # and not merely connecting for the first time
            yield f"{name} is here."
    if before is not None and before.phase == "placing" and view.phase == "battle":
        yield "The battle begins."


def told(view: View, entry: Entry) -> Iterator[Line]:
    """A shot is called by its shooter and answered by the fleet's owner."""

    def line(kind: Kind, seat: int, text: str) -> Line:
        return Line(kind, printable(text), name_of(view, seat), own=seat == view.you)

    match entry:
        case Shot(seat=seat, result=result):
            yield line("call", seat, cell_name(view.rules, entry.cell))
            word = "hit" if result == "sunk" else result
            answer = f"{word}. {more}" if (more := remark(entry)) else word
            yield line("hit" if word == "hit" else "miss", 1 - seat, answer)
        case Said(seat, text):
            yield line("chat", seat, text)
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


def ending(view: View) -> str:
    assert view.outcome is not None
    name = opponent_name(view)
    if view.outcome.winner is None:
        return "The game has reached the limit on its length, and nobody wins."
    if_won, if_lost = {
        "sunk": (f"You sunk all of {name}'s ships.", f"{name} sunk all your ships."),
        "resigned": (f"{name} resigned.", "You resigned."),
        "time": (f"{name} ran out of time.", "You ran out of time."),
        "abandoned": (f"{name} left the game.", "You were away too long."),
    }.get(view.outcome.reason, ("", ""))
    return f"You won! {if_won}" if view.outcome.winner == view.you else f"You lost. {if_lost}"


def score(view: View) -> str:
    you = view.you or 0
    return f"You {view.series[you]}, {opponent_name(view)} {view.series[1 - you]}"


def standing(view: View, waited: float = 0.0) -> str:
    """What the game is waiting for, `waited` seconds after `view` came."""
    other, name = opponent(view), opponent_name(view)
    if view.outcome is not None:
        return f"{name} offers a rematch." if other and other.rematch else ending(view)
    if view.must_place:
        return "Place your fleet."
    if other is None:
        return "Waiting for an opponent to open the link."
    if view.turn is not None and view.must_fire:
        shots = view.turn.shots
        return "Your turn." if shots == 1 else f"Your turn: {shots} shots."
    if other.cut_off:
        return f"{name} is cut off: the address that they used does not work."
    if other.claim_in is not None:
        wait = ceil(other.claim_in - waited)
        when = f"in {counted(wait, 'second')}" if wait > 0 else "now"
        return f"{name} is away. You can /claim the win {when}."
    if not (view.hurry or other.present):
        return f"Waiting for {name}. There is no hurry."
    return f"{name} is placing ships." if view.turn is None else f"{name} is aiming."
