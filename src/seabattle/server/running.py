"""A server's life, from opening its store to closing its last socket."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace

from aiohttp import web

from seabattle.core.errors import Refusal
from seabattle.core.text import counted
from seabattle.server.addresses import Address
from seabattle.server.app import make_app
from seabattle.server.hall import Hall
from seabattle.server.listening import BACKLOG, allow_many_sockets, listen
from seabattle.server.node import Node
from seabattle.server.noise import quieten_logs
from seabattle.server.settings import Settings
from seabattle.store.base import Store
from seabattle.store.opening import open_store

log = logging.getLogger("seabattle")

_DAY = 86_400


@asynccontextmanager
async def serving(settings: Settings) -> AsyncIterator[Address]:
    # A fifth of the open files is kept for plain requests, the database and the workers.
    connections = min(settings.limits.connections, allow_many_sockets() * 4 // 5)
    settings = replace(settings, limits=replace(settings.limits, connections=connections))
    quieten_logs()
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(listen(settings.host, settings.port))
        store = await stack.enter_async_context(open_store(settings.db))
        hall = Hall(store, settings.limits)
        stack.push_async_callback(hall.close)
        await hall.open()
        address = Address(settings.host, listener.getsockname()[1], settings.public_url)
        node = Node(settings, hall, address)
        hall.start(node.forget_idle_clients())
        hall.start(_tidy(store, settings.delete_after_days))
        runner = web.AppRunner(
            make_app(node),
            access_log=None,
            shutdown_timeout=3,
            keepalive_timeout=settings.limits.request_seconds,
            auto_decompress=False,
        )
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        await web.SockSite(runner, listener, backlog=BACKLOG).start()
        stack.callback(hall.start(_keep_listening(runner, listener, address)).cancel)
        yield address


async def _keep_listening(runner: web.AppRunner, listener: socket.socket, address: Address) -> None:
    """On Windows, asyncio closes the listening socket when one caller hangs up too early."""
    while True:
        await asyncio.sleep(1)
        if listener.fileno() == -1:
            for site in runner.sites:
                with suppress(ValueError):  # asyncio may object that the socket is closed
                    await site.stop()
            with suppress(Refusal):
                listener = listen(address.host, address.port)
                await web.SockSite(runner, listener, backlog=BACKLOG).start()


async def _tidy(store: Store, days: float | None) -> None:
    while True:
        with suppress(Refusal):
            await store.forget_dead_nodes()
            if days is not None and (deleted := await store.delete_idle(days * _DAY)):
                log.info("Deleted %s.", counted(deleted, "old game"))
        await asyncio.sleep(3_600)
