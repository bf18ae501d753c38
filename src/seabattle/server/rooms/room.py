"""A game in this node's memory: its table, and the people connected to it."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from seabattle.core.errors import Refusal
from seabattle.core.view import View
from seabattle.core.viewing import Attendance, view
from seabattle.files.presets import is_edited
from seabattle.server.costs.memory import Holder, Memory, Need
from seabattle.server.costs.payer import PAYER
from seabattle.server.rooms.attendance import attendance_after, listing_of
from seabattle.server.rooms.connection import Connection
from seabattle.server.settings import Limits
from seabattle.store.presence import Headcount
from seabattle.table.table import Table

NOBODY = Headcount()

# Bytes of memory, beside the table's.
_ROOM = 1_500
_TASK = 4_000
_RECOUNT_EVERY = 2_000
_LISTED = 16  # for an entry in a view
_SEALED = 500  # for a ship in its outcome


class RoomContext(NamedTuple):
    """What all the rooms of a node share."""

    limits: Limits
    memory: Memory
    now: Callable[[], float]
    tunnel: Callable[[], str | None]  # its working address
    on_change: Callable[["Room"], None]
    unload: Callable[["Room"], None]
    start: Callable[[Coroutine[None, None, None], "Room"], object]


class Room(Holder):
    """It is charged to one of its visitors' addresses, and pays for the computer and the clock."""

    __slots__ = (
        "_context",
        "_counted",
        "_edited",
        "_evicted",
        "_public",
        "attendance",
        "connections",
        "elsewhere",
        "last_visit",
        "table",
        "tasks",
        "visitors",
    )

    def __init__(self, table: Table, address: str, context: RoomContext) -> None:
        super().__init__(address, context.memory)
        self.table = table
        self.connections: list[Connection] = []
        self.elsewhere = NOBODY
        self.attendance = Attendance((None, None), 0)
        self.tasks: tuple[asyncio.Task[None], ...] = ()
        self.visitors: list[Holder] = []  # requests and sockets that hold the room in memory
        self.last_visit = time.monotonic()
        self._context = context
        self._edited = is_edited(table.game.rules)
        self._evicted = False
        self._counted = table.size
        self._public: View | None = None
        table.watchers.append(self.on_table_change)
        self.update_attendance()

    def enter(self, visitor: Holder) -> None:
        self.visitors.append(visitor)
        self._charge_a_visitor()

    def leave(self, visitor: Holder) -> None:
        self.visitors.remove(visitor)
        self.last_visit = time.monotonic()
        self._charge_a_visitor()

    def close(self) -> None:
        self._evicted = True
        self._context.memory.forget(self)
        self.table.watchers.remove(self.on_table_change)
        tasks, self.tasks = self.tasks, ()
        for task in tasks:
            task.cancel()

    def size(self) -> int:
        return _ROOM + _TASK * len(self.tasks) + self.table.size

    def need(self) -> Need:
        return max((visitor.need() for visitor in self.visitors), default=Need.UNUSED)

    def evict(self, refusal: Refusal) -> None:
        self._evicted = True
        for visitor in self.visitors:
            if visitor.address == self.address:
                visitor.evict(refusal)
        self._charge_a_visitor()

    def recount(self) -> None:
        if not self._evicted:
            super().recount()

    def _charge_a_visitor(self) -> None:
        """No address pays for a game that it has left to others, or can have it taken from them."""
        addresses = [visitor.address for visitor in self.visitors if not visitor.refusal]
        if addresses and (self._evicted or self.address not in addresses):
            self._evicted = False
            self.move_to(addresses[0])
        elif self._evicted and not self.visitors:
            self._context.unload(self)

    def view(self, seat: int | None, start: int = 0) -> View:
        seen = self.table.view(seat, start, self.attendance)
        return replace(seen, edited=True) if self._edited else seen

    def claim_at(self, seat: int) -> float | None:
        return self.attendance.claim_at[seat]

    def view_for_a_job(self, seat: int | None) -> View:
        """A whole view, charged to the request that keeps it while it waits for a worker."""
        whole = self.view(seat)
        PAYER.get().hold(_LISTED * len(whole.log) + _SEALED * len(whole.rules.ships))
        return whole

    def admit(self, connection: Connection) -> None:
        limits = self._context.limits
        here = sum(other.seat == connection.seat for other in self.connections)
        if connection.seat is None and here + self.elsewhere.spectators >= limits.spectators:
            raise Refusal("busy.spectators", most=limits.spectators)
        if connection.seat is not None and here >= limits.connections_per_seat:
            most = limits.connections_per_seat
            raise Refusal("busy.seat", most=most)
        self.connections.append(connection)
        self.update_attendance()
        self._context.on_change(self)

    async def note_arrivals(self, *connections: Connection) -> None:
        """To be connected is to have arrived, but for a client that says when it has."""
        for connection in connections or tuple(self.connections):
            if connection.seat is not None and not connection.says_arrive:
                with suppress(Refusal):  # the player's first shot will do
                    await self.table.arrive(connection.seat)

    def release(self, connection: Connection) -> None:
        self.connections.remove(connection)
        self.update_attendance()

    def headcount(self) -> Headcount:
        seats = [connection.seat for connection in self.connections]
        listing = listing_of(self.table.game) if 0 in seats else None
        return Headcount(seats.count(0), seats.count(1), seats.count(None), listing)

    def update_attendance(self) -> None:
        """Bring `attendance` up to date with the connections here and at other nodes."""
        game, context = self.table.game, self._context
        for connection in self.connections:
            connection.transport.playing = None not in game.players and connection.seat is not None
        claim_at = context.now() + context.limits.claim_seconds
        counts = (self.headcount(), self.elsewhere)
        attendance = attendance_after(self.attendance, game, counts, context.tunnel(), claim_at)
        if attendance != self.attendance:
            self.attendance = attendance
            self.on_table_change()

    async def keep_time(self) -> None:
        """End the game when a clock runs out. Every node that holds the game may try."""
        while self.table.game.phase != "over":
            deadline = self.table.game.deadline
            wait = 1.0 if deadline is None else deadline - self._context.now()
            if wait <= 0:
                with suppress(Refusal):
                    await self.table.call_time()
            await asyncio.sleep(min(max(wait, 0.05), 1.0))

    def on_table_change(self) -> None:
        watched = False
        if (awaited := self.table.game.awaited) and any(
            c.seat in awaited and not c.says_arrive for c in self.connections
        ):  # someone has joined, perhaps at another node
            self._context.start(self.note_arrivals(), self)
        for connection in self.connections:
            if connection.seat is None:
                watched = True
            else:
                connection.behind = True
        if watched:
            # Spectators are not even told that the players are talking.
            game = self.table.game
            public = view(game, None, len(game.shots), 0.0, self.attendance)
            if public != self._public:
                self._public = public
                for connection in self.connections:
                    connection.behind = True
        self._context.on_change(self)
        if self.table.size > self._counted + _RECOUNT_EVERY:
            self._counted = self.table.size
            self.recount()
