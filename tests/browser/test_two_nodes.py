"""The page on two servers that share one PostgreSQL."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import players as on
from tests.support.server import RunningServer


@pytest.fixture
def server(postgres):
    with RunningServer(postgres.new_database()) as running:
        yield running


@pytest.fixture
def other(server):
    with RunningServer(server.db) as running:
        yield running


def test_a_timed_game_is_watched_reviewed_and_replayed_across_nodes(other, visit):
    host = visit()
    host.get_by_text("Options").click()
    host.get_by_label("Time for each turn").select_option("5 minutes")
    path = on.invite(host)
    guest = visit(path, origin=other.url)
    on.join(guest)
    first, second = on.begin(host, guest)
    expect(second.get_by_role("timer")).to_have_text(re.compile(r"4:\d\d"))

    watcher = visit(path, origin=other.url)
    on.say(host, "between us")
    expect(on.log(guest)).to_contain_text("between us")
    on.shoot(first, "B7")
    expect(on.log(watcher)).to_contain_text("B7")
    expect(on.log(watcher)).not_to_contain_text("between us")

    on.resign(second)
    on.press(watcher, "Review")
    expect(watcher.get_by_role("region", name="This shot")).to_contain_text("Shot 1 of 1")
    for page in (first, second):
        on.press(page, "Rematch")
    for page in (first, second):
        expect(on.heading(page)).to_have_text("Place your fleet")
