"""The full-screen client, driven by keys and pointer against a real server."""

import asyncio
import re
from contextlib import asynccontextmanager

import aiohttp
import pytest
from textual.events import Key, MouseDown, MouseMove, MouseUp, Paste

from seabattle.client.seat import RemoteSeat
from seabattle.client.server import Pace, reaching
from seabattle.client.url import GameUrl
from seabattle.core.commands import Place
from seabattle.core.rules import Weapons
from seabattle.files.presets import preset
from seabattle.terminal.network_game import NetworkGame
from seabattle.terminal.screen.app import BattleApp
from seabattle.terminal.screen.sizing import best_sizing
from seabattle.terminal.screen.squares import RED, WHITE
from tests.support.client import ROWS, Network
from tests.support.games import fleet_of, rules_of
from tests.support.server import RunningServer

CLASSIC = preset("classic")
IN_ROWS = fleet_of(CLASSIC, "A1 A2 A3 A4 A5")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with RunningServer(tmp_path_factory.mktemp("screen") / "games.sqlite") as running:
        yield running


def click_at(spot):
    return lambda: MouseDown(None, *spot, 0, 0, 1, False, False, False)


class Window:
    """What a person sees of the client: its text, and the colours of its cells."""

    def __init__(self, pilot, match, opponent):
        self.pilot, self.app, self.match, self.opponent = pilot, pilot.app, match, opponent
        self.press = pilot.press

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    async def until(self, condition):
        for _ in range(1_000):
            await self.pilot.pause()
            if condition():
                return
            await asyncio.sleep(0.02)
        pytest.fail("\n".join(self.lines))

    async def shows(self, text):
        await self.until(lambda: any(text in line for line in self.lines))

    async def enter(self, text):
        """All at once, as keys come over a slow link."""
        for character in f"{text}\r":
            key = {"\r": "enter", "\b": "backspace", " ": "space"}.get(character, character)
            self.app.post_message(Key(key, character))
        await self.pilot.pause()

    def spot(self, sea, name):
        """Where a cell is drawn, found by the labels of its row and column."""
        region = self.app.query_one(f"#{sea}").content_region
        lines = [line[region.x : region.right] for line in self.lines[region.y : region.bottom]]
        row = next(y for y, line in enumerate(lines) if line.split()[:1] == [name[1:]])
        letters = next(line for line in lines if "ABC" in line.replace(" ", ""))
        return region.x + letters.index(name[0]), region.y + row

    async def twice(self, event, meanwhile):
        """A double press, whose second half comes when the first has had its effect."""
        first, second = event(), event()
        second.time = first.time + 0.25
        self.app.post_message(first)
        await self.until(meanwhile)
        self.app.post_message(second)
        await self.pilot.pause()

    async def drag(self, start, end):
        for kind, name in ((MouseDown, start), (MouseMove, end), (MouseUp, end)):
            x, y = self.spot("own", name)
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
        await self.pilot.pause()

    def colours(self, sea, name):
        style = self.app.screen.get_style_at(*self.spot(sea, name))
        return style.color.triplet.hex, style.bgcolor.triplet.hex

    async def my_turn(self):
        await self.opponent.until(lambda view: view["turn"])
        await self.opponent.settle()
        while self.opponent.my_turn:  # a hit may earn another shot
            await self.opponent.shoot()
        await self.until(lambda: self.match.may_fire)


@asynccontextmanager
async def window(server, rules="classic", size=(80, 24), fleet=None, clock=None, theirs=None):
    """North's window. South is a bare connection, by default with a fleet in the top rows."""
    rules = preset(rules) if isinstance(rules, str) else rules
    async with reaching(server.url) as api, aiohttp.ClientSession() as session:
        game, token = await api.create(rules, "friend", "North", Pace(clock))
        south = await Network(session).connect(server, game, await api.join(game, "[b]South", "k"))
        ships = server.call(f"/api/games/{game}/random-fleet")["ships"]
        await south.do("place", **theirs or {"ships": ROWS if len(ships) == len(ROWS) else ships})
        match = NetworkGame(
            RemoteSeat(api, game, token), GameUrl(server.url), await api.view(game, token)
        )
        async with BattleApp(match, fleet and Place(fleet)).run_test(size=size) as pilot:
            shown = Window(pilot, match, south)
            await shown.shows("[b]South's sea")
            yield shown


