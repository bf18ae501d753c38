"""A terminal against a browser."""

from playwright.sync_api import expect

from tests.browser import players
from tests.support.terminal import TINY_RULES, Talk


def test_a_terminal_plays_a_browser_to_the_end(server, visit, tmp_path):
    rules, fleet = tmp_path / "pond.toml", tmp_path / "raft.txt"
    rules.write_text(TINY_RULES)
    fleet.write_text("Raft A1 across")
    options = ("--rules", rules, "--fleet", fleet, "--name", "North")
    with Talk("join", server.url, *options, XDG_DATA_HOME=str(tmp_path)) as north:
        south = visit(north.link())
        players.join(south)
        players.press(south, "Ready")
        north.expect("The battle begins")

        north.type("<b>ahoy</b>")
        expect(players.log(south)).to_contain_text("<b>ahoy</b>")
        players.say(south, "[b]ahoy[/b]")
        north.expect(r"South says: \[b\]ahoy\[/b\]")

        north.type(*players.water_cells(south))
        players.shoot(south, "A1")
        players.shoot(south, "B1")
        north.expect("South: B1\nNorth: hit. You sunk my Raft!\nYou lost.")
        expect(players.heading(south)).to_contain_text("You won")
