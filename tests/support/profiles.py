"""A player with a profile, for tests."""

import secrets
from itertools import product

from tests.support.client import ROWS

CELLS = [list(cell) for cell in product(range(10), repeat=2)]


class Player:
    """One device. Change its `server` to come through another node."""

    def __init__(self, net, server, secret=None):
        self.net = net
        self.server = server
        self.secret = secret or secrets.token_urlsafe(24)

    async def ask(self, path, body=None):
        status, answer = await self.net.request(self.server, f"/api/{path}", body, self.secret)
        assert status == 200, answer
        return answer

    async def refusal(self, path, body=None):
        status, answer = await self.net.request(self.server, f"/api/{path}", body, self.secret)
        assert 400 <= status < 500, answer
        return answer["reason"]

    async def progress(self):
        """With every game graded."""
        while (await self.ask("profile/grade", {}))["pending"]:
            pass
        return await self.ask("profile")

    async def take(self, *clients):
        seats = [{"game": client.game, "token": client.token} for client in clients]
        return await self.ask("profile/games", {"games": seats})

    async def carry_to(self, other):
        await other.ask("profile/resume", await self.ask("profile/pass", {}))

    async def fire(self, day, turn, cell, offset=0):
        return await self.ask(f"daily/{day}/fire", {"turn": turn, "cell": cell, "offset": offset})

    async def sink(self, cells=CELLS, day=None, offset=0):
        """Finish a try at the daily fleet, and return its last state."""
        state = await self.ask("daily" if day is None else f"daily?day={day}")
        tried = [shot["cell"] for shot in state["view"]["log"]]
        for turn, cell in enumerate((cell for cell in cells if cell not in tried), len(tried) + 1):
            state = await self.fire(state["day"], turn, cell, offset)
            if state["view"]["outcome"]:
                return state
        raise AssertionError("the fleet is still afloat")

    async def begin(self, opponent="admiral", **wishes):
        """A client in a new game against the computer."""
        wishes |= {"opponent": opponent, "profile": self.secret}
        return await self.net.connect(self.server, *await self.net.create(self.server, **wishes))

    async def rematch(self, client):
        assert await client.do("rematch") == []
        return await self.net.connect(self.server, client.view["next"], client.token)


async def play(client, shots, ships=ROWS):
    """Place `ships`, and resign after so many turns, unless the game is over by then."""
    if client.view["fleet"] is None:
        assert await client.do("place", ships=ships) == []
    for _ in range(shots):
        if (await client.until(lambda view: view["outcome"] or client.my_turn))["outcome"]:
            return client
        await client.shoot()
    await client.until(lambda view: view["outcome"] or client.my_turn)
    await client.do("resign")
    return client


def cells_of(view):
    """The cells of the target's fleet, in a finished view."""
    return [
        [at["cell"][0] + step * at["down"], at["cell"][1] + step * (not at["down"])]
        for ship, at in zip(view["rules"]["ships"], view["outcome"]["fleets"][1], strict=True)
        for step in range(ship["length"])
    ]
