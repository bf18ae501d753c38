"""What one greedy client can do to its neighbours, beside a quiet control. About 20 minutes.

python bench/greedy.py [CLIENT...] [--seconds N] [--runs N]

The server has its default limits. The neighbours are at the greedy client's own address, as in a
class: two people who shoot ten times a second, and one who plays `admiral` twice a second.
"""

import argparse
import asyncio
import json
import shutil
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from random import Random
from typing import TypeVar

import aiohttp
import psutil
from greedy_clients import CLIENTS, GRID, LONG, TOKENS
from load import spread
from load_games import Target, started

from seabattle.core.commands import Fire, Say
from seabattle.core.dealing import random_fleet
from seabattle.core.limits import MAX_NON_MOVES
from seabattle.files.presets import preset
from seabattle.files.rule_keys import rules_from_keys
from seabattle.server.tokens import digest
from seabattle.store.opening import open_store
from seabattle.table.dealer import Dealer
from seabattle.table.log import MemoryLog
from seabattle.table.table import Guest, Table

HERE = Path(__file__).parent
WRITERS = ("chat", "wordy_games", "long_games", "tournaments")  # these run for a whole minute

Figures = tuple[float, float, float, float, float, int]
T = TypeVar("T")


async def store_games(db: Path) -> dict[str, list[str]]:
    """Games that a client could have played beforehand."""
    log, dealer = MemoryLog(), Dealer(Random(1))
    guests = [Guest(token, (digest(token),)) for token in TOKENS]
    long = [await Table.create(log, dealer, rules_from_keys(LONG), guests) for _ in range(10)]
    for table in long:
        while (game := table.game).phase != "over":
            await table.submit(game.shooter, Fire(game.turn, tuple(GRID[: game.shots_due])))
    chatty = await Table.create(log, dealer, preset("classic"), guests)
    for _ in range(MAX_NON_MOVES):
        await chatty.submit(0, Say("🌊" * 1_000))
    async with open_store(str(db)) as store:
        for table in (*long, chatty):
            await store.log.append(table.code, 0, await log.read(table.code))
    return {"long": [table.code for table in long], "chatty": [chatty.code]}


async def begin(start: Callable[[], Awaitable[T]], failures: list[Exception]) -> T:
    """A full address may lose a connection before its game has begun. A player tries again."""
    while True:
        try:
            return await start()
        except (aiohttp.ClientError, ConnectionError, TypeError) as error:
            failures.append(error)
            await asyncio.sleep(0.5)


async def people(server: Target, waits: list[float], failures: list[Exception]) -> None:
    while True:
        (game,) = await begin(lambda: server.games(1, "classic"), failures)
        for _ in range(150):
            waits.append(await game.shoot())
            await asyncio.sleep(0.1)
        await game.close()


async def admirals_game(server: Target) -> aiohttp.ClientWebSocketResponse:
    made = await server.post("/api/games", {"opponent": "admiral"})
    link = await server.session.ws_connect(f"{server.urls[0]}/api/games/{made['game']}/ws")
    await link.send_json({"type": "hello", "token": made["token"]})
    fleet = random_fleet(preset("classic"), Random())
    ships = [{"cell": at.cell, "down": at.down} for at in fleet]
    await link.send_json({"type": "place", "ships": ships})
    while not (await link.receive_json())["turn"]:
        pass
    return link


async def against_admiral(server: Target, waits: list[float], failures: list[Exception]) -> None:
    while True:
        async with await begin(lambda: admirals_game(server), failures) as link:
            for shot in range(16):  # too few for either side to win
                await asyncio.sleep(0.5)
                began, turn = time.perf_counter(), 2 * shot + 1
                await link.send_json({"type": "fire", "turn": turn, "cells": [divmod(shot, 10)]})
                while (await link.receive_json())["turn"]["number"] < turn + 2:
                    pass
                waits.append(time.perf_counter() - began)


def memory(server: Target) -> tuple[int, int]:
    """The server's own memory, and what its workers do not share with it."""
    workers = 0
    for child in server.processes[0].children():
        try:
            used = child.memory_info()
            workers += used.rss - getattr(used, "shared", 0)
        except psutil.NoSuchProcess:
            continue
    return server.memory(), workers


def disk(db: Path) -> int:
    return sum(path.stat().st_size for path in db.parent.glob(f"{db.name}*"))


async def run(name: str, seconds: float, db: Path, stored: dict[str, list[str]]) -> Figures:
    files = 1_024 if name == "silent" else None
    async with started(db=str(db), limits=[], open_files=files) as server:
        shots: list[float] = []
        replies: list[float] = []
        failures: list[Exception] = []
        neighbours = asyncio.gather(
            people(server, shots, failures), against_admiral(server, replies, failures)
        )
        while len(replies) < 3:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        shots.clear()
        replies.clear()
        before, size = memory(server), disk(db)
        command = [
            sys.executable,
            HERE / "greedy_clients.py",
            name,
            server.urls[0].rpartition(":")[2],
        ]
        greedy = await asyncio.create_subprocess_exec(*command, stdin=asyncio.subprocess.PIPE)
        try:
            assert greedy.stdin
            greedy.stdin.write(json.dumps(stored).encode() + b"\n")
            samples, end = [], time.monotonic() + seconds
            while time.monotonic() < end:
                await asyncio.sleep(0.1)
                samples.append(memory(server))
            grown = disk(db) - size
            assert greedy.returncode is None, "the greedy client has failed"
        finally:
            greedy.kill()
            await greedy.wait()
        # What is under way counts too, however long it takes.
        counts = len(shots), len(replies)
        while (len(shots) == counts[0] or len(replies) == counts[1]) and not neighbours.done():  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        failure = neighbours.exception() if neighbours.done() else None
        neighbours.cancel()
        await asyncio.gather(neighbours, return_exceptions=True)
    if failure:
        raise failure
    own, workers = (max(sample[i] for sample in samples) - before[i] for i in (0, 1))
    return (
        max(shots) * 1e3,
        max(replies) * 1e3,
        own / 1e6,
        workers / 1e6,
        grown / 1e6,
        len(failures),
    )


async def main(names: list[str], seconds: float, runs: int) -> None:
    print("client | s | slowest shot, ms | reply, ms | server, workers, disk: MB | failed starts")
    with tempfile.TemporaryDirectory(dir=HERE) as folder:
        stored = await store_games(sample := Path(folder, "sample"))
        for name in names:
            length, results = max(seconds, 60 if name in WRITERS else 0), []
            try:
                for number in range(runs):
                    db = Path(shutil.copy(sample, Path(folder, f"{name}-{number}.sqlite")))
                    results.append(
                        await asyncio.wait_for(run(name, length, db, stored), 3 * length + 60)
                    )
            except (aiohttp.ClientError, OSError, RuntimeError, TypeError) as error:
                print(f"| {CLIENTS[name].__doc__} | the neighbours failed: {error!r} |", flush=True)
                continue
            shots, replies, *sizes, failed = zip(*results, strict=True)
            cells = [CLIENTS[name].__doc__, f"{length:.0f}", spread(shots, ".0f")]
            cells += [spread(replies, ".0f"), *(f"{max(0, *size):.0f}" for size in sizes)]
            print("|", " | ".join([*cells, str(sum(failed))]), "|", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clients", nargs="*", metavar="CLIENT", default=list(CLIENTS))
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    if unknown := set(args.clients) - set(CLIENTS):
        parser.error(f"{', '.join(unknown)}: choose from {', '.join(CLIENTS)}")
    asyncio.run(main(args.clients, args.seconds, args.runs))
