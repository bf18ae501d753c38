"""A `Seat` across the network. It reconnects by itself, and follows rematches."""

import asyncio
import secrets
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from random import uniform

import aiohttp
import msgspec
from msgspec.structs import replace

from seabattle.client.server import Hint, Server
from seabattle.core import wire
from seabattle.core.codes import parse_code
from seabattle.core.commands import Command, Say
from seabattle.core.errors import Refusal
from seabattle.core.view import Entry, View

GIVE_UP_AFTER = 600.0  # seconds without a connection

_RETRIES = 20
_DROPPED = Refusal("unreachable.broken")


class RemoteSeat:
    """It is connected while one reader takes its `views`. With no token, it watches."""

    _keeper: asyncio.Task[None]

    def __init__(self, server: Server, game: str, token: str | None) -> None:
        self.game = game
        self.on_connection: Callable[[bool], None] = lambda connected: None
        self.on_rematch: Callable[[str], None] = lambda game: None
        self.failure: Refusal | None = None  # why the last try to connect failed
        self._server = server
        self._token = token
        self._socket: aiohttp.ClientWebSocketResponse | None = None
        self._online = asyncio.Event()
        self._lost_at: float | None = None
        self._sending = asyncio.Lock()
        self._answer: asyncio.Future[Refusal | None] | None = None
        self._id = ""  # of the command that awaits its answer
        # An older server ignores ids. Its pong stands for `done`, unless a refusal came first.
        self._answers_ids = False
        self._refusal: Refusal | None = None

    @property
    def lost(self) -> bool:
        return self._lost_at is not None

    async def views(self) -> AsyncGenerator[View, None]:
        # A task of its own reads the socket, so that the reader may `send` between two views.
        inbox: asyncio.Queue[View | None] = asyncio.Queue()
        keeper = asyncio.create_task(self._stay_connected(inbox.put_nowait))
        keeper.add_done_callback(lambda _: inbox.put_nowait(None))
        self._keeper = keeper
        try:
            while (view := await inbox.get()) is not None:
                yield view
            keeper.result()
        finally:
            keeper.cancel()
            await asyncio.gather(keeper, return_exceptions=True)

    async def send(self, command: Command) -> None:
        """Waits for a connection, and resends under the same id until the server answers.

        A rematch makes a move pointless, but chat follows the players into it.
        """
        game = self.game
        async with self._sending:
            self._id = secrets.token_urlsafe(9)
            for left in reversed(range(_RETRIES)):
                await self._wait_online()
                if self.game != game and not isinstance(command, Say):
                    return
                if (refusal := await self._deliver(command)) is None:
                    return
                if not (refusal.retry and left):
                    raise refusal.again()
                if refusal is not _DROPPED:
                    await asyncio.sleep(0.5)

    async def move_to(self, game: str) -> None:
        """Go on to another game in which the token holds a seat, as to a rematch."""
        if game != self.game:
            self.game = game
            self.on_rematch(game)
            if self._socket is not None:
                await self._socket.close()

    async def hint(self) -> Hint:
        return await self._server.hint(self.game, self._token)

    async def return_link(self, seat: int) -> str:
        return await self._server.return_link(self.game, seat)

    async def _wait_online(self) -> None:
        online = asyncio.create_task(self._online.wait())
        try:
            await asyncio.wait([online, self._keeper], return_when=asyncio.FIRST_COMPLETED)
        finally:
            online.cancel()
        if self._keeper.done():
            self._keeper.result()

    async def _deliver(self, command: Command) -> Refusal | None:
        if (socket := self._socket) is None:
            return _DROPPED
        self._answer = asyncio.get_running_loop().create_future()
        with suppress(aiohttp.ClientError, OSError):  # the reader will find the same break
            await socket.send_json(msgspec.to_builtins(command) | {"id": self._id}, dumps=_dumps)
            if not self._answers_ids:
                self._refusal = None
                await socket.send_json({"type": "ping"})
        return await self._answer

    def _settle(self, failure: Refusal | None) -> None:
        if self._answer is not None and not self._answer.done():
            self._answer.set_result(failure)

    async def _stay_connected(self, show: Callable[[View], None]) -> None:
        pause = 0.0
        while True:
            game = self.game
            with suppress(aiohttp.ClientError, OSError):
                await self._listen(show)
            if self.game != game:
                continue
            if self._lost_at is None:
                self._lost_at, pause = time.monotonic(), 0.2
                self.on_connection(False)
            elif time.monotonic() - self._lost_at > GIVE_UP_AFTER:
                minutes = round(GIVE_UP_AFTER / 60)
                raise Refusal("unreachable.silent", server=self._server.address, minutes=minutes)
            await asyncio.sleep(uniform(pause / 2, pause))
            pause = min(2 * pause, 4.0)

    async def _listen(self, show: Callable[[View], None]) -> None:
        """One connection, until it breaks or a rematch begins."""
        log: list[Entry] = []
        self._answers_ids = False
        try:
            socket, self.failure = await self._server.socket(self.game), None
        except Refusal as refusal:
            self.failure = refusal
            return
        async with socket:
            try:
                await socket.send_json(wire.Hello(self._token, "hello"), dumps=_dumps)
                async for frame in socket:
                    if frame.type != aiohttp.WSMsgType.TEXT:
                        continue
                    message = wire.decode_message(frame.data)
                    if not isinstance(message, View):
                        self._take_answer(message, frame)
                        continue
                    if message.game != self.game:  # it was moved while it connected
                        return
                    log = log[: message.start] + message.log
                    arriving = self._socket is None
                    rematch = parse_code(message.next or "")
                    if not (arriving and rematch):  # a series is resumed at its newest game
                        self._arrive(socket)
                        show(replace(message, start=0, log=log))
                    if rematch:
                        self.game = rematch
                        self.on_rematch(rematch)
                        return
            finally:
                self._socket = None
                self._online.clear()
                self._settle(_DROPPED)

    def _take_answer(self, answer: wire.Done | wire.Error | None, frame: aiohttp.WSMessage) -> None:
        if answer is None:
            if frame.json().get("type") == "pong":
                self._settle(self._refusal)
        elif isinstance(answer, wire.Done):
            self._answers_ids = True
            if answer.id == self._id:
                self._settle(None)
        elif self._socket is None and not wire.refusal_of(answer).retry:
            raise wire.refusal_of(answer)
        elif answer.id == self._id:
            self._settle(wire.refusal_of(answer))
        else:
            self._refusal = wire.refusal_of(answer)

    def _arrive(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self._socket = socket
        self._online.set()
        if self.lost:
            self._lost_at = None
            self.on_connection(True)


def _dumps(message: object) -> str:
    return wire.encode(message).decode()
