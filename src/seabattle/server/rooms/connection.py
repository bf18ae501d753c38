"""One viewer's socket. Sending never waits, so a slow reader can hold nobody else up."""

import asyncio
import time
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web

from seabattle.server.costs.transport import MeteredTransport

# With more than this unsent, a client is sent nothing new; one view later makes up for it all.
_CLOGGED = 64 * 1024


class Connection:
    __slots__ = (
        "_pinged_at",
        "behind",
        "opened_at",
        "queued",
        "says_arrive",
        "seat",
        "sent",
        "socket",
        "transport",
    )

    def __init__(self, socket: "web.WebSocketResponse[bool]", transport: MeteredTransport) -> None:
        self.socket = socket
        self.transport = transport
        self.opened_at = time.monotonic()
        self.seat: int | None = None
        self.says_arrive = False
        self.sent = 0  # log entries
        self.behind = True  # a view is owed
        self.queued = False  # and waits for its turn
        self._pinged_at = 0.0

    @property
    def ready(self) -> bool:
        transport = self.transport
        return not transport.clogged or transport.get_write_buffer_size() <= _CLOGGED

    async def wait_until_ready(self) -> None:
        """For the connection's own handler, which so reads no more from a client that lags."""
        while not self.ready and not self.transport.is_closing():  # noqa: ASYNC110 (no event)
            await asyncio.sleep(0.05)

    async def send(self, message: bytes, kind: WSMsgType = WSMsgType.TEXT) -> None:
        try:  # noqa: SIM105 (`suppress` costs a microsecond on every shot)
            await self.socket.send_frame(message, kind)
        except ConnectionError:
            pass  # its own handler will notice, and leave

    async def check_heartbeat(self, now: float, silence: float) -> None:
        """Ping a client that has been silent so long, and drop it after half as long again."""
        transport = self.transport
        if now - transport.heard_at < silence or not transport.is_reading():
            return
        if self._pinged_at < transport.heard_at:
            self._pinged_at = now
            await self.send(b"", WSMsgType.PING)
        elif now - self._pinged_at > silence / 2:
            transport.abort()

    async def close(self, code: int = WSCloseCode.OK) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(2):
                await self.socket.close(code=code)
        if self.transport.clogged:
            self.transport.abort()  # a clean close would wait for a client that does not read
