"""What a weapon or a mine did, in words that the console and the network client share."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from seabattle.core.rules import Weapon
from seabattle.core.text import counted
from seabattle.core.view import Dud, Entry, Move, Radar, Shot, View
from seabattle.terminal.naming import Naming


def turns_in(entries: Iterable[Entry]) -> Iterator[list[Move]]:
    """The moves of each turn. The first is the shooter's, and any backfire is among the rest."""
    moves = (entry for entry in entries if isinstance(entry, Move))
    return (list(turn) for _, turn in groupby(moves, key=lambda move: move.turn))


def weapon_of(move: Move) -> Weapon | None:
    return "radar" if isinstance(move, Radar) else move.weapon


def own_shots(turn: Sequence[Move]) -> list[Shot]:
    """Those that the shooter made."""
    return [move for move in turn if isinstance(move, Shot) and not move.backfire]


def backfire_of(mine: Shot, turn: Sequence[Move]) -> Shot | None:
    """None if that cell of the shooter's sea had been shot before."""
    backfires = (move for move in turn if isinstance(move, Shot) and move.backfire)
    return next((shot for shot in backfires if shot.cell == mine.cell), None)


def ended_by_backfire(view: View) -> bool:
    last = next((entry for entry in reversed(view.log) if isinstance(entry, Shot)), None)
    return bool(view.outcome and view.outcome.reason == "sunk" and last and last.backfire)


def weapon_aim(move: Move, naming: Naming) -> str:
    """As in "bomb at C3" or "torpedo along row 3"."""
    aim = move.aim if isinstance(move, Shot) and move.aim else move.cell
    if (weapon := weapon_of(move)) == "torpedo":
        return f"torpedo along row {naming.row(aim[0])}"
    return f"{weapon} at {naming.cell(aim)}"


def weapon_result(turn: Sequence[Move], naming: Naming) -> str:
    """As in "hit at B2 C2, mine at D4, 6 misses". Sinkings are left to the caller."""
    if isinstance(first := turn[0], Radar):
        return f"{counted(first.count, 'unhit ship cell')} in that square"
    if isinstance(first, Dud):
        return "nothing, as every cell in its reach had been shot"

    def where(shot: Shot) -> str:
        named = shot.result == "hit" and shot.ship
        return naming.cell(shot.cell) + (f" ({shot.ship})" if named else "")

    shots, parts = own_shots(turn), []
    for word, results in (("hit", ("hit", "sunk")), ("mine", ("mine",))):
        if some := [shot for shot in shots if shot.result in results]:
            parts.append(f"{word} at {' '.join(map(where, some))}")
    if misses := [shot for shot in shots if shot.result == "miss"]:
        count = "1 miss" if len(misses) == 1 else f"{len(misses)} misses"
        clues = ", ".join(f"{shot.clue} at {where(shot)}" for shot in misses)
        parts.append(f"{count} (clue {clues})" if naming.rules.clues else count)
    return ", ".join(parts)


def told_at_console(turn: Sequence[Move], own: bool, them: str, naming: Naming) -> Iterator[str]:
    """A weapon's turn. `own` says that it was the player's, and `them` names the other side."""
    who, whose = ("You", "their") if own else (them, "your")
    verb = "used the" if isinstance(turn[0], Radar) else "fired a"
    yield f"{who} {verb} {weapon_aim(turn[0], naming)}: {weapon_result(turn, naming)}."
    for shot in own_shots(turn):
        if shot.result == "sunk":
            yield f"{who} sunk {whose} {shot.ship}."
    for shot in own_shots(turn):
        if shot.result == "mine":
            yield backfire_at_console(shot, turn, own, naming)


def backfire_at_console(mine: Shot, turn: Sequence[Move], own: bool, naming: Naming) -> str:
    owner, victim = ("Their", "your") if own else ("Your", "their")
    at = f"{naming.cell(mine.cell)} in {victim} sea"
    if (shot := backfire_of(mine, turn)) is None:
        return f"{owner} mine does no harm, as {at} was already shot."
    result = {
        "sunk": f"it sinks {victim} {shot.ship}",
        "hit": f"it hits {victim} {shot.ship or 'ship'}",
        "mine": f"it sets off {victim} mine, and goes no further",
    }.get(shot.result, "a miss" if shot.clue is None else f"a miss, with the clue {shot.clue}")
    return f"{owner} mine backfires on {at}: {result}."
