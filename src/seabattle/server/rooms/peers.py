"""Keeps this node in step with its store, and through it with any other nodes."""

import asyncio
import logging
from collections.abc import Collection, Coroutine, Sized
from contextlib import suppress
from itertools import islice
from typing import Any

from seabattle.core.errors import Refusal
from seabattle.server.rooms.attendance import listing_of
from seabattle.server.rooms.room import NOBODY, Room
from seabattle.store.base import Store
from seabattle.store.clock import LONGEST_BEAT

log = logging.getLogger("seabattle")

_BEAT = 1.0
_POLL = 2.0  # notifications get lost, and a node that dies sends none
_BATCH_SIZE = 250
_MOST_LISTED = 100


class Peers:
    def __init__(self, store: Store, rooms: dict[str, Room], timeouts: Sized) -> None:
        self._store = store
        self._rooms = rooms
        self._timeouts = timeouts
        self._idle = 0.0  # seconds of running since the last beat, with no reason for one
        self._failure: Refusal | None = None
        self._heartbeat: asyncio.Task[None] | None = None
        self._to_sync: set[str] = set()
        self._to_report: set[str] = set()
        self._listed: dict[str, None] = {}  # the open games whose makers are at this node
        self._listing = asyncio.Lock()
        self._has_news = asyncio.Event()
        self._any_news = asyncio.Event()  # of no game in particular
        self._has_reports = asyncio.Event()
        store.db.on_change = self._hear

    def jobs(self) -> list[Coroutine[Any, Any, None]]:
        return [
            self._store.db.listen(),
            self._beat(),
            self._poll(),
            self._follow(),
            self._publish(),
        ]

    async def close(self) -> None:
        if self._heartbeat is not None:
            await self._heartbeat
        with suppress(Refusal):
            while self._to_report:
                await self._report()

    async def heartbeat(self) -> None:
        """Beat now, or raise why the store can't be written. Callers at one time share a beat."""
        if self._failure or self._store.clock.silence() > 0.2:
            if self._heartbeat is None or self._heartbeat.done():
                self._heartbeat = asyncio.create_task(self._beat_once())
            await asyncio.shield(self._heartbeat)
        if self._failure:
            raise self._failure.again()

    def is_failing(self) -> bool:
        return self._failure is not None

    async def refresh_clock(self) -> None:
        """An idle node does not beat, so it must learn the time before it serves a game."""
        if not self._failure and self._store.clock.silence() > 1.5 * _BEAT:
            with suppress(Refusal):
                await self.heartbeat()

    def note_headcount(self, code: str) -> None:
        self._to_report.add(code)
        self._has_reports.set()
        room = self._rooms.get(code)
        if room and room.table.game.setup.listed and room.headcount().listing:
            self._listed[code] = None
        else:
            self._listed.pop(code, None)

    async def _report(self) -> None:
        codes = {self._to_report.pop() for _ in range(min(len(self._to_report), _BATCH_SIZE))}
        rooms = self._rooms
        try:
            await self._store.presence.report(
                {code: rooms[code].headcount() if code in rooms else NOBODY for code in codes}
            )
        except BaseException:
            self._to_report |= codes
            raise

    async def listings(self) -> list[str]:
        async with self._listing:  # a flood of these must not fill the store's queue
            found = await self._store.presence.listings_elsewhere(_MOST_LISTED)
        for code in [*found, *islice(self._listed, _MOST_LISTED)]:
            if room := self._rooms.get(code):
                if listing := room.headcount().listing:
                    found[code] = listing
                elif (
                    listing_of(room.table.game) is None
                ):  # taken here, which the maker's node has yet to hear
                    found.pop(code, None)
        return list(found.values())[:_MOST_LISTED]

    async def sync(self, codes: Collection[str]) -> None:
        """Take in what other nodes have stored for these games, and who is connected there."""
        lengths, counts = (
            await self._store.log.lengths(codes),
            await self._store.presence.elsewhere(codes),
        )
        moved = []
        for code in codes:
            if (room := self._rooms.get(code)) is None:
                continue
            if room.elsewhere != (count := counts.get(code, NOBODY)):
                room.elsewhere = count
                room.update_attendance()
            if lengths[code] > room.table.length:
                moved.append(room)
        for failure in await asyncio.gather(*map(self._catch_up, moved)):
            if failure and (failure.retry or len(codes) == 1):
                raise failure

    async def _catch_up(self, room: Room) -> Refusal | None:
        try:
            await room.table.catch_up()
        except Refusal as refusal:
            return refusal
        if room.table.game.setup.listed and room.table.game.turn == 1:
            self.note_headcount(room.table.code)
        room.update_attendance()
        return None

    def _hear(self, code: str | None) -> None:
        if code is None:
            self._any_news.set()
        elif code in self._rooms:
            self._to_sync.add(code)
            self._has_news.set()

    async def _beat_once(self) -> None:
        lapsed = self._store.clock.silence() > LONGEST_BEAT
        try:
            idle, self._idle = self._idle, 0.0
            await self._store.beat(idle)
        except Refusal as failure:
            if self._failure is None:
                log.warning("%s Moves are refused until it works again.", failure)
            self._failure = failure
            return
        if self._failure:
            log.warning("The database works again.")
        if self._failure or lapsed:
            self._hear(None)
            for code, room in tuple(self._rooms.items()):
                self.note_headcount(code)
                if room.table.game.deadline is not None:
                    room.table.announce()  # the clock stood still, but the players' did not
        self._failure = None

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(_BEAT)
            if self._rooms or self._timeouts or self._failure:
                with suppress(Refusal):
                    await self.heartbeat()
            else:  # an idle server leaves the disk alone
                self._idle += _BEAT

    async def _poll(self) -> None:
        """Sync every game, apart from `_follow`, so that news of a move never waits for this."""
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL):
                    await self._any_news.wait()
            if self._any_news.is_set() or self._store.db.has_peers or self._store.db.commits_late:
                self._any_news.clear()
                codes = list(self._rooms)
                for start in range(0, len(codes), _BATCH_SIZE):
                    await self._sync_or_retry(codes[start : start + _BATCH_SIZE])

    async def _follow(self) -> None:
        while True:
            await self._has_news.wait()
            codes = [self._to_sync.pop() for _ in range(min(len(self._to_sync), _BATCH_SIZE))]
            if not self._to_sync:
                self._has_news.clear()
            await self._sync_or_retry(codes)

    async def _sync_or_retry(self, codes: list[str]) -> None:
        try:
            await self.sync(codes)
        except Refusal as refusal:
            if refusal.retry:
                self._to_sync.update(codes)
                self._has_news.set()
                await asyncio.sleep(0.5)

    async def _publish(self) -> None:
        while True:
            await self._has_reports.wait()
            self._has_reports.clear()
            try:
                while self._to_report:
                    await self._report()
                    if len(self._to_report) < _BATCH_SIZE:
                        await asyncio.sleep(0.05)  # so that a crowd arriving costs few writes
            except Refusal:
                self._has_reports.set()
                await asyncio.sleep(0.5)
