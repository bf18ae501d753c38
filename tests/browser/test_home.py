"""The home page, invitations and codes."""

import re

import pytest
from playwright.sync_api import expect

from seabattle.computer.levels import SUMMARIES
from seabattle.files.presets import PRESETS, preset_summary
from tests.browser import players as on
from tests.browser.checks import INSECURE_HOST, PHONE, assert_accessible, assert_fits


def enter_code(page, text):
    page.get_by_label("Game code").fill(text)
    on.press(page, "Go")


def test_choices_are_explained_and_remembered(visit):
    page = visit(color_scheme="dark")
    expect(page.get_by_label("Your name")).not_to_have_value("")
    games = page.get_by_role("radiogroup", name="Rules")
    expect(games.get_by_role("radio")).to_have_count(5)
    on.press(page, "More games")
    expect(games.get_by_role("radio").nth(5)).to_be_focused()
    for name in PRESETS:
        expect(games.get_by_text(preset_summary(name))).to_be_visible()
    # Only the page has a profile, by which admiral remembers.
    for level, summary in (SUMMARIES | {"admiral": "remembers your habits"}).items():
        on.choose(page, level)
        expect(page.get_by_text(summary)).to_be_visible()
    on.choose(page, "fog")
    page.get_by_label("Your name").fill("Grace")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    on.press(page, "Switch between light and dark")
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    expect(page.get_by_label("Your name")).to_have_value("Grace")
    expect(page.get_by_role("radio", checked=True).first).to_have_value("fog")
    expect(games.get_by_role("radio")).to_have_count(5)
    expect(page.get_by_role("radio", checked=True).last).to_have_value("admiral")
    page.get_by_text("Options").click()
    assert_accessible(page)


def test_a_code_is_typed_in_any_case_and_the_rules_are_read_before_joining(visit):
    host, guest = visit(), visit(**PHONE)
    code = on.invite(host, "russian").removeprefix("/g/")
    expect(host.get_by_text(f"{code[:4]}-{code[4:]}")).to_be_visible()
    expect(host.get_by_role("img", name="QR code").locator("path")).to_be_visible()
    host.get_by_text("The link works on this computer only").click()
    expect(host.get_by_text("seabattle serve --host")).to_be_visible()
    assert_accessible(host)

    enter_code(guest, "no")
    expect(guest.get_by_text("A game code has eight letters and digits.")).to_be_visible()
    enter_code(guest, "2222 2222")
    expect(guest.get_by_text("There is no game")).to_be_visible()
    enter_code(guest, f" {code[:4]}-{code[4:]} ".lower())
    expect(guest.get_by_text("Ships may not touch, even at corners.")).to_be_visible()
    expect(guest.get_by_text("A hit earns another shot.")).to_be_visible()
    expect(on.heading(host)).to_have_text("Invite a friend")
    assert_fits(guest, height=False)
    assert_accessible(guest)
    on.join(guest)
    on.press(guest, "Ready")
    expect(host.get_by_role("status").first).to_contain_text("South is ready.")
    assert_accessible(guest)


def test_a_link_to_no_game_says_so(visit):
    page = visit("/g/22222222")
    expect(page.get_by_text("There is no game")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Go to the home page").click()
    expect(page.get_by_role("button", name="Play the computer")).to_be_visible()


@pytest.mark.own_server
def test_only_listed_games_are_offered_to_others(visit):
    shy, host = visit(), visit()
    on.invite(shy, name="Shy")
    host.get_by_text("Options").click()
    host.get_by_label("List my game").check()
    on.invite(host, "fog")
    expect(on.log(host)).to_be_visible()
    guest = visit()
    on.press(guest, "1 open game")
    assert_accessible(guest)
    guest.get_by_role("link", name="North Fog · 8×8").click()
    on.join(guest)
    expect(on.log(host)).to_contain_text("South has joined.")


def test_this_browsers_games_are_listed_running_first_with_a_tally(visit):
    page = visit()
    running = on.invite(page)
    expect(on.log(page)).to_be_visible()
    page.go_back()
    on.resign(on.play_computer(page, level="sailor"))
    page.reload()
    expect(on.heading(page)).to_have_text("You lost")
    page.get_by_role("link", name="Seabattle home").click()
    rows = page.locator(".game-list").get_by_role("link")
    expect(rows).to_have_text([re.compile("Waiting$"), re.compile("^Sailor Classic.*Lost$")])
    expect(page.get_by_role("list", name="Against the computer")).to_contain_text(
        "Sailor 0 won, 1 lost"
    )
    assert_accessible(page)
    on.join(visit(running))
    page.reload()
    expect(rows.first).to_have_text(re.compile("^South.*Place your fleet$"))
    page.get_by_role("link", name="Your turn in 1 game").click()
    expect(on.heading(page)).to_have_text("Place your fleet")


def test_a_pass_carries_a_seat_once_by_link_or_by_typing(visit):
    desk = on.play_computer(visit())
    fleet = on.own_ships(desk)
    on.press(desk, "Play on another device")
    link = desk.get_by_label("Link to your seat").input_value()
    assert_accessible(desk)
    phone = visit(link, **PHONE)
    assert on.own_ships(phone) == fleet
    assert "#" not in phone.url
    expect(on.heading(visit(link))).to_have_text("This game can't be opened")

    on.press(desk, "Close")
    on.press(desk, "Play on another device")
    tablet = visit()
    enter_code(tablet, desk.locator(".game-code").inner_text().lower())
    on.shoot(tablet, "B7")
    on.expect_cell(desk, "B7", "(miss|hit)")


def test_plain_http_at_a_network_name_plays_copies_and_checks_seals(visit, server):
    page = visit(origin=f"http://{INSECURE_HOST}:{server.port}")
    assert page.evaluate("[isSecureContext, navigator.clipboard]") == [False, None]
    link = on.invite(page)
    on.press(page, "Copy link")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    on.message_field(page).press("ControlOrMeta+v")
    expect(on.message_field(page)).to_have_value(re.compile(f"^http://.*{link}$"))
    page.goto("/")
    on.shoot(on.play_computer(page), "B7")
    on.resign(page)
    expect(page.get_by_role("button", name="Seals checked")).to_be_visible()
