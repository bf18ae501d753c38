"""The routes that review a game, as a stream of JSON lines. Other processes do all the work."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar
from weakref import WeakKeyDictionary

from aiohttp import web

from seabattle.core import wire
from seabattle.core.errors import Refusal
from seabattle.core.view import View
from seabattle.files.record import MAX_RECORD_BYTES, parse_record, record_of
from seabattle.server.node import NODE, Node, bearer_token, read_body

T = TypeVar("T")

routes = web.RouteTableDef()

# Counted apart, so that large uploads can't keep players from their own games' reviews.
MOST_AT_ONCE = {"games": 60, "files": 8}
_WRITE_SECONDS = 60


class _Desk:
    """A node's reviews take turns at one job, so the computer's moves never queue behind many."""

    def __init__(self) -> None:
        self.running: Counter[str] = Counter()
        self.turn = asyncio.Lock()


_desks: WeakKeyDictionary[Node, _Desk] = WeakKeyDictionary()


@routes.get("/api/games/{code}/review", allow_head=False)
async def review_game(request: web.Request) -> web.StreamResponse:
    async with request.app[NODE].visit(request, bearer_token(request)) as (room, _):
        if room.table.game.phase != "over":
            raise Refusal("not_over", "A game can be reviewed once it is over.")
        view = room.table.view(None)
    with _admitted(request, "games"):
        return await _stream(request, await _run(request, _begin_game, view))


@routes.post("/api/reviews")
async def review_file(request: web.Request) -> web.StreamResponse:
    with _admitted(request, "files"):
        work = await _run(request, _begin_file, await read_body(request, MAX_RECORD_BYTES))
        return await _stream(request, work)


@contextmanager
def _admitted(request: web.Request, kind: str) -> Iterator[None]:
    node = request.app[NODE]
    node.jobs.spend(node.client(request))
    running = _desks.setdefault(node, _Desk()).running
    if running[kind] >= MOST_AT_ONCE[kind]:
        raise Refusal(
            "busy", f"The server is reviewing {running[kind]} {kind} already. Try again shortly."
        )
    running[kind] += 1
    try:
        yield
    finally:
        running[kind] -= 1


async def _run(request: web.Request, job: Callable[..., T], argument: object) -> T:
    node = request.app[NODE]
    async with _desks[node].turn:
        return await node.hall.workers.run(job, argument)


async def _stream(request: web.Request, work: bytes | None) -> web.StreamResponse:
    # The second header asks a proxy to pass each line on at once.
    headers = {"Content-Type": "application/x-ndjson", "X-Accel-Buffering": "no"}
    response = web.StreamResponse(headers=headers)
    try:
        await response.prepare(request)
        while work is not None:
            try:
                line, work = await _run(request, _carry_on, work)
            except Refusal as refusal:
                line, work = wire.encode(wire.Error(refusal.code, refusal.message)) + b"\n", None
            async with asyncio.timeout(_WRITE_SECONDS):
                await response.write(line)
    except (ConnectionError, TimeoutError):  # the client has gone, or has stopped reading
        if request.transport is not None:
            request.transport.abort()
    return response


# These three run in a worker. They import there, so that the server itself never loads NumPy.


def _begin_game(view: View) -> bytes:
    from seabattle.review.slices import begin

    return begin(record_of(view))


def _begin_file(data: bytes) -> bytes:
    from seabattle.review.slices import begin

    return begin(parse_record(data, "The file"))


def _carry_on(work: bytes) -> tuple[bytes, bytes | None]:
    from seabattle.review.slices import carry_on

    return carry_on(work)