async def test_placing_by_keys_typing_and_pointer(server):
    async with window(server) as north:
        await north.press("s", "tab")
        await north.enter("a1 h\ra2 h\ra3 h\ra4\b3 v\rDestroyer a9 h")
        await north.until(lambda: " 9 D D " in north.lines[11] and " 3 !!R R " in north.lines[5])
        await north.press("tab", "enter")
        await north.shows("The Submarine overlaps the Cruiser at A3.")
        await north.press("space", "space", "space", "down", "right", "r")
        await north.drag("B9", "E7")
        await north.drag("D7", "D7")  # a click, which turns the chosen ship
        await north.press("enter")
        await north.until(lambda: north.match.view.fleet)
        assert north.match.view.fleet == fleet_of(CLASSIC, "A1 A2 A3 B4 D7v")


async def test_shooting_by_typing_pointer_and_cursor(server):
    async with window(server, fleet=IN_ROWS, clock=3_000) as north:
        await north.my_turn()
        await north.enter("j10")  # the message field has the focus
        await north.shows("South: miss")
        await north.until(lambda: not north.match.view.must_fire)
        await north.enter("b7")
        await north.shows("It is not your turn.")
        await north.my_turn()
        await north.pilot.click(offset=north.spot("enemy", "A5"))
        await north.shows("South: hit")
        await north.my_turn()
        await north.press("right", "enter")
        await north.shows("South: hit. You sunk my Destroyer!")
        await north.shows("4 of 5 afloat")
        await north.my_turn()
        await north.enter("c1")  # typing leaves the grid, and replaces the refused shot
        await north.shows("North: C1")
        assert north.colours("enemy", "J10")[1] == WHITE
        assert north.colours("enemy", "C1")[1] == RED
        assert north.colours("own", "A1")[0] == RED
        assert re.search(r"classic · (50:00|4\d:\d\d)", north.lines[0])


async def test_chat_stays_text_and_leaves_the_typing_alone(server):
    async with window(server, fleet=IN_ROWS) as north:
        await north.my_turn()
        await north.press(*"goo")
        await north.opponent.do("say", text="[red]hi[/] [@click=app.leave]\x1b[2J")
        await north.shows("[b]South: [red]hi[/] [@click=app.leave][2J")
        await north.enter("d")
        await north.opponent.until(lambda _: north.opponent.log[-1].get("text") == "good")


async def test_an_attempt_at_a_place_or_a_shot_is_never_sent_as_chat(server):
    async with window(server) as north:
        await north.enter("B-2 dwon")
        await north.shows("is not a place")
        north.app.action_ready()
        await north.my_turn()
        await north.enter("Б7")
        await north.shows("This grid uses the Latin letters")
        await north.enter("(B-7)!")
        await north.until(lambda: north.match.view.shots_by(0))
        assert [shot.cell for shot in north.match.view.shots_by(0)] == [(6, 1)]
        assert "said" not in [entry["type"] for entry in north.opponent.log]


async def test_a_fleet_is_sent_as_it_lies_when_time_is_nearly_up(server, monkeypatch):
    async with window(server, clock=10) as north:
        await north.shows("0:5")
        assert north.match.may_place
        monkeypatch.setattr(NetworkGame, "waited", 58)
        await north.opponent.until(lambda view: view["phase"] == "battle")


async def test_a_salvo_is_aimed_and_taken_back_before_it_is_fired(server):
    async with window(server, "salvo", fleet=fleet_of(CLASSIC, "A6 A7 A8 A9 A10")) as north:
        await north.my_turn()
        for name in ("A1", "B1", "A1"):
            await north.pilot.click(offset=north.spot("enemy", name))
        await north.shows("1 of 5 shots aimed")
        await north.enter("c1 d1 e1 f1")
        await north.until(lambda: north.match.view.shots_by(0))
        assert [shot.cell[1] for shot in north.match.view.shots_by(0)] == [1, 2, 3, 4, 5]


