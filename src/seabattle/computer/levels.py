"""The levels, each in a line. Menus import this, so it stays free of NumPy."""

from msgspec import Struct
from msgspec.structs import replace

from seabattle.computer.weights import WEIGHTS
from seabattle.core.levels import Level

SUMMARIES: dict[Level, str] = {
    "random": "Fires blindly, even after a hit.",
    "cadet": "Notices a hit, but is easily distracted.",
    "sailor": "Searches carelessly, but finishes off a ship that it has hit.",
    "captain": "Searches sensibly, like a practised player.",
    "admiral": "Weighs every place your ships could be, and learns your habits.",
}


class Skill(Struct, frozen=True):
    """How a level aims. A cell is drawn in proportion to its chance, raised to a power."""

    searching: float = 0.0  # the power while no ship is wounded; below 0, unlikely cells gain
    following: float = 0.0  # the power among the cells next to a hit
    focus: float = 1.0  # the chance of aiming at all is this to the power of the turns since a hit
    plans_ahead: bool = False  # takes the best score, places with care, and learns
    patience: float = 0.0  # how much it allows for what a weapon would be worth later
    aim_noise: float = 0.0  # in shots, on the worth of each aim for a weapon
    most_given_up: float | None = None  # the share of the best score that noise may cost


SKILLS: dict[Level, Skill] = {
    "cadet": Skill(focus=WEIGHTS.cadet_focus, aim_noise=3.0),
    "sailor": Skill(searching=-1.0, following=0.0, aim_noise=3.0),
    "captain": Skill(searching=1.0, following=2.0, patience=0.8, aim_noise=0.5),
    "admiral": Skill(plans_ahead=True, patience=1.0, aim_noise=0.03),
}

# `admiral` now and then takes a poorer shot, to be hard to predict. Advice should always be sound.
HINT_SKILL = replace(SKILLS["admiral"], most_given_up=0.15)
