"""A teacher and her class."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import players as on
from tests.browser.checks import PHONE, assert_accessible, assert_legible
from tests.support.tournaments import Contest

SAMPLES = Path(__file__).with_name("samples")


def news(page):
    return page.locator(".t-status")


def enter(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Join", exact=True).dblclick()
    expect(news(page)).to_be_visible()
    return page


def organising(visit, contest):
    page = visit(f"/t/{contest.code}#pass={contest.pass_for(contest.organiser)}")
    expect(news(page)).to_be_visible()
    return page


def in_dialog(page, *names):
    for name in names:
        page.get_by_role("dialog").last.get_by_role("button", name=name, exact=True).dispatch_event(
            "click"
        )


def test_a_class_plays_from_the_code_to_the_podium_and_the_spreadsheet(visit):
    teacher = visit("/")
    teacher.get_by_role("link", name="Tournament").click()
    teacher.get_by_label("Name", exact=True).fill("<b>7B</b>")
    on.choose(teacher, "Junior")
    assert_accessible(teacher)
    teacher.get_by_role("button", name="Make the tournament").dblclick()
    expect(on.heading(teacher)).to_have_text("<b>7B</b>")
    expect(teacher.get_by_role("button", name="Start")).to_be_disabled()
    code = teacher.locator(".game-code").inner_text()
    ann = visit("/")
    on.press(ann, "Join with a game code")
    expect(ann.get_by_label("Game code")).to_be_in_viewport()
    ann.keyboard.type(f" {code.lower()} \n")
    expect(on.heading(ann)).to_have_text("<b>7B</b>")
    enter(ann, "=1+1")
    ben = enter(visit(teacher.get_by_label("Invite link").input_value(), **PHONE), "Ben")
    expect(teacher.locator(".t-entrants li")).to_have_text(["=1+1", "Ben"])
    assert_accessible(teacher)
    assert_legible(ben, news(ben))
    projector = on.new_tab(teacher, f"{teacher.url}/projector")
    teacher.get_by_role("button", name="Start").dblclick()
    first, second = on.begin(ann, ben)
    on.say(first, "hello")
    expect(on.log(first)).to_contain_text("Chat is off")
    expect(projector.locator(".t-sea svg")).to_have_count(2)
    expect(projector.locator(".ship, .t-tools:visible")).to_have_count(0)
    assert_accessible(projector)
    on.win(first, second)
    expect(first.get_by_role("button", name="Rematch")).to_be_hidden()
    expect(news(first)).to_contain_text("You won the tournament!")
    expect(news(second)).to_contain_text("You finished in place 2")
    names = ["=1+1", "Ben"] if first is ann else ["Ben", "=1+1"]
    expect(projector.locator(".t-podium bdi")).to_have_text(names)
    assert_accessible(teacher)
    assert_legible(teacher)
    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="Download spreadsheet").click()
    assert '''"'=1+1"''' in Path(download.value.path()).read_text("utf-8-sig")


def test_the_organiser_renames_removes_decides_and_ends(visit, server):
    contest = Contest(server, ["Ann", "Ben", "Rude"], system="knockout")
    teacher, pupil = organising(visit, contest), enter(visit(f"/t/{contest.code}"), "Ruder")
    on.press(teacher, "Rude")
    teacher.get_by_role("dialog").get_by_role("textbox").fill("Cy")
    in_dialog(teacher, "Rename")
    teacher.get_by_role("button", name="Ruder").dispatch_event("click")
    in_dialog(teacher, "Remove", "Remove")
    expect(teacher.locator(".t-entrants li")).to_have_text(["Ann", "Ben", "Cy"])
    expect(pupil.get_by_text("has removed you")).to_be_visible()
    on.press(teacher, "Start")
    on.press(teacher, "Hold next round")
    on.press(teacher, "Decide")
    winner = teacher.get_by_role("dialog").get_by_role("button", name="wins").first.inner_text()
    in_dialog(teacher, winner)
    expect(teacher.locator(".t-bracket > div").last).to_contain_text(winner.split()[0])
    expect(news(teacher)).to_contain_text("waits for the organiser")
    assert_accessible(teacher)
    on.press(teacher, "End now")
    in_dialog(teacher, "End now")
    expect(teacher.locator(".t-podium [data-place='1'] bdi")).to_have_count(2)


def test_a_pupil_comes_back_after_a_closed_tab_and_on_another_device(visit, server):
    contest = Contest(server, ["Ann", "Ben", "Cy"], clock=300)
    teacher, closed = organising(visit, contest), enter(visit(f"/t/{contest.code}"), "Di")
    tab = on.new_tab(closed, "/")
    closed.close()
    contest.start()
    tab.locator(".shortcuts").get_by_role("link", name="Tournament").click()
    on.press(tab, "Ready")
    expect(on.heading(tab)).to_contain_text("ready")
    ships, game = on.own_ships(tab), on.game_code(tab)
    tab.go_back()
    expect(news(tab)).to_contain_text("Your game is on")  # and Back is no trap
    teacher.get_by_role("table").get_by_role("button", name="Di").click()
    in_dialog(teacher, "Move to another device")
    phone = visit("/")
    phone.get_by_label("Game code").fill(teacher.locator("dialog .game-code").inner_text())
    phone.get_by_label("Game code").press("Enter")
    assert (on.game_code(phone), on.own_ships(phone)) == (game, ships)
    for board in contest.round(1):
        contest.order("decide", game=board["game"], winner="draw")
    expect(on.status(phone)).to_contain_text("not played to its end")
    contest.order("start")
    contest.round(2)
    expect(phone).to_have_url(re.compile(f"/g/(?!{game})"))
    expect(on.heading(phone)).to_contain_text("Place your fleet")
    expect(tab.get_by_text("no longer has a place")).to_be_visible()


def test_the_projector_never_shows_the_fleet_of_an_organiser_who_plays(visit, server):
    contest = Contest(server, ["Ann"])
    teacher = organising(visit, contest)
    on.press(teacher, "Join as a player")
    teacher.get_by_label("Your name").fill("Miss")
    teacher.get_by_label("Your name").press("Enter")
    expect(news(teacher)).to_contain_text("You're in, Miss")
    projector = on.new_tab(teacher, f"{teacher.url}/projector")
    contest.start()
    on.press(teacher, "Ready")
    projector.locator("a.t-sides").click()
    expect(projector.get_by_text("chat is private")).to_be_visible()
    expect(projector.locator(".board .ship")).to_have_count(0)
    teacher.get_by_title("Standings").click()
    on.press(teacher, "End now")
    in_dialog(teacher, "End, and leave this round out")
    expect(projector).to_have_url(re.compile("/projector$"))
    assert contest.view()["rounds"] == []


def test_a_lost_answer_makes_no_second_player_and_a_leaver_can_come_back(visit, server):
    contest = Contest(server)
    page = visit(f"/t/{contest.code}")
    page.route("**/join", on.lose_the_answer, times=1)
    page.get_by_label("Your name").fill("Ann")
    page.get_by_label("Your name").press("Enter")
    expect(page.get_by_role("alert")).not_to_be_empty()
    page.reload()
    enter(page, "Ann")
    on.press(page, "Sit out")
    in_dialog(page, "Sit out")
    on.press(page, "I'm back")
    expect(news(page)).to_contain_text("You're in, Ann")
    assert [(row["name"], row["out"]) for row in contest.view()["standings"]] == [("Ann", False)]


@pytest.mark.own_server
def test_the_pages_go_on_after_the_server_is_killed(visit, server):
    contest = Contest(server, ["Ann"])
    teacher, pupil = organising(visit, contest), enter(visit(f"/t/{contest.code}"), "Ben")
    server.kill()
    expect(news(teacher)).to_contain_text("Reconnecting")
    server.start()
    expect(news(teacher)).to_contain_text("Waiting for players")
    on.press(teacher, "Start")
    expect(on.heading(pupil)).to_contain_text("Place your fleet")


def test_a_stored_tournament_of_format_1_opens_with_both_its_secrets(visit, server):
    contest = Contest(server, ["Ann"])
    text = (SAMPLES / "storage-tournament-1.json").read_text("utf-8").replace("CODE", contest.code)
    stored = text.replace("ORGANISER", contest.organiser).replace("PLAYER", contest.tokens[0])
    page = visit("/")
    page.evaluate("stored => void Object.assign(localStorage, stored)", json.loads(stored))
    page.reload()
    page.get_by_role("link", name="Class 7B").click()
    expect(news(page)).to_contain_text("You're in, Ann")
    expect(page.get_by_role("button", name="Start")).to_be_visible()
