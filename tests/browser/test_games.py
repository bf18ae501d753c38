"""Whole games, under every preset."""

import hashlib
import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from seabattle.files.presets import PRESETS, preset
from seabattle.files.record import parse_record
from tests.browser import players as on
from tests.browser.checks import assert_accessible, assert_fits


def test_two_people_talk_shoot_win_and_take_a_rematch(visit):
    host = visit()
    on.invite(host)
    guest = visit(host.get_by_label("Invite link").input_value())
    expect(on.heading(guest)).to_have_text("North challenges you")
    on.join(guest, "South")
    winner, loser = on.begin(host, guest)
    expect(winner).to_have_title(re.compile("Your turn"))
    name = {host: "North", guest: "South"}
    expect(loser).to_have_title(re.compile(f"{name[winner]}'s turn"))
    assert len(on.ship_cells(winner)) == 17
    assert not on.sea(winner).locator(".aboard").count()

    on.say(loser, "good luck")
    expect(on.log(winner)).to_contain_text(f"{name[loser]}: good luck")
    ships, water = on.own_ships(loser), on.water_cells(winner)
    targets = [at for cells in ships.values() for at in cells]
    for number, (target, wide) in enumerate(zip(targets, water, strict=False)):
        expect(on.heading(winner)).to_have_text("Your turn")
        on.cell(winner, target).click()
        on.expect_cell(loser, target, "hit", "Your")
        if target != targets[-1]:
            on.shoot(loser, wide)
        if number == 0:
            expect(on.log(winner)).to_contain_text(f"You: {target} {name[loser]}: hit")
            expect(on.log(winner)).to_contain_text(f"{name[loser]}: {wide} You: miss")
            on.expect_cell(winner, wide, "miss, last shot", "Your")

    expect(on.heading(winner)).to_have_text("You won!")
    expect(on.heading(loser)).to_have_text("You lost")
    for ship in ships:
        expect(on.log(loser).locator(".sinking.bad", has_text=ship)).to_contain_text("You: My")
        news = on.log(winner).locator(".sinking.good", has_text=ship)
        expect(news).to_have_text(f"{name[loser]}: My {ship} is sunk!")
    expect(winner.get_by_text("Victory in 17 shots, without losing a ship.")).to_be_visible()
    expect(winner.locator(".trophy")).to_be_visible()
    expect(loser.locator(".trophy")).to_be_hidden()
    expect(winner.get_by_role("list", name="Opponent's fleet").locator("s")).to_have_count(5)
    expect(winner.get_by_role("list", name="Your fleet").locator("s")).to_have_count(0)
    expect(winner.get_by_text("17 hits in 17 shots")).to_be_visible()
    expect(loser.get_by_text("0 hits in 16 shots")).to_be_visible()
    on.expect_cell(loser, on.own_ships(winner)["Carrier"][0], "Carrier")
    assert_fits(winner)
    assert_accessible(winner)
    assert_accessible(loser)

    on.press(loser, "Seals checked: no ship was moved")
    seal, sealed = loser.get_by_role("dialog").locator("code").all_inner_texts()[:2]
    assert hashlib.sha256(sealed.encode()).hexdigest() == seal
    assert_accessible(loser)
    on.press(loser, "Close")
    with winner.expect_download() as download:
        winner.get_by_role("link", name="Download the record").click()
    parse_record(Path(download.value.path()).read_bytes(), "download")

    permanent = winner.get_by_label("Permanent link").input_value()
    on.press(loser, "Rematch")
    expect(winner.get_by_role("status")).to_contain_text(f"{name[loser]} offers a rematch")
    on.press(winner, "Rematch")
    assert on.begin(winner, loser) == [loser, winner]
    expect(winner.get_by_role("banner")).to_contain_text(f"You 1–0 {name[loser]}")
    expect(loser.get_by_role("banner")).to_contain_text(f"You 0–1 {name[winner]}")

    winner.goto(permanent)
    expect(on.heading(winner)).to_have_text("You won!")
    expect(winner.get_by_role("button", name="Seals checked")).to_be_visible()
    on.press(winner, "Go to the next game")
    expect(on.heading(winner)).to_have_text(f"{name[loser]}'s turn")


