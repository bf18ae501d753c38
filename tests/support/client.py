"""A protocol client for tests. It knows JSON, and none of Seabattle's own types."""

import asyncio
import json
from itertools import islice, product

import aiohttp

PATIENCE = 30
ROWS = [{"cell": [row, 0], "down": False} for row in range(5)]  # a `classic` fleet


class Client:
    def __init__(self, socket):
        self.socket = socket
        self.view = None
        self.views = 0
        self.log = []
        self.errors = []
        self.done = []
        self._pongs = 0

    async def send(self, kind, **fields):
        await self.socket.send_json({"type": kind, **fields})

    async def receive(self):
        frame = await self.socket.receive(PATIENCE)
        if frame.type != aiohttp.WSMsgType.TEXT:
            raise ConnectionError(f"closed with {frame.data}; errors: {self.errors}")
        message = json.loads(frame.data)
        if message["type"] == "view":
            assert message["from"] == len(self.log)
            self.view = message
            self.views += 1
            self.log += message["log"]
        elif message["type"] == "error":
            self.errors.append(message)
        elif message["type"] == "done":
            self.done.append(message["id"])
        else:
            self._pongs += 1

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while self.view is None or not condition(self.view):
                await self.receive()
        return self.view

    async def error(self):
        while not self.errors:
            await self.receive()
        return self.errors.pop(0)

    async def settle(self):
        """Wait until all that was sent is dealt with, and return the codes of its refusals."""
        pongs = self._pongs
        await self.send("ping")
        while self._pongs == pongs:
            await self.receive()
        codes, self.errors = [error["code"] for error in self.errors], []
        return codes

    async def do(self, kind, **fields):
        await self.send(kind, **fields)
        return await self.settle()

    @property
    def my_turn(self):
        return bool(self.view["turn"]) and self.view["turn"]["seat"] == self.view["you"]

    def next_shot(self):
        """This turn's cells, in reading order."""
        you, turn = self.view["you"], self.view["turn"]
        rules = self.view["rules"]
        shots = (
            entry["cell"] for entry in self.log if entry["type"] == "shot" and entry["seat"] == you
        )
        done = set(map(tuple, [*shots, *rules.get("islands", ())]))
        grid = product(range(rules["rows"]), range(rules["columns"]))
        cells = list(islice((cell for cell in grid if cell not in done), turn["shots"]))
        return {"turn": turn["number"], "cells": cells}

    async def shoot(self):
        await self.until(lambda _: self.my_turn)
        assert await self.do("fire", **self.next_shot()) == []

    async def play_out(self):
        while (await self.until(lambda view: view["outcome"] or self.my_turn))["outcome"] is None:
            await self.shoot()
        return self.view["outcome"]


class Network:
    """Makes requests and clients. Each method takes the `RunningServer` to talk to."""

    def __init__(self, session):
        self.session = session
        self._clients = []  # a collected client would hang up

    async def request(self, server, path, body=None, token=None, **options):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        headers |= options.pop("headers", {})
        method = "GET" if body is None and "data" not in options else "POST"
        async with self.session.request(
            method, server.url + path, json=body, headers=headers, **options
        ) as answer:
            return answer.status, await answer.json()

    async def create(self, server, **wishes):
        status, made = await self.request(server, "/api/games", {"name": "North", **wishes})
        assert status == 201, made
        return made["game"], made["token"]

    async def join(self, server, game):
        status, seat = await self.request(server, f"/api/games/{game}/join", {"name": "South"})
        assert status == 200, seat
        return seat["token"]

    async def dial(self, server, game, **options):
        url = f"{server.url}/api/games/{game}/ws"
        self._clients.append(Client(await self.session.ws_connect(url, max_msg_size=0, **options)))
        return self._clients[-1]

    async def connect(self, server, game, token=None, **options):
        client = await self.dial(server, game, **options)
        client.game, client.token = game, token
        await client.send("hello", **({"token": token} if token else {}))
        await client.receive()
        return client

    async def battle(self, server, other=None, **wishes):
        """Two clients with their fleets placed, the one to shoot first."""
        game, token = await self.create(server, **wishes)
        other = other or server
        clients = [
            await self.connect(server, game, token),
            await self.connect(other, game, await self.join(other, game)),
        ]
        for client in clients:
            if client.view["rules"]["placement"] == "chosen":
                _, fleet = await self.request(server, f"/api/games/{game}/random-fleet")
                assert await client.do("place", **fleet) == []
        for client in clients:
            await client.until(lambda view: view["turn"] and view["players"][1]["present"])
        return sorted(clients, key=lambda client: not client.my_turn)
