"""The routes that review a game, as a stream of JSON lines. Other processes do all the work."""

from dataclasses import dataclass

from aiohttp import web

from seabattle.core import wire
from seabattle.core.errors import Refusal
from seabattle.core.view import View
from seabattle.files.record import MAX_RECORD_BYTES, parse_record, record_of
from seabattle.server.costs.workers import Workers
from seabattle.server.node import NODE, paying_transport
from seabattle.server.process.collector import drop_tracebacks
from seabattle.server.routes.bodies import bearer_token, profile_of, read_body

routes = web.RouteTableDef()


@dataclass
class _Work:
    workers: Workers
    left: bytes | None

    async def next_line(self) -> bytes:
        transport = paying_transport()
        transport.let_go()
        transport.hold(len(self.left or b""))
        try:
            line, self.left = await self.workers.run(_carry_on, self.left)
        except Refusal as refusal:
            line, self.left = wire.encode(wire.error_of(refusal)) + b"\n", None
        return line


@routes.get("/api/games/{code}/review", allow_head=False)
async def review_game(request: web.Request) -> web.StreamResponse:
    node = request.app[NODE]
    async with node.visit(request, bearer_token(request)) as (room, _):
        game = room.table.game
        if game.phase != "over":
            raise Refusal("not_over.review")
        node.count_job(room)
        workers = node.resources.pools.for_game(game.rules, len(game.shots))
        work = _Work(workers, await workers.run(_begin_game, room.view_for_a_job(None)))
    del room, game  # so that the game can leave memory meanwhile
    return await _stream(request, work)


@routes.get("/api/daily/{day}/review", allow_head=False)
async def review_daily(request: web.Request) -> web.StreamResponse:
    node = request.app[NODE]
    profile = await profile_of(request)
    node.count_job()
    view, par = await node.daily.finished(profile, request.match_info["day"])
    quick = node.resources.pools.quick
    return await _stream(request, _Work(quick, await quick.run(_begin_game, view, par)))


@routes.post("/api/reviews")
async def review_file(request: web.Request) -> web.StreamResponse:
    node = request.app[NODE]
    node.count_job()
    slow = node.resources.pools.slow
    work = _Work(slow, await slow.run(_begin_file, await read_body(request, MAX_RECORD_BYTES)))
    paying_transport().handled(request.content.total_bytes)
    return await _stream(request, work)


async def _stream(request: web.Request, work: _Work) -> web.StreamResponse:
    # The second header asks a proxy to pass each line on at once.
    headers = {"Content-Type": "application/x-ndjson", "X-Accel-Buffering": "no"}
    response = web.StreamResponse(headers=headers)
    try:
        await response.prepare(request)
        while work.left is not None:
            await response.write(await work.next_line())
    except ConnectionError as error:
        drop_tracebacks(error)
    return response


# These three run in a worker. They import there, so that the server itself never loads NumPy.


def _begin_game(view: View, par: int | None = None) -> bytes:
    from seabattle.review.jobs import begin

    return begin(record_of(view), par)


def _begin_file(data: bytes) -> bytes:
    record = parse_record(data, "The file")
    from seabattle.review.jobs import begin

    return begin(record)


def _carry_on(work: bytes) -> tuple[bytes, bytes | None]:
    from seabattle.review.jobs import carry_on

    return carry_on(work)