async def test_shapes_mines_and_weapons_by_keys_and_pointer(server):
    rules = rules_of(10, 10, "XXX/X..", islands=((5, 5),), mines=1, weapons=Weapons(1, 0, 1))
    theirs = {"ships": [{"cells": [[0, 0], [0, 1], [0, 2], [1, 0]]}], "mines": [[2, 2]]}
    async with window(server, rules, theirs=theirs) as north:

        def pointer(kind, sea, name, button):
            north.app.post_message(kind(None, *north.spot(sea, name), 0, 0, button, *[False] * 3))

        def enemy_has(mark):
            return "".join(line[:40] for line in north.lines[2:13]).count(mark)

        await north.press("tab")
        await north.enter("c3 d3 e3 c4\rf6")
        await north.until(lambda: "!!" in north.lines[8])
        await north.press("tab", "r", "m")  # the mine is followed by the ship again
        await north.until(lambda: (4, 2) in north.match.picture.own.ships)
        pointer(MouseDown, "own", "C3", 3)
        await north.drag("F6", "A6")
        await north.press("enter")
        await north.my_turn()
        placed = north.match.view
        assert (placed.fleet, placed.mines) == (fleet_of(rules, "C3+D3+D4+D5"), ((5, 0),))
        await north.press("f4", "escape", "f4", *["up", "left"] * 3)
        await north.until(lambda: enemy_has("::") == 8)
        await north.press("enter")
        await north.until(lambda: enemy_has("[4") == 1 and enemy_has("?") == 8)
        await north.my_turn()
        await north.pilot.click("WeaponButton")
        pointer(MouseMove, "enemy", "F5", 0)
        await north.shows("The bomb takes this turn: 8 cells in reach.")
        pointer(MouseDown, "enemy", "B2", 1)  # with no hover first, it only shows the reach
        await north.shows("9 cells in reach")
        await north.press("enter")
        await north.shows("hit at A1 B1 C1 A2")
        assert north.match.view.outcome.winner == 0
        assert enemy_has("**") == enemy_has("^^") == 1  # the game ended before the mine


async def test_resigning_takes_two_presses_and_a_rematch_follows(server):
    async with window(server, fleet=IN_ROWS) as north:
        await north.my_turn()
        await north.press("ctrl+r")
        await north.shows("press ctrl+r again")
        assert north.match.view.outcome is None
        await north.press("ctrl+r")
        await north.shows("You lost. You resigned.")
        await north.opponent.do("rematch", accept=True)
        await north.shows("offers a rematch")
        await north.press("f1")
        await north.shows("/decline")
        await north.press("escape", "ctrl+n")
        await north.shows("Place your fleet.")
        await north.shows("You 0, [b]South 1")


async def test_armada_fits_whole_in_80_by_24(server):
    def whole():
        labelled = [line[:3].strip() == line[25:28].strip() for line in north.lines[3:23]]
        numbers = [line[:3].strip() for line in north.lines[3:23]]
        letters = north.lines[2].count("ABCDEFGHIJKLMNOPQRST")
        return all(labelled) and numbers == [str(n) for n in range(1, 21)] and letters == 2

    async with window(server, "armada") as north:
        assert whole() and "Aircraft carrier" in north.lines[0]
        await north.enter("p20 across")
        await north.until(lambda: north.lines[22][43:48].strip("A!") == "")
        await north.drag("R20", "C1")
        await north.until(lambda: north.lines[3][28:33].strip("A!") == "")
        await north.press("s", "enter")
        await north.my_turn()
        await north.press("down", *["up"] * 10, *["left"] * 10, "enter")  # it wraps to T20
        await north.shows("North: T20")
        await north.my_turn()
        await north.pilot.click(offset=north.spot("enemy", "S1"))
        await north.shows("North: S1")
        await north.enter("well aimed")
        await north.shows("North: well aimed")
        assert whole()


async def test_a_grid_that_does_not_fit_scrolls(server):
    async with window(server, "armada") as north:
        await north.press("enter")
        await north.my_turn()
        await north.press("down", *["up"] * 10)
        for size in ((3, 2), (200, 60), (45, 50), (80, 20)):
            await north.pilot.resize_terminal(*size)
        await north.shows("↑")
        await north.pilot.click(offset=north.spot("enemy", "S20"))
        await north.shows("North: S20")


async def test_a_double_press_acts_once(server):
    async with window(server, "salvo") as north:
        await north.press("tab")
        await north.twice(lambda: Key("enter", "\r"), lambda: north.app.focused.id == "own")
        await north.enter("still placing")  # after the s, which shuffles
        await north.shows("till placing")
        assert north.match.may_place
        await north.press("tab", "enter")
        await north.my_turn()
        await north.twice(click_at(north.spot("enemy", "C3")), lambda: north.match.called)
        assert north.match.called == [(2, 2)]
        resign = (north.lines[-1].index("Resign"), 23)
        await north.twice(click_at(resign), lambda: "ctrl+r again" in "".join(north.lines))
        await north.enter("still here")
        await north.shows("North: still here")
        assert north.match.view.outcome is None


