"""The daily fleet."""

import re
import sqlite3
from contextlib import closing
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser import players as on
from tests.browser.checks import PHONE, assert_accessible, assert_fits, assert_legible
from tests.browser.profiles import daily_cells, fire_daily, holding, new_secret, secret_of


def name_of(at):
    return f"{chr(65 + at[1])}{at[0] + 1}"


def cell(page, name):
    return page.get_by_role("gridcell", name=re.compile(f"^{name}(,|$)"))


def expect_shots(page, count):
    expect(page.locator(".daily-score dd").first).to_have_text(str(count))


def fired(server, page):
    log = server.call("/api/daily", token=secret_of(page))["view"]["log"]
    return [name_of(shot["cell"]) for shot in log]


def day_before(state):
    return str(date.fromisoformat(state["day"]) - timedelta(1))


def begun_yesterday(server, secret, cells):
    yesterday = day_before(fire_daily(server, secret, cells))
    with closing(sqlite3.connect(server.db)) as db, db:
        db.execute(
            "UPDATE seabattle_daily_tries SET day = ?1, local_day = ?1 WHERE score IS NULL",
            [yesterday],
        )
    return server.call(f"/api/daily?day={yesterday}", token=secret)


def just_before_midnight(visit, secret, state, seconds):
    """A page that was opened while `state` was today's."""
    page = visit("/healthz", init_script=holding(secret))
    late = state | {"today": True, "next_in": seconds, "unfinished": None}
    page.route("**/api/daily", lambda route: route.fulfill(json=late), times=1)
    page.goto("/daily")
    return page


@pytest.mark.own_server
def test_a_whole_try_ends_in_the_result_the_others_and_lines_to_share(visit, server):
    ships, water = daily_cells(server)
    page = visit(permissions=["clipboard-read", "clipboard-write"], timezone_id="Asia/Tokyo")
    page.get_by_role("link", name="Daily fleet").click()
    expect_shots(page, 0)
    assert_accessible(page)
    assert_fits(page)
    for at in [water[0], *ships]:
        cell(page, name_of(at)).click()
    par = server.call("/api/daily", token=secret_of(page))["par"]
    expect(on.heading(page)).to_have_text(f"{par - 18} under par!")
    expect(on.status(page)).to_contain_text("You sank the fleet in 18 shots.")
    expect(page.locator(".fleet .sunk")).to_have_count(5)
    for words in ("Daily streak 1 day", "fewer shots than 1 of 1 other player"):
        expect(page.get_by_text(words)).to_be_visible()
    expect(page.get_by_text(re.compile(r"Next fleet: \w+ 9:00\sAM"))).to_be_visible()
    assert_accessible(page)
    assert_legible(page)
    on.press(page, "Copy")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    lines = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert lines[1] == "🟩🟩💥 Shots 18" and lines[-1].endswith("/daily")

    other = new_secret()
    fire_daily(server, other, [*reversed(ships[1:]), water[-1], ships[0]])
    same_score = visit("/daily", init_script=holding(other))
    expect(same_score.get_by_label("Share your result")).to_have_value("\n".join(lines))


def test_the_review_opens_from_the_result_and_from_the_progress_page(visit, server):
    secret, (ships, water) = new_secret(), daily_cells(server)
    page = visit("/daily#review", init_script=holding(secret))
    expect(on.heading(page)).to_have_text("Daily fleet")
    fire_daily(server, secret, water[:70] + ships)
    page.goto("/daily")
    expect(on.heading(page)).to_contain_text("over par")
    page.get_by_role("link", name="Review").click()
    expect(page.locator(".review")).to_be_visible()
    page.get_by_role("link", name="Back to the game").press("Enter")
    page.get_by_role("link", name="Your progress").click()
    page.get_by_role("link", name="Daily fleet").click()
    expect(page.locator(".review")).to_be_visible()


def test_keys_fire_a_double_press_is_one_shot_and_a_reload_keeps_them(visit, server):
    page = visit("/daily")
    cell(page, "A1").dblclick()
    for key in ("ArrowRight", "Enter", "Enter", "ArrowDown", "Space"):
        page.keyboard.press(key)
    expect_shots(page, 3)
    page.reload()
    cell(page, "A1").click()
    expect(on.status(page)).to_contain_text("You have already shot at A1.")
    assert fired(server, page) == ["A1", "B1", "B2"]


def test_a_tap_fires_unless_the_cells_are_too_small_for_a_finger(visit, server):
    page = visit("/daily", **PHONE)
    cell(page, "A1").tap()
    expect_shots(page, 1)
    page = visit("/daily", has_touch=True, viewport={"width": 568, "height": 320})
    cell(page, "C3").tap()
    expect(on.status(page)).to_contain_text("Aiming at C3.")
    cell(page, "C3").tap()
    expect_shots(page, 1)
    assert_legible(page, cell(page, "A1"), cell(page, "J10"), page.locator(".daily-score"))


def test_a_shot_whose_answer_is_lost_counts_once_and_starts_no_volley(visit, server):
    page = visit("/daily")
    page.route("**/fire", on.lose_the_answer)
    cell(page, "A1").click()
    expect(on.heading(page)).to_have_text("Reconnecting…")
    cell(page, "C3").click()
    page.unroute_all(behavior="wait")
    expect_shots(page, 1)
    cell(page, "E5").click()
    expect_shots(page, 2)
    assert fired(server, page) == ["A1", "E5"]


def test_a_tab_that_is_behind_fires_nothing_and_catches_up(visit, server):
    page = visit("/daily")
    cell(page, "A1").click()
    expect_shots(page, 1)
    fire_daily(server, secret_of(page), [(0, 1)])
    cell(page, "C3").click()
    expect(on.status(page)).to_contain_text("Not fired at C3")
    expect_shots(page, 2)
    fire_daily(server, secret_of(page), [(0, 2)])
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect_shots(page, 3)
    assert fired(server, page) == ["A1", "B1", "C1"]


@pytest.mark.own_server
def test_a_try_goes_on_through_midnight_and_a_reload(visit, server):
    secret, (ships, _) = new_secret(), daily_cells(server)
    page = just_before_midnight(visit, secret, begun_yesterday(server, secret, ships[:-1]), 0)
    expect(page.get_by_role("button", name="Go to today's fleet")).to_be_visible()
    page.reload()
    expect_shots(page, 16)
    elsewhere = visit("/daily", init_script=holding(secret))
    expect_shots(elsewhere, 0)
    elsewhere.get_by_role("link", name="Finish the fleet of").click()
    expect_shots(elsewhere, 16)
    cell(page, name_of(ships[-1])).click()
    expect(on.heading(page)).to_contain_text("under par")
    on.press(page, "Go to today's fleet")
    expect_shots(page, 0)


@pytest.mark.parametrize("asleep", [False, True])
def test_an_untouched_board_moves_on_at_midnight(visit, server, asleep):
    secret = new_secret()
    today = server.call("/api/daily", token=secret)
    old = today | {"day": day_before(today), "par": 99}
    page = just_before_midnight(visit, secret, old, 3600 if asleep else 0)
    if asleep:
        cell(page, "A1").click()
        expect(on.status(page)).to_contain_text("That day is over")
    expect(page.locator(".daily-score dd")).to_have_text(["0", str(today["par"])])


def test_a_link_to_a_day_that_was_not_begun_leads_to_today(visit):
    page = visit("/daily/2020-01-01#review")
    expect(on.heading(page)).to_have_text("Daily fleet")
    assert page.url.endswith("/daily")
