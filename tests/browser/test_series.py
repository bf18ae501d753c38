"""Nobody loses a game that they have not seen, and every link leads to the live game."""

import re

from playwright.sync_api import expect

from tests.browser import players as on

# Headless Chromium shows every tab.
HIDEABLE = """
    Object.defineProperty(document, "hidden", { get: () => window.isHidden ?? false });
    window.hide = (hidden) => {
        window.isHidden = hidden;
        document.dispatchEvent(new Event("visibilitychange"));
    };
"""


def test_a_maker_whose_tab_is_frozen_in_the_background_is_waited_for(visit, server):
    made = server.call("/api/games", {"rules": "retro", "clock": 2, "name": "North"})
    host = visit(on.pass_link(server, made), init_script=HIDEABLE)
    expect(on.heading(host)).to_have_text("Waiting for a friend")
    host.evaluate("hide(true)")
    phone = host.context.new_cdp_session(host)
    phone.send("Debugger.enable")
    phone.send("Debugger.pause")  # no timer or message is handled, and the socket stays open
    guest = visit(f"/g/{made['game']}")
    on.join(guest)
    expect(on.status(guest)).to_contain_text("North is not here yet. The game waits 9:56 more.")
    expect(guest.get_by_role("timer")).to_be_hidden()

    phone.send("Debugger.disable")
    expect(on.heading(host)).to_contain_text("turn")
    assert server.call(f"/api/games/{made['game']}")["players"][0]["awaited"]
    host.evaluate("hide(false)")
    expect(on.status(guest)).to_contain_text("ran out of time")


def test_a_standing_offer_is_listed_costs_nothing_and_can_be_called_off(visit):
    leaver, stayer = on.duel(visit)
    on.resign(leaver)
    on.press(leaver, "Rematch")
    expect(stayer.get_by_role("button", name="Decline")).to_be_visible()
    leaver.goto("/")
    expect(on.your_games(leaver)).to_contain_text("Rematch offered")
    stayer.goto("/")
    expect(on.your_games(stayer)).to_contain_text("Offers a rematch")
    stayer.get_by_role("link", name="Rematch?").click()
    on.press(stayer, "Rematch")
    expect(on.status(stayer)).to_contain_text("is not here yet")
    leaver.reload()
    expect(on.your_games(leaver).get_by_role("link").first).to_contain_text("Place your fleet")

    on.press(stayer, "Call off")
    expect(on.heading(stayer)).to_have_text("Nobody won")
    leaver.reload()
    expect(on.your_games(leaver).get_by_role("link").first).to_contain_text("Nobody won")


def test_any_link_of_a_series_leads_its_player_to_the_live_game(visit):
    first, second = on.duel(visit)
    links = []
    for _ in range(2):
        links.append(first.url)
        on.resign(first)
        on.message_field(first).fill("half a thou")
        for page in (first, second):
            on.press(page, "Rematch")
        expect(on.heading(first)).to_have_text("Place your fleet")
        expect(on.message_field(first)).to_have_value("half a thou")
        on.begin(first, second)
    live = first.url

    on.press(first, "Play on another device")
    phone = visit(first.get_by_label("Link to your seat").input_value())
    expect(on.heading(phone)).to_contain_text("turn")
    for page, link in [(first, links[0] + "."), (first, links[1]), (phone, links[0])]:
        tab = on.new_tab(page, link)
        expect(tab).to_have_url(live)
        expect(on.message_field(tab)).to_be_visible()

    second.goto("/")
    on.your_games(second).get_by_role("link").last.click()
    expect(on.status(second)).to_contain_text(re.compile("You won!.*A rematch followed"))
    on.press(second, "Go to the next game")
    expect(second).to_have_url(live)
    watcher = visit(links[0])
    expect(on.heading(watcher)).to_contain_text("won")
    expect(watcher.get_by_role("button", name="Seals checked")).to_be_visible()
