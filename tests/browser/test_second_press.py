"""A second press never does a different thing from the first."""

import pytest
from playwright.sync_api import expect

from tests.browser import players as on
from tests.browser.checks import PHONE

# However slow the machine, the second press is stamped as following the first at once.
INSTANT = 'Object.defineProperty(Event.prototype, "timeStamp", { get: () => window.now ?? 0 });'


def pause(page):
    page.evaluate("window.now = (window.now ?? 0) + 1000")


def press_twice(page, name, then):
    """The second press comes once `then` shows that the first has changed the screen."""
    pause(page)
    box = page.get_by_role("button", name=name, exact=True).last.bounding_box()
    touch = page.viewport_size == PHONE["viewport"]
    press = page.touchscreen.tap if touch else page.mouse.click
    for _ in range(2):
        press(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(then).to_be_visible()
    pause(page)


def rematch_notes(page, other):
    on.say(page, "over")  # after any command that the second press sent
    expect(on.log(other)).to_contain_text("over")
    return on.log(page).get_by_text("rematch").or_(on.log(page).get_by_text("offer"))


@pytest.mark.parametrize("device", [{}, PHONE], ids=["mouse", "touch"])
def test_rematch_and_decline(visit, device):
    offerer, decliner = on.duel(visit, "retro", init_script=INSTANT, **device)
    pause(offerer)
    on.resign(offerer)
    press_twice(offerer, "Rematch", offerer.get_by_role("button", name="Withdraw offer"))
    expect(decliner.get_by_role("button", name="Decline")).to_be_visible()
    press_twice(decliner, "Decline", on.log(decliner).get_by_text("You declined"))
    expect(rematch_notes(decliner, offerer)).to_have_count(2)
    expect(offerer.get_by_role("button", name="Rematch")).to_be_visible()


def test_a_second_enter_on_ready_fires_nothing(visit):
    page = visit(init_script=INSTANT)
    on.press(page, "Play the computer")
    on.own_ships(page)
    page.get_by_role("button", name="Ready").press("Enter")
    expect(on.heading(page)).to_have_text("Your turn")
    expect(on.cell(page, "A1")).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    on.expect_cell(page, "B1", "(miss|hit)")
    expect(on.cell(page, "A1")).to_have_accessible_name("A1")


def test_a_switch_is_thrown_once_and_a_stepper_steps_twice(visit):
    page = visit(init_script=INSTANT)
    page.get_by_role("button", name="Mute sounds").dblclick()
    expect(page.get_by_role("button", name="Mute sounds")).to_have_attribute("aria-pressed", "true")
    on.press(page, "House rules")
    page.get_by_role("button", name="Rows: one more").dblclick()
    expect(page.get_by_role("spinbutton", name="Rows", exact=True)).to_have_value("12")
    ships = page.get_by_label("Ship's name")
    page.get_by_role("button", name="Remove Carrier").dblclick()
    expect(ships).to_have_count(4)
