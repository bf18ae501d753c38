"""Sends each connection the view that it is owed, and charges it for any but a small one."""

import asyncio
import logging
from contextlib import suppress

from seabattle.core import wire
from seabattle.core.errors import Refusal
from seabattle.server.costs.loop_time import LoopTime
from seabattle.server.rooms.connection import Connection
from seabattle.server.rooms.room import Room
from seabattle.server.tasks import Tasks

log = logging.getLogger("seabattle")

_SMALL = 30  # ships and new entries in a view that takes about as long to send as to queue


class Delivery:
    def __init__(self, loop: LoopTime, tasks: Tasks) -> None:
        self._loop = loop
        self._tasks = tasks
        self._changed: dict[Room, None] = {}
        self._has_changes = asyncio.Event()

    def note_change(self, room: Room) -> None:
        self._changed[room] = None
        self._has_changes.set()

    async def run(self) -> None:
        while await self._has_changes.wait():
            self._has_changes.clear()
            while self._changed:
                await self._deliver(self._changed.popitem()[0])

    async def bring_up_to_date(self, room: Room, connection: Connection) -> None:
        """Send the view that is owed, if one is, in the connection's own turn."""
        if connection.behind and not _is_small(room, connection):
            await self._loop.turn("bulk")
        await _send_view(room, connection)

    async def _deliver(self, room: Room) -> None:
        # A move has paid for one small view to each seat. Further ones may have to wait.
        served: list[int | None] = [None]
        for connection in tuple(room.connections):
            if connection.behind and connection.ready and not connection.queued:
                paid = connection.seat not in served
                served.append(connection.seat)
                if _is_small(room, connection) and (paid or self._loop.is_free()):
                    await _send_view(room, connection)
                else:
                    connection.queued = True
                    self._tasks.start(self._send_in_turn(room, connection), connection.transport)

    async def _send_in_turn(self, room: Room, connection: Connection) -> None:
        with suppress(Refusal):
            await self._loop.turn("request" if _is_small(room, connection) else "bulk")
            connection.queued = False
            await _send_view(room, connection)


def _is_small(room: Room, connection: Connection) -> bool:
    game = room.table.game
    entries = game.shots if connection.seat is None else game.log
    return len(game.rules.ships) + len(entries) - connection.sent <= _SMALL


async def _send_view(room: Room, connection: Connection) -> None:
    if connection.behind and not connection.transport.refusal:
        connection.behind = False
        try:
            view = room.view(connection.seat, connection.sent)
            message = wire.encode(view)
        except Exception:  # one game must not silence the rest
            log.exception("Game %s can't be shown.", room.table.code)
            return
        connection.sent += len(view.log)
        await connection.send(message)
