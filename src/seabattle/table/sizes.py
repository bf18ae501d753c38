"""Roughly how much memory a game takes, so that a server can charge for it."""

from collections.abc import Iterable

from seabattle.core import events as ev
from seabattle.core.rules import Rules

# Bytes, on the high side. A test holds them to what a game really takes.
_GAME = 3_000
_EVENT = 300
_SHOT = 115
_RECEIPT = 24
_SHIP = 300  # in the rules, apart from its name
_PLACED_SHIP = 480  # with its sinking and its wreck
_CELL = 70  # an island, a mine, or one of a placement's cells
_WEAPON = 26 * (_SHOT + _CELL)  # a torpedo's longest run
_CHARACTER = 8  # the widest, and its cached UTF-8


def memory_for(events: Iterable[ev.Event]) -> int:
    total = 0
    for event in events:
        if isinstance(event, ev.Fired):
            total += _SHOT * len(event.cells) + _RECEIPT * bool(event.receipt)
            total += _WEAPON * bool(event.weapon)
        elif isinstance(event, ev.Created):
            total += _GAME + memory_for_rules(event.rules)
        elif isinstance(event, ev.Placed):
            total += _EVENT + _PLACED_SHIP * len(event.fleet)
            # A ship's cells come again in its wreck, and a mine brings a backfire.
            total += 2 * _CELL * sum(len(at.covered) for at in event.fleet)
            total += (_CELL + _SHOT) * len(event.mines)
        elif isinstance(event, ev.Joined):
            total += _EVENT * (1 + len(event.keys))
        else:
            total += _EVENT + (_text(event.text) if isinstance(event, ev.Spoke) else 0)
    return total


def memory_for_rules(rules: Rules) -> int:
    ships = (_SHIP + _text(ship.name) + _CELL * len(ship.shape or ()) for ship in rules.ships)
    return sum(ships) + _CELL * len(rules.islands) + _text(rules.letters or "")


def _text(text: str) -> int:
    return len(text) * (1 if text.isascii() else _CHARACTER)
