"""A day's hidden fleet, and shooting at it."""

from collections.abc import Iterable
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from seabattle.computer.player import shooter
from seabattle.core.commands import Fire
from seabattle.core.fleet import Fleet
from seabattle.core.grid import Cell
from seabattle.core.view import View
from seabattle.files.presets import preset
from seabattle.table.solo import Solo, shots_to_sink

RULES = preset("classic")
PAR_GAMES = 8


class Puzzle(Struct, frozen=True):
    """It is stored, so change no field."""

    fleet: Fleet
    par: int

    def after(self, cells: Iterable[Cell]) -> Solo:
        solo = Solo(RULES, self.fleet)
        for turn, cell in enumerate(cells, 1):
            solo.send(Fire(turn, (cell,)))
        return solo


def view_of(solo: Solo) -> View:
    """A solo game's seals have no salt, so a search of all fleets would find what one hides."""
    view = solo.view()
    if solo.over:
        return view
    first, second = (player and replace(player, seal=None) for player in view.players)
    return replace(view, players=(first, second))


def admiral_takes(fleet: Fleet) -> int:
    """The shots of one game. It needs NumPy."""
    return shots_to_sink(RULES, fleet, shooter("admiral", Random()))
