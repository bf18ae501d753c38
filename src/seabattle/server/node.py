"""What a request handler has to work with, and the checks that all of them share."""

import asyncio
import io
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import TypeVar, cast

import msgspec
from aiohttp import web
from aiohttp.http import HttpProcessingError

from seabattle.core import wire
from seabattle.core.codes import parse_code
from seabattle.core.errors import Refusal
from seabattle.core.text import quoted
from seabattle.server.addresses import Address, Reach
from seabattle.server.callers import TUNNEL, direct_invite
from seabattle.server.connection import Connection
from seabattle.server.costs.payer import PAYER
from seabattle.server.costs.transport import MeteredTransport
from seabattle.server.hall import Hall
from seabattle.server.page_files import PageFiles
from seabattle.server.rates import Rate
from seabattle.server.room import Room
from seabattle.server.settings import MAX_REQUEST, Settings
from seabattle.server.tokens import seat_of
from seabattle.sharing.sharer import Sharer

T = TypeVar("T")

_BODY_SECONDS = 30
_DECODED = 20  # bytes of objects for one of JSON
_BULK = 50_000  # a whole `classic` game takes less


class Invitation(msgspec.Struct):
    base: str
    others: list[str]
    reach: Reach
    tailscale: str | None = None  # the one of `others` that is on a Tailscale network


class Node:
    def __init__(self, settings: Settings, hall: Hall, address: Address, sharer: Sharer) -> None:
        self.settings = settings
        self.hall = hall
        self.address = address
        self.sharer = sharer
        self.page = PageFiles()
        self.sockets: dict[Connection, web.Application] = {}  # each closes with its app
        limits = settings.limits
        self.games = Rate(limits.games_per_minute, "new games")
        self.guesses = Rate(limits.guesses_per_minute, "wrong codes or tokens")
        self.jobs = Rate(limits.jobs_per_minute, "fleets, hints and reviews")
        self.messages = Rate(limits.messages_per_minute, "messages")
        self.refusals = Rate(limits.refusals_per_minute, "refused commands")

    async def turn(self, size: int) -> None:
        """Wait for the loop before a step whose work grows with `size`, in bytes."""
        await self.hall.resources.loop.turn("bulk" if size > _BULK else "request")

    def count_job(self, room: Room | None = None) -> None:
        """Each game has its own count, so that nobody can use up a classmate's fleets and hints."""
        self.jobs.spend((PAYER.get().address, room and room.table.code))

    def tunnel_of(self, request: web.Request) -> str | None:
        """The address of the tunnel through which the request came, if it did."""
        if not request.app[TUNNEL]:
            return None
        if self.sharer.entrance is None:
            raise Refusal("busy", "The tunnel is not ready yet. Try again shortly.")
        return self.sharer.entrance

    def invite(self, request: web.Request) -> Invitation:
        """The addresses for the caller to pass on."""
        if tunnel := self.tunnel_of(request):
            return Invitation(tunnel, [], "internet")
        base, others, reach = direct_invite(request, self.address, self.settings)
        if shared := self.sharer.status.address:
            others = [] if reach == "computer" else [base, *others]
            base, reach = shared, "internet"
        tailscale = self.address.tailscale() if others else None
        return Invitation(base, others, reach, tailscale if tailscale in others else None)

    @contextmanager
    def counting_guesses(self, *codes: str | None) -> Iterator[None]:
        """Count a refusal with one of `codes` as a wrong guess by the caller's address."""
        try:
            yield
        except Refusal as refusal:
            if refusal.code in codes:
                self.guesses.spend(PAYER.get().address)
            raise

    @asynccontextmanager
    async def visit(
        self, request: web.Request, token: str | None = None
    ) -> AsyncIterator[tuple[Room, int | None]]:
        """The room of the game in the request's path, and the token's seat in it.

        An address that guesses too much learns nothing more, even from a right guess. A valid
        token still gets in, so one guesser cannot lock a class out of its games.
        """
        visitor = paying_transport()
        if token is None:
            self.guesses.check(visitor.address)
        room = None
        try:
            with self.counting_guesses("no_such_game", "bad_token"):
                room = await self.hall.enter(_code_in(request), visitor)
                seat = None if token is None else seat_of(room.table.game, token)
            await self.turn(room.table.size)
            yield room, seat
        finally:
            if room is not None:
                room.leave(visitor)

    async def forget_idle_clients(self) -> None:
        rates = (self.games, self.guesses, self.jobs, self.messages, self.refusals)
        while True:
            await asyncio.sleep(60)
            for rate in (*rates, self.hall.resources.disk.rate):
                rate.forget_the_idle()


NODE = web.AppKey("node", Node)


def _code_in(request: web.Request) -> str:
    typed = request.match_info["code"]
    if (code := parse_code(typed)) is None:
        message = f"{quoted(typed)} is not a game's code, which has 8 letters and digits."
        raise Refusal("no_such_game", message)
    return code


def paying_transport() -> MeteredTransport:
    """The connection of the request that is being handled, even after it has closed."""
    return cast(MeteredTransport, PAYER.get())


def bearer_token(request: web.Request) -> str | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


async def read_body(request: web.Request, most: int = MAX_REQUEST) -> bytes:
    too_large = Refusal("too_large", f"The request is larger than the limit of {most:,} bytes.")
    if (request.content_length or 0) > most:
        raise too_large
    body = io.BytesIO()  # which gives its bytes up without a copy
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.content.iter_any():
                body.write(chunk)
                if body.tell() > most:
                    raise too_large
    except TimeoutError:
        raise Refusal("too_slow", f"The request took over {_BODY_SECONDS} seconds.") from None
    except (ConnectionError, web.RequestPayloadError, HttpProcessingError):
        raise Refusal("bad_message", "The request's body was cut short or garbled.") from None
    await request.app[NODE].turn(_DECODED * body.tell())
    return body.getvalue()


async def read_json(request: web.Request, shape: type[T]) -> T:
    body = (await read_body(request)).removeprefix(b"\xef\xbb\xbf")
    return wire.decode(body or b"{}", msgspec.json.Decoder(shape), "The request")


def json_response(value: object, status: int = 200) -> web.Response:
    return web.Response(body=wire.encode(value), status=status, content_type="application/json")
