"""Nothing that a player made is dropped, and what earlier versions stored still counts."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import players as on
from tests.support.server import RunningServer

SAMPLES = Path(__file__).with_name("samples")


def reopened(page):
    """The same address in a new tab, once this one is closed."""
    context, address = page.context, page.url
    page.close()
    again = context.new_page()
    again.goto(address)
    return again


def make_rules(page, rows, name=""):
    on.press(page, "House rules")
    page.get_by_role("spinbutton", name="Rows", exact=True).fill(str(rows))
    if name:
        page.get_by_label("Name these rules").fill(name)
    on.press(page, "Use these rules")
    expect(page.get_by_role("dialog")).to_have_count(0)


def own_rules(page):
    return page.locator("label", has=page.locator(".own-name"))


def test_house_rules_are_kept_by_name(visit):
    page = visit()
    for rows, name in [(7, ""), (8, ""), (9, "Classic")]:
        on.choose(page, "classic 10")
        make_rules(page, rows, name)
    on.choose(page, "House rules 2")
    make_rules(page, 11)
    make_rules(page, 12, "Pond")
    page = reopened(page)
    kept = ["House rules 7×", "House rules 2 11×", "Classic (edited) 9×", "Pond 12×"]
    expect(own_rules(page)).to_contain_text(kept)
    on.press(page, "Delete these rules")
    on.press(page, "Delete")
    expect(own_rules(page)).to_have_count(3)

    on.press(page, "House rules")
    page.get_by_role("spinbutton", name="Columns", exact=True).fill("17")
    page.reload()
    on.choose(page, "House rules 2")
    on.press(page, "House rules")
    expect(page.get_by_role("spinbutton", name="Columns", exact=True)).to_have_value("10")
    page.keyboard.press("Escape")
    on.choose(page, "classic 10")
    on.press(page, "House rules")
    expect(page.get_by_role("spinbutton", name="Columns", exact=True)).to_have_value("17")


def test_a_fleet_and_a_salvos_picks_outlast_the_tab(visit):
    page = visit()
    on.choose(page, "salvo")
    on.press(page, "Play the computer")
    dealt = on.own_ships(page)
    other = on.new_tab(page, page.url)
    on.press(other, "Shuffle")
    expect(other.get_by_text("The fleet is shuffled")).to_be_visible()
    fleet = on.own_ships(other)
    assert fleet != dealt
    for ship, cells in fleet.items():
        on.expect_cell(page, cells[0], ship, "Your")
    other.close()
    page = reopened(page)
    assert on.own_ships(page) == fleet
    on.press(page, "Ready")
    expect(on.heading(page)).to_have_text("Your turn")
    for name in ("B2", "H8"):
        on.cell(page, name).click()
    expect(on.status(reopened(page))).to_contain_text("B2 H8: pick 3 more")


@pytest.mark.own_server
def test_what_waited_in_a_closed_tab_is_sent_once_by_two_new_ones(visit, server):
    first, second = on.duel(visit)
    server.kill()
    expect(on.heading(first)).to_have_text("Reconnecting…")
    for text in ("one", "two", "B7"):
        on.say(first, text)
    context, address = first.context, first.url
    first.close()
    server.start()
    tabs = [context.new_page() for _ in range(2)]
    for tab in tabs:
        tab.goto(address, wait_until="commit")
    for tab in tabs:
        on.expect_cell(tab, "B7", "(miss|hit)")
        on.say(tab, "here")
    expect(on.log(second).locator(".chat .words")).to_have_text(["one", "two", "here", "here"])
    expect(on.log(second).locator(".exchange")).to_have_count(1)


def test_a_game_counts_once_whatever_a_slower_tab_writes(visit):
    page = on.play_computer(visit())
    key = f"seabattle.seat.{on.game_code(page)}.0"
    running = page.evaluate("key => localStorage[key]", key)
    other = on.new_tab(page, page.url)
    on.resign(page)
    expect(on.heading(other)).to_have_text("You lost")
    other.evaluate("([key, running]) => localStorage[key] = running", [key, running])
    other.goto("/")
    expect(on.your_games(other).get_by_role("link")).to_contain_text("Lost")
    expect(on.your_games(other)).to_contain_text("Random 0 won, 1 lost")


@pytest.mark.own_server
def test_games_come_back_with_their_database(visit, server, tmp_path):
    page = on.play_computer(visit())
    page.goto("about:blank")
    server.stop()
    other = RunningServer(tmp_path / "other.db")
    other.port = server.port
    with other:
        page.goto("/")
        expect(on.your_games(page)).to_contain_text("does not have 1 of your games")
        expect(on.your_games(page).get_by_role("link")).to_have_count(0)
    server.start()
    page.reload()
    expect(on.your_games(page)).to_contain_text("Your turn")
    expect(on.your_games(page)).not_to_contain_text("not have")


def test_format_1_storage_opens_whole(visit, server):
    made = server.call("/api/games", {"rules": "classic", "opponent": "random", "name": "North"})
    text = (SAMPLES / "storage-1.json").read_text(encoding="utf-8")
    stored = json.loads(text.replace("RUNNING", made["game"]).replace("TOKEN", made["token"]))
    page = visit("/healthz")
    page.evaluate(
        "areas => Object.keys(areas).map(area => Object.assign(window[area], areas[area]))", stored
    )
    page.goto("/")
    expect(page.get_by_label("Your name")).to_have_value("North")
    expect(page.get_by_role("radio", name="Duck pond 7×10")).to_be_checked()
    expect(on.your_games(page)).to_contain_text("Random 0 won, 2 lost")
    on.your_games(page).get_by_role("link", name="Place your fleet").click()
    fleet = json.loads(stored["sessionStorage"][f"seabattle.fleet.{made['game']}.0"])
    row, column = fleet[0]["cell"]
    assert on.own_ships(page)["Carrier"][0] == f"{chr(65 + column)}{row + 1}"
    expect(on.message_field(page)).to_have_value("half a thou")
    on.resign(page)
    page.goto("/")
    expect(on.your_games(page)).to_contain_text("Random 0 won, 3 lost")


def test_a_pass_is_shown_again_carries_the_mute_and_is_withdrawn_once_used(visit):
    first, _ = on.duel(visit)
    on.press(first, "Mute opponent")
    codes = set()
    for _ in range(2):
        first.keyboard.press("Escape")
        on.press(first, "Play on another device")
        codes.add(first.get_by_role("dialog").locator(".game-code").inner_text())
    (code,) = codes

    phone = visit()
    phone.route("**/resume", on.lose_the_answer, times=1)
    for typed, problem in [
        (code + ".", "can't be reached"),
        (code[:9] + "X", "This has 9."),
    ]:
        phone.get_by_label("Game code").fill(typed)
        phone.keyboard.press("Enter")
        expect(phone.locator(".code-form")).to_contain_text(problem)
    expect(first.get_by_role("dialog")).to_contain_text("The pass has been used")
    expect(first.get_by_label("Link to your seat")).to_be_hidden()
    phone.get_by_label("Game code").fill(code)
    phone.keyboard.press("Enter")
    expect(phone.get_by_role("button", name="Unmute opponent")).to_be_visible()


def test_a_review_keeps_its_step_and_its_file(visit):
    page = on.play_computer(visit())
    on.shoot(page, "B7")
    on.resign(page)
    record = page.request.get(f"/api/games/{on.game_code(page)}/record").body()
    page.goto("/")
    file = {"name": "game.json", "mimeType": "application/json", "buffer": record}
    page.get_by_label("Open a saved game").set_input_files(file)
    on.press(page, "Next shot")
    page.reload()
    expect(page.locator(".verdict-number")).to_contain_text(re.compile("Shot 2 of 2"))


def test_a_stored_pair_of_format_1_opens_at_its_cover(visit, server):
    made = server.call("/api/games", {"rules": "junior", "name": "Ann", "hurry": False})
    joined = server.call(f"/api/games/{made['game']}/join", {"name": "Ben"})
    text = (SAMPLES / "storage-pair-1.json").read_text(encoding="utf-8")
    for mark, value in {
        "RUNNING": made["game"],
        "FIRST": made["token"],
        "SECOND": joined["token"],
    }.items():
        text = text.replace(mark, value)
    page = visit("/healthz")
    page.evaluate("stored => Object.assign(localStorage, stored)", json.loads(text))
    page.goto("/")
    on.your_games(page).get_by_role("link", name="Ann against Ben").click()
    expect(on.heading(page)).to_have_text("Pass the device to Ann")
