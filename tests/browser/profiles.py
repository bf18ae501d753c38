"""Gives a profile a past, without the page."""

import asyncio
import json
import secrets
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import aiohttp

from tests.support.client import Client

CELLS = list(product(range(10), repeat=2))


def new_secret():
    return secrets.token_hex(16)


def holding(secret):
    """An init script for a browser whose profile is `secret`."""
    stored = json.dumps({"format": 1, "secret": secret})
    return f"if (location.host) localStorage['seabattle.profile'] ??= {json.dumps(stored)}"


def secret_of(page):
    return page.evaluate("JSON.parse(localStorage['seabattle.profile']).secret")


def fire_daily(server, secret, cells):
    """Goes on with today's try until the cells or the ships run out. Returns its state."""
    state = server.call("/api/daily", token=secret)
    for cell in cells:
        if not state["view"]["outcome"]:
            shot = {"turn": len(state["view"]["log"]) + 1, "cell": cell, "offset": 0}
            state = server.call(f"/api/daily/{state['day']}/fire", shot, secret)
    return state


def daily_cells(server):
    """Today's ships' cells and its water, which another player finds by shooting everywhere."""
    log = fire_daily(server, new_secret(), CELLS)["view"]["log"]
    ships = [tuple(shot["cell"]) for shot in log if shot["result"] != "miss"]
    return ships, [cell for cell in CELLS if cell not in ships]


def play_game(server, secret=None, *, rules="classic", opponent="random", shots=12):
    """Hides the fleet in the top left corner, fires in reading order, and resigns after `shots`."""
    wishes = {"rules": rules, "opponent": opponent, "name": "North"}
    made = server.call("/api/games", wishes | ({"profile": secret} if secret else {}))
    url = f"{server.url}/api/games/{made['game']}/ws"
    with ThreadPoolExecutor() as thread:  # this one already runs Playwright's loop
        thread.submit(asyncio.run, _play(url, made["token"], shots)).result()
    return made


async def _play(url, token, shots):
    async with aiohttp.ClientSession() as session:
        player = Client(await session.ws_connect(url))
        await player.do("hello", token=token)
        rows = range(len((await player.until(bool))["rules"]["ships"]))
        await player.do("place", ships=[{"cell": [row, 0], "down": False} for row in rows])
        for _ in range(shots):
            if (await player.until(lambda view: view["outcome"] or player.my_turn))["outcome"]:
                return
            await player.shoot()
        await player.do("resign")
