"""Seats, players, and the one loop that joins them."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Protocol

from seabattle.core.commands import Command
from seabattle.core.view import View
from seabattle.table.table import Table


class Seat(Protocol):
    """A place at a table, here or across a network."""

    def views(self) -> AsyncGenerator[View, None]:
        """The view now and after changes, each with its whole log. Quick changes may merge."""

    async def send(self, command: Command) -> None:
        """Carry out `command`, or raise the `Refusal`."""


class Player(Protocol):
    """A person at the console, the computer or an outside bot. It is handed views only."""

    async def see(self, view: View) -> None:
        """Called with every view, the last included, and before `act`."""

    async def act(self, view: View) -> Command:
        """Called once when the fleet is to be placed, and once for each turn."""


class LocalSeat:
    def __init__(self, table: Table, seat: int) -> None:
        self._table = table
        self._seat = seat

    async def views(self) -> AsyncGenerator[View, None]:
        changed = asyncio.Event()
        self._table.watchers.append(changed.set)
        try:
            while True:
                changed.clear()
                yield self._table.view(self._seat)
                await changed.wait()
        finally:
            self._table.watchers.remove(changed.set)

    async def send(self, command: Command) -> None:
        await self._table.submit(self._seat, command)


async def play(seat: Seat, player: Player) -> View:
    """Play one game to its end, and return the last view. A refused move raises its `Refusal`."""
    acted = -1  # a distant table may still show a turn that has been played
    async with aclosing(seat.views()) as views:
        async for view in views:
            await player.see(view)
            if view.phase == "over":
                return view
            turn = view.turn.number if view.turn else 0
            if (view.must_place or view.must_fire) and turn > acted:
                acted = turn
                await seat.send(await player.act(view))
    raise ConnectionError("the seat closed before the game was over")


async def play_both(table: Table, first: Player, second: Player) -> View:
    """Play both seats of `table`, and return seat 0's last view. One's error stops the other."""
    tasks = [
        asyncio.create_task(play(LocalSeat(table, seat), player))
        for seat, player in enumerate((first, second))
    ]
    try:
        return (await asyncio.gather(*tasks))[0]
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
