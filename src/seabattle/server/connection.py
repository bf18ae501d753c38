"""One viewer's socket. Sending never waits, so a slow reader can hold nobody else up."""

import asyncio
import time
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web

# With more than this unsent, a client is sent nothing new; one view later makes up for it all.
_CLOGGED = 64 * 1024


class Connection:
    __slots__ = ("_stuck", "_transport", "behind", "seat", "sent", "socket")

    def __init__(
        self, socket: web.WebSocketResponse, transport: asyncio.Transport, seat: int | None = None
    ) -> None:
        self.socket = socket
        self.seat = seat
        self.sent = 0  # log entries
        self.behind = True  # a view is owed
        self._transport = transport
        self._stuck: tuple[int, float] | None = None  # bytes unsent, and since when

    @property
    def ready(self) -> bool:
        transport = self._transport
        return not transport.is_closing() and transport.get_write_buffer_size() <= _CLOGGED

    async def wait_until_ready(self) -> None:
        """For the connection's own handler, which so reads no more from a client that lags."""
        while not self.ready and not self._transport.is_closing():  # noqa: ASYNC110 (no event)
            await asyncio.sleep(0.05)

    async def send(self, message: bytes) -> None:
        if not self._transport.is_closing():
            try:  # noqa: SIM105 (`suppress` costs a microsecond on every shot)
                await self.socket.send_frame(message, WSMsgType.TEXT)
            except ConnectionError:
                pass  # its own handler will notice, and leave

    def drop_if_stuck(self, patience: float) -> None:
        """Drop a client that has read nothing of its backlog for `patience` seconds."""
        unsent = self._transport.get_write_buffer_size()
        if unsent <= _CLOGGED:
            self._stuck = None
        elif self._stuck is None or unsent < self._stuck[0]:
            self._stuck = (unsent, time.monotonic())
        elif time.monotonic() - self._stuck[1] > patience:
            self._transport.abort()

    async def close(self, code: int = WSCloseCode.OK) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(2):
                await self.socket.close(code=code)
        if self._transport.get_write_buffer_size():
            self._transport.abort()  # a polite close would wait for ever on a deaf client
