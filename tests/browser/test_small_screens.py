"""Every screen, on the smallest phones either way up, with the longest names."""

import pytest
from playwright.sync_api import expect

from tests.browser import players as on
from tests.browser.checks import assert_legible

# Not `is_mobile`, which zooms out when the window is resized.
TOUCH = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
NORTH, SOUTH = "W" * 40, "Maximiliana Wolfeschlegelstein-Bergedorf"
SHIP = "Aircraft Carrier of the Very Grand Fleet"
RULES = {
    "name": "The Most Honourable Rules of the Admiral",
    "announce": "hit",
    "ships": [{"name": SHIP, "length": 2}, {"name": "Skiff", "length": 1}],
}


def control(page, name):
    return page.get_by_role("button", name=name, exact=True)


def assert_dialog_legible(page, opener, shows):
    on.press(page, opener)
    expect(page.get_by_role("dialog")).to_contain_text(shows)
    assert_legible(page)
    page.keyboard.press("Escape")


def host_and_guest(visit, server, **wishes):
    made = server.call("/api/games", {"name": NORTH, "rules": RULES} | wishes)
    host = visit(on.pass_link(server, made), **TOUCH)
    expect(on.heading(host)).to_have_text("Invite a friend")
    return host, visit(f"/g/{made['game']}", **TOUCH)


def test_the_check_finds_what_is_cut_off_covered_or_out_of_view(visit):
    page = visit("/review", **TOUCH)
    words = page.get_by_text("Step through")
    assert_legible(page, words)
    for style, fault in [
        ("overflow: hidden; width: 3em; white-space: nowrap", "cut off"),
        ("margin-top: -3em", "overlapping"),
        ("margin-top: 900px", "out of view"),
    ]:
        words.evaluate("(element, style) => element.style.cssText = style", style)
        with pytest.raises(AssertionError, match=fault):
            assert_legible(page, words)


@pytest.mark.own_server
def test_the_home_page_and_the_editor(visit, server):
    host, _ = host_and_guest(visit, server, listed=True, clock=300)
    page = host.context.new_page()
    page.goto("/")
    page.get_by_label("Your name").fill(SOUTH)
    on.press(page, "House rules")
    page.get_by_label("Name these rules").fill(NORTH)
    assert_legible(page, control(page, "Use these rules"))
    on.press(page, "Use these rules")
    page.get_by_text("Options").click()
    expect(control(page, "1 open game")).to_be_visible()
    assert_legible(page, control(page, "Join with a game code"))
    on.press(page, "Join with a game code")
    expect(page.get_by_label("Game code")).to_be_focused()
    page.keyboard.type("K7M2Q9XDD\n")
    assert_legible(page)
    assert_dialog_legible(page, "Delete these rules", "Games that use them")
    page.goto(f"/g/{NORTH}")
    expect(on.heading(page)).to_have_text("This game can't be opened")
    assert_legible(page)


