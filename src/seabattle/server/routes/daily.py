"""The routes of the daily fleet. Its review is with the other reviews."""

from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from seabattle.core.grid import Cell
from seabattle.server.node import NODE
from seabattle.server.routes.bodies import json_response, profile_of, read_json

routes = web.RouteTableDef()


class DailyShot(Struct):
    turn: int
    cell: Cell
    offset: Annotated[int, Meta(ge=-12 * 60, le=14 * 60)] = 0  # minutes east of UTC


@routes.get("/api/daily")
async def show_daily(request: web.Request) -> web.Response:
    daily = request.app[NODE].daily
    return json_response(await daily.state(await profile_of(request), request.query.get("day")))


@routes.post("/api/daily/{day}/fire")
async def fire_at_daily(request: web.Request) -> web.Response:
    shot = await read_json(request, DailyShot)
    daily, day = request.app[NODE].daily, request.match_info["day"]
    profile = await profile_of(request)
    return json_response(await daily.fire(profile, day, shot.turn, shot.cell, shot.offset))
