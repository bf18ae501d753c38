"""Calling shots, and what the grids and the communication box make of them."""

from playwright.sync_api import expect

from tests.browser import players as on
from tests.browser.checks import assert_accessible, assert_fits


def test_a_bad_shot_says_why_and_costs_nothing(visit):
    first, second = on.duel(visit)
    on.say(second, "B7")
    expect(on.log(second)).to_contain_text("It is not your turn.")
    on.say(first, "K11")
    expect(on.log(first)).to_contain_text("K11 is off the grid, which runs from A1 to J10.")
    for page, typed, name in [(first, " b 7 ", "B7"), (second, "10a", "A10")]:
        expect(on.heading(page)).to_have_text("Your turn")
        on.say(page, typed)
        on.expect_cell(page, name, "(miss|hit)")
    expect(on.heading(first)).to_have_text("Your turn")
    on.cell(first, "B7").click()
    expect(on.log(first)).to_contain_text("You have already shot at B7.")
    on.cell(first, "C3").dblclick()
    expect(on.heading(second)).to_have_text("Your turn")
    expect(on.log(second).locator(".exchange")).to_have_count(3)
    expect(on.log(second)).not_to_contain_text("K11")
    assert_accessible(first)
    assert_accessible(second)


def test_chat_and_names_stay_text(visit):
    markup = "<img src=x onerror=alert(1)> & <b>"
    host = visit()
    guest = visit(on.invite(host, name=markup))
    expect(on.heading(guest)).to_have_text(f"{markup} challenges you")
    on.join(guest)
    for text in (markup, "مرحبا 你好 🚢", "B7 is mine", "w" * 1000):
        on.say(host, text)
        expect(on.log(guest).get_by_text(text, exact=True).last).to_be_visible()
    assert not guest.locator("main img").count()
    assert_fits(guest)
    on.say(host, "w" * 1001)
    expect(on.log(host)).to_contain_text("at most 1,000 characters")
    expect(on.message_field(host)).to_have_value("w" * 1001)


def test_misses_are_white_and_hits_are_red_and_their_shapes_differ(visit):
    first, second = on.duel(visit)
    hit, miss = on.ship_cells(second)[0], on.water_cells(first)[0]
    on.shoot(first, hit)
    on.shoot(second, miss)
    on.expect_cell(first, miss, "miss", "Your")
    look = """cell => {
        const { backgroundColor, backgroundImage } = getComputedStyle(cell, "::before");
        return [backgroundColor, backgroundImage.split("(")[0]];
    }"""
    for page, whose in [(first, "Opponent's"), (second, "Your")]:
        assert on.cell(page, hit, whose).evaluate(look) == ["rgb(229, 37, 42)", "url"]
    for page, whose in [(second, "Opponent's"), (first, "Your")]:
        assert on.cell(page, miss, whose).evaluate(look) == [
            "rgb(255, 255, 255)",
            "radial-gradient",
        ]


def test_a_salvo_is_picked_and_then_fired(visit):
    first, second = on.duel(visit, "salvo")
    fire = first.get_by_role("button", name="Fire")
    for name in ("A1", "B2", "C3", "B2", "D4"):
        on.cell(first, name).click()
    on.say(first, "e5")
    expect(first.get_by_role("status")).to_contain_text("A1 C3 D4 E5: pick 1 more")
    expect(fire).to_be_disabled()
    on.say(first, "A1 A2 A3 A4 A5 A6")
    expect(on.log(first)).to_contain_text("This turn takes 5 shots, not 6.")
    on.cell(first, "F6").click()
    assert_accessible(first)
    expect(on.log(second).locator(".exchange")).to_have_count(0)
    fire.click()
    expect(on.log(second).locator(".call .words")).to_have_text(["A1", "C3", "D4", "E5", "F6"])


def test_a_typed_salvo_replaces_earlier_picks_and_one_bad_cell_stops_it(visit):
    page = on.play_computer(visit(), "salvo")
    for name in ("J1", "J2"):
        on.cell(page, name).click()
    on.say(page, "A1 A2 A3 A4 A11")
    expect(on.log(page)).to_contain_text("A11 is off the grid")
    on.say(page, "b1, b2, b3, b4, b5")
    called = on.log(page).locator(".call.near .words")
    expect(called).to_have_text(["B1", "B2", "B3", "B4", "B5"])
    expect(on.sea(page).locator(".aimed")).to_have_count(0)


