"""Accepts connections one at a time, making room for each when open files run short."""

import asyncio
import errno
import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from seabattle.server.costs.descriptors import Descriptors
from seabattle.server.costs.rates import Rate
from seabattle.server.costs.transport import MeteredTransport

log = logging.getLogger("seabattle")

# Without this the system would buffer megabytes for each client that does not read.
_UNSENT_IN_SYSTEM = 128 * 1024


async def accept(
    listener: socket.socket, descriptors: Descriptors, wrap: Callable[[str], MeteredTransport]
) -> None:
    """Serve `listener` until cancelled. `wrap` is given each caller's address."""
    loop = asyncio.get_running_loop()
    warnings = Rate(1)
    opening: set[asyncio.Task[None]] = set()
    listener.setblocking(False)
    while True:
        try:
            peer, address = await loop.sock_accept(listener)
        except OSError as error:  # on Windows, also when a caller hangs up too early
            short = error.errno in (errno.EMFILE, errno.ENFILE)
            if short and warnings.allows(None):
                log.warning("The limit on open files is reached (ulimit -n).")
            await asyncio.sleep(0 if short and descriptors.close_one() else 0.01)
            continue
        if descriptors.is_full():
            descriptors.close_one()
        task = asyncio.create_task(_open(peer, wrap(address[0])))
        opening.add(task)
        task.add_done_callback(opening.discard)
        await asyncio.sleep(0)


async def _open(peer: socket.socket, transport: MeteredTransport) -> None:
    with suppress(AttributeError, OSError):  # Windows has no such option
        peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _UNSENT_IN_SYSTEM)
    try:
        protocol = cast(asyncio.Protocol, transport)
        await asyncio.get_running_loop().connect_accepted_socket(lambda: protocol, peer)
    except OSError:
        peer.close()
