"""The names that other Python programs may rely on. Every other module is private."""

import asyncio
from collections.abc import Callable
from random import Random

from seabattle.computer.player import Computer
from seabattle.core.commands import Fire, Place
from seabattle.core.dealing import random_fleet, random_mines
from seabattle.core.errors import Refusal
from seabattle.core.places import Placement
from seabattle.core.rules import Rules
from seabattle.core.view import Shot, View
from seabattle.files.loading import load_rules
from seabattle.table.dealer import Dealer
from seabattle.table.log import MemoryLog
from seabattle.table.play import play_both
from seabattle.table.table import Guest, Table

__all__ = [
    "Computer",
    "Fire",
    "Place",
    "Placement",
    "Refusal",
    "Rules",
    "Shot",
    "View",
    "load_rules",
    "play_game",
    "random_fleet",
    "random_mines",
]

Strategy = Callable[[View], Place | Fire]


def play_game(
    rules: Rules, first: Strategy, second: Strategy, *, seed: int | None = None
) -> tuple[View, View]:
    """Play one game, and return each side's last view. `first` has seat 0 and the first shot."""

    async def run() -> tuple[View, View]:
        # A player given `Random(seed)` must not share the dealer's numbers.
        dealer = Dealer(None if seed is None else Random(f"dealer {seed}"))
        guests = [Guest("First"), Guest("Second")]
        table = await Table.create(MemoryLog(), dealer, rules, guests, first=0)
        await play_both(table, _Player(first), _Player(second))
        return table.view(0), table.view(1)

    return asyncio.run(run())


class _Player:
    def __init__(self, strategy: Strategy) -> None:
        self._strategy = strategy

    async def see(self, view: View) -> None:
        pass

    async def act(self, view: View) -> Place | Fire:
        return self._strategy(view)
