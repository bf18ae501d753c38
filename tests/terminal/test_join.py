"""`join` and `host` as processes, line by line, against a real server."""

import json
import shlex
import signal
import stat
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from seabattle.client.url import GameUrl, parse_url
from seabattle.core.errors import Refusal
from seabattle.core.view import PROTOCOL
from tests.support.console import seabattle
from tests.support.terminal import Talk

REPO = Path(__file__).parents[2]
RAFT = ("--fleet", "raft.txt")
HOST = ("host", "pond.toml", "--host", "127.0.0.1", "--db", "hosted.sqlite", *RAFT)

pytestmark = pytest.mark.slow


def start(server, *options):
    return Talk("join", server.url, "--rules", "pond.toml", *options)


def view(server, link):
    return server.call(f"/api/games/{link[-8:]}")


@pytest.mark.parametrize(
    ("typed", "link"),
    [
        ("http://sea.test:81/g/K7M2Q9XD", GameUrl("http://sea.test:81", "K7M2Q9XD")),
        (" <HTTPS://Sea.test/g/k7m2-q9xd/?via=chat>. ", GameUrl("https://sea.test", "K7M2Q9XD")),
        ("sea.test/g/K7M2Q9XD#pass=AB23", GameUrl("http://sea.test", "K7M2Q9XD", "AB23")),
        ("games.net", GameUrl("http://games.net")),
        ("[::1]:8517/", GameUrl("http://[::1]:8517")),
        ("([::1]).", GameUrl("http://[::1]")),
        ("[192.168.1.20:81/g/K7M2Q9XD]", GameUrl("http://192.168.1.20:81", "K7M2Q9XD")),
        ("«http://sea.test/g/K7M2Q9XD»?", GameUrl("http://sea.test", "K7M2Q9XD")),
        ("`sea.test/g/K7M2Q9XD#pass=AB23/1`。", GameUrl("http://sea.test", "K7M2Q9XD", "AB23/1")),
    ],
)
def test_links_as_people_paste_them(typed, link):
    assert parse_url(typed) == link


@pytest.mark.parametrize(
    "typed", ["", "K7M2Q9XD", "two words", "ftp://sea.test", "a:port", "a..b", "sea.test/g/K7M2"]
)
def test_what_is_no_link_is_refused(typed):
    with pytest.raises(Refusal, match="like http://"):
        parse_url(typed)


def test_two_terminals_of_one_user_play_talk_and_play_again(server):
    with start(server, "--name", "North", *RAFT) as north:
        link = north.link()
        with Talk("join", link) as south:
            south.expect("Place your Raft")
            south.type("b2 acros", "hello \x1b[31mthere", "B2 across")
            south.expect("is not a place")
            north.expect(r"Player 2 says: hello \[31mthere")
            north.type("A2", "A2", "B2", "C2")
            south.type("Z9", "C1", "C2", "A2")
            north.expect("North: A2\nPlayer 2: miss\n(?s:.*)You have already shot at A2")
            north.expect("North: C2\nPlayer 2: hit. You sunk my Raft!\nYou won!")
            south.expect("Z9 is off the grid(?s:.*)You lost. North sunk all your ships.")
            assert "acros" not in north.output.replace("across", "")
        with Talk("join", link) as south:
            south.expect("You lost")
            north.type("/rematch")
            south.expect("North offered a rematch")
            south.type("/rematch")
            north.expect("The rematch begins(?s:.*)Place your Raft")  # the old fleet is known
            south.expect("The rematch begins")
        with Talk("join", link) as south:  # the first game's link leads to the newest
            south.expect("The rematch begins")
            south.type("/resign", "quit")
            north.expect("You won! Player 2 resigned.\nThe series: You 2, Player 2 0.")
            assert south.finish() == 0


def test_a_seat_is_resumed_but_never_taken_from_its_user(server, home):
    with start(server, "--name", "North", *RAFT) as north:
        link = north.link()
        north.expect("Waiting for an opponent")
    with Talk("join", link, "--name", "South") as south:
        south.expect("You are playing North")
        third = seabattle("join", link, "--name", "West")
        assert (third.returncode, third.stderr.count("\n")) == (1, 1)
        assert "Both seats" in third.stderr
        assert "another terminal" in seabattle("join", link, "--name", "south").stderr
        assert "Your fleet: Raft A1 across." in seabattle("join", link, typed="/ships\n").stdout
    seats = home / "data" / "seabattle" / "seats"
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (seats, *seats.iterdir())]
    assert modes == [0o700, 0o600, 0o600]


def test_a_pass_carries_a_seat_here(server):
    made = server.call("/api/games", {"opponent": "random", "name": "North"})
    issued = server.call(f"/api/games/{made['game']}/pass", {}, made["token"])
    link = f"{server.url}/g/{made['game']}#pass={issued['pass']}"
    for _ in range(2):  # the pass is spent, but the seat is now this user's
        assert "North says: aboard" in seabattle("join", link, typed="aboard\n").stdout


