import json
import re

import pytest
from playwright.sync_api import expect

from seabattle.core.rules import Weapons
from seabattle.core.wire import encode
from seabattle.files.presets import preset
from seabattle.files.record import encode_record, parse_record
from tests.browser.checks import PHONE, assert_accessible, assert_fits, assert_legible
from tests.browser.players import heading, play_computer, resign, shoot
from tests.review.support import graded
from tests.support.games import battle, fire, rules_of
from tests.support.matches import hosted
from tests.support.records import across, at_level, played, recorded, scripted, seated

CLASSIC = preset("classic")
FLEET = across(4, 5, 6, 7, 8)
# North boxes in a corner and shoots at it, while South works along the Carrier.
SHOTS = "B1 E5 A2 D5 A1 C5 F6 B5 G7 A5"
GAME = scripted(CLASSIC, [FLEET, FLEET], SHOTS.split())


def opened(visit, game, **options):
    data = game if isinstance(game, bytes) else encode_record(recorded(game))
    page = visit("/", **options)
    file = {"name": "game.json", "mimeType": "application/json", "buffer": data}
    page.get_by_label("Open a saved game").set_input_files(file)
    return page


def verdict(page):
    return page.get_by_role("region", name="This shot").get_by_role("status")


def cell(page, owner, name):
    sea = page.get_by_role("grid", name=f"Fleet of {owner}")
    return sea.get_by_role("gridcell", name=re.compile(rf"^{name}(,|$)"))


def test_it_opens_on_the_verdict_and_the_lessons_of_either_player(visit):
    page = opened(visit, played(CLASSIC, players=[at_level("sailor"), at_level("admiral")]))
    lost = page.get_by_role("heading", name=re.compile(r"You lost by about \d+ shots\."))
    expect(lost).to_be_in_viewport(ratio=1)
    expect(page.get_by_text(re.compile(r"Your choices cost you \d\d shots, and"))).to_be_visible()
    expect(page.locator(".coach-lesson h3").first).to_have_text("Search on a pattern")
    expect(page.locator(".coach-lesson .cell.warm").first).to_be_in_viewport()
    assert_accessible(page)
    page.get_by_role("group", name="Advice for").get_by_role("button", name="South").click()
    page.reload()
    expect(page.get_by_role("heading", name="You won by about")).to_be_in_viewport()
    expect(page.get_by_text("You made no real error.")).to_be_visible()


def test_a_costly_position_is_tried_again_with_the_ships_hidden(visit):
    page = opened(visit, GAME, **PHONE)
    lesson = page.get_by_role("listitem").filter(has_text="Check that a ship can fit")
    lesson.get_by_role("button", name="Try again").tap()
    dialog = page.get_by_role("dialog")
    said = dialog.get_by_role("status")
    expect(said).to_have_text("Position 1 of 1. Where would you shoot now?")
    expect(dialog.get_by_role("gridcell", name="miss")).to_have_count(2)
    expect(dialog.get_by_role("gridcell", name="Carrier")).to_have_count(0)
    page.context.set_offline(True)
    for name, words in [
        ("A1", "A1: BlunderThe shortest ship left was the 2-cell Destroyer"),
        ("B1", "That cell had been shot already. Shots lost: 1."),
        ("E6", "E6: Best shot"),
    ]:
        dialog.get_by_role("gridcell", name=re.compile(rf"^{name}(,|$)")).tap()
        expect(said).to_contain_text(words)
    assert_legible(page)
    assert_accessible(page)
    dialog.get_by_role("button", name="Show me").tap()
    expect(dialog.locator(".cell.ringed").first).to_be_visible()
    dialog.get_by_role("button", name="Done").tap()
    expect(dialog).to_have_count(0)


@pytest.mark.parametrize("source", ["file", "game"])
def test_back_closes_an_exercise_and_nothing_more(visit, server, source):
    if source == "file":
        page = opened(visit, GAME, **PHONE)
    else:
        code, _ = hosted(server, CLASSIC, FLEET, "B1 A2 A1")
        page = visit(f"/g/{code}#result", **PHONE)
        page.get_by_role("button", name="Review").click()
    again, dialog = page.get_by_role("button", name="Try again").first, page.get_by_role("dialog")
    again.scroll_into_view_if_needed()
    pressed = again.element_handle()  # it would not outlast a review that was loaded afresh
    place = "[location.href, scrollY, navigation.currentEntry.index]"
    before = page.evaluate(place)
    for close in (page.go_back, lambda: page.keyboard.press("Escape"), page.go_back):
        pressed.focus()
        pressed.dispatch_event("click")  # real presses this close together count as one
        expect(dialog).to_be_visible()
        close()
        expect(dialog).to_have_count(0)
        page.wait_for_function("(index) => navigation.currentEntry.index === index", arg=before[2])
        expect(again).to_be_focused()
        assert page.evaluate(place) == before
    page.go_back()
    expect(page.locator(".review-screen")).to_have_count(0)


