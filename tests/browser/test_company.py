"""Playing with others: clocks, absence, spectators, muting and rematch offers."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import players as on
from tests.browser.checks import assert_accessible
from tests.support.server import RunningServer


@pytest.fixture
def server(tmp_path):
    limits = ["--limit", "claim-seconds=3", "--limit", "messages-per-minute=3"]
    with RunningServer(tmp_path / "games.sqlite", *limits) as running:
        yield running


def test_both_players_see_the_clock_count_down(visit):
    host = visit()
    host.get_by_text("Options").click()
    host.get_by_label("Time for each turn").select_option("5 minutes")
    guest = visit(on.invite(host))
    expect(guest.get_by_text("You have 5 minutes for each turn")).to_be_visible()
    on.join(guest)
    for page in on.begin(host, guest):
        expect(page.get_by_role("timer")).to_have_text(re.compile(r"4:\d\d"))
    assert_accessible(host)


def test_a_game_lost_on_time_can_be_played_again(visit, server):
    made = server.call(
        "/api/games", {"rules": "fog", "opponent": "random", "name": "N", "clock": 2}
    )
    page = visit(on.pass_link(server, made))
    on.press(page, "Ready")
    expect(page.get_by_role("status")).to_contain_text("You ran out of time.")
    on.press(page, "Rematch")
    expect(on.heading(page)).to_have_text("Place your fleet")


def test_the_win_is_claimed_from_a_player_who_stays_away(visit):
    stayer, leaver = on.duel(visit)
    link = leaver.url
    leaver.goto("about:blank")
    expect(on.log(stayer)).to_contain_text("is away.")
    expect(stayer.get_by_role("button", name="Claim the win")).to_be_visible()
    assert_accessible(stayer)
    on.press(stayer, "Claim the win")
    expect(on.heading(stayer)).to_have_text("You won!")
    on.press(stayer, "Rematch")
    expect(stayer.get_by_role("status")).to_contain_text("has left. Your offer stands.")
    leaver.goto(link)
    on.press(leaver, "Rematch")
    for page in (stayer, leaver):
        expect(on.heading(page)).to_have_text("Place your fleet")


def test_resigning_asks_first_and_an_offer_can_be_declined_or_withdrawn(visit):
    first, second = on.duel(visit)
    on.press(first, "Resign")
    on.press(first, "Cancel")
    on.shoot(first, "A1")
    on.resign(first)
    expect(second.get_by_role("status")).to_contain_text("resigned.")
    on.press(first, "Rematch")
    on.press(second, "Decline")
    expect(first.get_by_role("status")).to_contain_text("declined a rematch.")
    on.press(first, "Rematch")
    expect(second).to_have_title(re.compile(r"Rematch\?"))
    on.press(first, "Withdraw offer")
    expect(on.log(second)).to_contain_text("withdrew the offer.")
    expect(second.get_by_role("button", name="Decline")).to_be_hidden()


def test_a_spectator_sees_shots_but_no_ships_or_chat_and_follows_the_rematch(visit):
    first, second = on.duel(visit)
    on.say(first, "between us")
    watcher = visit(first.url)
    expect(watcher.get_by_role("status")).to_contain_text("You are watching.")
    expect(first.get_by_role("banner")).to_contain_text("1 watching")
    on.shoot(first, on.ship_cells(second)[0])
    expect(on.log(watcher)).to_contain_text("hit")
    expect(on.log(watcher)).not_to_contain_text("between us")
    expect(watcher.locator(".ship")).to_have_count(0)
    expect(on.message_field(watcher)).to_have_count(0)
    assert_accessible(watcher)
    on.resign(second)
    expect(watcher.locator(".ship")).to_have_count(10)
    for page in (first, second):
        on.press(page, "Rematch")
    expect(on.heading(watcher)).to_have_text("The fleets are being placed")


def test_a_guest_who_comes_too_late_may_watch(visit):
    link = on.invite(visit())
    late = visit(link)
    expect(late.get_by_role("button", name="Join")).to_be_visible()
    on.join(visit(link))
    on.press(late, "Join")
    expect(late.get_by_role("alert")).to_have_text("Both seats in this game are taken.")
    on.press(late, "Watch the game")
    expect(late.get_by_role("status")).to_contain_text("You are watching.")


def test_muting_hides_chat_but_not_shots(visit):
    talker, listener = on.duel(visit)
    on.press(listener, "Mute opponent")
    listener.reload()
    on.say(talker, "noise")
    on.shoot(talker, "B7")
    expect(on.log(listener).get_by_text("B7", exact=True)).to_be_visible()
    expect(on.log(listener).get_by_text("noise")).to_be_hidden()
    on.press(listener, "Unmute opponent")
    expect(on.log(listener).get_by_text("noise")).to_be_visible()


def test_a_refused_message_goes_back_to_its_field(visit):
    page = on.play_computer(visit())
    for text in ("one", "two", "three", "four", "five", "six"):
        on.say(page, text)
        refusal = on.log(page).get_by_text("Too many")
        expect(on.log(page).get_by_text(text, exact=True).or_(refusal)).to_be_visible()
        if refusal.count():
            break
    expect(on.message_field(page)).to_have_value(text)
    on.shoot(page, "B7")
