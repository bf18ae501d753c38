"""A place in a tournament: getting one, and following it from game to game."""

import asyncio
import secrets
import time
from collections.abc import AsyncGenerator

from msgspec import Struct

from seabattle.client.saved_seats import HeldSeat, SavedSeat, SavedSeats
from seabattle.client.seat import GIVE_UP_AFTER
from seabattle.client.server import Server
from seabattle.core.codes import parse_code
from seabattle.core.errors import Refusal
from seabattle.core.rules import Rules
from seabattle.core.view import View

_POLL = 1.0


class Status(Struct, frozen=True):
    phase: str
    round: int
    player: int | None
    out: bool
    knocked_out: bool
    game: str | None


class Standing(Struct):
    place: int
    player: int
    name: str
    points: float


class Overview(Struct):
    rules: Rules
    standings: list[Standing]


class RemoteTournament:
    def __init__(self, server: Server, code: str) -> None:
        self._server = server
        self._code = code
        self._path = f"/api/tournaments/{code}"
        self._token: str | None = None

    async def overview(self) -> Overview:
        return await self._server.call(Overview, self._path, token=self._token)

    async def take_place(
        self, seats: SavedSeats, name: str | None, bot: bool, typed_pass: str | None
    ) -> HeldSeat:
        """The pass's place, one that this user left, or else a new one.

        It is saved as a seat whose first game is the tournament.
        """
        address = self._server.address
        known = seats.find(lambda s: s.games[0] == self._code and address in s.servers)
        own = (found for found in known if found[1].is_for(name))
        held = None if typed_pass else next(filter(None, (seats.hold(*each) for each in own)), None)
        key = secrets.token_urlsafe(16)
        held = held or seats.add(
            SavedSeat(key=key, games=[self._code], servers=[address], name=name)
        )
        if not held.saved.token:
            asked = {"pass": typed_pass} if typed_pass else {"name": name or "", "bot": bot}
            path = f"{self._path}/{'resume' if typed_pass else 'join'}"
            try:
                grant = await self._server.insist(path, asked | {"key": held.saved.key})
            except Refusal as refusal:
                (held.release if refusal.retry else held.discard)()
                raise
            held.confirm(grant.token)
        self._token = held.saved.token
        return held

    async def game_view(self, game: str) -> View:
        """It waits out a server's restart, as the seat will once it is connected."""
        give_up_at = time.monotonic() + GIVE_UP_AFTER
        while True:
            try:
                return await self._server.view(game, self._token)
            except Refusal as refusal:
                if not refusal.retry or time.monotonic() > give_up_at:
                    raise
            await asyncio.sleep(_POLL)

    async def changes(self) -> AsyncGenerator[Status, None]:
        """The status now and whenever it changes, until the tournament is over."""
        last, heard_at, is_back = None, time.monotonic(), True
        while last is None or last.phase != "over":
            try:
                status = await self._status(is_back)
            except Refusal as refusal:
                if not refusal.retry or time.monotonic() - heard_at > GIVE_UP_AFTER:
                    raise
                is_back = True
            else:
                heard_at, is_back = time.monotonic(), False
                if status != last:
                    yield (last := status)
                    continue
            await asyncio.sleep(_POLL)

    async def _status(self, is_back: bool) -> Status:
        """A player who `is_back` asks to be paired again, if they were missed."""
        status = await self._server.call(Status, f"{self._path}/status", token=self._token)
        if status.player is None:
            raise Refusal("bad_link.organiser")
        if status.game is not None and parse_code(status.game) != status.game:
            raise Refusal("unreachable.stranger", server=self._server.address)
        if is_back and status.out and not status.knocked_out and status.phase != "over":
            await self._server.call(
                Struct, f"{self._path}/commands", {"type": "return"}, self._token
            )
            return await self._status(is_back=False)
        return status
