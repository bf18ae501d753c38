"""The host's own routes: sharing on and off, and return links. The tunnel's app has none."""

import time

from aiohttp import web
from msgspec import Struct, structs

from seabattle.core import passes
from seabattle.core.errors import Refusal
from seabattle.core.events import Event, SeatNumber
from seabattle.core.game import Game
from seabattle.core.limits import RETURN_LINK_LIFETIME
from seabattle.server import tokens
from seabattle.server.network.callers import require_host
from seabattle.server.node import NODE, Node
from seabattle.server.routes.bodies import json_response, read_json

routes = web.RouteTableDef()


class Switch(Struct):
    on: bool


class Returning(Struct):
    seat: SeatNumber


@routes.get("/api/sharing")
async def show_sharing(request: web.Request) -> web.Response:
    return _status(request, _for_the_host(request))


@routes.post("/api/sharing")
async def switch_sharing(request: web.Request) -> web.Response:
    node = _for_the_host(request)
    asked = await read_json(request, Switch)
    await (node.sharer.start() if asked.on else node.sharer.stop())
    return _status(request, node)


@routes.post("/api/games/{code}/return-link")
async def issue_return_link(request: web.Request) -> web.Response:
    node = _for_the_host(request)
    seat = (await read_json(request, Returning)).seat
    if (address := node.sharer.status.address) is None:
        raise Refusal("no_link.not_shared")
    digest = tokens.digest(code := tokens.new_pass())
    async with node.visit(request) as (room, _):

        def issue(game: Game) -> list[Event]:
            present = room.claim_at(seat) is None
            return [passes.issue_return_link(game, seat, digest, time.time(), present)]

        await room.table.record(issue)
    # Not "&seat=": the link is pasted into shells.
    link = f"{address}/g/{room.table.code}#pass={code}/{seat}"
    return json_response({"link": link, "seconds": RETURN_LINK_LIFETIME})


def _status(request: web.Request, node: Node) -> web.Response:
    status = structs.asdict(node.sharer.status)
    return json_response(status | {"providers": node.sharer.names, "invite": node.invite(request)})


def _for_the_host(request: web.Request) -> Node:
    node = request.app[NODE]
    require_host(request, node.settings)
    return node
