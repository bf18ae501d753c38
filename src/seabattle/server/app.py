"""Puts the routes together, and gives every answer its headers and every refusal its status."""

import asyncio

from aiohttp import WSCloseCode, web
from aiohttp.typedefs import Handler

from seabattle.core import wire
from seabattle.core.errors import Refusal
from seabattle.server import games, page, reviews, services, sockets
from seabattle.server.node import NODE, Node, json_response

_STATUS = {
    "bad_token": 403,
    "bad_pass": 403,
    "no_hints": 403,
    "no_such_game": 404,
    "too_slow": 408,
    "game_full": 409,
    "not_over": 409,
    "not_your_turn": 409,
    "rematch_begun": 409,
    "log_full": 409,
    "unreadable_game": 410,
    "too_large": 413,
    "too_fast": 429,
    "busy": 429,
    "store_failed": 503,
}

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


def make_app(node: Node) -> web.Application:
    app = web.Application(middlewares=[_refusals])
    app[NODE] = node
    for module in (sockets, games, reviews, services, page):
        app.add_routes(module.routes)
    if node.settings.metrics:
        from seabattle.server import metrics

        app.add_routes(metrics.routes)
    app.on_response_prepare.append(_add_headers)
    app.on_shutdown.append(_close_sockets)
    return app


@web.middleware
async def _refusals(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Refusal as refusal:
        request.app[NODE].hall.counts["refusals"] += 1
        error = wire.Error(refusal.code, refusal.message)
        return json_response(error, _STATUS.get(refusal.code, 400))


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    if not isinstance(response, web.WebSocketResponse):
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")


async def _close_sockets(app: web.Application) -> None:
    connections = [c for c in app[NODE].sockets if c.socket.prepared]
    await asyncio.gather(*(c.close(WSCloseCode.GOING_AWAY) for c in connections))
