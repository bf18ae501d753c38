"""Two players on one device."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import players as on
from tests.browser.checks import PHONE, assert_accessible

# Notes each fleet that is ever in the document, with the last name that was given to the cover.
WATCH_FLEETS = """
new MutationObserver(() => {
    if (document.querySelector(".cover [aria-disabled=true]")) window.holder = null;
    const game = document.querySelector(".game:not([data-stage=over])");
    const spoken = [...(game?.querySelectorAll(".cell") ?? [])].map((cell) => cell.ariaLabel);
    const afloat = spoken.filter((label) => /(Skiff|Launch)(?!, sunk)/.test(label));
    if (!afloat.length && !game?.querySelector(".ship:not(.sunk)")) return;
    const cells = afloat.map((label) => label.split(",")[0]).sort();
    sawFleet(window.holder ?? "nobody", game.dataset.stage, cells);
}).observe(document, { subtree: true, childList: true, attributes: true });
addEventListener("click", ({ target }) => {
    const button = target.closest(".cover button[aria-disabled=false]");
    if (button) window.holder = button.textContent.replace("I am ", "");
}, true);
"""
RULES = {
    "name": "Pond",
    "rows": 5,
    "columns": 5,
    "ships": [{"name": "Skiff", "length": 1}, {"name": "Launch", "length": 2}],
}


def other(name):
    return "Ben" if name == "Ann" else "Ann"


def start(visit, server, way, **options):
    """The page at its first cover, and the list of the fleets that it ever holds."""
    page, seen = visit(**options), []
    page.context.expose_function("sawFleet", lambda *fleet: seen.append(fleet))
    page.context.add_init_script(WATCH_FLEETS)
    rules = server.call("/api/rules", RULES)["rules"]
    saved = {"format": 2, "rules": rules, "made": 0}
    page.evaluate("s => localStorage['seabattle.house-rules.pond'] = JSON.stringify(s)", saved)
    page.reload()
    on.choose(page, "Pond")
    on.press(page, "Play on this device")
    page.get_by_label("First player").fill("Ann")
    page.get_by_label("Second player").fill("Ben")
    on.choose(page, way)
    on.press(page, "Start")
    return page, seen


def place_both(page):
    fleets = {}
    for name in ("Ann", "Ben"):
        on.press(page, f"I am {name}")
        expect(on.heading(page)).to_have_text(f"{name}, place your fleet")
        fleets[name] = on.own_ships(page)
        on.press(page, "Ready")
    expect(page.locator(".placing")).to_have_count(0)
    return fleets


def holder(page):
    """Whoever's turn it is, once they have the device."""
    expect(on.heading(page)).to_have_text(re.compile("Pass the device|turn"))
    name = re.search("Ann|Ben", on.heading(page).inner_text())[0]
    if page.locator(".cover").count():
        on.press(page, f"I am {name}")
    expect(on.heading(page)).to_have_text(f"{name}'s turn")
    return name


def expect_cover(page, name):
    expect(on.heading(page)).to_have_text(f"Pass the device to {name}")
    expect(page.locator(".board, .log")).to_have_count(0)


def test_the_device_passes_and_no_fleet_is_ever_shown_to_the_other_player(visit, server):
    page, seen = start(visit, server, "Pass it", **PHONE)
    expect_cover(page, "Ann")
    assert_accessible(page)
    fleets = place_both(page)
    first = holder(page)
    second, target = other(first), fleets[other(first)]["Launch"][0]
    on.cell(page, target, f"{second}'s").tap()
    on.expect_cell(page, target, "hit", f"{second}'s")
    expect_cover(page, second)
    expect(page.locator(".cover")).to_contain_text(f"{target}, hit")  # for a screen reader

    for leave in (page.reload, lambda: (page.go_back(), page.go_forward())):
        leave()
        expect_cover(page, second)
    expect_cover(on.new_tab(page, page.url), second)
    page.context.set_offline(True)
    on.press(page, f"I am {second}")
    expect(on.heading(page)).to_have_text("Waiting for the server")
    page.context.set_offline(False)
    expect_cover(page, second)
    on.press(page, f"I am {second}")
    expect(page.locator(".game.zoomed .game-near .blast")).to_be_attached()
    on.expect_cell(page, target, "hit, Launch", f"{second}'s")
    page.evaluate(
        """Object.defineProperty(document, "hidden", { value: true, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
        delete document.hidden;"""
    )
    expect_cover(page, second)

    cells = {
        name: sorted(c for ship in fleet.values() for c in ship) for name, fleet in fleets.items()
    }
    assert {name for name, *_ in seen} == {"Ann", "Ben"}
    assert all(ships == cells[name] for name, _, ships in seen), seen


def test_a_finger_that_keeps_tapping_does_not_lift_the_cover(visit, server):
    page, seen = start(visit, server, "Pass it", **PHONE)
    expect_cover(page, "Ann")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    on.press(page, "I am Ann")
    on.press(page, "Ready")
    expect_cover(page, "Ben")
    for x in (20, 90, 20, 90):  # far enough apart not to count as double presses
        page.locator(".cover button").tap(force=True, position={"x": x, "y": 20})
        page.clock.run_for(600)
    expect_cover(page, "Ben")
    assert "Ben" not in {name for name, *_ in seen}
    page.clock.run_for(200)
    expect(page.get_by_role("button", name="I am Ben")).to_be_enabled()


def test_on_one_screen_a_game_resumes_and_has_its_review_and_rematch(visit, server):
    page, seen = start(visit, server, "Watch together")
    fleets = place_both(page)
    winner = holder(page)
    loser = other(winner)
    places = [on.sea(page, f"{name}'s").bounding_box() for name in fleets]
    targets = [*fleets[loser]["Skiff"], *fleets[loser]["Launch"]]
    for target, reply in zip(targets, [*fleets[winner]["Launch"], None], strict=True):
        on.cell(page, target, f"{loser}'s").click()
        if not reply:
            break
        expect(on.heading(page)).to_have_text(f"{loser}'s turn")
        assert [on.sea(page, f"{name}'s").bounding_box() for name in fleets] == places
        if target == targets[0]:
            assert_accessible(page)
            page.goto("/")
            on.your_games(page).get_by_role("link", name=f"{loser}'s turn").click()
        on.say(page, reply)
        expect(on.heading(page)).to_have_text(f"{winner}'s turn")
    expect(on.heading(page)).to_have_text(f"{winner} won")
    expect(page.get_by_text("Seals checked")).to_be_visible()
    assert {stage for _, stage, _ in seen} == {"placing"}

    on.press(page, "Review")
    expect(page.locator(".verdict-grade")).to_be_visible()
    page.go_back()
    page.get_by_role("button", name="Rematch").dblclick()
    expect_cover(page, "Ann")
    page.goto("/")
    expect(on.your_games(page).get_by_role("link", name="Ann against Ben")).to_have_count(2)


@pytest.mark.parametrize("way", ["Pass it", "Watch together"])
def test_dealt_fleets_go_straight_to_the_first_turn(visit, way):
    page = visit()
    on.choose(page, "retro")
    page.get_by_label("Your name").fill("Ann")
    on.press(page, "Play on this device")
    page.get_by_label("Second player").fill("Ben")
    on.choose(page, way)
    assert_accessible(page)
    page.get_by_label("Second player").press("Enter")
    holder(page)
    expect(page.locator(".ship")).to_have_count(5 if way == "Pass it" else 0)
