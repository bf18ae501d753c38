"""A server's HTTP routes. Every failure is a `Refusal` that says what went wrong in a line."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Literal, NamedTuple, TypeVar

import aiohttp
import msgspec
from msgspec import Struct

from seabattle.client.proxy import ConnectTunnel, NoTunnel, Proxy, proxy_for
from seabattle.core import wire
from seabattle.core.codes import parse_code
from seabattle.core.errors import Refusal
from seabattle.core.grid import Cell
from seabattle.core.network import cause_of
from seabattle.core.rules import Rules, Weapon, for_the_wire
from seabattle.core.view import PROTOCOL, View
from seabattle.files.record import Record, parse_record

T = TypeVar("T")

MAX_ANSWER = 32 * 1024 * 1024  # bytes; the longest game's view is smaller
_JOIN_RETRIES = 4
_LONGEST_SERIES = 1_000  # games that are looked at
_TIMEOUT = aiohttp.ClientTimeout(total=None, connect=10, sock_read=60)


class Pace(NamedTuple):
    clock: int | None = None
    hurry: bool = True


class Invite(Struct):
    base: str
    others: list[str] = []
    reach: str = ""


class Hint(Struct):
    cells: tuple[Cell, ...]
    chances: tuple[float, ...]
    weapon: Weapon | None = None


class _Version(Struct):
    protocol: int


class _About(Struct):
    invite: Invite


class Grant(Struct):
    token: str
    game: str = ""
    muted: bool = False  # the player had muted the opponent on the device that made the pass


class _ReturnLink(Struct):
    link: str


class Server:
    def __init__(
        self,
        session: aiohttp.ClientSession,
        address: str,
        proxy: Proxy | None,
        tunnel: aiohttp.ClientSession | None,
    ) -> None:
        self.address = address
        self._session = session
        self._proxy = proxy
        self._tunnel = tunnel  # for sockets, where `session` can't carry them
        self._route = f"{address} through the proxy {proxy}" if proxy else address

    async def invite(self) -> Invite:
        """Where others can reach the server."""
        answer = await self._fetch("/api/server", None, None)
        self._check_version(answer)
        return self._read(_About, answer).invite

    async def create(
        self, rules: Rules, opponent: str, name: str, pace: Pace, bot: bool = False
    ) -> tuple[str, str]:
        """A new game's code, and the token of its first seat."""
        body = {"rules": for_the_wire(rules), "opponent": opponent, "name": name, **pace._asdict()}
        saved = await self.call(Grant, "/api/games", body | {"bot": bot})
        return saved.game, saved.token

    async def join(self, game: str, name: str, key: str, bot: bool = False) -> str:
        """The free seat's token. With the same secret `key`, asking again gives the same seat."""
        body = {"name": name, "key": key, "bot": bot}
        return (await self.insist(f"/api/games/{game}/join", body)).token

    async def redeem(self, game: str, seat_pass: str, key: str) -> Grant:
        """A pass works once, but again for the same secret `key`."""
        return await self.insist(f"/api/games/{game}/resume", {"pass": seat_pass, "key": key})

    async def insist(self, path: str, body: Mapping[str, object]) -> Grant:
        """Ask for a seat with a `key`, which makes it safe to ask again."""
        for _ in range(_JOIN_RETRIES):
            try:
                return await self.call(Grant, path, body)
            except Refusal as refusal:
                if not refusal.retry:
                    raise
                await asyncio.sleep(1)
        return await self.call(Grant, path, body)

    async def return_link(self, game: str, seat: int) -> str:
        path = f"/api/games/{game}/return-link"
        try:
            return (await self.call(_ReturnLink, path, {"seat": seat})).link
        except Refusal as refusal:
            if refusal.code != "not_found":  # as the route is, through a tunnel
                raise
            raise Refusal("not_host.link") from None

    async def hint(self, game: str, token: str | None) -> Hint:
        return await self.call(Hint, f"/api/games/{game}/hint", token=token)

    async def view(self, game: str, token: str | None = None) -> View:
        """A look at the game that does not count as being present."""
        answer = await self._fetch(f"/api/games/{game}", None, token)
        self._check_version(answer)
        if not isinstance(view := wire.decode_message(answer), View):
            raise self._stranger()
        return view

    async def linked_games(self, game: str, way: Literal["previous", "next"]) -> list[str]:
        """`game`, then its series in one direction. The last of them may have been deleted."""
        games = [game]
        while len(games) < _LONGEST_SERIES:
            try:
                view = await self.view(games[-1])
            except Refusal as refusal:
                if refusal.retry:
                    raise
                break
            linked = parse_code((view.next if way == "next" else view.previous) or "")
            if linked is None or linked in games:
                break
            games.append(linked)
        return games

    async def record(self, game: str) -> Record:
        """A finished game's record, checked as a file would be."""
        answer = await self._fetch(f"/api/games/{game}/record", None, None)
        return parse_record(answer, f"{self.address}/g/{game}")

    async def socket(self, game: str) -> aiohttp.ClientWebSocketResponse:
        url = f"{self.address}/api/games/{game}/ws"
        try:
            return await (self._tunnel or self._session).ws_connect(
                url, heartbeat=20, max_msg_size=MAX_ANSWER
            )
        except (aiohttp.ClientError, OSError) as error:
            raise self._unreachable(error) from None

    async def call(
        self, kind: type[T], path: str, body: object = None, token: str | None = None
    ) -> T:
        answer = await self._fetch(path, body, token)
        return self._read(kind, answer)

    async def _fetch(self, path: str, body: object, token: str | None) -> bytes:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        try:
            async with self._session.request(
                "GET" if body is None else "POST",
                self.address + path,
                data=None if body is None else wire.encode(body),
                # From the referrer, a server behind a proxy learns its own address.
                headers={"Content-Type": "application/json", "Referer": self.address, **headers},
                allow_redirects=False,
            ) as response:
                answer = bytearray()
                async for chunk in response.content.iter_any():
                    answer += chunk
                    if len(answer) > MAX_ANSWER:
                        raise self._stranger()
        except (aiohttp.ClientError, OSError) as error:
            raise self._unreachable(error) from None
        if response.status < 300:
            return bytes(answer)
        if moved := response.headers.get("Location"):
            where = moved.removesuffix(path)[:200]
            raise Refusal("unreachable.moved", server=self.address, address=where)
        problem = self._read(wire.Error, bytes(answer), response.status)
        raise wire.refusal_of(problem)

    def _check_version(self, answer: bytes) -> None:
        if (protocol := self._read(_Version, answer).protocol) > PROTOCOL:
            raise Refusal("newer_protocol.server", protocol=protocol)

    def _read(self, kind: type[T], answer: bytes, status: int | None = None) -> T:
        try:
            return wire.decode(answer, msgspec.json.Decoder(kind), "The answer")
        except Refusal:
            raise self._stranger(status) from None

    def _stranger(self, status: int | None = None) -> Refusal:
        reason = "unreachable.http_error" if status else "unreachable.stranger"
        return Refusal(reason, server=self._route, status=status)

    def _unreachable(self, error: Exception) -> Refusal:
        advice = ". To go round the proxy, list the server in NO_PROXY" if self._proxy else ""
        return Refusal("unreachable", server=self._route, detail=_cause(error) + advice)


