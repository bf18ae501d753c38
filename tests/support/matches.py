"""Games played on a real server, for the tests of their reviews."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import aiohttp
import msgspec

from seabattle.core.notation import parse_cell


def hosted(server, rules, fleet, shots, *, resign=True):
    """The code and tokens of a game in which North and South both have `fleet` and fire `shots`.

    South then resigns. It has its own thread, since a browser test's already runs a loop.
    """
    made = server.call("/api/games", {"rules": msgspec.to_builtins(rules), "name": "North"})
    joined = server.call(f"/api/games/{made['game']}/join", {"name": "South"})
    tokens = [made["token"], joined["token"]]
    cells = [parse_cell(rules, name) for name in shots.split()]
    url = f"{server.url}/api/games/{made['game']}/ws"
    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, _play(url, tokens, fleet, cells, resign)).result()
    return made["game"], tokens


async def _play(url, tokens, fleet, cells, resign):
    async with aiohttp.ClientSession() as session:
        sockets = [await session.ws_connect(url) for _ in tokens]

        async def send(seat, command):
            await sockets[seat].send_str(msgspec.json.encode(command).decode())
            await sockets[seat].send_json({"type": "ping"})
            while (message := await sockets[seat].receive_json())["type"] != "pong":
                assert message["type"] != "error", message

        for seat, token in enumerate(tokens):
            await sockets[seat].send_json({"type": "hello", "token": token})
            await send(seat, {"type": "place", "ships": fleet})
        await send(0, {"type": "say", "text": "between us"})
        async with session.get(url.removesuffix("/ws")) as answer:
            first = json.loads(await answer.text())["turn"]["seat"]
        for turn in range(2 * len(cells)):
            fire = {"type": "fire", "turn": turn + 1, "cells": [cells[turn // 2]]}
            await send((first + turn) % 2, fire)
        if resign:
            await send(1, {"type": "resign"})
