"""A tournament on a real server, through its routes."""

import asyncio
import time

PATIENCE = 60


class Contest:
    """Each method takes the server to talk to, if it is not the first."""

    def __init__(self, server, names=(), **wishes):
        self.server = server
        made = server.call("/api/tournaments", {"rules": "junior"} | wishes)
        self.code, self.organiser = made["tournament"], made["token"]
        self.path = f"/api/tournaments/{self.code}"
        self.link = f"{server.url}/t/{self.code}"
        self.tokens = {}
        for name in names:
            self.enter(name)

    def enter(self, name, server=None):
        grant = (server or self.server).call(f"{self.path}/join", {"name": name})
        self.tokens[grant["player"]] = grant["token"]
        return grant

    def order(self, kind, token=None, server=None, **fields):
        body = {"type": kind, **fields}
        return (server or self.server).call(f"{self.path}/commands", body, token or self.organiser)

    def view(self, server=None):
        return (server or self.server).call(self.path)

    def status(self, player=None, server=None):
        return (server or self.server).call(
            f"{self.path}/status?live", None, self.tokens.get(player)
        )

    def until(self, condition, server=None):
        deadline = time.monotonic() + PATIENCE
        while not condition(view := self.view(server)):
            assert time.monotonic() < deadline, view
            time.sleep(0.05)
        return view

    def round(self, number, server=None):
        """Its boards, once all their games are open."""

        def is_open(view):
            boards = view["rounds"][number - 1 :]
            return boards and all(b["game"] or b["result"] for b in boards[0])

        return self.until(is_open, server)["rounds"][number - 1]

    def start(self):
        self.order("start")
        return self.round(1)

    def results(self, number=1):
        view = self.until(lambda view: all(b["result"] for b in view["rounds"][number - 1]))
        return [board["result"] for board in view["rounds"][number - 1]]

    def pass_for(self, token, **body):
        return self.server.call(f"{self.path}/pass", body, token)["pass"]

    async def seat(self, net, board, place=True, server=None):
        """Both players' clients, in the order of their seats."""
        server, game = server or self.server, board["game"]
        clients = [await net.connect(server, game, self.tokens[p]) for p in board["players"]]
        for client in clients if place else ():
            _, fleet = await net.request(server, f"/api/games/{game}/random-fleet")
            assert await client.do("place", **fleet) == []
        return clients

    async def play(self, net, board, server=None):
        """The winning player."""
        clients = await self.seat(net, board, server=server)
        outcome, _ = await asyncio.gather(*(client.play_out() for client in clients))
        return board["players"][outcome["winner"]]