def test_a_series_from_the_invitation_to_the_review(visit, server):
    host, guest = host_and_guest(visit, server, clock=300)
    assert_legible(host, control(host, "Ready"))
    assert_dialog_legible(host, "Play on another device", "It works once")
    expect(control(guest, "Join")).to_be_visible()
    assert_legible(guest)
    on.join(guest, SOUTH)
    on.press(host, "Ready")
    expect(guest.get_by_role("timer")).to_be_visible()
    assert_legible(guest, control(guest, "Ready"), guest.get_by_role("timer"))
    on.press(guest, "Ready")
    first, second = on.by_turn(host, guest)
    watcher = visit(f"/g/{on.game_code(host)}", **TOUCH)
    targets, water = on.own_ships(second), on.water_cells(first)
    on.say(second, NORTH)
    for target in targets[SHIP]:
        on.shoot(first, target)
        on.shoot(second, water.pop())
    for page in (first, second):
        assert_legible(page, on.sea(page), on.message_field(page), page.get_by_role("timer"))
    assert_legible(watcher)
    assert_dialog_legible(first, "About this game", "Seals")
    on.shoot(first, targets["Skiff"][0])
    on.press(second, "Rematch")
    assert_legible(first, control(first, "Decline"), control(first, "Rematch"))
    assert_legible(second, control(second, "Withdraw offer"))

    on.press(watcher, "Review")
    expect(watcher.locator(".coach-verdict")).to_be_visible()
    assert_legible(watcher, watcher.locator(".coach-verdict h2"))
    watcher.keyboard.press("ArrowRight")
    for part in (watcher.locator(".step-grade"), control(watcher, "Next shot")):
        expect(part).to_be_in_viewport(ratio=1)

    on.press(first, "Rematch")
    for page in (first, second):
        expect(on.heading(page)).to_have_text("Place your fleet")
    mover, waiter = on.begin(first, second)
    visit(f"/g/{on.game_code(mover)}")
    mover.close()
    countdown = waiter.get_by_text("Claim the win in")
    expect(countdown).to_be_visible()
    assert_legible(waiter, countdown, waiter.locator(".series strong"), on.message_field(waiter))


@pytest.mark.parametrize("rules", ["salvo", "armada", "fog", "russian"])
def test_a_battle_with_the_computer_and_its_review(visit, rules):
    page = on.play_computer(visit(**TOUCH), rules)
    on.press(page, "Hint")
    expect(on.log(page)).to_contain_text("Hint: try")
    assert_legible(page, on.sea(page), control(page, "Fire"), on.message_field(page))
    on.press(page, "Fire")
    answers, fired = on.log(page).locator(".exchange.near .answer"), 1
    while rules == "russian" and "hit" in answers.nth(fired - 1).inner_text():  # it shoots again
        on.press(page, "Hint")
        on.press(page, "Fire")
        fired += 1
    expect(on.log(page).locator(".exchange.far").first).to_be_visible()
    on.resign(page)
    assert_legible(page, control(page, "Rematch"))
    on.press(page, "Review")
    expect(page.locator(".coach-verdict")).to_be_visible()
    assert_legible(page, page.locator(".coach-verdict h2"))
    page.keyboard.press("ArrowRight")
    expect(page.locator(".step-grade")).to_be_in_viewport(ratio=1)


def test_like_ships_show_their_count(visit, server):
    rules = {"ships": [{"name": "Skiff", "length": 1, "count": 14}]}
    made = server.call("/api/games", {"rules": rules, "opponent": "random", "name": NORTH})
    page = visit(on.pass_link(server, made), **TOUCH)
    on.press(page, "Ready")
    assert_legible(page, page.get_by_label("Opponent's fleet").get_by_text("14/14"))


def test_the_grid_keeps_still_while_a_salvo_is_picked(visit, server):
    host, guest = host_and_guest(visit, server, rules="salvo", clock=300)
    on.join(guest, SOUTH)
    shooter, other = on.begin(host, guest)
    shooter.set_viewport_size({"width": 320, "height": 568})
    start = on.sea(shooter).bounding_box()
    other.close()
    expect(shooter.get_by_text("Claim the win in")).to_be_visible()
    for name in ("A10", "C10", "E10", "G10", "J10"):
        assert on.sea(shooter).bounding_box() == start
        on.cell(shooter, name).click()
    assert on.sea(shooter).bounding_box() == start


def test_the_cards_that_ask_who_has_come(visit, server):
    host, _ = host_and_guest(visit, server)
    guest = on.new_tab(host, host.url)
    expect(on.heading(guest)).to_have_text("This is your own invitation")
    assert_legible(guest)
    on.join(guest, SOUTH)
    third = on.new_tab(host, host.url)
    expect(on.heading(third)).to_have_text("Which player are you?")
    assert_legible(third)
    third.goto(f"{host.url}#pass=22222222/0")
    expect(on.heading(third)).to_have_text("Back to your game")
    assert_legible(third)
