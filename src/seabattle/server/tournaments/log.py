"""One tournament, kept in step with its stored log.

As a table does, it decides, appends at the length it expects, and decides again if another node
got there first.
"""

import asyncio
import time
from collections.abc import Callable, Sequence

import msgspec

from seabattle.core import wire
from seabattle.core.errors import Refusal
from seabattle.server.costs.resources import Resources
from seabattle.store.base import Store
from seabattle.store.database import Row
from seabattle.table.log import Conflict
from seabattle.tournament import events as ev
from seabattle.tournament.state import Tournament, begin, fold

_events: msgspec.json.Decoder[list[ev.Event]] = msgspec.json.Decoder(list[ev.Event])
_DAMAGE = (msgspec.DecodeError, Refusal, TypeError, LookupError, ValueError)


class TournamentLog:
    state: Tournament  # once it has caught up

    def __init__(self, store: Store, resources: Resources, code: str) -> None:
        self.code = code
        self.stored_bytes = 0
        self._store = store
        self._resources = resources
        self._length = 0
        self._lock = asyncio.Lock()

    async def create(self, setup: ev.Created) -> None:
        """Raises `Conflict` if the code is in use."""
        row = _row([setup])
        async with self._resources.disk.writing(len(row.event)):
            await self._store.tournaments.append(self.code, 0, row)

    async def catch_up(self) -> None:
        """Take in whatever is stored."""
        start = self._length
        async for page in self._store.tournaments.pages(self.code, start):
            await self._resources.loop.turn("bulk")
            for row in page[self._length - start :]:  # another task may have read these too
                self._take_in(row)
            start += len(page)
        if not self._length:
            raise Refusal("no_such_tournament", typed=self.code)

    async def apply(self, decide: Callable[[Tournament], Sequence[ev.Event]]) -> None:
        """Store the events that `decide` makes of the newest state."""
        if not (events := decide(self.state)):
            return
        # Paid for before the lock is taken, so that nobody waits for another's allowance.
        async with self._resources.disk.writing(len(wire.encode(events))), self._lock:
            while events := decide(self.state):
                row, length = _row(events), self._length
                try:
                    await self._store.tournaments.append(self.code, length, row)
                except Conflict:
                    await self.catch_up()
                    if self._length == length:
                        raise Refusal("no_such_tournament", typed=self.code) from None
                    continue
                if self._length == length:
                    self._take_in(row)
                return

    def _take_in(self, row: Row) -> None:
        try:
            events = _events.decode(row.event)
            if self._length:
                self.state = fold(self.state, events)
            elif isinstance(setup := events[0], ev.Created) and setup.format <= ev.FORMAT:
                self.state = begin(setup)
            else:
                raise ValueError("it does not begin as this version's do")
        except _DAMAGE:
            raise Refusal("unreadable_tournament") from None
        self._length += 1
        self.stored_bytes += len(row.event)


def _row(events: Sequence[ev.Event]) -> Row:
    return Row(time.time(), wire.encode(events).decode())