def test_it_reconnects_and_a_shot_typed_meanwhile_is_fired_once(server):
    with start(server, "--opponent", "random", "--name", "North", *RAFT) as north:
        north.expect("Your turn")
        server.kill()
        north.expect("The connection is lost")
        north.type("A1", "/hint", "/quit")
        server.start()
        north.expect("Connected again")
        assert north.finish() == 0
        assert north.output.count("North: A1") == 1
        assert "To resume your seat: seabattle join http://" in north.output


def test_a_repeated_answer_to_a_rematch_changes_nothing_and_leaving_loses_nothing_unsaid(server):
    with start(server, "--rules", "classic", "--name", "North") as north:
        link = north.link()
        server.call(f"/api/games/{link[-8:]}/join", {"name": "South"})
        north.type("A1 across", "/quit")
        north.expect("before you left: your fleet")
    typed = "/resign\n/rematch\n/rematch\n/decline\n/decline\n/rematch\n"
    again = seabattle("join", link, typed=typed).stdout
    told = [
        line
        for line in again.splitlines()
        if line.startswith(("You offered", "You took", "You declined"))
    ]
    assert [line.split()[1] for line in told] == ["offered", "took", "offered"]
    assert "Your offer of a rematch stands" in again


def test_a_whole_game_can_be_piped_in(server):
    cells = [f"{column}{row}" for row in range(1, 11) for column in "ABCDEFGHIJ"]
    typed = "\n".join(["r", *cells])
    game = seabattle("join", server.url, "--rules", "salvo", "--opponent", "random", typed=typed)
    assert "Aiming at A1, B1: 3 more." in game.stdout
    assert "You won!" in game.stdout or "You lost." in game.stdout
    assert game.returncode == 0


def test_a_level_plays_an_outside_bot(server):
    bot = shlex.join([sys.executable, str(REPO / "examples" / "bot.py")])
    with start(server, "--bot", "captain", *RAFT) as north:
        link = north.link()
        south = seabattle("join", link, "--bot", bot)
        assert (north.finish(), south.returncode) == (0, 0)
    outcome = view(server, link)["outcome"]
    assert outcome["fleets"][0] == [{"cell": [0, 0], "down": False}]
    assert "You won!" in (north.output, south.stdout)[outcome["winner"]]


def test_a_failing_bot_is_reported(server):
    bot = shlex.join([sys.executable, "-c", "raise SystemExit('no compass')"])
    game = seabattle("join", server.url, "--opponent", "random", "--bot", bot)
    assert game.returncode == 1
    assert "Error: The bot" in game.stderr
    assert "no compass" in game.stderr


def refused(*arguments):
    done = seabattle("join", *arguments)
    assert (done.stdout, done.stderr.count("\n")) == ("", 1), done
    return done.returncode, done.stderr.removeprefix("Error: ").strip()


def test_each_failure_gets_one_line_and_takes_no_seat(server):
    link = f"{server.url}/g/{server.call('/api/games', {})['game']}"
    assert refused(f"{server.url}/g/K7M2Q9XD") == (2, "There is no game with the code K7M2Q9XD.")
    assert refused(link, *RAFT)[0] == 2
    assert refused(link, "--rules", "fog")[0] == 2
    assert refused(link, "--bot", "admirl")[0] == 2
    assert view(server, link)["players"][1] is None
    server.stop()
    status, message = refused(link)
    assert status == 1
    assert message.startswith(f"Can't reach {server.url}: nothing is listening")


@contextmanager
def answering(body):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(body.encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as mock:
        threading.Thread(target=mock.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{mock.server_port}"
        mock.shutdown()


def test_a_newer_server_and_a_stranger_each_get_one_line():
    with answering(json.dumps({"type": "view", "protocol": PROTOCOL + 1})) as address:
        for link in (address, f"{address}/g/K7M2Q9XD"):
            status, message = refused(link)
            assert status == 1
            assert message.endswith("Upgrade Seabattle.")
    with answering("<html>") as address:
        for link in (address, f"{address}/g/K7M2Q9XD"):
            assert refused(link) == (1, f"No Seabattle server answers at {address}.")


def test_a_host_resumes_its_game_and_waits_until_the_end_is_seen():
    with Talk(*HOST, "--port", 0) as host:
        link = host.link()
        with Talk("join", link, *RAFT) as guest:
            guest.expect("The battle begins")
            host.process.send_signal(signal.SIGINT)
            assert host.finish() == 130
            guest.expect("The connection is lost")
            port = parse_url(link).server.rpartition(":")[2]
            with Talk(*HOST, "--port", port, "--plain", terminal=True) as host:
                assert host.link() == link
                guest.expect("Connected again")
                host.type("/resign", "/quit")
                host.expect("Keeping the server up")
                guest.expect("You won!")
                guest.type("still here")
                guest.expect("says: still here")
                guest.type("/quit")
                assert (guest.finish(), host.finish()) == (0, 0)


def test_a_terminal_gets_the_full_screen(server):
    arguments = ("join", server.url, "--rules", "pond.toml", "--opponent", "random", *RAFT)
    with Talk(*arguments, terminal=True) as north:
        north.expect("Your turn")
        north.type("/resign", end="\r")
        north.expect("You lost")
        north.type("\x11", end="")
        assert north.finish() == 0
        assert "\x1b[?1049h" in north.output