def test_a_long_review_shows_its_first_moves_while_the_rest_are_graded(visit):
    whole = encode(graded(GAME)).decode()
    part = encode(graded(scripted(CLASSIC, [FLEET, FLEET], SHOTS.split()[:4]))).decode()
    page = visit("/")
    expect(page.get_by_label("Open a saved game")).to_be_attached()
    # A stream that the test holds after its first line, however fast a server would be.
    page.evaluate(
        """([part, whole]) => {
        const line = (text) => new TextEncoder().encode(`{${text}}\\n`);
        const start = (out) => {
            out.enqueue(line(`"type": "progress", "done": 0.4, "so_far": ${part}`));
            window.resume = () => out.enqueue(line(`"type": "review", "review": ${whole}`));
        };
        window.fetch = async () => new Response(new ReadableStream({ start }));
    }""",
        [part, whole],
    )
    file = {"name": "game.json", "mimeType": "application/json", "buffer": b"{}"}
    page.get_by_label("Open a saved game").set_input_files(file)
    page.get_by_role("button", name="Next shot").click()
    expect(verdict(page)).to_contain_text("Shot 2 of 4.")
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator(".coach")).to_have_count(0)
    page.evaluate("resume()")
    expect(page.locator(".coach")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(verdict(page)).to_contain_text("Shot 3 of 10.")


def test_stepping_by_buttons_keys_and_slider(visit):
    page = opened(visit, GAME)
    expect(verdict(page)).to_contain_text("Shot 1 of 10. North at B1: miss.")
    page.get_by_role("button", name="Next shot").click()
    expect(verdict(page)).to_contain_text("South at E5: hit. Best shot.")
    expect(verdict(page)).to_contain_text(re.compile("Chance (about )?21%, best (about )?21%"))
    for key, number in [("ArrowRight", 3), ("End", 10), ("ArrowRight", 10), ("ArrowLeft", 9)]:
        page.keyboard.press(key)
        expect(verdict(page)).to_contain_text(f"Shot {number} of 10.")
    slider = page.get_by_role("slider", name="Shot")
    expect(slider).to_have_value("9")
    slider.fill("4")
    slider.press("ArrowRight")
    expect(verdict(page)).to_contain_text("Shot 5 of 10.")
    page.get_by_role("group", name="Whose shots").get_by_role("button", name="South").click()
    expect(verdict(page)).to_contain_text("Shot 6 of 10. South")
    slider.press("ArrowRight")
    expect(verdict(page)).to_contain_text("Shot 8 of 10. South")
    page.get_by_role("button", name="First shot").click()
    expect(verdict(page)).to_contain_text("Shot 2 of 10. South")


def test_the_boards_show_both_fleets_and_only_what_the_shooter_knew(visit):
    page = opened(visit, GAME)
    page.get_by_role("slider").fill("3")
    expect(cell(page, "South", "A2")).to_have_accessible_name(re.compile("miss, last shot"))
    expect(cell(page, "South", "A5")).to_have_accessible_name(re.compile(r"Carrier, chance 1\d%"))
    expect(cell(page, "South", "A1")).to_have_accessible_name(re.compile(r"^A1, chance \d%"))
    expect(cell(page, "North", "E5")).to_have_accessible_name("E5, hit, Carrier")
    expect(cell(page, "North", "D5")).to_have_accessible_name("D5, Carrier")
    cell(page, "South", "J10").click()
    expect(page.get_by_role("heading", name=re.compile(r"J10: \d%"))).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(verdict(page)).to_contain_text("Shot 4 of 10.")
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("gridcell", name="better choice")).to_have_count(1)


def test_worst_shots_race_and_summary(visit):
    page = opened(visit, GAME)
    page.get_by_role("button", name="Blunder at A1").click()
    expect(verdict(page)).to_contain_text("Shot 5 of 10. North at A1: miss. Blunder. The shortest")
    expect(page.get_by_role("button", name="Next shot")).to_be_in_viewport(ratio=1)
    for sea in page.get_by_role("grid").all():
        expect(sea).to_be_in_viewport(ratio=1)
    race = page.get_by_role("img", name="The race to 17 hits")
    expect(race).to_have_accessible_name(re.compile(r"After shot 10: North 0, South 5\.$"))
    race.click(position={"x": race.bounding_box()["width"] * 0.8, "y": 20})
    expect(verdict(page)).to_contain_text("Shot 8 of 10.")
    south = page.locator(".review-side", has_text="South")
    expect(south).to_contain_text("5 of 5 shots sound")
    expect(south).to_contain_text(re.compile(r"Hits made5Hits expected2\.\d"))
    expect(south).to_contain_text("Shots lost: 0.")
    assert_accessible(page)
    assert_fits(page, height=False)


