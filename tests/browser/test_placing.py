"""Placing a fleet with a mouse, a finger or the keyboard alone."""

import json

from playwright.sync_api import expect

from tests.browser import players as on
from tests.browser.checks import PHONE, assert_accessible, assert_legible

# Carrier A1-E1, Battleship A3-D3, Cruiser A5-C5, Submarine A7-C7, Destroyer I10-J10.
TIDY = [{"cell": cell, "down": False} for cell in ([0, 0], [2, 0], [4, 0], [6, 0], [9, 8])]


def placing(page, rules="classic", fleet=TIDY):
    """A game against the computer, whose first random fleet is `fleet`."""
    body = json.dumps({"ships": fleet})
    page.route("**/random-fleet", lambda route: route.fulfill(body=body), times=1)
    on.choose(page, rules)
    on.press(page, "Play the computer")
    on.own_ships(page)
    return page


def own(page, name):
    return on.cell(page, name, "Your")


def centre(page, name):
    box = own(page, name).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_ships_are_dragged_and_turned_and_the_server_gets_what_was_shown(visit):
    page = placing(visit())
    own(page, "B3").drag_to(own(page, "G4"))
    assert on.own_ships(page)["Battleship"] == ["F4", "G4", "H4", "I4"]
    own(page, "A5").drag_to(own(page, "J6"))
    assert on.own_ships(page)["Cruiser"] == ["H6", "I6", "J6"]
    own(page, "C1").click()
    on.press(page, "Rotate")
    shown = on.own_ships(page)
    assert shown["Carrier"] == ["C1", "C2", "C3", "C4", "C5"]
    assert_accessible(page)
    page.reload()
    assert on.own_ships(page) == shown
    on.press(page, "Ready")
    expect(on.heading(page)).to_have_text("Your turn")
    assert on.own_ships(page) == shown


def test_an_illegal_place_says_why_until_it_is_put_right(visit):
    page = placing(visit())
    own(page, "I10").drag_to(own(page, "B3"))
    expect(page.get_by_text("The Destroyer overlaps the Battleship at B3.")).to_be_visible()
    on.expect_cell(page, "B3", "Destroyer, not allowed here", "Your")
    ready = page.get_by_role("button", name="Ready")
    expect(ready).to_be_disabled()
    assert_accessible(page)
    on.press(page, "Shuffle")
    expect(ready).to_be_enabled()
    assert len(on.ship_cells(page)) == 17


def test_ships_that_may_not_touch_say_so(visit):
    cells = [[0, 0], [2, 0], [2, 4], [4, 0], [4, 3], [4, 6], [6, 0], [6, 2], [6, 4], [6, 6]]
    page = placing(visit(), "russian", [{"cell": cell, "down": False} for cell in cells])
    own(page, "G7").drag_to(own(page, "I6"))
    expect(page.get_by_text("The Torpedo boat touches the Destroyer.")).to_be_visible()


def test_a_finger_taps_drags_and_turns_a_ship_in_a_corner(visit):
    page = placing(visit(**PHONE))
    own(page, "J10").tap()
    own(page, "J10").tap()
    assert on.own_ships(page)["Destroyer"] == ["J9", "J10"]
    own(page, "G2").tap()
    assert on.own_ships(page)["Destroyer"] == ["G2", "G3"]

    finger = page.context.new_cdp_session(page)
    for kind, names in [("Start", ["B7"]), ("Move", ["C8"]), ("Move", ["F9"]), ("End", [])]:
        points = [centre(page, name) for name in names]
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    on.expect_cell(page, "G9", "Submarine", "Your")
    assert on.own_ships(page)["Submarine"] == ["E9", "F9", "G9"]
    expect(page.get_by_role("button", name="Ready")).to_be_in_viewport(ratio=1)


