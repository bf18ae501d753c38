"""What a whole Swiss costs a server with its default limits, when all come from one address.

python bench/tournament.py [PLAYERS...] [--rounds N]

Each player asks as the page does, and shoots a second after their turn comes. The organiser starts
each round at once. The yardstick is the server's CPU for the same games with no tournament. It
takes about 15 minutes.
"""

import argparse
import asyncio
import time
from random import Random
from typing import Any

from load_games import Target, started

RULES = "junior"
CELLS = [(row, column) for row in range(6) for column in range(6)]
FLEET = [{"cell": (row, 0), "down": False} for row in range(3)]


async def play(server: Target, game: str, token: str, waits: list[float]) -> None:
    cells, acted, sent = Random(token).sample(CELLS, len(CELLS)), 0, None
    async with server.session.ws_connect(f"{server.urls[0]}/api/games/{game}/ws") as link:
        await link.send_json({"type": "hello", "token": token})
        await link.send_json({"type": "place", "ships": FLEET})
        while not (view := await link.receive_json())["outcome"]:
            turn = view["turn"]
            if turn and turn["number"] > acted and sent:
                waits.append(time.perf_counter() - sent)
                sent = None
            if turn and turn["number"] > acted and turn["seat"] == view["you"]:
                await asyncio.sleep(1)
                acted, sent = turn["number"], time.perf_counter()
                await link.send_json({"type": "fire", "turn": acted, "cells": [cells.pop()]})


async def ask(server: Target, path: str, token: str, body: object = None) -> dict[str, Any]:
    async with server.session.request(
        "POST" if body else "GET",
        server.urls[0] + path,
        json=body,
        headers={"Authorization": f"Bearer {token}"},
        raise_for_status=True,
    ) as answer:
        return await answer.json()


async def pupil(server: Target, path: str, seated: dict[int, float], waits: list[float]) -> None:
    token = (await server.post(f"{path}/join", {"name": "Pupil"}))["token"]
    version, last, playing = 0, None, None
    await asyncio.sleep(Random(token).random())
    while True:
        in_game = playing is not None and not playing.done()
        status = await ask(server, f"{path}/status{'' if in_game else '?live'}", token)
        if status["phase"] == "over":
            return await playing if playing else None
        if status["game"] not in (None, last):
            last, seated[status["round"]] = status["game"], time.monotonic()
            playing = asyncio.create_task(play(server, status["game"], token, waits))
        elif not in_game and status["version"] != version:
            version = (await ask(server, path, token))["version"]
        await asyncio.sleep(2 if in_game else 1)


async def tournament(players: int, rounds: int) -> tuple[float, float, float, float, float]:
    async with started(limits=[]) as server:
        before, size, began = server.cpu(), server.memory(), time.monotonic()
        made = await server.post("/api/tournaments", {"rules": RULES, "rounds": rounds})
        path, token = f"/api/tournaments/{made['tournament']}", made["token"]
        pressed: dict[int, float] = {}
        seated: dict[int, float] = {}
        waits: list[float] = []
        pupils = asyncio.gather(*(pupil(server, path, seated, waits) for _ in range(players)))
        while not pupils.done():
            view = await ask(server, path, token)
            due = view["phase"] in ("entry", "break") and len(view["standings"]) == players
            if due and (number := len(view["rounds"]) + 1) <= rounds and number not in pressed:
                pressed[number] = time.monotonic()
                await ask(server, f"{path}/commands", token, {"type": "start"})
            await asyncio.sleep(1)
        await pupils
        start = max(seated[number] - pressed[number] for number in pressed)
        cpu = server.cpu() - before
        share = cpu / (time.monotonic() - began)
        return cpu, share, start, sorted(waits)[len(waits) * 99 // 100], server.memory() - size


async def plain_games(players: int, rounds: int) -> float:
    async def game(server: Target) -> None:
        made = await server.post("/api/games", {"rules": RULES, "clock": 60})
        joined = await server.post(f"/api/games/{made['game']}/join", {})
        await asyncio.gather(*(play(server, made["game"], s["token"], []) for s in (made, joined)))

    async with started(limits=[]) as server:
        before = server.cpu()
        for _ in range(rounds):
            await asyncio.gather(*(game(server) for _ in range(players // 2)))
        return server.cpu() - before


async def main(sizes: list[int], rounds: int) -> None:
    print("players | all seated, s | 99% of shots, ms | of a core | times the games' CPU | MB")
    for players in sizes:
        cpu, share, start, shot, size = await tournament(players, rounds)
        ratio = cpu / await plain_games(players, rounds)
        cells = f"{start:.1f} | {shot * 1e3:.0f} | {share:.0%} | {ratio:.1f} | {size / 1e6:.0f}"
        print(f"| {players} | {cells} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="*", type=int, default=[24, 256])
    parser.add_argument("--rounds", type=int, default=2)
    args = parser.parse_args()
    asyncio.run(main(args.players, args.rounds))
