"""For greedy.py: what the greedy client does. Each goes on until its process is ended.

python bench/greedy_clients.py NAME PORT, with the stored games' codes as JSON on standard input.
"""

import asyncio
import json
import socket
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime
from random import Random
from typing import Any

import aiohttp

from seabattle.server.network.listening import allow_many_sockets

TOKENS = ("north", "south")  # of the stored games
GRID = [(row, column) for row in range(26) for column in range(26)]
LARGE = {"rows": 26, "columns": 26, "shots": "salvo", "placement": "random"}
LONG = LARGE | {"repeats": "wasted", "ships": [{"name": "Dinghy", "length": 1, "count": 300}]}
HARD = LARGE | {"clues": True, "ships": [{"name": "S", "length": n} for n in range(1, 27)]}
WORDY = LARGE | {"ships": [{"name": f"{n}" + "🌊" * 30, "length": 1} for n in range(676)]}
_FAILURES = (aiohttp.ClientError, OSError, TypeError, KeyError, TimeoutError)
_SECONDS = 300


class Greedy:
    def __init__(self, port: int, stored: dict[str, list[str]]) -> None:
        self.port = port
        self.stored = stored
        self.rng = Random(1)
        self.session = aiohttp.ClientSession(
            f"http://127.0.0.1:{port}", connector=aiohttp.TCPConnector(limit=0)
        )

    async def many(self, count: int, job: Callable[[], Awaitable[object]]) -> None:
        """So many at once, each begun again when it ends or is refused."""

        async def repeat() -> None:
            while True:
                try:
                    await job()
                except _FAILURES:
                    await asyncio.sleep(1)

        await asyncio.gather(*(repeat() for _ in range(count)))

    async def get(self, path: str, token: str = "") -> None:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        async with self.session.get(path, headers=headers, raise_for_status=True) as answer:
            async for _ in answer.content.iter_any():
                pass

    async def post(self, path: str, token: str = "", **body: object) -> dict[str, str]:
        data = json.dumps(body, ensure_ascii=False).encode()
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        async with self.session.post(
            path, data=data, headers=headers, raise_for_status=True
        ) as answer:
            return await answer.json()

    async def tournament(self, **wishes: object) -> tuple[str, str]:
        """The path and the organiser's token of a full one that has been started."""
        made = await self.post("/api/tournaments", **wishes)
        path = f"/api/tournaments/{made['tournament']}"
        await asyncio.gather(*(self.post(f"{path}/join", name="🌊" * 40) for _ in range(256)))
        await self.post(f"{path}/commands", made["token"], type="start")
        return path, made["token"]

    async def seat(self, game: str, token: str | None) -> aiohttp.ClientWebSocketResponse:
        link = await self.session.ws_connect(f"/api/games/{game}/ws", max_msg_size=0)
        await link.send_json({"type": "hello", "token": token})
        return link

    async def raw(self, data: bytes, seconds: float) -> None:
        """Send `data`, read nothing, and hang up after `seconds`."""
        loop = asyncio.get_running_loop()
        with socket.socket() as link:
            link.setblocking(False)
            link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4_096)
            await loop.sock_connect(link, ("127.0.0.1", self.port))
            await loop.sock_sendall(link, data)
            await asyncio.sleep(seconds)

    def any(self, kind: str) -> str:
        return f"/api/games/{self.rng.choice(self.stored[kind])}"


async def _turn(link: aiohttp.ClientWebSocketResponse, after: int = 0) -> dict[str, Any]:
    """The next view in which it is this seat's turn, or the game is over."""
    while True:
        view = await link.receive_json()
        turn = view["turn"]
        if view["outcome"] or (turn and turn["seat"] == view["you"] and turn["number"] > after):
            return view


async def _play(link: aiohttp.ClientWebSocketResponse, cells: Callable[[int], object]) -> None:
    async with link:
        number = 0
        while turn := (await _turn(link, number))["turn"]:
            number = turn["number"]
            await link.send_json({"type": "fire", "turn": number, "cells": cells(turn["shots"])})


def _asking(path: str, token: str = TOKENS[0], *headers: str) -> bytes:
    lines = [f"GET {path} HTTP/1.1", "Host: a", f"Authorization: Bearer {token}", *headers]
    return "\r\n".join([*lines, "", ""]).encode()


def _frame(text: bytes) -> bytes:
    return bytes([0x81, 0x80 | len(text), 0, 0, 0, 0]) + text


def _socket(path: str) -> bytes:
    key = ("Sec-WebSocket-Version: 13", "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==")
    upgrade = _asking(f"{path}/ws", "", "Upgrade: websocket", "Connection: Upgrade", *key)
    return upgrade + _frame(b'{"type": "hello"}')


async def quiet(client: Greedy) -> None:
    """Nothing: the control"""
    await asyncio.Event().wait()


async def hard_hints(client: Greedy) -> None:
    """20 hints on 26x26 with clues, then hangs up"""
    made = await client.post("/api/games", rules=HARD, opponent="admiral")
    link = await client.seat(made["game"], made["token"])
    await link.send_json({"type": "fire", "turn": 1, "cells": client.rng.sample(GRID, 26)})
    await _turn(link, 1)
    asking = _asking(f"/api/games/{made['game']}/hint", made["token"])
    await client.many(20, lambda: client.raw(asking, 3))


async def hints(client: Greedy) -> None:
    """`classic` hints in 500 games"""

    async def classic() -> None:
        made, link = await _against_admiral(client)
        await _turn(link)
        await link.close()
        while True:
            await client.get(f"/api/games/{made['game']}/hint", made["token"])

    await client.many(500, classic)