def test_a_clue_is_a_number_in_its_cell(visit):
    first, second = on.duel(visit, "fog")
    ships = on.ship_cells(second)
    miss = next(name for name in on.water_cells(second) if name[0] == ships[0][0])
    clue = sum(ship[0] == miss[0] or ship[1] == miss[1] for ship in ships)
    on.shoot(first, miss)
    expect(on.cell(first, miss)).to_have_text(str(clue))
    on.expect_cell(first, miss, f"miss, clue {clue}")
    expect(on.log(first)).to_contain_text(f"miss, clue {clue}")
    assert_accessible(first)


def test_a_wreck_is_drawn_and_the_water_round_it_is_marked(visit):
    first, second = on.duel(visit, "russian")
    cells = on.own_ships(second)["Battleship"]
    for name in cells[:-1]:
        on.shoot(first, name)
    assert on.sea(first).locator(".aboard, .clear").count() == 0
    on.shoot(first, cells[-1])
    on.expect_cell(first, cells[0], "hit, Battleship, sunk")
    around = {
        f"{chr(ord(name[0]) + right)}{int(name[1:]) + down}"
        for name in cells
        for right in (-1, 0, 1)
        for down in (-1, 0, 1)
    }
    labels = on.cell_labels(first, "Opponent's")
    marked = {label.split(",")[0] for label in labels if "empty water" in label}
    assert marked == around & set(on.water_cells(second))


def test_a_repeat_that_would_be_wasted_asks_first(visit):
    first, second = on.duel(visit, "retro")
    on.shoot(first, "D0")
    on.shoot(second, "D0")
    expect(on.heading(first)).to_have_text("Your turn")
    on.say(first, "0 d")
    on.press(first, "Cancel")
    on.say(first, "D0")
    expect(first.get_by_role("dialog", name="Shoot at D0 again?")).to_be_visible()
    assert_accessible(first)
    expect(on.log(second).locator(".exchange")).to_have_count(2)
    on.press(first, "Waste the shot")
    expect(on.log(second)).to_contain_text("D0 You: wasted")
    expect(on.heading(second)).to_have_text("Your turn")


def test_sound_that_was_interrupted_returns_with_the_page(visit):
    keep_audio = """
        window.AudioContext = class extends AudioContext {
            constructor() { super(); window.audio = this; }
        };
    """
    page = on.play_computer(visit(init_script=keep_audio))
    on.until(page, "audio.state === 'running'")
    page.evaluate("audio.suspend()")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    on.until(page, "audio.state === 'running'")


def test_shots_sound_until_they_are_muted(visit):
    count_sounds = """
        window.sounds = 0;
        const { start } = OscillatorNode.prototype;
        OscillatorNode.prototype.start = function (when) { sounds++; start.call(this, when); };
    """
    page = on.play_computer(visit(init_script=count_sounds, reduced_motion="no-preference"))
    on.shoot(page, "A1")
    expect(on.log(page).locator(".exchange")).to_have_count(2)
    assert page.evaluate("sounds") > 0
    on.press(page, "Mute sounds")
    page.reload()
    expect(page.get_by_role("button", name="Mute sounds", pressed=True)).to_be_visible()
    on.cell(page, "A2").click()
    expect(on.log(page).locator(".exchange")).to_have_count(4)
    assert page.evaluate("sounds") == 0


def test_nothing_moves_for_those_who_ask_for_reduced_motion(visit):
    watch = "window.moved = 0; addEventListener('animationstart', () => moved++)"
    page = on.play_computer(visit(init_script=watch))
    on.shoot(page, "A1")
    expect(on.log(page).locator(".exchange")).to_have_count(2)
    assert page.evaluate("moved") == 0
    page.emulate_media(reduced_motion="no-preference")
    on.shoot(page, "A2")
    on.until(page, "moved > 0")
