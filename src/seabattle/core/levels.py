"""The names of the computer's levels, and how they travel.

The first release refuses a view, event or record whose `level` is not one of its four. So a later
level travels as the nearest of those, and its own name goes beside that as `level_name`.
"""

from typing import Literal, get_args

Level = Literal["random", "cadet", "sailor", "captain", "admiral"]
LEVELS: tuple[Level, ...] = get_args(Level)  # the weakest first
WireLevel = Literal["random", "sailor", "captain", "admiral"]


def wire_level(level: Level) -> WireLevel:
    return "sailor" if level == "cadet" else level


def level_fields(level: Level | None) -> tuple[WireLevel | None, str | None]:
    """A player's `level` and `level_name`."""
    if level is None:
        return None, None
    nearest = wire_level(level)
    return nearest, None if nearest == level else level


def true_level(level: WireLevel | None, level_name: str | None) -> Level | None:
    """The reverse. A name from a later version is passed over, as the first release does ours."""
    return level_name if level is not None and level_name in LEVELS else level
