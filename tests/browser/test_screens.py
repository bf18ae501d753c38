"""Phones, other sizes of window, and the largest games."""

import pytest
from playwright.sync_api import expect

from tests.browser import players as on
from tests.browser.checks import PHONE, assert_accessible, assert_fits

WINDOWS = [(360, 640), (390, 664), (412, 915), (740, 360), (768, 1024), (1024, 768), (1920, 1080)]


def assert_battle_in_view(page):
    assert_fits(page)
    for part in (on.sea(page), on.sea(page, "Your"), on.log(page), on.message_field(page)):
        expect(part).to_be_in_viewport(ratio=0.99)


def test_a_phone_has_the_opponents_sea_on_top_and_a_tap_fires(visit):
    page = visit(**PHONE)
    expect(page.get_by_role("button", name="Invite a friend")).to_be_in_viewport(ratio=1)
    assert_fits(page, height=False)
    assert_accessible(page)
    on.play_computer(page)
    on.cell(page, "E5").tap()
    on.expect_cell(page, "E5", "(miss|hit)")
    assert_accessible(page)
    for own_is_larger in (True, False):
        on.press(page, "Enlarge")
        upper, lower = on.sea(page).bounding_box(), on.sea(page, "Your").bounding_box()
        assert upper["y"] + upper["height"] < lower["y"]
        assert (lower["width"] > upper["width"]) == own_is_larger
        assert_battle_in_view(page)
    on.resign(page)
    expect(page.get_by_role("button", name="Rematch")).to_be_in_viewport(ratio=1)
    assert_fits(page, height=False)
    assert_accessible(page)


def test_small_cells_are_aimed_at_and_then_confirmed(visit):
    page = on.play_computer(visit(**PHONE), "armada")
    on.cell(page, "S20").tap()
    on.cell(page, "T20").tap()
    expect(page.get_by_role("status")).to_contain_text("Aiming at T20")
    expect(on.log(page).locator(".exchange")).to_have_count(0)
    assert_battle_in_view(page)
    page.get_by_role("button", name="Fire").tap()
    on.expect_cell(page, "T20", "(miss|hit)")
    on.cell(page, "K12").tap()
    on.expect_cell(page, "K12", "aimed")
    on.cell(page, "K12").tap()
    on.expect_cell(page, "K12", "(miss|hit)")
    expect(on.cell(page, "S20")).to_have_accessible_name("S20")


@pytest.mark.parametrize("rules", ["salvo", "armada"])
def test_the_battle_fits_every_window(visit, rules):
    host = visit()
    host.get_by_text("Options").click()
    host.get_by_label("Time for each turn").select_option("5 minutes")
    guest = visit(on.invite(host, rules, "N" * 40))
    on.join(guest, "S" * 40)
    for page in on.begin(host, guest):
        for width, height in WINDOWS:
            page.set_viewport_size({"width": width, "height": height})
            assert_battle_in_view(page)


@pytest.mark.parametrize(("rows", "columns"), [(26, 26), (1, 26), (26, 2)])
def test_the_largest_and_thinnest_house_rules_fit_too(visit, server, rows, columns):
    ships = [{"name": "Leviathan", "length": 26}] if rows > 1 else []
    ships += [{"name": f"Skiff number {number}", "length": 1} for number in range(20)]
    rules = {"rows": rows, "columns": columns, "ships": ships}
    made = server.call("/api/games", {"rules": rules, "opponent": "random", "name": "North"})
    page = visit(on.pass_link(server, made))
    on.press(page, "Ready")
    on.shoot(page, "B1")
    for width, height in [(1280, 720), (360, 640)]:
        page.set_viewport_size({"width": width, "height": height})
        assert_battle_in_view(page)


def test_a_sinking_on_a_narrow_sea_is_proclaimed_within_the_window(visit, server):
    ships = [{"name": "Skiff of the longest name", "length": 1, "count": 52}]
    rules = {"rows": 26, "columns": 2, "ships": ships}
    made = server.call("/api/games", {"rules": rules, "opponent": "random", "name": "North"})
    page = visit(on.pass_link(server, made))
    on.press(page, "Ready")
    expect(on.heading(page)).to_have_text("Your turn")
    # The words are gone in a moment, so the page is measured as they appear.
    page.evaluate(
        """() => new MutationObserver(() => {
            if (document.querySelector(".proclamation")) {
                document.body.dataset.tall ??= document.documentElement.scrollHeight;
            }
        }).observe(document.body, {childList: true, subtree: true})"""
    )
    on.say(page, "B1")
    expect(page.locator("body")).to_have_attribute("data-tall", str(page.viewport_size["height"]))
