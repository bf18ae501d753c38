"""Shares out the open files. When they run short, whoever has the most gives one up."""

import asyncio
from typing import TYPE_CHECKING

from seabattle.core.errors import Refusal
from seabattle.server.costs.payer import TUNNEL_ADDRESS
from seabattle.server.settings import Limits

if TYPE_CHECKING:
    from seabattle.server.costs.transport import MeteredTransport

_OWN_FILES = 64  # for the database, the workers and the tunnel
_MOST_FOR_REQUESTS = 200


class _ByAddress:
    """Connections by their address, each address's oldest first."""

    def __init__(self) -> None:
        self.groups: dict[str, dict[MeteredTransport, None]] = {}
        self.addresses: dict[MeteredTransport, str] = {}

    def add(self, transport: "MeteredTransport") -> None:
        self.discard(transport)
        self.addresses[transport] = transport.address
        self.groups.setdefault(transport.address, {})[transport] = None

    def discard(self, transport: "MeteredTransport") -> None:
        if (address := self.addresses.pop(transport, None)) is not None:
            del self.groups[address][transport]
            if not self.groups[address]:
                del self.groups[address]

    def files(self) -> int:
        """Both ends of a connection from the tunnel are in this process."""
        return len(self.addresses) + len(self.groups.get(TUNNEL_ADDRESS, ()))

    def largest(self) -> dict["MeteredTransport", None]:
        return max(self.groups.values(), key=len, default={})


class Descriptors:
    def __init__(self, limits: Limits, open_files: int) -> None:
        self._limits = limits
        self._most = open_files - min(open_files // 8, _OWN_FILES)
        self._most_for_sockets = open_files - min(open_files // 5, _MOST_FOR_REQUESTS)
        self._sockets = _ByAddress()  # WebSockets
        self._silent = _ByAddress()  # those of them that have yet to say hello
        self._plain = _ByAddress()
        self.clogged: set[MeteredTransport] = set()

    def note_use(self, transport: "MeteredTransport") -> None:
        """A connection has opened or begun a request, or its WebSocket has ended."""
        self.forget(transport)
        if not transport.is_closing():
            self._plain.add(transport)

    def note_hello(self, transport: "MeteredTransport") -> None:
        self._silent.discard(transport)

    def forget(self, transport: "MeteredTransport") -> None:
        for group in (self._plain, self._sockets, self._silent):
            group.discard(transport)

    def is_full(self) -> bool:
        return self._plain.files() + self._sockets.files() > self._most

    def close_one(self) -> bool:
        """Close the longest unused plain connection of the address that has the most."""
        if crowd := self._plain.largest():
            next(iter(crowd)).abort()
        return bool(crowd)

    def admit_socket(self, transport: "MeteredTransport") -> None:
        """Count `transport` as a WebSocket, or refuse it."""
        own = len(self._sockets.groups.get(transport.address, ()))
        count = len(self._sockets.addresses)
        if count >= self._limits.connections or self._sockets.files() >= self._most_for_sockets:
            if silent := self._silent.largest():
                next(iter(silent)).abort()
            elif len(crowd := self._sockets.largest()) > 2 * (own + 1):
                next(reversed(crowd)).abort()
            else:
                raise Refusal("busy.connections", most=count)
        if own >= (most := self._limits.connections_per_address):
            raise Refusal("too_fast.connections", most=most)
        self._plain.discard(transport)
        self._sockets.add(transport)
        self._silent.add(transport)

    async def drop_stuck_readers(self) -> None:
        while True:
            await asyncio.sleep(1)
            for transport in list(self.clogged):
                transport.drop_if_stuck(self._limits.heartbeat_seconds)
