"""A whole game in each of the other two browser engines, against a friend in Chromium."""

import os
import shutil
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from selenium.webdriver import ActionChains, Keys

import seabattle
from tests.browser import players as on
from tests.browser.engines import firefox, wait_for, webkit
from tests.support.server import RunningServer

HEADING = "//h1"
LOG = '//*[@role="log"]'
MESSAGE = '//input[@aria-label="Message"]'
# The text of each element at a path that is on the screen. A cell's text is its label.
READ = """
    const kind = XPathResult.ORDERED_NODE_SNAPSHOT_TYPE;
    const found = document.evaluate(arguments[0], document, null, kind);
    return Array.from({ length: found.snapshotLength }, (_, i) => found.snapshotItem(i))
        .filter((node) => node.checkVisibility())
        .map((node) => (node.role === "gridcell" ? node.ariaLabel : node.textContent));
"""
# Errors are kept in the tab's storage, so that a reload loses none.
LISTEN = """{
    const keep = (text) => { sessionStorage.errors = `${sessionStorage.errors ?? ""}${text}\\n`; };
    addEventListener("error", (e) => keep(e.message ?? e.target.outerHTML), true);
    addEventListener("unhandledrejection", (e) => keep(e.reason));
    addEventListener("securitypolicyviolation", (e) => keep(`${e.violatedDirective} was broken`));
    console.error = keep;
    window.listening = true;
}"""


def button(name):
    return f'//button[normalize-space()="{name}"][not(@disabled)]'


def cells(whose):
    return f'//*[@role="grid"][@aria-label="{whose} sea"]//*[@role="gridcell"]'


def cell(name, whose="Opponent's"):
    return f'{cells(whose)}[starts-with(concat(@aria-label, ","), "{name},")]'


class Player:
    """Finds elements by XPath."""

    def __init__(self, driver):
        self.driver = driver

    def errors(self):
        assert self.driver.execute_script("return window.listening")
        return self.driver.execute_script("return sessionStorage.errors")

    def read(self, path):
        return self.driver.execute_script(READ, path)

    def sees(self, path, text=""):
        wait_for(
            lambda: any(text in found for found in self.read(path)),
            lambda: f"No {text!r} at {path}: {self.read('//body')} {self.errors()}",
        )

    def find(self, path):
        self.sees(path)
        return self.driver.find_element("xpath", path)

    def press(self, name):
        self.find(button(name)).click()

    def say(self, text):
        self.find(MESSAGE).send_keys(text, Keys.ENTER)

    def own_cells(self, ship=None):
        """The cells under `ship`, or else those of open water."""
        labels = [label.split(", ") for label in self.read(cells("Your"))]
        return [name for name, *state in labels if (ship in state if ship else not state)]


@pytest.fixture
def server(tmp_path):
    """Serves a copy of the page that runs `LISTEN` first: WebDriver reports no errors itself."""
    web = shutil.copytree(Path(seabattle.__file__).parent, tmp_path / "site" / "seabattle") / "web"
    (web / "listen.js").write_text(LISTEN)
    page = (web / "index.html").read_text("utf-8")
    script = '<script src="/static/listen.js"></script>'
    (web / "index.html").write_text(page.replace("<title>", f"{script}<title>"), "utf-8")
    env = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    with RunningServer(tmp_path / "games.sqlite", env=env) as running:
        yield running


@pytest.fixture(params=[firefox, webkit])
def player(request, tmp_path):
    with ExitStack() as stack:
        yield Player(request.param(tmp_path, stack))


def move_the_destroyer(player):
    player.sees(cells("Your"), "Destroyer")
    bow, stern = player.own_cells("Destroyer")
    water = player.own_cells()

    def after(name):
        letter, number = name[0], int(name[1:])
        return f"{letter}{number + 1}" if bow[0] == stern[0] else f"{chr(ord(letter) + 1)}{number}"

    goal = next(name for name in water if after(name) in water)
    ends = (player.find(cell(name, "Your")) for name in (bow, goal))
    ActionChains(player.driver).drag_and_drop(*ends).perform()
    player.sees(cell(goal, "Your"), "Destroyer")
    return [goal, after(goal)]


def test_a_whole_game(server, visit, player):
    player.driver.get(server.url)
    player.find('//label[normalize-space()="Your name"]//input').send_keys("North")
    player.press("Invite a friend")
    player.sees(cells("Your"))
    friend = visit(urlsplit(player.driver.current_url).path)
    on.join(friend)
    player.sees(LOG, "South")
    destroyer = move_the_destroyer(player)
    player.press("Ready")
    on.press(friend, "Ready")
    player.sees(HEADING, "turn")
    assert player.own_cells("Destroyer") == destroyer

    player.say("good luck")
    expect(on.log(friend)).to_contain_text("North: good luck")
    on.say(friend, "Ahoy ⚓")
    player.sees(LOG, "Ahoy ⚓")

    targets, water = on.ship_cells(friend), player.own_cells()
    friend_starts = player.read(HEADING) != ["Your turn"]
    for number, target in enumerate(targets):
        if number or friend_starts:
            on.shoot(friend, water[number])
            player.sees(cell(water[number], "Your"), "miss")
        if number == 8:
            player.driver.refresh()
            player.sees(cell(targets[0]), "hit")
            player.sees(LOG, "good luck")
            assert player.own_cells("Destroyer") == destroyer
        player.sees(HEADING, "Your turn")
        if number % 2:
            player.say(target)
        else:
            player.find(cell(target)).click()
        player.sees(cell(target), "hit")

    player.sees(HEADING, "You won!")
    expect(on.heading(friend)).to_have_text("You lost")
    player.sees(button("Seals checked: no ship was moved"))
    player.press("Review")
    player.sees('//*[@aria-label="This shot"]', f"Shot 1 of {33 + friend_starts}.")
    assert not player.errors()
