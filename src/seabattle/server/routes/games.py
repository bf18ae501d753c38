"""The routes that make, join and look at games."""

import time
from contextlib import suppress
from typing import Any, cast

from aiohttp import web
from msgspec import Raw, Struct

from seabattle.core import passes
from seabattle.core.codes import parse_code
from seabattle.core.errors import Refusal
from seabattle.core.levels import LEVELS
from seabattle.core.limits import PASS_LIFETIME
from seabattle.core.rules import Rules
from seabattle.core.view import View
from seabattle.files.presets import preset
from seabattle.files.record import encode_record, record_of
from seabattle.files.rule_keys import rules_from_keys
from seabattle.server import tokens
from seabattle.server.node import NODE, paying_transport
from seabattle.server.routes.bodies import (
    bearer_token,
    fleet_fields,
    json_response,
    read_json,
    required_token,
)
from seabattle.store.failures import Damaged
from seabattle.table.sizes import memory_for_rules
from seabattle.table.table import Guest, Table

routes = web.RouteTableDef()

_SHORT_RECORD = 1_000  # lines that take a few milliseconds, and are not worth a worker


class NewGame(Struct):
    rules: str | dict[str, Any] = "classic"
    opponent: str = "friend"
    name: str = ""
    clock: int | None = None
    listed: bool = False
    hurry: bool = True
    profile: str | None = None  # its secret
    bot: bool = False


class Joining(Struct):
    name: str = ""
    key: str | None = None
    bot: bool = False


class NewPass(Struct):
    muted: bool = False


class TypedPass(Struct, rename={"typed": "pass"}):
    typed: str
    key: str | None = None

    @property
    def digest(self) -> str:
        code = self.typed.partition("/")[0]  # a return link's pass is followed by its seat
        return tokens.digest(parse_code(code) or "")


@routes.post("/api/games")
async def create_game(request: web.Request) -> web.Response:
    games, address = request.app[NODE].games, paying_transport().address
    games.spend(address)
    try:
        return await _create_game(request)
    except Refusal:
        games.refund(address)  # or failed tries would use up the neighbours' games
        raise


async def _create_game(request: web.Request) -> web.Response:
    node = request.app[NODE]
    asked = await read_json(request, NewGame)
    rules = rules_asked_for(asked.rules)
    device = None if asked.profile is None else tokens.device_of(asked.profile)
    token = tokens.new_token()
    tunnel = node.tunnel_of(request)
    guests = [Guest(asked.name, (tokens.digest(token),), tunnel=tunnel, bot=asked.bot)]
    opponent = asked.opponent.strip().lower()
    if opponent in LEVELS:
        guests.append(Guest(opponent.capitalize(), level=opponent))
    elif opponent != "friend":
        raise Refusal("bad_opponent", choices=("friend", *LEVELS), typed=opponent)
    await node.rooms.dealer.check_fit(rules)
    await node.rooms.peers.refresh_clock()
    table = await Table.create(
        node.rooms.log,
        node.rooms.dealer,
        rules,
        guests,
        first=None if opponent == "friend" else 0,
        clock=asked.clock,
        listed=asked.listed and tunnel is None,  # the list belongs to the local network
        hurry=asked.hurry,
    )
    if device:
        with suppress(Damaged):  # damage to the profiles stops no game
            await node.rooms.links.add(await node.store.profiles.of_device(device), table.code, 0)
    node.counts["games"] += 1
    return json_response({"game": table.code, "token": token}, status=201)


@routes.get("/api/games")
async def list_open_games(request: web.Request) -> web.Response:
    node = request.app[NODE]
    listings = [] if node.tunnel_of(request) else await node.rooms.peers.listings()
    return json_response({"games": [Raw(listing) for listing in listings]})


