"""Plays on the page as a person does, by the names of its controls."""

import re
import time

from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def new_tab(page, address):
    other = page.context.new_page()
    other.goto(address)
    return other


def status(page):
    return page.locator(".status")


def your_games(page):
    return page.locator("section", has=page.get_by_role("heading", name="Your games"))


def lose_the_answer(route):
    route.fetch()
    route.abort()


def heading(page):
    return page.get_by_role("heading", level=1)


def log(page):
    return page.get_by_role("log")


def message_field(page):
    return page.get_by_role("textbox", name="Message")


def say(page, text):
    message_field(page).fill(text)
    message_field(page).press("Enter")


def sea(page, whose="Opponent's"):
    return page.get_by_role("grid", name=f"{whose} sea")


def cell(page, name, whose="Opponent's"):
    return sea(page, whose).locator(f'[aria-label="{name}"], [aria-label^="{name},"]')


def expect_cell(page, name, state, whose="Opponent's"):
    expect(cell(page, name, whose)).to_have_attribute("aria-label", re.compile(f"^{name}, {state}"))


def cell_labels(page, whose):
    return sea(page, whose).evaluate(
        "grid => [...grid.querySelectorAll('[role=gridcell]')].map(cell => cell.ariaLabel)"
    )


def own_ships(page):
    """The names of the cells under the player's ships, by the ships' names."""
    expect(sea(page, "Your").locator(".aboard").first).to_be_visible()
    ships = {}
    for label in cell_labels(page, "Your"):
        name, *state = label.split(", ")
        if state and state[0] not in ("miss", "empty water", "island", "mine"):
            ships.setdefault(state[state[0] == "hit"], []).append(name)
    return ships


def ship_cells(page):
    return [name for cells in own_ships(page).values() for name in cells]


def water_cells(page):
    taken = set(ship_cells(page))
    labels = (label.split(", ") for label in cell_labels(page, "Your"))
    return [
        name for name, *state in labels if name not in taken and not {"island", "mine"} & {*state}
    ]


def game_code(page):
    page.wait_for_url("**/g/*")
    return re.search(r"/g/(\w+)", page.url)[1]


def choose(page, name):
    named = re.compile(f"^{name}", re.IGNORECASE)
    radio = page.get_by_role("radio", name=named, include_hidden=True)
    radio.wait_for(state="attached")
    if radio.is_hidden():  # by key, since a click straight after a click there would be ignored
        page.get_by_role("button", name="More games").press("Enter")
    radio.check()


def invite(host, rules="classic", name="North"):
    """From the home page. Returns the path of the invite link."""
    choose(host, rules)
    host.get_by_label("Your name").fill(name)
    press(host, "Invite a friend")
    return f"/g/{game_code(host)}"


def join(guest, name="South"):
    # The home page, which may still be showing, has a name field too.
    expect(guest.get_by_role("button", name="Join", exact=True)).to_be_visible()
    guest.get_by_label("Your name").fill(name)
    press(guest, "Join")
    expect(log(guest)).to_be_visible()


def by_turn(*pages):
    """Both players once the battle has begun, the one whose turn it is first."""
    for page in pages:
        expect(heading(page)).to_contain_text("turn")
    return sorted(pages, key=lambda page: heading(page).inner_text() != "Your turn")


def begin(host, guest):
    for page in (host, guest):
        press(page, "Ready")
    return by_turn(host, guest)


def duel(visit, rules="classic", **options):
    """Two browsers in a battle, the one whose turn it is first."""
    host = visit("/", **options)
    guest = visit(invite(host, rules), **options)
    join(guest)
    return by_turn(host, guest) if rules == "retro" else begin(host, guest)


def play_computer(page, rules="classic", level="random"):
    choose(page, rules)
    choose(page, level)
    press(page, "Play the computer")
    if rules != "retro":
        press(page, "Ready")
    expect(heading(page)).to_have_text("Your turn")
    return page


def shoot(page, name):
    """Types one shot on the player's turn, and waits for its answer."""
    expect(heading(page)).to_have_text("Your turn")
    say(page, name)
    expect_cell(page, name, "(miss|hit)")


def win(first, second):
    """Plays a whole game, in which the player whose turn it is never misses."""
    targets, misses = ship_cells(second), water_cells(first)
    for target in targets:
        shoot(first, target)
        if target != targets[-1]:
            shoot(second, misses.pop())
    expect(heading(first)).to_contain_text("You won")
    expect(heading(second)).to_contain_text("You lost")


def resign(page):
    press(page, "Resign")
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(heading(page)).to_have_text("You lost")


def until(page, condition):
    """Waits for a JavaScript expression. The page forbids `wait_for_function`'s eval."""
    deadline = time.monotonic() + 60
    while not page.evaluate(condition):
        assert time.monotonic() < deadline, condition
        page.wait_for_timeout(20)


def pass_link(server, made):
    """The path that seats a browser in a game made through the API."""
    given = server.call(f"/api/games/{made['game']}/pass", {}, made["token"])
    return f"/g/{made['game']}#pass={given['pass']}"
