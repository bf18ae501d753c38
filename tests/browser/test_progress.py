"""The profile, and the progress page."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import players as on
from tests.browser.checks import assert_accessible, assert_legible
from tests.browser.profiles import holding, new_secret, play_game, secret_of

SAMPLES = Path(__file__).with_name("samples")
EMPTY = "Finish a game or the daily fleet"


def dots(page):
    return page.get_by_role("link", name="lost per 100 shots")


def answer(page, name):
    # By key, since a click straight after a click in the same place would be ignored.
    page.get_by_role("dialog").get_by_role("button", name=name, exact=True).dispatch_event("click")


def with_storage(visit, text, path="/progress"):
    page = visit("/healthz")
    page.evaluate("stored => Object.assign(localStorage, stored)", text)
    page.goto(path)
    return page


def listed(made, seat=0, **more):
    """A finished game, as the browser's storage has it."""
    saved = {"format": 2, "seat": seat, "rules": "classic", "state": "lost", "started": 1}
    return {f"seabattle.seat.{made['game']}.{seat}": json.dumps(saved | made | more)}


def fleets_in(server, page):
    sets = server.call("/api/profile", token=secret_of(page))["rules"]
    return sum(one["hiding"]["fleets"] for one in sets)


def test_a_newcomer_is_told_what_will_be_here_and_a_game_then_is(visit):
    page = visit()
    page.get_by_role("link", name="Your progress").click()
    expect(page.get_by_text(EMPTY)).to_be_visible()
    assert_accessible(page)
    assert_legible(page)
    page.get_by_role("link", name="Start a game").click()
    on.play_computer(page)
    for column in "ABCDEFGHIJ":
        on.shoot(page, f"{column}1")
    on.resign(page)
    game = on.game_code(page)
    page.goto("/progress")
    expect(page.get_by_text("In your last game")).to_be_visible()
    expect(page.get_by_role("heading", name="Too few fleets to tell yet")).to_be_visible()
    dots(page).click()
    expect(on.heading(page)).to_have_text("Review")
    assert page.url.endswith(f"/g/{game}#review")


def test_the_page_shows_skill_bests_the_habit_and_the_hiding_for_each_set_of_rules(visit, server):
    secret = new_secret()
    play_game(server, secret, rules="junior")
    for shots in (12, 12, 12, 12, 12, 30):
        play_game(server, secret, shots=shots)
    page = visit("/progress", init_script=holding(secret))
    expect(dots(page)).to_have_count(6)
    expect(page.get_by_text("Grading")).to_have_count(0)
    (classic, _) = server.call("/api/profile", token=secret)["rules"]
    lost, shots = (sum(game[part] for game in classic["games"][-5:]) for part in ("lost", "shots"))
    figure = float(page.locator(".skill-figure strong").inner_text())
    assert figure == pytest.approx(100 * lost / shots, abs=0.5)
    for level, mark in classic["marks"].items():
        expect(page.locator(".skill-levels")).to_contain_text(f"{int(mark + 0.5)} {level.title()}")
    expect(page.locator(".progress-habit h3")).not_to_be_empty()
    expect(page.get_by_role("heading", name="You are predictable")).to_be_visible()
    expect(page.get_by_role("gridcell", name="A1, a ship in 6 of 6 fleets")).to_be_visible()
    expect(page.get_by_role("gridcell", name="J10, a ship in 0 of 6 fleets")).to_be_visible()
    assert_accessible(page)
    assert_legible(page)
    dots(page).last.press("ArrowLeft")
    expect(dots(page).nth(4)).to_be_focused()
    page.get_by_role("combobox", name="Rules").select_option(label="Junior")
    expect(page.get_by_role("gridcell")).to_have_count(36)


def test_a_long_history_opens_at_its_newest_game_with_better_games_higher(visit, server):
    secret = new_secret()
    play_game(server, secret)
    server.call("/api/profile/grade", {}, secret)
    progress = server.call("/api/profile", token=secret)
    (classic,) = progress["rules"]
    classic["games"] = [classic["games"][0] | {"lost": 6 - n / 40} for n in range(200)]
    classic["marks"] = dict.fromkeys(["random", "cadet", "sailor", "captain", "admiral"], 1)
    page = visit("/progress", files={"api/profile": {"json": progress}})
    expect(dots(page).last).to_be_in_viewport()
    expect(page.locator(".skill-levels li")).to_contain_text(["Random", "Sailor", "Admiral"])
    top = "dot => parseFloat(getComputedStyle(dot, '::after').top)"
    assert dots(page).last.evaluate(top) < dots(page).first.evaluate(top)
    assert_legible(page)


def test_the_games_that_the_released_page_lists_are_taken_in(visit, server):
    made = play_game(server)
    text = (SAMPLES / "storage-1.json").read_text(encoding="utf-8")
    stored = json.loads(text.replace("RUNNING", made["game"]).replace("TOKEN", made["token"]))
    expect(dots(with_storage(visit, stored["localStorage"]))).to_have_count(1)


def test_a_stored_profile_of_format_1_opens_and_keeps_out_what_was_deleted(visit, server):
    text = (SAMPLES / "storage-profile-1.json").read_text(encoding="utf-8")
    kept = play_game(server, json.loads(json.loads(text)["seabattle.profile"])["secret"])
    made = play_game(server)
    stored = json.loads(text.replace("LEFTOUT", made["game"]).replace("TOKEN", made["token"]))
    page = with_storage(visit, stored)
    expect(dots(page)).to_have_attribute("href", f"/g/{kept['game']}#review")
    assert fleets_in(server, page) == 1