@routes.post("/api/games/{code}/join")
async def join_game(request: web.Request) -> web.Response:
    node = request.app[NODE]
    asked = await read_json(request, Joining)
    async with node.visit(request) as (room, _):
        token = tokens.token_for_key(room.table.code, asked.key or tokens.new_token())
        keys, tunnel = (tokens.digest(token),), node.tunnel_of(request)
        guest = Guest(asked.name, keys, tunnel=tunnel, bot=asked.bot)
        with node.counting_guesses("game_full" if asked.key else None):
            await room.table.join(guest)
        await room.note_arrivals()
        room.update_attendance()
        node.rooms.peers.note_headcount(room.table.code)
    return json_response({"token": token})


@routes.get("/api/games/{code}")
async def show_game(request: web.Request) -> web.Response:
    async with request.app[NODE].visit(request, bearer_token(request)) as (room, seat):
        return json_response(room.view(seat))


@routes.get("/api/games/{code}/random-fleet")
async def deal_fleet(request: web.Request) -> web.Response:
    node = request.app[NODE]
    async with node.visit(request, bearer_token(request)) as (room, _):
        node.count_job(room)
        return json_response(fleet_fields(await node.rooms.dealer.place(room.table.game.rules)))


@routes.get("/api/games/{code}/hint")
async def give_hint(request: web.Request) -> web.Response:
    node = request.app[NODE]
    async with node.visit(request, required_token(request)) as (room, seat):
        view = room.view_for_a_job(seat)
        if not any(player and player.level for player in view.players):
            raise Refusal("no_hints")
        if not view.must_fire:
            raise Refusal("not_your_turn.hint")
        node.count_job(room)
        hint = await node.rooms.computers.hint(view)
    return json_response(hint)


@routes.get("/api/games/{code}/record")
async def download_record(request: web.Request) -> web.Response:
    node = request.app[NODE]
    async with node.visit(request, bearer_token(request)) as (room, _):
        view = room.view_for_a_job(None)
        if view.phase != "over":
            raise Refusal("not_over.record")
        if len(view.log) + len(view.rules.ships) <= _SHORT_RECORD:
            record = _record_file(view)
        else:
            record = await node.resources.pools.slow.run(_record_file, view)
    return web.Response(
        body=record,
        content_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="seabattle-{view.game}.json"'},
    )


@routes.post("/api/games/{code}/pass")
async def issue_pass(request: web.Request) -> web.Response:
    # Released clients send any body, or none.
    muted = False
    with suppress(Refusal):
        muted = (await read_json(request, NewPass)).muted
    digest = tokens.digest(code := tokens.new_pass())
    async with request.app[NODE].visit(request, required_token(request)) as (room, seat):
        await room.table.record(
            lambda game: [passes.issue_pass(game, cast(int, seat), digest, time.time(), muted)]
        )
    return json_response({"pass": code, "seconds": PASS_LIFETIME})


@routes.post("/api/games/{code}/pass/state")
async def show_pass(request: web.Request) -> web.Response:
    asked = await read_json(request, TypedPass)
    async with request.app[NODE].visit(request, required_token(request)) as (room, seat):
        state = passes.state_of(room.table.game, cast(int, seat), asked.digest, time.time())
    return json_response(state)


@routes.post("/api/games/{code}/resume")
async def redeem_pass(request: web.Request) -> web.Response:
    node = request.app[NODE]
    asked = await read_json(request, TypedPass)
    token = tokens.token_for_key(asked.digest, asked.key or tokens.new_token())
    key = tokens.digest(token)
    async with node.visit(request) as (room, _):
        tunnel = node.tunnel_of(request)
        with node.counting_guesses("bad_pass"):
            await room.table.record(
                lambda game: passes.use_pass(game, asked.digest, key, tunnel, time.time())
            )
        room.update_attendance()
        muted = passes.carried_mute(room.table.game, asked.digest)
    return json_response({"token": token} | ({"muted": True} if muted else {}))


def _record_file(view: View) -> bytes:
    return encode_record(record_of(view))


def rules_asked_for(asked: str | dict[str, Any]) -> Rules:
    """A preset, or a table of keys. The request pays for their memory."""
    rules = preset(asked) if isinstance(asked, str) else rules_from_keys(asked)
    paying_transport().hold(memory_for_rules(rules))
    return rules
