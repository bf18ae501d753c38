"""Puts the routes together, and gives every answer its headers and every refusal its status."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import cast

from aiohttp import WSCloseCode, web
from aiohttp.typedefs import Handler

from seabattle.core import wire
from seabattle.core.errors import Refusal
from seabattle.server.costs.payer import PAYER
from seabattle.server.costs.transport import MeteredTransport
from seabattle.server.network.callers import TUNNEL, client_of
from seabattle.server.node import NODE, Node
from seabattle.server.process.collector import drop_tracebacks
from seabattle.server.routes import (
    daily,
    games,
    page,
    profiles,
    reviews,
    services,
    sharing,
    sockets,
    tournaments,
)
from seabattle.server.routes.bodies import json_response
from seabattle.sharing.status import MARK_HEADER

RequestHandler = Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]


_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


def make_app(node: Node, *, tunnel: bool = False) -> web.Application:
    """The app for the server's own address, or the smaller one for the `tunnel`'s visitors."""
    app = web.Application(middlewares=[_refusals])
    app[NODE] = node
    app[TUNNEL] = tunnel
    modules = [sockets, games, reviews, profiles, daily, tournaments, services, page]
    if not tunnel:
        modules.append(sharing)
    if node.settings.metrics and not tunnel:
        from seabattle.server.routes import metrics

        modules.append(metrics)
    routes = [route for module in modules for route in module.routes]
    for route in (*routes, web.route("*", "/{path:(?s:.*)}", _not_found)):
        options = {**route.kwargs, "expect_handler": _expect}
        app.add_routes([web.route(route.method, route.path, route.handler, **options)])
    app.on_response_prepare.append(_add_headers)
    app.on_shutdown.append(_close_sockets)
    return app


def metered(node: Node, handler: RequestHandler, *, tunnel: bool) -> RequestHandler:
    """`handler`, with each request and its answer charged to the connection and its address."""

    async def handle(request: web.BaseRequest) -> web.StreamResponse:
        transport = cast(MeteredTransport | None, request.transport)
        if transport is None:
            return web.Response(status=400)  # gone already, so this reaches nobody
        PAYER.set(transport)
        transport.begin_request(client_of(request, node.settings, tunnel=tunnel))
        try:
            if request.path.startswith("/"):
                response = await handler(request)
            else:  # `OPTIONS *` matches no route, so `_expect` would not guard it
                response = _refused(node, _nothing_at(request))
            if transport.refusal:
                response.force_close()
            try:
                await response.prepare(request)
                await response.write_eof()
            except ConnectionError as error:
                drop_tracebacks(error)
            if isinstance(response, web.Response):
                response.body = None  # aiohttp keeps the answer until the next request
            return response
        finally:
            transport.end_request(_wire_size(request))

    return handle


def _wire_size(request: web.BaseRequest) -> int:
    """About the bytes that the request took, and no fewer than usual clients send."""
    headers = sum(len(name) + len(value) + 4 for name, value in request.raw_headers)
    return len(request.raw_path) + headers + request.content.total_bytes + 64


@web.middleware
async def _refusals(request: web.Request, handler: Handler) -> web.StreamResponse:
    node = request.app[NODE]
    try:
        await node.turn(0)
        return await handler(request)
    except Refusal as refusal:
        return _refused(node, refusal)


def _refused(node: Node, refusal: Refusal) -> web.Response:
    node.counts["refusals"] += 1
    drop_tracebacks(refusal)
    return json_response(wire.error_of(refusal), refusal.status)


def _nothing_at(request: web.BaseRequest) -> Refusal:
    return Refusal("not_found", method=request.method)


async def _not_found(request: web.Request) -> web.StreamResponse:
    raise _nothing_at(request)


async def _expect(request: web.Request) -> None:
    """aiohttp's own handler fails with a 500 on an `Expect` header that is not UTF-8."""
    if request.headers["Expect"].lower() == "100-continue" and request.transport:
        request.transport.write(b"HTTP/1.1 100 Continue\r\n\r\n")


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    if not isinstance(response, web.WebSocketResponse):
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        if request.app[TUNNEL]:
            response.headers[MARK_HEADER] = request.app[NODE].sharer.mark


async def _close_sockets(app: web.Application) -> None:
    connections = [c for c, own in app[NODE].sockets.items() if own is app and c.socket.prepared]
    await asyncio.gather(*(c.close(WSCloseCode.GOING_AWAY) for c in connections))
