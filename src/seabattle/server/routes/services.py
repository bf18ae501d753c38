"""The routes that belong to no one game."""

from typing import Any

import segno
from aiohttp import web
from msgspec import Struct

from seabattle import __version__
from seabattle.computer.levels import SUMMARIES
from seabattle.core import limits
from seabattle.core.errors import Refusal
from seabattle.core.levels import LEVELS
from seabattle.core.rules import Rules
from seabattle.core.view import PROTOCOL
from seabattle.files.presets import listed_presets
from seabattle.files.rule_file import format_rules, parse_rules
from seabattle.files.rule_keys import rules_from_keys
from seabattle.files.text import MAX_FILE
from seabattle.server.network.callers import caller_of
from seabattle.server.node import NODE, Node, paying_transport
from seabattle.server.routes.bodies import fleet_fields, json_response, read_body, read_json
from seabattle.table.sizes import memory_for_rules

routes = web.RouteTableDef()

_LONGEST_QR_TEXT = 300


class QrText(Struct):
    text: str


@routes.get("/healthz")
async def check_health(request: web.Request) -> web.Response:
    node = request.app[NODE]
    await node.rooms.peers.heartbeat()
    if node.tasks.broken:
        return json_response({"status": "broken"}, status=503)
    # Still 200: a load balancer would take every node away from the games that are sound.
    if damage := node.store.db.damage:
        return json_response({"status": "damaged", "damaged": len(damage)})
    return json_response({"status": "ok"})


@routes.get("/api/server")
async def describe_server(request: web.Request) -> web.Response:
    node = request.app[NODE]
    node.rooms.computers.warm_up()  # someone has opened the page
    return json_response(
        {
            "version": __version__,
            "protocol": 1,  # older clients refuse a server with a later one
            "newest_protocol": PROTOCOL,
            "presets": listed_presets(),
            "levels": [{"name": level, "summary": SUMMARIES[level]} for level in LEVELS],
            "limits": {
                "name": limits.MAX_NAME,
                "message": limits.MAX_MESSAGE,
                "side": limits.MAX_SIDE,
                "ships": limits.MAX_SHIPS,
                "shapes": limits.MAX_SHAPES,
                "letters": limits.MAX_LETTERS,
                "uses": limits.MAX_USES,
                "clock": (limits.MIN_CLOCK, limits.MAX_CLOCK),
                "players": limits.MAX_PLAYERS,
                "rounds": limits.MAX_ROUNDS,
            },
            "invite": node.invite(request),
            "caller": caller_of(request, node.settings),
        }
    )


@routes.post("/api/rules")
async def check_rules(request: web.Request) -> web.Response:
    node = request.app[NODE]
    node.count_job()
    return await _checked(node, rules_from_keys(await read_json(request, dict[str, Any])))


@routes.post("/api/rules/file")
async def check_rule_file(request: web.Request) -> web.Response:
    node = request.app[NODE]
    node.count_job()
    data = await read_body(request, MAX_FILE)
    return await _checked(
        node, await node.resources.pools.slow.run(parse_rules, data, "The rule file")
    )


async def _checked(node: Node, rules: Rules) -> web.Response:
    size = memory_for_rules(rules)
    paying_transport().hold(size)
    place = await node.rooms.dealer.place(rules)
    await node.turn(size)
    return json_response({"rules": rules, "file": format_rules(rules), **fleet_fields(place)})


@routes.post("/api/qr")
async def draw_qr_code(request: web.Request) -> web.Response:
    node = request.app[NODE]
    text = (await read_json(request, QrText)).text
    if not 0 < len(text.encode()) <= _LONGEST_QR_TEXT:
        raise Refusal("bad_message.qr", most=_LONGEST_QR_TEXT)
    node.count_job()
    return json_response({"rows": await node.resources.pools.quick.run(_qr_rows, text)})


def _qr_rows(text: str) -> list[str]:
    return ["".join(map(str, row)) for row in segno.make_qr(text).matrix]
