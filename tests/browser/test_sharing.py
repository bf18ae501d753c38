"""The host's switch for sharing, and a friend who is brought back when the address changes."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.browser import players as on
from tests.browser.checks import (
    INSECURE_HOST,
    PHONE,
    assert_accessible,
    assert_fits,
    assert_legible,
)
from tests.support.server import RunningServer

ELSEWHERE = "My friend is somewhere else"


@pytest.fixture
def server(provider, tmp_path):
    with RunningServer(tmp_path / "games.sqlite", "--share-via", provider.url) as running:
        running.first_address = running.shared_at()
        yield running


def open_link(visit, link, **options):
    origin, path = re.fullmatch(r"(http://[^/]+)(.*)", link).groups()
    return visit(path, origin=origin, **options)


def field(page, name):
    return page.get_by_role("textbox", name=name)


def test_progress_failure_and_stopping_are_shown(visit, server, provider):
    server.call("/api/sharing", {"on": False})
    host = visit(**PHONE)
    path = on.invite(host)
    expect(host.get_by_text("carried by 127.0.0.1, which can read its traffic")).to_be_visible()
    assert_accessible(host)
    assert_legible(host)

    provider.mode = "hang"
    on.press(host, ELSEWHERE)
    expect(host.get_by_text("Connecting to 127.0.0.1")).to_be_visible()
    expect(field(host, "Invite link")).to_have_count(0)
    assert_accessible(host)
    assert_legible(host)
    on.press(host, "Cancel")
    expect(field(host, "Invite link")).to_have_value(server.url + path)

    provider.mode = "refuse key"
    on.press(host, ELSEWHERE)
    expect(host.get_by_text("does not let ann in")).to_be_visible()
    expect(field(host, "Invite link")).to_have_value(server.url + path)
    expect(host.get_by_role("button", name="Try again")).to_be_in_viewport(ratio=1)
    assert_fits(host, height=False)
    assert_accessible(host)
    assert_legible(host)

    provider.mode = "work"
    on.press(host, "Try again")
    expect(field(host, "Invite link")).to_have_value(server.first_address + path)
    host.goto("/")
    on.press(host, "Shared")
    on.press(host, "Stop sharing")
    host.get_by_role("dialog", name="Stop sharing?").get_by_text("Stop sharing", exact=True).click()
    expect(host.get_by_role("button", name="Share over the internet")).to_be_visible()
    assert server.call("/api/sharing")["state"] == "off"


def test_nobody_but_the_host_is_offered_the_switch(visit, server):
    for origin in (server.first_address, f"http://{INSECURE_HOST}:{server.port}"):
        page = visit(origin=origin)
        on.invite(page)
        expect(field(page, "Invite link")).to_have_value(re.compile(server.first_address))
        expect(page.get_by_text("Stop sharing")).to_have_count(0)


@pytest.fixture
def another_site(tmp_path):
    files = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as site:
        Thread(target=site.serve_forever).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


def test_another_site_in_the_hosts_browser_cannot_work_the_switch(browser, server, another_site):
    page = browser.new_page()
    page.goto(another_site)
    with page.expect_response("**/api/sharing") as answer:
        page.evaluate(
            """(url) => fetch(url, {method: "POST", mode: "no-cors", body: '{"on": false}'})""",
            f"{server.url}/api/sharing",
        )
    assert answer.value.status == 403
    page.close()
    assert server.call("/api/sharing")["state"] == "on"


def test_a_friend_is_brought_back_and_a_host_who_peeks_is_found_out(visit, server, provider):
    host = visit()
    friend = open_link(visit, server.first_address + on.invite(host), **PHONE)
    on.join(friend)
    on.begin(host, friend)
    fleet = on.own_ships(friend)
    provider.move()
    provider.drop()
    expect(friend.get_by_role("status")).to_contain_text("ask the host for a new link")
    expect(on.log(host)).to_contain_text("The address has changed")
    expect(host.get_by_text("South is cut off.")).to_be_visible()
    expect(host.get_by_role("button", name="Claim the win")).to_be_hidden()
    on.press(host, "Bring them back")
    link = field(host, "Return link").input_value()
    assert_accessible(host)
    assert_legible(host)

    peeker = open_link(visit, link)
    on.press(peeker, "Resume as South")
    expect(on.log(host)).to_contain_text("The link to South's seat was used")
    peeker.close()
    friend = open_link(visit, link, **PHONE)
    assert_accessible(friend)
    assert_legible(friend)
    on.press(friend, "Resume as South")
    expect(friend.get_by_text("someone else may have seen your fleet")).to_be_visible()

    on.press(host, "Make a link to South's seat")
    friend = open_link(visit, field(host, "Return link").input_value(), **PHONE)
    friend.reload()  # opening it does not use it up
    on.press(friend, "Resume as South")
    assert on.own_ships(friend) == fleet
    expect(on.log(friend).get_by_text("The host's link to your seat was used")).to_have_count(2)
    expect(host.get_by_role("dialog")).to_contain_text("South is back.")
    on.press(host, "Close")
    on.shoot(on.by_turn(host, friend)[0], "B7")


def test_after_a_restart_the_host_is_led_to_share_again(visit, server):
    host = visit()
    friend = open_link(visit, server.first_address + on.invite(host))
    on.join(friend)
    server.call("/api/sharing", {"on": False})
    host.goto("/")
    host.get_by_role("link", name=re.compile("they are cut off")).click()
    on.press(host, "Bring them back")
    on.press(host, "Share over the internet")
    expect(host.get_by_role("dialog")).to_contain_text("South is back.")
    on.press(host, "Close")
    on.begin(host, friend)