def test_a_finished_game_has_a_permanent_link_and_a_download(visit, server):
    code, _ = hosted(server, CLASSIC, FLEET, "A5 J1")
    page = visit(f"/g/{code}#review")
    expect(page.get_by_role("heading", name="North won: South resigned.")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert download.value.suggested_filename == f"seabattle-{code}.json"
    assert len(parse_record(download.value.path().read_bytes(), "download").shots) == 4
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_label("Link to this review")).to_have_value(f"{server.url}/g/{code}#review")


def test_from_a_game_to_its_review_and_back(visit):
    page = play_computer(visit("/"))
    shoot(page, "E5")
    resign(page)
    page.get_by_role("button", name="Review").click()
    expect(verdict(page)).to_contain_text(re.compile(r"Shot 1 of \d\. .* at E5: .*Best shot"))
    page.go_back()
    expect(heading(page)).to_have_text("You lost")
    arrow = "new KeyboardEvent('keydown', {key: 'ArrowRight', cancelable: true})"
    assert page.evaluate(f"document.dispatchEvent({arrow})"), "the review still holds the keys"


def test_a_broken_stream_can_be_tried_again(visit, server):
    code, _ = hosted(server, CLASSIC, FLEET, "A5")
    page = visit("/")
    progress = '{"type": "progress", "stage": "shots", "done": 0.5}\n{"type": "rev'
    page.route("**/api/games/*/review", lambda route: route.fulfill(body=progress), times=1)
    page.goto(f"/g/{code}#review")
    expect(page.get_by_role("alert").filter(has_text="broke")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Try again").click()
    expect(verdict(page)).to_contain_text("Shot 1 of 2.")


def test_an_altered_file_is_refused_with_place_and_cause(visit):
    record = json.loads(encode_record(recorded(GAME)))
    record["shots"][1]["result"] = "miss"
    page = opened(visit, json.dumps(record).encode())
    expect(page.get_by_role("alert").filter(has_text="altered at shot 2")).to_contain_text("E5")
    expect(page.get_by_role("slider")).to_have_count(0)


def test_a_game_with_no_shots_and_names_that_look_like_markup(visit):
    page = opened(visit, seated(CLASSIC, [FLEET, None], names=("<b>North</b>", "<img src=x>")))
    expect(page.get_by_role("heading", name="<b>North</b> won: <img src=x>")).to_be_visible()
    expect(page.get_by_text("No shot was fired")).to_be_visible()
    expect(page.get_by_text("never placed")).to_be_visible()
    assert_accessible(page)


def test_a_salvo_shows_the_chances_from_before_it(visit):
    page = opened(visit, scripted(preset("salvo"), [FLEET, FLEET], ["E5 A1 B1 C1 D1"]))
    page.get_by_role("slider").fill("2")
    expect(cell(page, "South", "D5")).to_have_text(re.compile("^2[01]$"))
    expect(cell(page, "South", "E5")).to_have_accessible_name(re.compile("hit, .*chance 21%"))
    expect(cell(page, "South", "E5")).to_be_empty()


@pytest.mark.parametrize("name", ["armada", "fog"])
def test_by_touch_on_a_phone(visit, name):
    game = played(preset(name), turns=6, names=("W" * 40, "M" * 40))
    page = opened(visit, game, **PHONE)
    for number in (2, 3):
        page.get_by_role("button", name="Next shot").tap()
        expect(verdict(page)).to_contain_text(f"Shot {number} of")
        expect(page.locator(".under-fire").get_by_role("grid")).to_be_in_viewport(ratio=1)
        expect(page.locator(".verdict-reason")).to_be_in_viewport(ratio=1)
    assert_fits(page, height=False)
    if name == "fog":
        assert_accessible(page)


def test_a_weapons_use_is_one_step_with_its_reach_and_a_better_one(visit):
    rules = rules_of(5, 5, ".X./X.X", islands=((4, 4),), mines=2, weapons=Weapons(1, 1, 1))
    game = battle(rules, *["B2+A3+C3"] * 2, mines=("A1 D1", "B1 E1"))
    page = opened(visit, fire(game, "bomb A1", "radar C3"), **PHONE)
    said = page.get_by_role("region", name="This move").get_by_role("status")
    expect(said).to_contain_text("Move 1 of 3. North, bomb at A1: 1 hit in 4 shots. Mistake.")
    expect(page.get_by_role("gridcell", name="in reach")).to_have_count(4)
    expect(page.get_by_role("gridcell", name="in the best aim's reach")).to_have_count(9)
    for name, words in [("B1", "exploded mine"), ("E1", "E1, mine"), ("E5", "island")]:
        expect(cell(page, "South", name)).to_have_accessible_name(re.compile(words))
    page.keyboard.press("ArrowRight")
    expect(said).to_contain_text("South, backfire at B1: miss. Not graded.")
    page.keyboard.press("ArrowRight")
    expect(said).to_contain_text("South, radar at C3: count 2.")
    expect(page.get_by_text("Lost with 1 bomb and 1 torpedo unused.")).to_be_visible()
    page.get_by_role("button", name="Mistake: bomb at A1").click()
    expect(said).to_contain_text("Move 1 of 3.")
    assert_fits(page, height=False)
