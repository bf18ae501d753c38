"""The routes that make, enter, run and follow tournaments."""

import gzip
import time
from random import SystemRandom
from typing import Any

import msgspec
from aiohttp import web
from msgspec import Raw, Struct

from seabattle.core import codes, wire
from seabattle.core.errors import Refusal
from seabattle.core.limits import MAX_ROUND_MINUTES, MAX_ROUNDS, PASS_LIFETIME
from seabattle.core.referee import check_pace, player_name
from seabattle.core.rules import for_the_wire
from seabattle.server import tokens
from seabattle.server.node import NODE, Node, paying_transport
from seabattle.server.routes.bodies import (
    bearer_token,
    json_response,
    read_body,
    read_json,
    required_token,
)
from seabattle.server.routes.games import Joining, TypedPass, rules_asked_for
from seabattle.server.tournaments.log import TournamentLog
from seabattle.server.tournaments.manager import Running
from seabattle.table.log import Conflict
from seabattle.tournament import access, commands
from seabattle.tournament import events as ev
from seabattle.tournament.spreadsheet import spreadsheet
from seabattle.tournament.status import status_for
from seabattle.tournament.view import view

routes = web.RouteTableDef()

_MOST_LIVE = 32  # games, which is all that a screen has room for
# Seconds for which a request waits for the director.
_POLL_WAITS = 0.3
_COMMAND_WAITS = 5.0

_random = SystemRandom()
_commands: msgspec.json.Decoder[commands.Command] = msgspec.json.Decoder(commands.Command)


class NewTournament(Struct):
    name: str = ""
    system: ev.System = "swiss"
    rules: str | dict[str, Any] = "classic"
    clock: int = 60
    minutes: int = 20
    rounds: int | None = None
    chat: bool = False


class NewPass(Struct):
    player: int | None = None


@routes.post("/api/tournaments")
async def create_tournament(request: web.Request) -> web.Response:
    node = request.app[NODE]
    asked = await read_json(request, NewTournament)
    check_pace(asked.clock, hurry=True)
    if not 1 <= asked.minutes <= MAX_ROUND_MINUTES:
        raise Refusal("bad_tournament.minutes", most=MAX_ROUND_MINUTES)
    if asked.rounds is not None and not 1 <= asked.rounds <= MAX_ROUNDS:
        raise Refusal("bad_tournament.rounds", most=MAX_ROUNDS)
    rules = for_the_wire(rules_asked_for(asked.rules))
    fields: dict[str, Any] = msgspec.structs.asdict(asked)
    fields |= {"name": player_name(asked.name), "rules": rules}
    node.games.spend(paying_transport().address)
    await node.rooms.dealer.check_fit(rules)
    token = tokens.new_token()
    while True:
        code = codes.new_code(_random, codes.TOURNAMENT)
        setup = ev.Created(format=ev.FORMAT, code=code, key=tokens.digest(token), **fields)
        try:
            await TournamentLog(node.store, node.resources, code).create(setup)
        except Conflict:
            continue  # the code is in use
        node.counts["tournaments"] += 1
        return json_response({"tournament": code, "token": token}, status=201)


@routes.get("/api/tournaments/{code}")
async def show_tournament(request: web.Request) -> web.Response:
    node, running, _ = await _visit(request, bearer_token(request))
    await running.advance(_POLL_WAITS)
    await node.turn(running.log.stored_bytes)
    body, headers = running.gzipped_view(), {"Content-Encoding": "gzip"}
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        body, headers = gzip.decompress(body), {}
    return web.Response(body=body, content_type="application/json", headers=headers)


@routes.get("/api/tournaments/{code}/status")
async def show_status(request: web.Request) -> web.Response:
    node, running, player = await _visit(request, bearer_token(request))
    await running.advance(_POLL_WAITS)
    await node.turn(0)
    now, rest = node.store.clock.now(), node.settings.limits.break_seconds
    status = status_for(running.log.state, player, now, rest)
    if "live" in request.query:
        status.live = [Raw(game) for game in running.director.live()[:_MOST_LIVE]]
    return json_response(status)