def test_a_friends_game_is_taken_in_but_not_one_against_oneself(visit, server):
    first, second = on.duel(visit)
    on.resign(first)
    expect(on.heading(second)).to_contain_text("You won")
    host = on.new_tab(first, "/")
    guest = on.new_tab(first, on.invite(host))
    on.join(guest)
    on.resign(on.begin(host, guest)[0])
    for page in (first, second):
        page.goto("/progress")
        expect(page.get_by_text("From 1 fleet.")).to_be_visible()
        expect(page.get_by_text("Grading")).to_have_count(0)
        assert fleets_in(server, page) == 1


def test_a_game_on_one_device_is_left_out(visit, server):
    page = with_storage(visit, listed(play_game(server), firstPlayer="Ann"))
    expect(page.get_by_text(EMPTY)).to_be_visible()


def test_two_tabs_that_open_at_once_share_one_profile(visit, server):
    page = with_storage(visit, listed(play_game(server)), "/healthz")
    with page.expect_popup() as opened:
        page.evaluate("open('/progress'), location.assign('/progress')")
    for tab in (page, opened.value):
        expect(on.heading(tab)).to_have_text("Your progress")
        tab.reload()
        expect(dots(tab)).to_have_count(1)


def test_a_failing_profile_stops_no_game_and_its_games_are_taken_later(visit, server):
    page = visit("/healthz")
    page.evaluate("localStorage['seabattle.profile'] = '{\"secret\": \"damaged\"}'")
    page.context.route("**/api/profile**", lambda route: route.abort())
    page.context.route("**/api/profile/**", lambda route: route.abort())
    page.goto("/")
    guest = visit(on.invite(page))
    on.join(guest)
    on.begin(page, guest)
    on.resign(page)
    page.goto("/")
    on.shoot(on.play_computer(page), "A1")
    page.goto("/progress")
    expect(on.heading(page)).to_have_text("Waiting for the server")
    page.context.unroute_all()
    expect(page.get_by_text("From 1 fleet.")).to_be_visible()


def test_grading_that_fails_can_be_tried_again(visit, server):
    secret = new_secret()
    play_game(server, secret)
    page = visit("/healthz", init_script=holding(secret))
    page.route("**/grade", lambda route: route.abort(), times=1)
    page.goto("/progress")
    on.press(page, "Try again")
    expect(dots(page)).to_have_count(1)


@pytest.mark.parametrize("way", ["link", "code", "pasted link"])
def test_the_profile_is_carried_to_a_device_that_is_asked_first(visit, server, way):
    secret = new_secret()
    play_game(server, secret)
    page = visit("/progress", init_script=holding(secret))
    on.press(page, "Use on another device")
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    assert_legible(page)
    link, code = page.get_by_label("Link to your profile").input_value(), page.locator(".game-code")
    assert secret not in link
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Use on another device").dispatch_event("click")
    expect(page.get_by_label("Link to your profile")).to_have_value(link)
    path = re.search("/progress.*", link)[0]
    other = with_storage(visit, listed(play_game(server)), path)
    answer(other, "Cancel")
    expect(dots(other)).to_have_count(1)
    other.goto(path if way == "link" else "/")
    if way != "link":
        other.get_by_label("Game code", exact=True).fill(
            code.inner_text().lower() if way == "code" else f"{link}."
        )
        on.press(other, "Go")
    expect(other.get_by_role("dialog")).to_contain_text("both devices will share it")
    assert_legible(other)
    answer(other, "Use the profile")
    expect(dots(other)).to_have_count(2)
    assert other.url.endswith("/progress")
    expect(page.get_by_role("button", name="Make a new pass")).to_be_visible()
    page.keyboard.press("Escape")
    expect(dots(page)).to_have_count(2)
    late = visit(path)
    answer(late, "Use the profile")
    expect(late.get_by_role("dialog")).to_contain_text("wrong, used or too old")


def test_the_profile_is_exported_and_once_deleted_its_games_stay_out(visit, server):
    made = play_game(server)
    page = with_storage(visit, listed(made))
    expect(dots(page)).to_have_count(1)
    with page.expect_download() as download:
        on.press(page, "Export")
    exported = Path(download.value.path()).read_text(encoding="utf-8")
    assert json.loads(exported)["format"] == 1 and made["game"] in exported
    page.get_by_role("button", name="Delete").dispatch_event("click")
    answer(page, "Cancel")
    assert fleets_in(server, page) == 1
    page.get_by_role("button", name="Delete").dispatch_event("click")
    answer(page, "Delete")
    expect(page.get_by_text("Your profile has been deleted.")).to_be_visible()
    expect(page.get_by_text(EMPTY)).to_be_visible()
    for path in ("/", f"/g/{made['game']}", "/progress"):
        page.goto(path)
        expect(on.heading(page)).to_be_visible()
    expect(page.get_by_text(EMPTY)).to_be_visible()


def test_admiral_says_that_it_remembers_and_can_be_made_to_forget(visit, server):
    page = visit()
    on.choose(page, "admiral")
    expect(page.get_by_text("remembers your habits from day to day")).to_be_visible()
    on.play_computer(page, level="admiral")
    expect(on.log(page)).to_contain_text("Admiral remembers you from day to day.")
    on.shoot(page, "A1")
    on.resign(page)
    play_game(server, secret_of(page), opponent="admiral")
    page.goto("/progress")
    expect(page.get_by_text("Admiral remembers your last 2 games")).to_be_visible()
    on.press(page, "Forget")
    answer(page, "Forget")
    expect(page.get_by_text("Admiral remembers none of your games.")).to_be_visible()
    expect(dots(page)).to_have_count(1)
