"""How the computer's levels score, for a player to be set beside. It needs no NumPy."""

import json
from functools import cache
from importlib.resources import files

from seabattle.core.levels import Level
from seabattle.core.rules import Rules
from seabattle.files.presets import is_edited


def marks(rules: Rules) -> dict[Level, float]:
    """The shots that each level loses in 100. `bench/review_lost.py` measures the presets."""
    return {} if is_edited(rules) else dict(_measured().get(rules.name, {}))


@cache
def _measured() -> dict[str, dict[Level, float]]:
    table: dict[str, dict[Level, float]] = json.loads(
        files("seabattle.review").joinpath("levels.json").read_bytes()
    )
    return table
