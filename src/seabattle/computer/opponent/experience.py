"""What finished games have shown of one opponent. It is plain data, so it needs no NumPy."""

from msgspec import Struct

from seabattle.core.fleet import Fleet
from seabattle.core.rules import Rules
from seabattle.core.view import View

GAMES_KEPT = 20


class Sighting(Struct, frozen=True):
    """All that one finished game shows of the opponent. Servers store it, so change no field."""

    fleet: Fleet | None  # None unless they placed it
    search: tuple[int, ...]  # where they shot: cells, in order


class Experience(Struct, frozen=True, cache_hash=True):
    """With no arguments, a stranger. It holds for one rule set, and lists the oldest game first."""

    rules: Rules | None = None
    fleets: tuple[tuple[int, ...], ...] = ()  # where they hid: a place for each ship
    searches: tuple[tuple[int, ...], ...] = ()  # where they shot: cells, in order
    belief: tuple[float, ...] = ()  # in each habit, as the one behind their last fleet
    shares: tuple[float, ...] = ()  # of each habit, over their recent fleets


STRANGER = Experience()


def sighting_in(view: View, seat: int) -> Sighting:
    """What the finished game in `view` shows of the player in `seat`."""
    assert view.outcome is not None
    # A fleet that was dealt says nothing of its owner.
    fleet = view.outcome.fleets[seat] if view.rules.placement == "chosen" else None
    cells = (r * view.rules.columns + c for r, c in (shot.cell for shot in view.shots_by(seat)))
    return Sighting(fleet, tuple(dict.fromkeys(cells)))
