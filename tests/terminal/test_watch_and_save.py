"""Watching, saving and reviewing a network game, as processes against a real server."""

import asyncio

import pytest

from tests.support.console import seabattle
from tests.support.server import RunningServer
from tests.support.terminal import Talk

POND = {"rows": 2, "columns": 3, "ships": [{"name": "Raft", "length": 2}]}
RAFT = [{"cell": [0, 0], "down": False}]
AGAINST_RANDOM = ("--rules", "pond.toml", "--opponent", "random", "--fleet", "raft.txt")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with RunningServer(tmp_path_factory.mktemp("watch") / "games.sqlite") as running:
        yield running


async def seated(server, net):
    game, token = await net.create(server, rules=POND)
    north = await net.connect(server, game, token)
    return game, north, await net.connect(server, game, await net.join(server, game))


async def test_a_spectator_sees_shots_only_and_follows_the_rematch(server, net, home):
    game, north, south = await seated(server, net)
    link = f"{server.url}/g/{game}"
    full = seabattle("join", link)
    assert full.returncode == 1
    assert full.stderr.endswith(f"taken. To watch: seabattle join --watch {link}\n")
    with Talk("join", "--watch", link, "--save", "seen.json") as watcher:
        watcher.expect("You are watching North and South")
        for player in (north, south):
            await player.do("place", ships=RAFT)
        await north.do("say", text="between us")
        watcher.expect("The battle begins")
        watcher.type("A1", "/resign", "/ships")
        watcher.expect("(Spectators can only watch(?s:.*)){2}South's afloat: Raft")
        assert "RR" not in watcher.output
        outcome, _ = await asyncio.gather(north.play_out(), south.play_out())
        winner, loser = ("South", "North") if outcome["winner"] else ("North", "South")
        watcher.expect(f"{loser}: hit. You sunk my Raft!\n{winner} won by sinking")
        watcher.expect(r"1\|(HH- HR-|HR- HH-)")  # both fleets, once it is over
        for player in (north, south):
            await player.do("rematch")
        watcher.expect("The rematch begins")
        watcher.type("/quit")
        assert watcher.finish() == 0
        assert "between us" not in watcher.output
    assert (home / "seen.json").read_bytes() == server.fetch(f"/api/games/{game}/record")
    assert not list(home.glob("data/seabattle/seats/*"))


async def test_a_link_is_watched_with_no_input_and_reviewed_once_it_is_over(server, net, home):
    game, north, _ = await seated(server, net)
    link = f"{server.url}/g/{game}"
    early = seabattle("review", link)
    assert (early.returncode, early.stderr) == (2, "Error: A game has a record once it is over.\n")
    watching = asyncio.create_task(asyncio.to_thread(seabattle, "join", "--watch", link))
    await north.until(lambda view: view["spectators"])
    await north.do("resign")
    watched = await watching
    assert (watched.returncode, "South won: North resigned." in watched.stdout) == (0, True)
    assert "South won: North resigned." in seabattle("review", f"({link}#review).").stdout


def test_a_series_is_saved_and_reviewed_and_nothing_is_overwritten(server, home):
    (home / "game.json").write_text("my diary")
    with Talk("join", server.url, *AGAINST_RANDOM, "--save", "game.json") as north:
        north.type("/save", "/review", "A2", "/resign so there")
        north.expect("has a record once it is over(?s:.*)can be reviewed once it is over")
        north.expect("game.json holds something else. Saved the game in game-2.json")
        north.type("/save", "/save game-2.json", "/save no/such.json", "/review")
        code = north.expect(r"Saved the game in seabattle-(\w+).json")[1]
        north.expect("already saved in game-2.json(?s:.*)no/such.json can't be written")
        north.expect("Random won: Player 1 resigned.\nChecked: .* both seals are true")
        north.type("/rematch")
        north.expect("The rematch begins")
        north.type("/resign")
        north.expect("Saved the game in game-3.json")
        north.type("B1", "/save")
        assert north.finish() == 0
        assert 'the input from "B1" on is not used' in north.output
        assert '"so there" was not sent' in north.output
    assert (home / "game.json").read_text() == "my diary"
    assert (home / "game-2.json").read_bytes() == server.fetch(f"/api/games/{code}/record")


def test_a_record_that_cannot_be_written_at_the_end_fails_the_command(server, home):
    (home / "games").mkdir()
    with Talk("join", server.url, *AGAINST_RANDOM, "--save", "games/last.json") as north:
        north.expect("Your turn")
        (home / "games").rmdir()
        north.type("/resign", "/quit")
        north.expect("games/last.json can't be written")
        assert north.finish() == 1


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--save", "no/such.json"], "no/such.json can't be written"),
        (["--watch", "--fleet", "raft.txt"], "can't go with --fleet"),
    ],
)
def test_a_wrong_option_takes_no_seat(server, options, words):
    game = server.call("/api/games", {})["game"]
    done = seabattle("join", f"{server.url}/g/{game}", *options)
    assert (done.returncode, words in done.stderr) == (2, True)
    assert server.call(f"/api/games/{game}")["players"][1] is None