async def _against_admiral(client: Greedy) -> tuple[dict[str, str], Any]:
    made = await client.post("/api/games", opponent="admiral")
    link = await client.seat(made["game"], made["token"])
    ships = [{"cell": [row, 0], "down": False} for row in range(5)]
    await link.send_json({"type": "place", "ships": ships})
    return made, link


async def computers(client: Greedy) -> None:
    """600 `classic` games against `admiral`, flat out"""

    async def game() -> None:
        cells = [divmod(n, 10) for n in range(100)]
        await _play((await _against_admiral(client))[1], lambda _: [cells.pop()])

    await client.many(600, game)


async def records(client: Greedy) -> None:
    """60 downloads of long games' records"""
    await client.many(60, lambda: client.get(client.any("long") + "/record"))


async def reviews(client: Greedy) -> None:
    """60 reviews of long games"""
    await client.many(60, lambda: client.get(client.any("long") + "/review"))


async def views(client: Greedy) -> None:
    """20 connections read an 8 MB view, over and over"""
    await client.many(20, lambda: client.get(client.any("chatty"), TOKENS[0]))


async def deaf(client: Greedy) -> None:
    """100 connections ask three times for a long view, and never read"""
    await client.many(100, lambda: client.raw(_asking(client.any("long")) * 3, 10))


async def chat(client: Greedy) -> None:
    """660 games, each with 60 messages of 1,000 emoji"""

    async def game() -> None:
        made = await client.post("/api/games")
        async with await client.seat(made["game"], made["token"]) as link:
            for _ in range(60):
                await link.receive_json()
                await link.send_str(json.dumps({"type": "say", "text": "🌊" * 1_000}))

    await client.many(660, game)


async def wordy_games(client: Greedy) -> None:
    """100 at a time, new games of 676 named ships"""
    await client.many(100, lambda: client.post("/api/games", rules=WORDY, opponent="random"))


async def long_games(client: Greedy) -> None:
    """20 long games at a time, with `clock: 3600`, abandoned"""

    async def game() -> None:
        made = await client.post("/api/games", rules=LONG, clock=3_600)
        tokens = [made["token"], (await client.post(f"/api/games/{made['game']}/join"))["token"]]
        links = [await client.seat(made["game"], token) for token in tokens]
        playing = (_play(link, lambda shots: GRID[:shots]) for link in links)
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*playing), 5)

    await client.many(20, game)


async def silent(client: Greedy) -> None:
    """1,100 silent connections, with 1,024 open files"""
    await client.many(1_100, lambda: client.raw(b"", 5))


async def uploads(client: Greedy) -> None:
    """Eight 16 MB uploads of `[],`, and eight with no body"""
    body = b'{"format":[' + b"[]," * 5_500_000
    head = b"POST /api/reviews HTTP/1.1\r\nHost: a\r\nContent-Length: %d\r\n\r\n" % len(body)
    whole = head + body
    await asyncio.gather(
        client.many(8, lambda: client.raw(whole, 2)), client.many(8, lambda: client.raw(head, 30))
    )


async def frames(client: Greedy) -> None:
    """500 sockets send 200 KB of empty pings each, and never read"""
    pings = bytes([0x89, 0x80, 0, 0, 0, 0]) * 33_000
    games = [f"/api/games/{(await client.post('/api/games'))['game']}" for _ in range(10)]
    await client.many(500, lambda: client.raw(_socket(client.rng.choice(games)) + pings, 3))


async def sockets(client: Greedy) -> None:
    """5,000 spectators come, and all leave at once"""
    games = [f"/api/games/{(await client.post('/api/games'))['game']}" for _ in range(50)]
    loop = asyncio.get_running_loop()
    await client.many(
        5_000, lambda: client.raw(_socket(client.rng.choice(games)), 8 - loop.time() % 8)
    )


async def tournaments(client: Greedy) -> None:
    """Six tournaments of 256 on 26x26 with 300 ships, each asked for its games flat out"""

    async def run() -> None:
        path, _ = await client.tournament(rules=LONG)
        await client.many(5, lambda: client.get(f"{path}/status?live"))

    await client.many(6, run)


async def standings(client: Greedy) -> None:
    """200 connections fetch a full tournament's view and spreadsheet, while it changes"""
    path, token = await client.tournament(system="knockout")

    def rename() -> Awaitable[object]:
        name = str(client.rng.random())
        return client.post(f"{path}/commands", token, type="rename", player=0, name=name)

    await asyncio.gather(
        client.many(100, lambda: client.get(path)),
        client.many(100, lambda: client.get(f"{path}/results.csv")),
        client.many(1, rename),
    )


async def profiles(client: Greedy) -> None:
    """200 new profiles at a time shoot at the daily fleet, and fetch their progress"""

    async def visit() -> None:
        secret = f"{client.rng.getrandbits(128):032x}"
        day = datetime.now(UTC).date().isoformat()
        for turn in range(1, 11):
            await client.post(f"/api/daily/{day}/fire", secret, turn=turn, cell=(0, turn - 1))
        await client.get("/api/profile", secret)

    await client.many(200, visit)


CLIENTS = {
    client.__name__: client
    for client in (
        *(quiet, hard_hints, hints, computers, records, reviews, views, deaf, chat),
        *(wordy_games, long_games, silent, uploads, frames, sockets),
        *(tournaments, standings, profiles),
    )
}


async def main(name: str, port: str) -> None:
    client = Greedy(int(port), json.loads(sys.stdin.readline()))
    await asyncio.wait_for(CLIENTS[name](client), _SECONDS)


if __name__ == "__main__":
    allow_many_sockets()
    asyncio.run(main(*sys.argv[1:]))