@pytest.mark.parametrize("name", [name for name in PRESETS if name != "classic"])
def test_every_other_preset_is_played_to_its_end(visit, name):
    rules = preset(name)
    winner, loser = on.duel(visit, name)
    assert_fits(winner)
    targets, water = on.ship_cells(loser), on.water_cells(winner)
    while targets:
        volley = 5 if rules.shots == "salvo" else 1
        called, targets = targets[:volley], targets[volley:]
        spare = on.water_cells(loser)[: volley - len(called)] if len(called) < volley else []
        expect(on.heading(winner)).to_have_text("Your turn")
        on.say(winner, " ".join(called + spare))
        on.expect_cell(loser, called[-1], "hit", "Your")
        if targets and rules.shots != "until-miss":
            expect(on.heading(loser)).to_have_text("Your turn")
            afloat = loser.get_by_role("list", name="Your fleet").get_by_text("afloat")
            reply = [water.pop() for _ in range(afloat.count() if volley > 1 else 1)]
            on.say(loser, " ".join(reply))
            on.expect_cell(winner, reply[-1], "miss", "Your")
    expect(on.heading(winner)).to_have_text("You won!")
    expect(on.heading(loser)).to_have_text("You lost")
    expect(loser.get_by_role("button", name="Seals checked")).to_be_visible()
    assert_fits(winner)


def test_the_computer_is_two_clicks_away_and_no_hasty_shot_is_lost(visit):
    page = visit()
    on.press(page, "Play the computer")
    on.press(page, "Ready")
    expect(on.heading(page)).to_have_text("Your turn")
    names = [f"{letter}{number}" for number in range(1, 11) for letter in "ABCDEFGHIJ"]
    on.sea(page).get_by_role("gridcell").evaluate_all("cells => cells.forEach((c) => c.click())")
    expect(on.heading(page)).to_have_text(re.compile("You won!|You lost"))
    called = on.log(page).locator(".call.near .words").all_inner_texts()
    assert len(called) >= 17
    assert called == names[: len(called)]

    on.press(page, "Rematch")
    on.press(page, "Ready")
    expect(on.log(page)).to_contain_text(re.compile(r"Captain: [A-J]\d+ You: (miss|hit)"))
    expect(on.heading(page)).to_have_text("Your turn")


def test_the_computers_reply_waits_a_moment_but_never_holds_the_player_up(visit):
    page = visit()
    page.clock.install()
    on.play_computer(page)
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 1"))
    on.shoot(page, "A1")
    # The seat is saved from every view, so this shows that the reply has reached the page.
    on.until(page, "Object.values(localStorage).join().includes('your turn')")
    expect(on.heading(page)).to_have_text("Random's turn")
    expect(on.log(page).locator(".exchange")).to_have_count(1)
    on.say(page, "A2")
    on.expect_cell(page, "A2", "(miss|hit)")
    expect(on.log(page).locator(".exchange")).to_have_count(3)
    page.clock.resume()
    expect(on.log(page).locator(".exchange")).to_have_count(4)
    expect(on.heading(page)).to_have_text("Your turn")


def test_a_hint_names_a_cell_and_aims_at_it(visit):
    page = on.play_computer(visit(), level="admiral")
    on.press(page, "Hint")
    hint = on.log(page).get_by_text(re.compile(r"Hint: try [A-J]\d+ \(\d+% to hit\)"))
    name = hint.inner_text().split()[2]
    on.expect_cell(page, name, "aimed")
    on.press(page, "Fire")
    on.expect_cell(page, name, "(miss|hit)")


@pytest.mark.parametrize("forgery", ["text and seal", "fleet", "answer"])
def test_a_server_that_cheats_is_found_out(visit, forgery):
    def forge(view):
        if forgery == "answer":
            for entry in view["log"]:
                entry["result"] = "hit" if entry["result"] == "miss" else "miss"
        elif view["outcome"] and forgery == "fleet":
            view["outcome"]["fleets"][1][0]["down"] ^= True
        elif view["outcome"]:
            sealed = view["outcome"]["sealed"][1] = "0" + view["outcome"]["sealed"][1]
            view["players"][1]["seal"] = hashlib.sha256(sealed.encode()).hexdigest()
        return view

    def relay(socket):
        def pass_on(text):
            message = json.loads(text)
            socket.send(json.dumps(forge(message) if message["type"] == "view" else message))

        socket.connect_to_server().on_message(pass_on)

    page = visit()
    page.route_web_socket(re.compile("/ws$"), relay)
    page.reload()
    on.shoot(on.play_computer(page), "A1")
    on.resign(page)
    expect(page.get_by_role("button", name="A seal does not match its fleet")).to_be_visible()
