"""One TCP connection. It stands between asyncio and aiohttp, and pays for the bytes in between.

To asyncio it is the protocol, and to aiohttp the transport. So it is counted from the moment it is
accepted to the moment it is closed, whatever it sends, and whether or not that is HTTP.
"""

import asyncio
from collections.abc import Iterable
from functools import partial
from time import monotonic
from typing import Any, cast

from seabattle.core.errors import Refusal
from seabattle.server.costs.loop_time import Kind
from seabattle.server.costs.memory import Holder, Need
from seabattle.server.costs.resources import Resources
from seabattle.server.process.collector import drop_tracebacks

# Bytes of memory, which `bench/greedy.py` checks against the server's true size.
_PLAIN = 9_000
_SOCKET = 18_000
_HEADER = 200
_COPIES = 3  # of what is being sent: the body, the message and asyncio's buffer
_SHORT = 256  # so much unhandled input is part of those
_PARSED = 20  # for a byte of the shortest frames or headers, once they are objects
_MOST_PARSED = 600_000  # aiohttp parses no further ahead

_GONE = Refusal("unreachable.closed")


class MeteredTransport(Holder):
    __slots__ = (
        "_base",
        "_deferred",
        "_is_socket",
        "_paused",
        "_protocol",
        "_raw",
        "_resources",
        "_stuck",
        "_unhandled",
        "busy",
        "clogged",
        "heard_at",
        "playing",
    )

    def __init__(self, address: str, protocol: asyncio.Protocol, resources: Resources) -> None:
        super().__init__(address, resources.memory)
        self.busy = False  # with a request, which may be a WebSocket's
        self.playing = False  # in a seat, with an opponent
        self.clogged = False  # the system has not taken all that was written
        self.heard_at = monotonic()
        self._protocol: asyncio.Protocol | None = protocol
        self._resources = resources
        self._is_socket = False
        self._base = _PLAIN
        self._unhandled = 0
        self._deferred = b""  # input that waits for a turn to be parsed
        self._paused = False  # by aiohttp
        self._stuck: tuple[int, float] | None = None  # bytes unsent, and since when

    # What it costs

    def size(self) -> int:
        return self._base + _parsed(self._unhandled) + _COPIES * self._raw.get_write_buffer_size()

    def need(self) -> Need:
        return Need.PLAYING if self.playing else Need.IN_USE if self.busy else Need.IDLE

    def evict(self, refusal: Refusal) -> None:
        self.stop(refusal)
        # A request that only waits can still be told why.
        if self._is_socket or self.clogged or not (self.busy and self._unhandled < _PLAIN):
            self.abort()

    def begin_request(self, address: str) -> None:
        """Behind a proxy, only now is it known whose the connection is."""
        self.busy = True
        if address != self.address:
            self.move_to(address)
        self._resources.descriptors.note_use(self)

    def end_request(self, size: int) -> None:
        self.busy = False
        self.let_go()
        self.handled(size)

    def handled(self, size: int) -> None:
        """So many bytes of its input have been dealt with."""
        before, self._unhandled = self._unhandled, max(0, self._unhandled - size)
        if before > _SHORT:
            self.recount()

    def become_socket(self, headers: int) -> None:
        """A WebSocket keeps its request for as long as it lives."""
        self._resources.memory.admit(self)
        self.check()
        self._resources.descriptors.admit_socket(self)
        self._is_socket = True
        self._base = _SOCKET + max(_HEADER * headers, _parsed(self._unhandled - 1_000))
        self._unhandled = 0
        self.recount()

    def drop_if_stuck(self, patience: float) -> None:
        """Drop a client that has read nothing of its backlog for `patience` seconds."""
        unsent = self._raw.get_write_buffer_size()
        if self._stuck is None or unsent < self._stuck[0]:
            self._stuck = (unsent, monotonic())
        elif monotonic() - self._stuck[1] > patience:
            self.abort()
        else:
            self._stuck = (unsent, self._stuck[1])

    # The protocol, for asyncio

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert self._protocol is not None
        self._raw = cast(asyncio.Transport, transport)
        self._raw.set_write_buffer_limits(0)  # so that `pause_writing` tells of any backlog
        self._protocol.connection_made(cast(asyncio.Transport, self))
        self._resources.descriptors.note_use(self)
        self.recount()

    def connection_lost(self, error: Exception | None) -> None:
        self._resources.descriptors.forget(self)
        self._resources.loop.clean_up(partial(self._pass_on_loss, error))

    def _pass_on_loss(self, error: Exception | None) -> None:
        self._end()
        protocol, self._protocol = self._protocol, None
        if protocol is not None:
            protocol.connection_lost(error)
            _clear_bad_requests(protocol)

    def data_received(self, data: bytes) -> None:
        self.heard_at = monotonic()
        self._unhandled += len(data)
        if self._unhandled > _SHORT:
            self.recount()
            if self.refusal:
                return
            if self._deferred or not self._resources.loop.is_free():
                self._defer(data)
                return
        self._pass_on(data)

    def eof_received(self) -> None:
        pass

    def pause_writing(self) -> None:
        self.clogged = True
        self._resources.descriptors.clogged.add(self)
        if self._protocol is not None:
            self._protocol.pause_writing()

    def resume_writing(self) -> None:
        self.clogged, self._stuck = False, None
        self._resources.descriptors.clogged.discard(self)
        self.recount()
        if self._protocol is not None:
            self._protocol.resume_writing()

    # The transport, for aiohttp

    def write(self, data: bytes) -> None:
        self._raw.write(data)
        if self.clogged and self.refusal:  # evicted while its answer was being made
            self.abort()
        elif self.clogged:
            self.recount()

    def writelines(self, pieces: Iterable[bytes]) -> None:
        self.write(b"".join(pieces))

    def pause_reading(self) -> None:
        self._paused = True
        self._raw.pause_reading()

    def resume_reading(self) -> None:
        self._paused = False
        self.heard_at = monotonic()
        if not (self._deferred or self._raw.is_closing()):
            self._raw.resume_reading()

    def is_reading(self) -> bool:
        return not (self._paused or self._deferred)

    def is_closing(self) -> bool:
        return self._raw.is_closing()

    def get_write_buffer_size(self) -> int:
        return self._raw.get_write_buffer_size()

    def get_extra_info(self, name: str, default: Any = None) -> Any:
        return self._raw.get_extra_info(name, default)

    def close(self) -> None:
        self._raw.close()

    def abort(self) -> None:
        self._end()
        self._raw.abort()

    def _end(self) -> None:
        self.stop(_GONE)
        self._deferred = b""
        self._resources.descriptors.clogged.discard(self)
        self._resources.memory.forget(self)
        self._resources.descriptors.forget(self)

    def _defer(self, data: bytes) -> None:
        if not self._deferred:
            self._raw.pause_reading()
            kind: Kind = "bulk" if self._unhandled > _PLAIN else "request"
            self._resources.loop.call_in_turn(self, kind, self._feed)
        self._deferred += data

    def _feed(self) -> None:
        data, self._deferred = self._deferred, b""
        if data:
            self._pass_on(data)
            if not self._paused:
                self.resume_reading()

    def _pass_on(self, data: bytes) -> None:
        if self._protocol is not None:
            self._protocol.data_received(data)
            if not self._is_socket:
                _clear_bad_requests(self._protocol)


def _clear_bad_requests(protocol: asyncio.Protocol) -> None:
    """aiohttp queues them as errors, which no public name leads to."""
    for message, _ in getattr(protocol, "_messages", ()):
        drop_tracebacks(getattr(message, "exc", None))


def _parsed(unhandled: int) -> int:
    return max(0, 2 * unhandled + min(_PARSED * unhandled, _MOST_PARSED))
