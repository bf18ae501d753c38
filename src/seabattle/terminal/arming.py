"""A weapon as a player types and aims it: `bomb C3`, `/torpedo 3` or `reach radar C3`."""

import re
from typing import NamedTuple

from seabattle.core.errors import Refusal
from seabattle.core.grid import Cell, cells_in, named, water
from seabattle.core.notation import LETTER, shots_in_message
from seabattle.core.rules import WEAPONS, Rules, Weapon
from seabattle.core.sea import check_weapon
from seabattle.core.text import counted, plain
from seabattle.core.weapons import reach
from seabattle.terminal.naming import Naming
from seabattle.terminal.picture import SeaPicture

_CALL = re.compile(rf"(?i)/?(reach\s+/?)?({'|'.join(WEAPONS)})\b[\s:,]*(.*)")
_LABEL = re.compile(rf"(?:ROW ?)?({LETTER}|[0-9]{{1,3}})[.!]*")  # of a row or a column


class Call(NamedTuple):
    weapon: Weapon
    where: str  # as it was typed, and perhaps empty
    looking: bool  # at its reach, without using it


def weapon_call(rules: Rules, text: str) -> Call | None:
    """`text` taken apart, if it begins with a weapon and the rules have any."""
    if not (rules.weapons.uses and (found := _CALL.fullmatch(plain(text)))):
        return None
    weapon = next(each for each in WEAPONS if each.upper() == found[2])
    return Call(weapon, found[3], looking=bool(found[1]))


def call_in_message(rules: Rules, text: str) -> Call | None:
    """As `weapon_call`, where there is chat too: `bomb away!` is chat."""
    call = weapon_call(rules, text)
    if call is None or text.startswith("/") or not call.where or _LABEL.fullmatch(call.where):
        return call
    try:
        return call if shots_in_message(rules, call.where) else None
    except Refusal:  # a slip in the cell
        return call


def check_left(sea: SeaPicture, weapon: Weapon) -> None:
    check_weapon(sea.rules, weapon, [next(cells_in(water(sea.rules)))], sea.weapons_left)


def typed_aim(sea: SeaPicture, call: Call, naming: Naming) -> Cell:
    """Where `call` aims. For a torpedo, the row is enough."""
    check_left(sea, call.weapon)
    if call.weapon == "torpedo" and (row := naming.read_row(call.where)) is not None:
        return row, 0
    if (
        call.weapon == "torpedo"
        and (label := _LABEL.fullmatch(call.where))
        and label[1].isalpha() == naming.row(0).isalpha()
    ):
        first, last = naming.row(0), naming.row(sea.rules.rows - 1)
        raise Refusal("off_grid.row", row=label[1], first=first, last=last)
    if not call.where or _LABEL.fullmatch(call.where):
        example = example_of(call.weapon, naming)
        raise Refusal("not_a_cell.weapon", weapon=call.weapon, example=example)
    aim, *others = naming.read(call.where)
    if others:
        raise Refusal("wrong_count.weapon", weapon=call.weapon, count=1 + len(others))
    return aim


def checked_aim(sea: SeaPicture, weapon: Weapon, aim: Cell, naming: Naming) -> Cell:
    """The cell to send, unless the referee would refuse it or the use would be thrown away."""
    if weapon == "torpedo":
        if not reach(sea.rules, weapon, aim):
            raise Refusal("no_reach.island", row=naming.row(aim[0]))
        if aim in sea.rules.islands:  # only its row matters
            aim = aim[0], 0
    check_weapon(sea.rules, weapon, [aim], sea.weapons_left)
    if not untried_reach(sea, weapon, aim):
        reason = "no_reach.row" if weapon == "torpedo" else "no_reach"
        raise Refusal(reason, weapon=weapon, row=naming.row(aim[0]), **named(sea.rules, aim))
    return aim


def untried_reach(sea: SeaPicture, weapon: Weapon, aim: Cell) -> list[Cell]:
    return list(cells_in(reach(sea.rules, weapon, aim) & sea.known.untried))


def is_in_vain(sea: SeaPicture, weapon: Weapon, aim: Cell) -> bool:
    """Whether it reaches untried cells, but only ones that are known to hold no ship."""
    cells = untried_reach(sea, weapon, aim)
    return bool(cells) and all(map(sea.is_clear, cells))


def reach_in_words(sea: SeaPicture, weapon: Weapon, aim: Cell, naming: Naming) -> str:
    cells = untried_reach(sea, weapon, aim)
    listed = f"{counted(len(cells), 'untried cell')}: {naming.cells(cells)}"
    if weapon == "torpedo":
        return f"A torpedo along row {naming.row(aim[0])} would shoot up to {listed}."
    verb = "shoot" if weapon == "bomb" else "search"
    return f"The {weapon} at {naming.cell(aim)} would {verb} {listed}."


def example_of(weapon: Weapon, naming: Naming) -> str:
    cells = list(cells_in(water(naming.rules)))
    cell = next((cell for cell in cells if min(cell) > 0), cells[0])
    return as_typed(weapon, cell, naming)


def as_typed(weapon: Weapon, aim: Cell, naming: Naming) -> str:
    return f"{weapon} {naming.row(aim[0]) if weapon == 'torpedo' else naming.cell(aim)}"


def weapons_left(sea: SeaPicture) -> str:
    """Those of the player who shoots at `sea`, as in "bomb 1, radar 2"."""
    return ", ".join(f"{each} {uses}" for each, uses in sea.weapons_left.items() if uses) or "none"