async def test_a_click_never_wastes_a_turn_on_a_cell_already_shot(server):
    async with window(server, "retro") as north:
        await north.my_turn()
        await north.enter("c3")
        await north.shows("North: C3")
        await north.my_turn()
        await north.pilot.click(offset=north.spot("enemy", "C3"))
        await north.shows("You have already shot at C3.")
        assert len(north.match.view.shots_by(0)) == 1


async def test_a_click_beside_a_wreck_asks_first(server):
    async with window(server, "russian") as north:
        await north.press("enter")
        await north.my_turn()
        row, column = north.opponent.view["fleet"][-1]["cell"]
        boat, beside = (f"{'ABCDEFGHIJ'[at]}{row + 1}" for at in (column, abs(column - 1)))
        await north.enter(boat)
        await north.shows("9 of 10 afloat")
        x, y = north.spot("enemy", beside)
        assert north.lines[y][x] == "-"
        await north.pilot.click(offset=(x, y))
        await north.shows(f"No ship can be at {beside}")
        assert north.match.may_fire
        await north.enter(beside)
        await north.shows("South: miss")


async def test_nothing_typed_or_pasted_is_dropped_unsaid(server):
    async with window(server) as north:
        north.app.post_message(Paste("one\ntwo"))  # while the grid has the keys
        await north.shows("one two")
        await north.enter("")
        await north.shows("North: one two")
        await north.enter("a1 h")
        north.app.post_message(Paste("x" * 100_000))
        await north.until(lambda: north.app.focused.value)
        await north.enter("")
        await north.shows("A message can have at most")
        assert north.app.unsent() == ["your fleet", f'"{"x" * 40}..."']


async def test_a_review_opens_over_the_game_and_a_rematch_closes_it(server):
    async with window(server, fleet=IN_ROWS) as north:
        await north.my_turn()
        await north.enter("/resign\r/rematch")
        await north.shows("You offered a rematch")
        await north.enter("/review")
        await north.shows("[b]South won: North resigned.")
        await north.shows("both seals are true")
        await north.opponent.do("rematch", accept=True)
        await north.shows("The rematch begins")
        assert "seals" not in "".join(north.lines)


async def test_the_time_to_place_is_counted_down_once_the_opponent_has_come(server, net):
    game, token = await net.create(server, clock=3_000)
    guest = await net.join(server, game)
    async with reaching(server.url) as api:
        seat = RemoteSeat(api, game, token)
        match = NetworkGame(seat, GameUrl(server.url), await api.view(game, token))
        async with BattleApp(match, None).run_test(size=(80, 24)) as pilot:
            north = Window(pilot, match, None)
            await north.shows("South is not here yet. No clock runs")
            assert north.lines[0].rstrip().endswith("classic")
            await north.press("f1")
            await north.shows("call off a game")
            await (await net.connect(server, game, guest)).do("place", ships=ROWS)
            await north.shows("seconds to place your fleet.")  # so the help has closed
            await north.shows("South is here.")
            assert re.search(r"classic · (50:00|4\d:\d\d)", north.lines[0])


async def test_a_spectator_has_both_names_and_no_ships_until_the_end(server, net):
    first, second = await net.battle(server)
    async with reaching(server.url) as api:
        seat = RemoteSeat(api, first.game, None)
        match = NetworkGame(seat, GameUrl(server.url), await api.view(first.game))
        async with BattleApp(match, None).run_test(size=(80, 24)) as pilot:
            seen = Window(pilot, match, None)
            await seen.shows("is aiming.")
            text = "\n".join(seen.lines)
            assert "North's sea" in text and "South's sea" in text
            assert "Resign" not in text and not re.search("C C C|Your", text)
            assert not (match.picture.own.ships or match.picture.enemy.ships)
            await second.do("resign")
            await seen.shows("resigned.")
            assert len(match.picture.own.ships) == len(match.picture.enemy.ships) == 17


@pytest.mark.parametrize(
    ("rules", "size", "expected"),
    [
        ("classic", (80, 24), ("beside", 2, 1, 10, 10)),
        ("classic", (120, 40), ("beside", 4, 2, 10, 10)),
        ("classic", (40, 40), ("stacked", 2, 1, 10, 10)),
        ("armada", (90, 31), ("beside", 2, 1, 20, 20)),
        ("armada", (120, 24), ("tight", 2, 1, 20, 20)),
        ("armada", (80, 24), ("tight", 1, 1, 20, 20)),
    ],
)
def test_the_window_is_shared_to_show_the_most(rules, size, expected):
    assert best_sizing(preset(rules), *size)[:5] == expected
