"""A server's life, from opening its store to closing its last socket."""

import asyncio
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

from aiohttp import web

from seabattle.files.data_folder import data_folder
from seabattle.server.app import make_app, metered
from seabattle.server.costs.resources import Resources
from seabattle.server.costs.transport import MeteredTransport
from seabattle.server.network.accepting import accept
from seabattle.server.network.addresses import Address
from seabattle.server.network.callers import client_at
from seabattle.server.network.listening import allow_many_sockets, listen
from seabattle.server.node import Node
from seabattle.server.process.allocator import return_freed_memory
from seabattle.server.process.collector import Collector
from seabattle.server.process.log_filter import filter_logs
from seabattle.server.settings import Settings
from seabattle.server.upkeep import look_for_damage, tidy
from seabattle.sharing.sharer import Sharer
from seabattle.store.opening import open_store

# The database's thread waits this long for the interpreter, several times for each commit.
_SWITCH_SECONDS = 0.001


@dataclass(frozen=True)
class Running:
    address: Address
    sharer: Sharer  # off until someone starts it

    @property
    def url(self) -> str:
        return self.address.url


@asynccontextmanager
async def serving(settings: Settings, *, alone: bool = False) -> AsyncIterator[Running]:
    """A server. If it is `alone` in its process, it also tunes the interpreter."""
    resources = Resources(settings.limits, allow_many_sockets())
    filter_logs()
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(listen(settings.host, settings.port))
        store = await stack.enter_async_context(open_store(settings.db))

        address = Address(settings.host, listener.getsockname()[1], settings.public_url)

        @asynccontextmanager
        async def tunnel_port() -> AsyncIterator[int]:
            with listen("127.0.0.1", 0) as own:
                async with _answering(node, own, tunnel=True):
                    yield own.getsockname()[1]

        chosen = [settings.share_via] if settings.share_via else []
        sharer = Sharer(data_folder() / "sharing", tunnel_port, chosen)
        node = Node(settings, store, resources, address, sharer)
        sharer.watchers.append(lambda _, status: node.rooms.set_tunnel(status.address))
        for close in (resources.pools.close, node.rooms.peers.close, node.tasks.cancel):
            stack.push_async_callback(close)  # the last is the first to run
        await node.rooms.open()
        node.tasks.start(resources.loop.run())
        node.tasks.start(resources.descriptors.drop_stuck_readers())
        node.tasks.start(node.forget_idle_clients())
        if alone:
            return_freed_memory()
            sys.setswitchinterval(_SWITCH_SECONDS)
            node.tasks.start(Collector(lambda: resources.memory.total).run())
        node.tasks.start(tidy(store, settings.delete_after_days, node.rooms.peers.is_failing))
        node.tasks.start(look_for_damage(store))
        await stack.enter_async_context(_answering(node, listener, tunnel=False))
        stack.push_async_callback(sharer.close)
        yield Running(address, sharer)


@asynccontextmanager
async def _answering(node: Node, listener: socket.socket, *, tunnel: bool) -> AsyncIterator[None]:
    runner = web.AppRunner(
        make_app(node, tunnel=tunnel),
        access_log=None,
        shutdown_timeout=3,
        keepalive_timeout=node.settings.limits.request_seconds,
        auto_decompress=False,
    )
    resources = node.resources
    await runner.setup()
    server = runner.server
    assert server is not None
    server.request_handler = metered(node, server.request_handler, tunnel=tunnel)

    def wrap(peer: str) -> MeteredTransport:
        return MeteredTransport(client_at(peer, node.settings, tunnel=tunnel), server(), resources)

    accepting = node.tasks.start(accept(listener, resources.descriptors, wrap))
    try:
        yield
    finally:
        accepting.cancel()
        await asyncio.wait([accepting])
        listener.close()
        await runner.cleanup()