@routes.post("/api/tournaments/{code}/join")
async def enter_tournament(request: web.Request) -> web.Response:
    asked = await read_json(request, Joining)
    node, running, _ = await _visit(request, None)
    token = tokens.token_for_key(running.log.code, asked.key or tokens.new_token())
    entry = ev.Entered(asked.name, tokens.digest(token), node.tunnel_of(request), asked.bot)
    node.games.check(paying_transport().address)
    await running.log.apply(lambda state: commands.enter(state, entry, _random))
    node.games.book(paying_transport().address)  # each entry brings games with it
    return _granted(running, token)


@routes.post("/api/tournaments/{code}/commands")
async def obey_command(request: web.Request) -> web.Response:
    command = wire.decode(await read_body(request), _commands, "The command")
    node, running, caller = await _visit(request, required_token(request))
    _count_change(node, running, caller)
    await node.rooms.peers.refresh_clock()
    now = node.store.clock.now()
    await running.log.apply(lambda s: commands.decide(s, caller, command, now, _random))
    await running.advance(_COMMAND_WAITS)
    return json_response({"version": running.log.state.changes})


@routes.post("/api/tournaments/{code}/pass")
async def issue_pass(request: web.Request) -> web.Response:
    named = (await read_json(request, NewPass)).player
    node, running, caller = await _visit(request, required_token(request))
    _count_change(node, running, caller)
    digest = tokens.digest(code := tokens.new_pass())
    await running.log.apply(lambda s: [access.issue_pass(s, caller, named, digest, time.time())])
    return json_response({"pass": code, "seconds": PASS_LIFETIME})


@routes.post("/api/tournaments/{code}/pass/state")
async def show_pass(request: web.Request) -> web.Response:
    asked = await read_json(request, TypedPass)
    node, running, _ = await _visit(request, required_token(request))
    _check_guesses(node)
    state = access.state_of(running.log.state, asked.digest, time.time())
    if state.state == "replaced":  # or was never made: any player could search for a pass here
        node.guesses.spend(paying_transport().address)
    return json_response(state)


@routes.post("/api/tournaments/{code}/resume")
async def redeem_pass(request: web.Request) -> web.Response:
    asked = await read_json(request, TypedPass)
    node, running, _ = await _visit(request, None)
    token = tokens.token_for_key(asked.digest, asked.key or tokens.new_token())
    used = ev.PassUsed(asked.digest, tokens.digest(token), node.tunnel_of(request))
    with node.counting_guesses("bad_pass"):
        await running.log.apply(lambda state: access.use_pass(state, used, time.time()))
    state = running.log.state
    player = access.holder_of(state, used.key)
    board = None if player is None else state.running_board(player)
    if board is not None and state.boards[board].opened is not None:
        # The token must hold the seat before its owner is sent there.
        await running.director.look_at(len(state.rounds) - 1, board, paying_transport())
    return _granted(running, token)


@routes.get("/api/tournaments/{code}/results.csv")
async def download_results(request: web.Request) -> web.Response:
    node, running, _ = await _visit(request, bearer_token(request))
    await running.advance(_POLL_WAITS)
    await node.turn(running.log.stored_bytes)
    comma = request.query.get("decimal") == "comma"
    return web.Response(
        body=await node.resources.pools.quick.run(spreadsheet, view(running.log.state), comma),
        content_type="text/csv",
        charset="utf-8",
        headers={"Content-Disposition": f'attachment; filename="seabattle-{running.log.code}.csv"'},
    )


async def _visit(request: web.Request, token: str | None) -> tuple[Node, Running, int | None]:
    """The tournament in the request's path, and the token's player, if it is a player's.

    As with games, an address that guesses too much gets in only with a token.
    """
    node, typed = request.app[NODE], request.match_info["code"]
    if token is None:
        _check_guesses(node)
    with node.counting_guesses("no_such_tournament", "bad_token"):
        if (code := codes.parse_code(typed, codes.TOURNAMENT)) is None:
            raise Refusal("no_such_tournament", typed=typed)
        running = await node.tournaments.get(code)
        key = None if token is None else tokens.digest(token)
        return node, running, None if key is None else access.holder_of(running.log.state, key)


def _check_guesses(node: Node) -> None:
    node.guesses.check(paying_transport().address)


def _count_change(node: Node, running: Running, caller: int | None) -> None:
    if caller is not commands.ORGANISER:
        node.messages.spend((running.log.code, caller))


def _granted(running: Running, token: str) -> web.Response:
    state = running.log.state
    player = access.holder_of(state, tokens.digest(token))
    name = None if player is None else state.players[player].name
    return json_response({"token": token, "player": player, "name": name})
