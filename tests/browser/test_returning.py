"""A game is never lost: reloads, closed tabs, dead links and a restarted server."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser import players as on
from tests.browser.checks import assert_accessible

NO_STORAGE = """
    for (const area of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, area, { get() { throw new Error("denied"); } });
"""


def test_a_reload_or_a_closed_tab_returns_to_the_seat(visit):
    first, second = on.duel(visit)
    fleet = on.own_ships(first)
    on.say(second, "ahoy")
    on.shoot(first, "B7")
    on.message_field(first).fill("half a thou")
    first.reload()
    expect(on.message_field(first)).to_have_value("half a thou")

    again = first.context.new_page()
    first.close()
    expect(second.get_by_text("away", exact=True).first).to_be_visible()
    again.goto(second.url)
    assert on.own_ships(again) == fleet
    expect(on.log(again)).to_contain_text("ahoy")
    expect(on.log(again)).to_contain_text("You: B7")
    expect(second.get_by_text("away", exact=True).first).to_be_hidden()
    expect(on.log(second)).to_contain_text(re.compile("is away.*is back"))


def test_two_tabs_can_be_the_two_players(visit):
    host = visit()
    link = on.invite(host)
    fleet = on.own_ships(host)
    resumed = on.new_tab(host, link)
    expect(resumed.get_by_role("button", name="Join")).to_be_visible()
    assert_accessible(resumed)
    on.press(resumed, "Resume")
    expect(on.heading(resumed)).to_have_text("Invite a friend")
    guest = on.new_tab(host, link)
    expect(guest.get_by_label("Your name")).not_to_have_value("North")
    on.join(guest)
    on.begin(host, guest)
    for page in (host, guest):
        page.reload()
    assert on.own_ships(host) == on.own_ships(resumed) == fleet
    expect(guest.get_by_role("heading", name="North's sea")).to_be_visible()

    third = on.new_tab(host, link)
    on.press(third, "Resume as South, who joined")
    assert on.own_ships(third) == on.own_ships(guest)


@pytest.mark.parametrize("then", ["join again", "reload", "another tab"])
def test_a_guest_whose_answer_to_join_is_lost_still_gets_the_seat(visit, then):
    host = visit()
    guest = on.new_tab(host, on.invite(host))  # so the browser also holds the other seat
    guest.route("**/join", on.lose_the_answer, times=1)
    expect(guest.get_by_role("button", name="Join")).to_be_visible()
    guest.get_by_label("Your name").fill("South")
    on.press(guest, "Join")
    expect(guest.get_by_role("alert")).to_contain_text("can't be reached")
    expect(on.log(host)).to_contain_text("South has joined.")
    if then == "reload":
        guest.reload()
    elif then == "another tab":
        guest.close()
        guest = on.new_tab(host, host.url)
    else:
        on.press(guest, "Join")
    on.say(guest, "made it")
    expect(on.log(host)).to_contain_text("South: made it")


def test_join_in_a_second_tab_finds_the_seat_that_the_first_took(visit):
    host = visit()
    guest = visit(on.invite(host))
    late = on.new_tab(guest, guest.url)
    expect(late.get_by_role("button", name="Join")).to_be_visible()
    on.join(guest)
    on.join(late)
    on.say(late, "it is me")
    expect(on.log(host)).to_contain_text("South: it is me")


def test_an_outbox_left_by_the_released_page_is_sent(visit):
    page = on.play_computer(visit())
    on.say(page, "landed")
    expect(on.log(page)).to_contain_text("You: landed")
    on.until(page, "!Object.keys(localStorage).join().includes('outbox')")
    page.evaluate(
        "([key, outbox]) => sessionStorage.setItem(key, JSON.stringify(outbox))",
        [
            f"seabattle.outbox.{on.game_code(page)}.0",
            [
                {"command": {"type": "say", "text": "landed"}, "since": 0},
                {"command": {"type": "say", "text": "waited"}},
            ],
        ],
    )
    page.reload()
    expect(on.log(page).locator(".chat .words")).to_have_text(["landed", "waited"])


def test_a_rematch_that_began_during_an_absence_is_found(visit):
    leaver, stayer = on.duel(visit)
    link = leaver.url
    on.resign(leaver)
    on.press(leaver, "Rematch")
    expect(stayer.get_by_role("button", name="Decline")).to_be_visible()
    leaver.goto("about:blank")
    on.press(stayer, "Rematch")
    expect(on.heading(stayer)).to_have_text("Place your fleet")
    expect(on.heading(on.new_tab(leaver, link))).to_have_text("Place your fleet")


def test_a_browser_without_storage_plays_and_survives_a_reload(visit):
    page = on.play_computer(visit(init_script=NO_STORAGE))
    on.shoot(page, "B7")
    page.reload()
    on.shoot(page, "B8")
    on.resign(page)
    on.press(page, "Rematch")
    expect(on.heading(page)).to_have_text("Place your fleet")


@pytest.mark.own_server
def test_what_is_done_while_the_server_is_down_happens_once_it_is_back(visit, server):
    first, second = on.duel(visit)
    server.kill()
    expect(on.heading(first)).to_have_text("Reconnecting…")
    on.say(first, "still there?")
    expect(first.get_by_text("Waiting to send: still there?")).to_be_visible()
    on.cell(first, "B7").click()
    on.cell(first, "C7").click()
    expect(on.log(first)).to_contain_text("Not fired")
    assert_accessible(first)
    server.start()
    on.expect_cell(second, "B7", "(miss|hit)", "Your")
    on.shoot(second, "A1")
    expect(on.heading(first)).to_have_text("Your turn")
    expect(on.log(second).get_by_text("still there?")).to_have_count(1)
    expect(on.log(first).locator(".call .words")).to_have_text(["B7", "A1"])


def test_a_link_that_dies_in_silence_is_replaced_and_nothing_is_said_twice(visit):
    links = []

    def relay(socket):
        """The first link delivers the player's first message, and from then on nothing."""
        upstream, dead = socket.connect_to_server(), []
        links.append(socket)

        def send_up(text):
            if not dead:
                upstream.send(text)
            if json.loads(text)["type"] == "say" and socket is links[0]:
                dead.append(True)

        socket.on_message(send_up)
        upstream.on_message(lambda text: dead or socket.send(text))

    page = visit()
    page.route_web_socket(re.compile("/ws$"), relay)
    page.reload()
    on.play_computer(page)
    for text in ("stored but unconfirmed", "never sent", "B7"):
        on.say(page, text)
    on.expect_cell(page, "B7", "(miss|hit)")
    assert len(links) > 1
    expect(on.log(page).locator(".chat.near .words")).to_have_text(
        ["stored but unconfirmed", "never sent"]
    )


def test_a_page_that_loads_while_the_server_is_busy_keeps_trying(visit):
    page = on.play_computer(visit())
    page.route("**/api/server", lambda route: route.abort())
    page.reload()
    expect(on.heading(page)).to_have_text("Waiting for the server")
    page.unroute("**/api/server")
    expect(on.heading(page)).to_have_text("Your turn")