@asynccontextmanager
async def reaching(address: str, *, direct: bool = False) -> AsyncIterator[Server]:
    """The server at `address`, through the environment's proxy unless `direct`."""
    proxy = None if direct else proxy_for(address)
    async with AsyncExitStack() as stack:
        session = aiohttp.ClientSession(timeout=_TIMEOUT, proxy=proxy.url if proxy else None)
        await stack.enter_async_context(session)
        tunnel = None
        if proxy and address.startswith("http://"):
            tunnel = aiohttp.ClientSession(timeout=_TIMEOUT, connector=ConnectTunnel(proxy))
            await stack.enter_async_context(tunnel)
        yield Server(session, address, proxy, tunnel)


def _cause(error: Exception) -> str:
    match error:
        case aiohttp.ClientProxyConnectionError(os_error=cause):
            return cause_of(cause)
        case aiohttp.ClientHttpProxyError(status=status):
            return f"the proxy answered {status}"
        case NoTunnel():
            return "the proxy refused to carry a WebSocket"
        case aiohttp.WSServerHandshakeError(status=status):
            return f"a WebSocket was refused, with status {status}"
        case aiohttp.ClientConnectorCertificateError(certificate_error=cause):
            return cause_of(cause)
        case aiohttp.ClientSSLError(os_error=cause):
            return f"{cause_of(cause)}; the link may need http://"
        case aiohttp.ClientConnectorError(os_error=ConnectionRefusedError() as cause):
            return f"{cause_of(cause)}. Check the link, and that the server is running"
        case aiohttp.ClientConnectorError(os_error=cause):
            return cause_of(cause)
        case TimeoutError() | OSError(errno=int()):
            return cause_of(error)
    return "what answered is not a web server, or it closed the connection"
