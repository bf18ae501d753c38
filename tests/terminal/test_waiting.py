"""The plain client, while a player has yet to come to the game."""

import pytest

from tests.support.server import RunningServer
from tests.support.terminal import Talk

POND = {"rows": 2, "columns": 3, "ships": [{"name": "Raft", "length": 2}]}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with RunningServer(tmp_path_factory.mktemp("waiting") / "games.sqlite") as running:
        yield running


def made_and_left(server):
    made = server.call("/api/games", {"name": "North", "rules": POND, "clock": 3_000})
    return made["game"], made["token"], f"{server.url}/g/{made['game']}"


def test_a_game_is_called_off_and_can_still_be_saved_and_reviewed(server):
    _, _, link = made_and_left(server)
    with Talk("join", link, "--save", "off.json") as south:
        south.expect("North is not here yet. No clock runs until they are. /cancel calls")
        south.type("A1 across", "/claim", "/cancel", "/review")
        south.expect(r"Waiting for North to come within \d+:\d\d. You can /cancel.")
        south.expect("the win can't be claimed(?s:.*)called off, and nobody won. It was waiting")
        south.expect("Saved the game in off.json(?s:.*)Reviewing(?s:.*)called off, and nobody won")
        south.type("/quit")
        assert south.finish() == 0


async def test_the_time_to_place_is_told_and_the_ship_is_asked_for_once(server, net):
    game, token, link = made_and_left(server)
    with Talk("join", link) as south:
        south.expect("Place your Raft")
        north = await net.connect(server, game, token)
        await north.do("place", ships=[{"cell": [0, 0], "down": False}])
        south.expect(r"North is here.\nThe clock has started. You have \d+ seconds to place your")
        south.type("/cancel")
        south.expect("it can't be called off")
        assert south.output.count("Place your Raft") == 1
    with Talk("join", link) as south:
        south.expect(r"You have \d+ seconds to place your fleet.\nPlace your Raft")


def test_a_spectator_is_told_who_is_awaited(server):
    game, _, link = made_and_left(server)
    server.call(f"/api/games/{game}/join", {"name": "South"})
    with Talk("join", "--watch", link) as watcher:
        assert watcher.expect(r"Waiting for (.*) to come within")[1] == "North and South"