def tab_to(page, target):
    for _ in range(30):
        if target.evaluate("target => target.contains(document.activeElement)"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def test_a_game_is_played_with_the_keyboard_alone(visit):
    page = visit()
    page.route("**/random-fleet", lambda route: route.fulfill(json={"ships": TIDY}))
    tab_to(page, page.get_by_role("button", name="Play the computer"))
    keys(page, "Enter")
    on.own_ships(page)
    tab_to(page, on.sea(page, "Your"))
    keys(page, "Enter", "ArrowDown", "ArrowDown")
    expect(page.get_by_text("The Carrier overlaps the Battleship at A3.")).to_be_visible()
    keys(page, "Escape")
    assert on.own_ships(page)["Carrier"][0] == "A1"
    keys(page, "Space", *["ArrowRight"] * 7, "r", "Enter")
    assert on.own_ships(page)["Carrier"] == ["H1", "H2", "H3", "H4", "H5"]
    tab_to(page, page.get_by_role("button", name="Ready"))
    keys(page, "Enter")

    expect(on.cell(page, "A1")).to_be_focused()
    keys(page, "ArrowRight", "ArrowDown", "Enter")
    on.expect_cell(page, "B2", "(miss|hit)")
    keys(page, "End", "PageDown", "Space")
    on.expect_cell(page, "J10", "(miss|hit)")
    keys(page, "c", "5", "Enter")
    on.expect_cell(page, "C5", "(miss|hit)")
    tab_to(page, page.get_by_role("button", name="Resign"))
    keys(page, "Enter")
    expect(page.get_by_role("button", name="Cancel")).to_be_focused()
    keys(page, "Tab", "Enter")
    expect(on.heading(page)).to_have_text("You lost")
    tab_to(page, page.get_by_role("button", name="Rematch"))
    keys(page, "Enter")
    expect(on.heading(page)).to_have_text("Place your fleet")


def test_a_shaped_ship_and_a_mine_are_placed_and_a_quiet_sinking_is_not_listed(visit, server):
    ships = [{"name": "Cruiser", "shape": ["XXX", "X.."]}]
    rules = {"name": "Bent", "rows": 5, "columns": 5, "islands": ["E1"], "mines": 1, "ships": ships}
    rules |= {"touching": "corners", "announce": "never"}
    made = server.call("/api/games", {"name": "North", "rules": rules, "opponent": "random"})
    page = visit("/healthz", viewport={"width": 360, "height": 640}, has_touch=True)
    bent = {"cell": [0, 0], "down": False, "cells": [[0, 0], [0, 1], [0, 2], [1, 0]]}
    dealt = {"ships": [bent], "mines": [[4, 4]]}
    page.route("**/random-fleet", lambda route: route.fulfill(json=dealt), times=1)
    page.goto(on.pass_link(server, made))
    on.expect_cell(page, "E1", "island", "Your")
    on.press(page, "Mirror")
    expect(page.get_by_text("Cruiser on A1, B1, C1, and C2.")).to_be_visible()
    own(page, "C2").drag_to(own(page, "E2"))
    expect(page.get_by_text("The Cruiser is on the island at E1.")).to_be_visible()
    own(page, "E2").drag_to(own(page, "D4"))
    own(page, "C3").press("m")
    own(page, "E5").tap()
    expect(page.get_by_role("button", name="Mirror")).to_be_disabled()
    own(page, "C4").tap()
    assert_legible(page, page.get_by_role("button", name="Ready"))
    assert_accessible(page)
    page.reload()
    assert on.own_ships(page) == {"Cruiser": ["B3", "C3", "D3", "B4"]}
    on.expect_cell(page, "E1", "island", "Your")
    on.expect_cell(page, "C4", "mine", "Your")
    on.press(page, "Ready")
    expect(on.heading(page)).to_have_text("Your turn")
    stored = server.call(f"/api/games/{made['game']}", token=made["token"])
    assert stored["fleet"][0]["cells"] == [[2, 1], [2, 2], [2, 3], [3, 1]]
    assert stored["mines"] == [[3, 2]]
    theirs = page.get_by_role("list", name="Opponent's fleet")
    expect(theirs).to_contain_text("Sinkings aren't announced.")
    expect(theirs).not_to_contain_text("afloat")
    expect(page.get_by_role("list", name="Your fleet")).to_contain_text("afloat")
    assert_legible(page)
