"""The clock that a player can lose by: on a turn, or on placing the second fleet."""

from math import ceil
from typing import NamedTuple

from seabattle.core.view import View


class Countdown(NamedTuple):
    seat: int
    left: float  # seconds, when the view came


def countdown(view: View) -> Countdown | None:
    if view.turn is not None:
        return None if view.turn.left is None else Countdown(view.turn.seat, view.turn.left)
    for seat, player in enumerate(view.players):
        if player and player.left is not None and not player.awaited:
            return Countdown(seat, player.left)
    return None


def own_seconds(view: View) -> float | None:
    """The time that the viewer has, if the clock is running against them."""
    running = countdown(view)
    return running.left if running and running.seat == view.you else None


def clock_face(seconds: float) -> str:
    minutes, rest = divmod(max(0, ceil(seconds)), 60)
    return f"{minutes}:{rest:02}"
