"""What a request handler has to work with, and the checks that all of them share."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import cast
from weakref import WeakValueDictionary

import msgspec
from aiohttp import web

from seabattle.core.codes import require_code
from seabattle.core.errors import Refusal
from seabattle.server.costs.payer import PAYER
from seabattle.server.costs.rates import Rate
from seabattle.server.costs.resources import Resources
from seabattle.server.costs.transport import MeteredTransport
from seabattle.server.network.addresses import Address, Reach
from seabattle.server.network.callers import TUNNEL, direct_invite
from seabattle.server.profiles.daily import DailyFleet
from seabattle.server.rooms.connection import Connection
from seabattle.server.rooms.manager import RoomManager
from seabattle.server.rooms.room import Room
from seabattle.server.routes.page_files import PageFiles
from seabattle.server.settings import Settings
from seabattle.server.tasks import Tasks
from seabattle.server.tokens import seat_of
from seabattle.server.tournaments.manager import Tournaments
from seabattle.sharing.sharer import Sharer
from seabattle.store.base import Store

_BULK = 50_000  # a whole `classic` game takes less


class Invitation(msgspec.Struct):
    base: str
    others: list[str]
    reach: Reach
    tailscale: str | None = None  # the one of `others` that is on a Tailscale network


class Node:
    def __init__(
        self,
        settings: Settings,
        store: Store,
        resources: Resources,
        address: Address,
        sharer: Sharer,
    ) -> None:
        self.settings = settings
        self.store = store
        self.resources = resources
        self.tasks = Tasks()
        self.rooms = RoomManager(store, settings.limits, resources, self.tasks)
        self.counts: Counter[str] = Counter()  # for the metrics
        self.address = address
        self.sharer = sharer
        self.page = PageFiles()
        self.sockets: dict[Connection, web.Application] = {}  # each closes with its app
        limits = settings.limits
        self.games = Rate(limits.games_per_minute, "too_fast.games")
        self.guesses = Rate(limits.guesses_per_minute, "too_fast.guesses")
        self.jobs = Rate(limits.jobs_per_minute, "too_fast.jobs")
        self.profiles = Rate(limits.profiles_per_minute, "too_fast.profiles")
        self.messages = Rate(limits.messages_per_minute, "too_fast.messages")
        self.refusals = Rate(limits.refusals_per_minute)
        self.daily = DailyFleet(store.daily, resources, self.rooms.dealer, self.games)
        self.grading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.tournaments = Tournaments(store, self.rooms, resources, limits, self.tasks)

    async def turn(self, size: int) -> None:
        """Wait for the loop before a step whose work grows with `size`, in bytes."""
        await self.resources.loop.turn("bulk" if size > _BULK else "request")

    def count_job(self, room: Room | None = None) -> None:
        """Each game has its own count, so that nobody can use up a classmate's fleets and hints."""
        self.jobs.spend((PAYER.get().address, room and room.table.code))

    def tunnel_of(self, request: web.Request) -> str | None:
        """The address of the tunnel through which the request came, if it did."""
        if not request.app[TUNNEL]:
            return None
        if self.sharer.entrance is None:
            raise Refusal("busy.tunnel")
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
                room = await self.rooms.enter(_code_in(request), visitor)
                seat = None if token is None else seat_of(room.table.game, token)
            await self.turn(room.table.size)
            yield room, seat
        finally:
            if room is not None:
                room.leave(visitor)

    async def forget_idle_clients(self) -> None:
        rates = (self.games, self.guesses, self.jobs, self.profiles, self.messages, self.refusals)
        while True:
            await asyncio.sleep(60)
            for rate in (*rates, self.resources.disk.rate):
                rate.forget_the_idle()
            self.tournaments.forget_the_idle()


NODE = web.AppKey("node", Node)


def _code_in(request: web.Request) -> str:
    return require_code(request.match_info["code"])


def paying_transport() -> MeteredTransport:
    """The connection of the request that is being handled, even after it has closed."""
    return cast(MeteredTransport, PAYER.get())
