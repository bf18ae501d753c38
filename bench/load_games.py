"""For load.py: a server or a relay on loopback, and games to play on either."""

import asyncio
import itertools
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from random import Random

import aiohttp
import msgspec
import psutil

from seabattle.core import wire
from seabattle.core.commands import Fire, Place
from seabattle.core.dealing import random_fleet
from seabattle.core.grid import Cell, cells
from seabattle.files.presets import preset

# All the load comes from one address.
_LIMITS = ["--limit=games-per-minute=100000", "--limit=connections-per-address=20000"]


class _Turn(msgspec.Struct):
    number: int
    seat: int


class _Message(msgspec.Struct):
    type: str
    turn: _Turn | int | None = None  # a view has the first, a relayed shot the second


_decode = msgspec.json.Decoder(_Message).decode


class Game:
    """Two sockets. Each side shoots in random order, and keeps one ship's cell for last."""

    def __init__(self, sockets: list[aiohttp.ClientWebSocketResponse], orders: list[list[Cell]]):
        self.sockets = sockets
        self.orders = orders
        self.first = 0
        self.turn = 1
        self._answered: list[asyncio.Future[float]] = []
        self._readers: list[asyncio.Task[None]] = []

    def listen(self) -> None:
        self._readers = [asyncio.create_task(self._read(seat)) for seat in (0, 1)]

    async def _read(self, seat: int) -> None:
        async for frame in self.sockets[seat]:
            message = _decode(frame.data)
            if message.type == "error":
                self._answered[seat].set_exception(RuntimeError(frame.data))
                continue
            played = message.turn.number - 1 if isinstance(message.turn, _Turn) else message.turn
            if played == self.turn and not self._answered[seat].done():
                self._answered[seat].set_result(time.perf_counter())

    async def shoot(self) -> float:
        """Fire one shot, and return the seconds until both players had its answer."""
        seat = (self.first + self.turn - 1) % 2
        self._answered = [asyncio.get_running_loop().create_future() for _ in (0, 1)]
        frame = wire.encode(Fire(self.turn, (self.orders[seat].pop(),)))
        start = time.perf_counter()
        await self.sockets[seat].send_frame(frame, aiohttp.WSMsgType.TEXT)
        end = max(await self._answered[0], await self._answered[1])
        self.turn += 1
        return end - start

    async def close(self) -> None:
        await asyncio.gather(*(socket.close() for socket in self.sockets), *self._readers)


class Target:
    """One process, or a node for each seat."""

    def __init__(
        self,
        processes: list[psutil.Process],
        urls: list[str],
        session: aiohttp.ClientSession,
        relay: bool,
    ) -> None:
        self.processes = processes
        self.urls = urls
        self.session = session
        self._relay = relay
        self._rng = Random(1)
        self._numbers = itertools.count()
        self._gate = asyncio.Semaphore(25)

    def cpu(self) -> float:
        """Seconds of user and system time, in all of their threads."""
        return sum(sum(process.cpu_times()[:2]) for process in self.processes)

    def memory(self) -> int:
        return sum(process.memory_info().rss for process in self.processes)

    async def games(self, count: int, rules: str) -> list[Game]:
        return await asyncio.gather(*(self._game(rules) for _ in range(count)))

    async def _game(self, name: str) -> Game:
        rules = preset(name)
        fleets = [random_fleet(rules, self._rng) for _ in (0, 1)]
        orders = []
        for fleet in reversed(fleets):
            order = [cell for cell in _CELLS[name] if cell != fleet[0].cell]
            self._rng.shuffle(order)
            orders.append(order)
        async with self._gate:
            code, tokens = str(next(self._numbers)), []
            if not self._relay:
                made = await self.post("/api/games", {"rules": name})
                code = made["game"]
                tokens = [made["token"], (await self.post(f"/api/games/{code}/join", {}))["token"]]
            urls = [f"{self.urls[node]}/api/games/{code}/ws" for node in (0, -1)]
            game = Game([await self.session.ws_connect(url) for url in urls], orders)
            for socket, token, fleet in zip(game.sockets, tokens, fleets, strict=False):
                await socket.send_json({"type": "hello", "token": token})
                await socket.send_frame(wire.encode(Place(fleet)), aiohttp.WSMsgType.TEXT)
            for socket in game.sockets if tokens else ():
                while not isinstance(turn := _decode(await socket.receive_str()).turn, _Turn):
                    pass
                game.first = turn.seat
            game.listen()
            return game

    async def post(self, path: str, body: object) -> dict[str, str]:
        async with self.session.post(
            self.urls[0] + path, json=body, raise_for_status=True
        ) as answer:
            return await answer.json()


_CELLS = {name: cells(preset(name)) for name in ("classic", "armada")}


@asynccontextmanager
async def started(
    *,
    relay: bool = False,
    db: str | None = None,
    nodes: int = 1,
    limits: list[str] = _LIMITS,
    open_files: int | None = None,
) -> AsyncIterator[Target]:
    # Beside this file, since /tmp is often memory, where a write to disk would cost nothing.
    with tempfile.TemporaryDirectory(dir=Path(__file__).parent) as folder:
        serve = ["-m", "seabattle", "serve", "--host=127.0.0.1", "--port=0", *limits]
        serve.append(f"--db={db or Path(folder) / 'games.sqlite'}")
        args = [str(Path(__file__).with_name("relay.py"))] if relay else serve
        shell = ["sh", "-c", f'ulimit -n {open_files}; exec "$@"', "sh"] if open_files else []
        async with AsyncExitStack() as stack:
            processes, urls = [], []
            for _ in range(nodes):
                process = await asyncio.create_subprocess_exec(
                    *shell, sys.executable, *args, stdout=subprocess.PIPE
                )
                stack.push_async_callback(process.wait)
                stack.callback(process.terminate)
                assert process.stdout
                urls.append((await process.stdout.readline()).split()[-1].decode())
                processes.append(psutil.Process(process.pid))
            async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
                yield Target(processes, urls, session, relay)
