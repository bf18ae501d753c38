"""What a link costs to open, and an upgrade under an open page."""

import os
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import seabattle
from tests.browser import players as on
from tests.browser.checks import PHONE
from tests.support.server import RunningServer


def test_join_waits_only_for_files_that_the_page_names_at_once(visit, server):
    name = "\"'><b>&amp;Zoë"
    path = f"/g/{server.call('/api/games', {'name': name})['game']}"
    named = set(re.findall(r'"(/static/\S+\.js)"', server.text(path)))
    assert not any(name.endswith(("session.js", "home.js")) for name in named)
    page = visit("/healthz")
    page.route(
        re.compile(r"\.js$|/api/"),
        lambda route: route.continue_() if route.request.url.endswith((*named,)) else route.abort(),
    )
    page.goto(path)
    expect(on.heading(page)).to_have_text(f"{name} challenges you")
    expect(page.get_by_role("button", name="Join")).to_be_visible()
    page.unroute_all(behavior="ignoreErrors")


@pytest.mark.parametrize("rules", ["classic", "armada"])
def test_join_is_on_a_phones_first_screen(visit, server, rules):
    made = server.call("/api/games", {"name": "Steady Narwhal", "rules": rules, "hurry": False})
    page = visit(f"/g/{made['game']}", **PHONE)
    expect(page.get_by_role("button", name="Join")).to_be_in_viewport(ratio=1)


def test_an_invitation_that_the_browser_kept_is_not_offered_to_who_took_it(visit, server):
    path = f"/g/{server.call('/api/games', {'name': 'North'})['game']}"
    guest = visit(path)
    on.join(guest)
    guest.goto("/healthz")
    guest.evaluate("sessionStorage.clear()")
    assert 'name="invitation"' in guest.go_back().text()
    expect(on.heading(guest)).to_have_text("Place your fleet")


def test_a_second_visit_fetches_no_file(visit):
    page = on.play_computer(visit())
    page.goto("/")
    on.play_computer(page)
    files = page.evaluate(
        """performance.getEntriesByType("resource")
            .filter(({ name }) => /\\.(js|css)$/.test(name)).map((file) => file.transferSize)"""
    )
    assert len(files) > 40 and not any(files)


def test_a_page_left_open_through_an_upgrade_reloads_and_never_mixes(visit, tmp_path):
    package = shutil.copytree(Path(seabattle.__file__).parent, tmp_path / "site" / "seabattle")
    env = os.environ | {"PYTHONPATH": str(package.parent)}
    with RunningServer(tmp_path / "upgraded.sqlite", env=env) as server:
        page = visit("/healthz", origin=server.url).context.browser.new_page()
        page.goto(f"{server.url}/g/{server.call('/api/games', {})['game']}")
        on.join(page)
        (old,) = set(re.findall(r"/static/\w+/", server.text("/")))
        words = package / "web" / "languages" / "en.js"
        words.write_text(words.read_text().replace("Call your shots.", "Fire at will."))
        assert "Call your shots." in server.text(f"{old}languages/en.js")
        server.stop()
        server.start()
        page.get_by_role("link", name="Seabattle home").click()
        expect(on.heading(page)).to_contain_text("Fire at will.")
        assert page.request.get(f"{server.url}{old}home/home.js").status == 404
        page.close()


def test_chromium_would_put_the_page_on_a_home_screen(visit):
    page = visit()
    devtools = page.context.new_cdp_session(page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}


def test_behind_a_proxy_that_tells_nothing_links_keep_the_pages_own_address(browser, server):
    page, origin = browser.new_page(), "https://sea.example.org"

    def forward(route):
        request = route.request
        url = request.url.replace(origin, server.url)
        route.fulfill(response=route.fetch(url=url, headers=request.headers))

    page.route(f"{origin}/**", forward)
    page.goto(origin)
    about = page.evaluate("import('/static/lib/api.js').then(({api}) => api.serverInfo())")
    assert (about["invite"]["base"], about["caller"]) == (origin, "direct")
    page.unroute_all(behavior="ignoreErrors")
    page.close()
