"""A whole game with weapons and mines, on a phone."""

import re

from playwright.sync_api import expect

from tests.browser import players as on
from tests.browser.checks import assert_accessible, assert_legible

RULES = {
    "rows": 4,
    "columns": 4,
    "islands": [[3, 3]],
    "mines": 1,
    "weapons": {"bomb": 1, "torpedo": 1, "radar": 2},
    "ships": [{"name": "Skiff", "length": 2}],
}


def placed(visit, path, row, mine, **options):
    """A page whose random fleet is a ship at the start of `row`, and `mine`."""
    page = visit("/healthz", **options)
    fleet = {"ships": [{"cell": [row, 0], "down": False}], "mines": [mine]}
    page.route("**/random-fleet", lambda route: route.fulfill(json=fleet))
    page.goto(path)
    return page


def weapon(page, name):
    return page.get_by_role("button", name=re.compile(f"^{name}, "))


def test_a_sweep_a_torpedo_and_a_bomb_that_backfires(visit, server):
    made = server.call("/api/games", {"name": "W" * 40, "rules": RULES})
    touch = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
    phone = placed(visit, on.pass_link(server, made), 0, [2, 1], **touch)
    desk = placed(visit, f"/g/{made['game']}", 2, [0, 1])
    on.join(desk, "M" * 40)
    if on.begin(phone, desk)[0] is desk:
        on.shoot(desk, "D2")
    expect(on.heading(phone)).to_have_text("Your turn")

    weapon(phone, "Radar").tap()
    on.cell(phone, "B2").tap()
    phone.reload()
    expect(on.status(phone)).to_contain_text("Radar on A1 to C3.")
    expect(on.sea(phone).locator(".reach")).to_have_count(9)
    assert_legible(phone, on.sea(phone), weapon(phone, "Bomb"), on.message_field(phone))
    assert_accessible(phone)
    on.cell(phone, "B2").tap()
    expect(on.log(desk)).to_contain_text("You: 2 ship cells in A1 to C3")
    expect(
        desk.get_by_role("img", name="1 bomb, 1 torpedo, and 1 radar sweep left")
    ).to_be_visible()
    expect(on.log(phone).get_by_text("Radar takes a turn")).to_have_count(1)

    weapon(desk, "Bomb").press("Enter")
    expect(on.cell(desk, "A1")).to_be_focused()
    on.expect_cell(desk, "A1", "in reach, .*bomb on A1 to B2")
    desk.keyboard.press("Escape")
    expect(on.sea(desk).locator(".reach")).to_have_count(0)
    weapon(desk, "Torpedo").click()
    on.cell(desk, "C1").click()
    on.expect_cell(phone, "A1", "hit", "Your")

    on.say(phone, "bomb B1")
    expect(on.status(phone)).to_contain_text("A mine backfired, and sank your last ship.")
    expect(on.log(desk)).to_contain_text("You: mine B1, 1 miss")
    expect(desk.locator(".accuracy.near")).to_contain_text(" 1 hit in ")
    expect(phone.get_by_role("button", name="Seals checked")).to_be_visible()
    assert_legible(phone)
